"""Who has a group's tables on a live screen, and on which copies."""

from engine.computer.level import Level
from engine.group.record import TableRecord
from engine.group.tournament import Places
from engine.hand.moves import PlayerId
from engine.rules import Limits
from engine.values import Stored
from tgbot.core.stored.formats import Editable
from tgbot.core.stored.night import Night

_SHOWN_SECONDS = 15 * 60
_FLASH_SECONDS = _PARTING_SECONDS = 4


class Watch(Stored, frozen=True):
    """Players look at their tables through one copy. Like a lease, it ends unless it is renewed."""

    until: float
    players: list[PlayerId] = []


class Ended(Stored, frozen=True):
    """A table that has closed, for those who still look at its place."""

    place: int | None
    record: TableRecord
    places: Places
    at: float = 0
    limits: Limits | None = None  # for a rematch, as is the next
    computers: tuple[Level, ...] = ()
    night: Night | None = None  # without its chart

    def is_recent(self, now: float) -> bool:
        return now - self.at < _SHOWN_SECONDS


class Parting(Stored, frozen=True):
    """One of a game's further tables as it closed, for the pages that have yet to draw that."""

    record: TableRecord
    at: float

    def is_recent(self, now: float) -> bool:
        return now - self.at < _PARTING_SECONDS


class Flash(Stored, frozen=True):
    """A reaction, or cards that have been shown after their hand has left the felt."""

    table: int
    player: PlayerId
    at: float
    reaction: str = ""
    cards: tuple[str, ...] = ()
    during: int = 0  # the hand on the felt when they were shown

    def is_recent(self, now: float) -> bool:
        return now - self.at < _FLASH_SECONDS


class Audience(Editable):
    copies: dict[str, Watch] = {}
    ended: list[Ended] = []
    flashes: list[Flash] = []
    partings: list[Parting] = []

    def copy(self) -> "Audience":
        return Audience({**self.copies}, [*self.ended], [*self.flashes], [*self.partings])
