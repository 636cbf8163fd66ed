"""Who has a group's tables on a live screen, and on which copies."""

from engine.group.record import TableRecord
from engine.group.tournament import Places
from engine.hand.moves import PlayerId
from tgbot.core.stored.formats import Editable

_SHOWN_SECONDS = 15 * 60


class Watch(Editable):
    """Players look at their tables through one copy. Like a lease, it ends unless it is renewed."""

    until: float
    players: list[PlayerId] = []


class Ended(Editable):
    """A table that has closed, for those who still look at its place."""

    place: int | None
    record: TableRecord
    places: Places
    at: float = 0

    def is_recent(self, now: float) -> bool:
        return now - self.at < _SHOWN_SECONDS


class Audience(Editable):
    copies: dict[str, Watch] = {}
    ended: list[Ended] = []
