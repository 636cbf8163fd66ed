"""The state of one hand. `engine.betting` moves it and `engine.pots` pays it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NewType

from msgspec import Struct

from engine.cards import Cards
from engine.rules import Rules

PlayerId = NewType("PlayerId", str)

LONGEST_LOG = 100


class Kind(StrEnum):
    BLIND = "blind"
    SKIP = "skip"
    BET = "bet"
    CALL = "call"
    RAISE = "raise"
    ALL_IN = "all-in"
    FOLD = "fold"
    DECLARE = "declare"  # "Open X": pay X and ask for the cards
    SHOW = "show"  # the free "Open" that follows an unraised declaration


class Move(Struct, frozen=True):
    kind: Kind
    amount: int = 0  # what the move costs


class Option(Struct, frozen=True, array_like=True):
    """A legal kind of move, for any amount from `low` to `high`."""

    kind: Kind
    low: int = 0
    high: int = 0

    def allows(self, move: Move) -> bool:
        return move.kind is self.kind and self.low <= move.amount <= self.high


class Played(Struct, frozen=True, array_like=True, omit_defaults=True):
    seat: int
    kind: Kind
    amount: int = 0
    late: bool = False  # made by the clock


class Player(Struct, frozen=True, omit_defaults=True):
    id: PlayerId
    cards: Cards
    chips: int
    paid: int = 0
    looked: bool = False
    wagered: bool = False  # has made a blind, bet, call or raise
    folded: bool = False
    last: Played | None = None

    @property
    def takes_turns(self) -> bool:
        return self.chips > 0 and not self.folded

    @property
    def all_in(self) -> bool:
        return self.chips == 0 and not self.folded


class Hand(Struct, frozen=True, omit_defaults=True):
    rules: Rules
    players: tuple[Player, ...]  # in seat order; a "seat" is an index into this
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

    @property
    def bank(self) -> int:
        return self.carried + sum(player.paid for player in self.players)

    @property
    def mover(self) -> Player | None:
        return None if self.turn is None else self.players[self.turn]

    def seat_of(self, player: PlayerId) -> int | None:
        return next((seat for seat, p in enumerate(self.players) if p.id == player), None)

    def left_of(self, seat: int) -> Iterator[int]:
        """Every seat once, from the left of `seat` round to `seat` itself."""
        count = len(self.players)
        return ((seat + step) % count for step in range(1, count + 1))
