"""The state of one hand, everyone's cards included. `betting` moves it and `pots` pays it."""

from collections.abc import Iterator

from engine.games.cards import Cards
from engine.hand.moves import Duel, Played, PlayerId
from engine.rules import Rules
from engine.values import Stored

LONGEST_LOG = 100


class HandPlayer(Stored, frozen=True):
    id: PlayerId
    cards: Cards
    chips: int
    paid: int = 0
    looked: bool = False
    wagered: bool = False  # has made a blind, bet, call or raise
    folded: bool = False
    last: Played | None = None
    earlier: int = 0  # their part of a svara's carried bank
    revealed: bool = False  # chose to show their cards afterwards

    @property
    def takes_turns(self) -> bool:
        return self.chips > 0 and not self.folded

    @property
    def all_in(self) -> bool:
        return self.chips == 0 and not self.folded


class Hand(Stored, frozen=True):
    rules: Rules
    players: tuple[HandPlayer, ...]  # in seat order; a "seat" is an index into this
    dealer: int
    turn: int | None  # None once the hand is over
    stake: int
    blinds_open: bool = False
    blind: int = 0  # the latest one
    full_bet: bool = False
    opener: int | None = None
    carried: int = 0  # a svara's old bank and buy-ins
    split: bool = False  # a tied player left, so there is no svara
    log: tuple[Played, ...] = ()  # the latest LONGEST_LOG moves
    moves: int = 0
    duels: tuple[Duel, ...] = ()

    @property
    def bank(self) -> int:
        return self.carried + sum([player.paid for player in self.players])

    @property
    def mover(self) -> HandPlayer | None:
        return None if self.turn is None else self.players[self.turn]

    def lacks(self, player: HandPlayer) -> int:
        """How far a player with chips is from the stake, where that is a total to reach."""
        return self.stake - (player.paid - self.rules.ante(self.carried))

    def seat_of(self, player: PlayerId) -> int | None:
        return next((seat for seat, p in enumerate(self.players) if p.id == player), None)

    def left_of(self, seat: int) -> Iterator[int]:
        """Every seat once, from the left of `seat` round to `seat` itself."""
        count = len(self.players)
        return ((seat + step) % count for step in range(1, count + 1))
