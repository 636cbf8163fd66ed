"""Who has a group's tables on a live screen, and on which copies."""

from engine.group.record import TableRecord
from engine.group.tournament import Places
from engine.hand.moves import PlayerId
from tgbot.core.stored.formats import Editable


class Watch(Editable):
    """One copy has live screens of the group. Like a lease, it ends unless it is renewed."""

    until: float
    players: list[PlayerId] = []  # those at a table who are looking at it


class Ended(Editable):
    """A table that has closed, for those who still look at its place."""

    place: int | None
    record: TableRecord
    places: Places


class Audience(Editable):
    copies: dict[str, Watch] = {}
    ended: list[Ended] = []
