"""What is kept of a table as it last stood, once it has dealt on or closed."""

from engine.computer.level import Level
from engine.group.commands import Ending
from engine.hand.moves import PlayerId
from engine.hand.record import HandRecord
from engine.rules import Rules
from engine.values import Stored


class Svara(Stored, frozen=True):
    """A tied bank that waits to be played for."""

    price: int
    tied: tuple[PlayerId, ...]
    invited: tuple[PlayerId, ...]
    waiting: tuple[PlayerId, ...]  # the invited who have not answered
    buyers: tuple[PlayerId, ...] = ()  # they pay when the svara is dealt


class Stopping(Stored, frozen=True):
    """A table's coming end."""

    hands: int | None = None  # yet to be dealt, not counting svaras
    at: float | None = None
    by_admin: bool = False


class Progress(Stored, frozen=True):
    """How far a tournament has come."""

    fast: bool
    level: int  # from 1
    takes_entries: bool
    rung: int | None = None
    next_minimum: int | None = None
    rises_in: int = 0  # hands, with the one in play
    left: int = 0  # of the entrants, if it has had several tables
    entrants: int = 0


class PublicSitter(Stored, frozen=True):
    player: PlayerId
    name: str
    chips: int
    order: int = 0
    contact: int = 0
    level: Level | None = None
    away: bool = False
    left: bool = False
    returning: bool = False  # has left this hand, and joined for the next
    kicked: bool = False  # goes when the bank has been paid
    topped_up: bool = False  # since the hand ended
    place: int | None = None  # in the tournament that they are out of
    moved_to: int = 0  # the label of the table that they have gone on to

    @property
    def stays(self) -> bool:
        """Whether they will still be here for the next hand."""
        return not self.left or self.returning


class TableRecord(Stored, frozen=True):
    id: int
    number: int
    step: int
    rules: Rules
    sitters: tuple[PublicSitter, ...]
    next_digest: bytes
    serial: int = 0  # 0 in what release 1 stored
    solo: bool = False
    tournament: Progress | None = None
    hand: HandRecord | None = None
    svara: Svara | None = None
    ending: Ending | None = None  # None if it has dealt on
    refunded: bool = False  # it closed on a hand in play
    label: int = 0  # while it is one of several
