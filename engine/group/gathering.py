"""What the tables of one game share, when it may have more players than one table seats."""

from engine.hand.moves import PlayerId
from engine.values import Stored, replace

MOST_PLAYERS = 100
HOLD_SECONDS = 10 * 60
HANDS_TO_SIT_OUT = 3  # while someone waits for the seat
LONGEST_PAUSE = 60 * 60


class Headcount(Stored, frozen=True, array_like=True):
    seated: int
    present: int  # people who are not away


class Gathering(Stored, frozen=True):
    organiser: PlayerId | None = None
    line: tuple[PlayerId, ...] = ()  # who wait for a seat, in order
    held: tuple[PlayerId, ...] = ()  # who have signed up, and have yet to come
    held_until: float = 0
    paused_until: float | None = None
    # By table, while it has several. One table can be played without the others at hand.
    counts: dict[int, Headcount] = {}

    def counts_on(self, player: PlayerId) -> bool:
        """Whether they have a part in it other than a seat."""
        return player == self.organiser or player in self.line or player in self.held

    def without(self, player: PlayerId) -> "Gathering":
        """With no place in its line, and no held seat."""
        line, held = (tuple(p for p in each if p != player) for each in (self.line, self.held))
        return replace(self, line=line, held=held)

    @property
    def next_date(self) -> float | None:
        """When seats stop being held, or a pause ends by itself."""
        dates = [self.held_until] * bool(self.held) + [self.paused_until]
        return min([date for date in dates if date is not None], default=None)


ALONE = Gathering()
