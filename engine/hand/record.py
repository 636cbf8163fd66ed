"""What is kept of a finished hand. It holds no card that was not shown."""

from engine.games.cards import Card, Cards
from engine.hand.moves import Duel, Played, PlayerId
from engine.rules import Rules
from engine.values import Stored, replace


class PublicPlayer(Stored, frozen=True):
    id: PlayerId
    chips: int  # before any payment
    paid: int
    wagered: bool = False
    folded: bool = False
    last: Played | None = None
    earlier: int = 0  # their part of a svara's carried bank


class Pot(Stored, frozen=True):
    shares: dict[int, int]  # chips by seat
    returned: bool = False  # nobody else paid into it


class Outcome(Stored, frozen=True):
    shown: tuple[int, ...]  # empty when all but one folded
    pots: tuple[Pot, ...] = ()  # the main pot first; none when the bank stays for a svara
    tied: tuple[int, ...] = ()  # the seats that go to a svara

    def won(self, seat: int) -> int:
        return sum(pot.shares.get(seat, 0) for pot in self.pots)


class HandRecord(Stored, frozen=True):
    rules: Rules
    players: tuple[PublicPlayer, ...]
    dealer: int
    bank: int
    stake: int
    carried: int
    log: tuple[Played, ...]
    moves: int
    outcome: Outcome
    opener: int | None = None
    shown: dict[int, Cards] = {}  # by seat: at the showdown, in a duel, or afterwards by choice
    duels: tuple[Duel, ...] = ()

    @property
    def contested(self) -> int:
        """The bank's size for the records: without the chips that nobody matched."""
        return self.bank - sum(map(self.unmatched, range(len(self.players))))

    def unmatched(self, seat: int) -> int:
        """What a seat takes back of its own, having paid more than anyone would or could."""
        player, others = self.players[seat], self.players[:seat] + self.players[seat + 1 :]
        # Totals differ in ordinary play, so an excess is unmatched only if nobody stood up to it.
        is_met = player.folded or [other for other in others if other.chips and not other.folded]
        if is_met or (self.duels and self.duels[-1].move == self.moves):
            return sum([pot.shares.get(seat, 0) for pot in self.outcome.pots if pot.returned])
        return max(0, player.paid - max(other.paid for other in others))

    def showing(self, seat: int, cards: Cards) -> "HandRecord":
        return replace(self, shown=dict(sorted({**self.shown, seat: cards}.items())))


class Opening(Stored, frozen=True):
    """All that a proof may tell about a deck."""

    hashes: tuple[bytes, ...]
    words: tuple[str, ...]
    seats: tuple[tuple[tuple[Card, bytes], ...], ...]  # cards and salts; none for an unshown hand
