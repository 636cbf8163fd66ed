"""All that a screen may do with a group.

A screen is a way to see and play a table. It gets views and sends commands, and nothing here
leads to a card that has not been shown, but for the asker's own.
"""

import hashlib
from collections.abc import Callable, Collection, Container, Iterable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from engine.group import events
from engine.group.commands import Command
from engine.group.record import TableRecord
from engine.group.tally import Tally
from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from tgbot.core.questions import AboutHand
from tgbot.core.stored.audience import Ended, Flash
from tgbot.core.stored.champions import Champion
from tgbot.core.stored.formats import Format
from tgbot.core.stored.history import PastHand
from tgbot.core.stored.night import Night
from tgbot.core.stored.parts import Piece as Piece
from tgbot.core.stored.reach import Reach
from tgbot.core.stored.seasons import Entry, Standings
from tgbot.host.world import World

T = TypeVar("T")

Focus = Collection[int]
"""The people whose tables a change is about. With nobody, it is about the tables that are due."""


class NightEnded(Struct, frozen=True):
    """A table has closed, with a score worth telling: its tournament's, or the night's so far."""

    closed: events.TableClosed
    night: Night


class SeasonEnded(Struct, frozen=True):
    champions: tuple[Champion, ...]
    podium: tuple[Champion, ...]  # of its league


class Forgotten(Struct, frozen=True):
    """A screen must drop whatever names this player."""

    player: PlayerId
    pseudonym: PlayerId


class Reached(Struct, frozen=True):
    """How a person's own chat stands."""

    player: PlayerId
    user: int
    reach: Reach
    language: str | None


class Wiped(Struct, frozen=True):
    """The group is as if it had never been, and a screen must keep nothing of it."""


Event = events.Event | NightEnded | SeasonEnded | Forgotten | Reached | Wiped


class Gone(Struct, frozen=True):
    """A player whose page has closed, been hidden or fallen silent."""

    player: PlayerId
    turn: tuple[int, int] | None  # the table and step of the last that it has drawn


@dataclass(frozen=True, eq=False)
class ScreenData(Generic[T]):
    """What one screen keeps in each group's document, to be committed with the game."""

    name: str
    format: Format[T]
    new: Callable[[str, World], T]  # given the group's key
    follow: Callable[[T, Event, float], None]  # keeps it in step with the game
    check: Callable[[T, GroupView], None]  # raises `Unreadable` if the two do not fit
    # For a document in parts: the tables and people that it needs together, and what it keeps
    # for some of them, by the names of its fields.
    ties: Callable[[T], Iterable[Collection[Piece]]]
    share: Callable[[T, Container[Piece]], dict[str, Any]]


class NeedsWhole(Exception):
    """A change that was given one table of a large tournament starts over with the whole group."""


class Reading(Protocol):
    """A group as it stands."""

    key: str
    now: float
    answer: bytes  # to the request that has changed it, as kept in its receipt
    missed_a_group: bool  # a request to be forgotten everywhere has met one that is set aside
    is_whole: bool  # or else it has only some tables of a large tournament, with their people

    @property
    def view(self) -> GroupView: ...

    @property
    def language(self) -> str | None: ...

    @property
    def reach(self) -> Reach | None:
        """For a person's own chat. None if they have not written."""

    def stored_by(self, kind: ScreenData[T]) -> T:
        """Having followed every event so far."""

    def whole(self) -> "Reading": ...

    def shelved(self) -> Callable[[], "Reading"]:
        """A way to read it again as it was stored, which holds only its bytes meanwhile."""

    @property
    def viewers(self) -> list[PlayerId]:
        """Those who have their table on a live screen."""

    def is_watched(self, table_id: int) -> bool:
        """Whether everyone who plays there is a viewer."""

    def is_seen(self, table_id: int) -> bool:
        """Whether the people whom it waits for are viewers. Between hands, that is everyone."""

    def ended_in(self, place: int | None) -> Ended | None:
        """The table that has just closed there."""

    def parting_of(self, table_id: int) -> TableRecord | None:
        """One of a game's further tables, for a moment after it has closed."""

    def flashes(self, table_id: int) -> list[Flash]: ...

    @property
    def page_pass(self) -> tuple[str, float] | None:
        """For a person's own chat: the code of a page that they have vouched for, and when."""

    def pseudonym(self, player: PlayerId) -> PlayerId:
        """A code that only this bot can work out. Note someone who has no account by this."""

    async def balance(self, player: PlayerId) -> int: ...

    async def own_language(self, player: PlayerId) -> str | None: ...

    async def names(self, players: Iterable[PlayerId]) -> dict[PlayerId, str]: ...

    async def standings(self) -> Standings: ...

    async def rungs(self, player: PlayerId) -> int:
        """How many steps of the ladder they have climbed."""

    async def tallies(self) -> dict[PlayerId, Tally]:
        """Everyone's. It reads all of the group's records."""

    async def old_champions(self) -> tuple[Champion, ...]:
        """Of the seasons that ended before format 3, which have no tables."""

    async def history(self, skip: int = 0) -> list[PastHand]:
        """A page of the hands that are kept, newest first."""

    async def history_around(self, serial: int) -> list[PastHand]:
        """That hand, if it is kept, with its neighbours."""

    async def last_hand_in(self, place: int | None, of: PlayerId | None = None) -> PastHand | None:
        """Or the last there that one player was dealt into."""

    async def hand_to_review(
        self, player: PlayerId, serial: int | None, place: int | None
    ) -> AboutHand:
        """That hand, or else their last one there. Raises `Unanswered` if the coach would."""


class Change(Reading, Protocol):
    """One attempt to change a group. It may be thrown away and made again, so it calls nobody."""

    def entropy(self, size: int) -> bytes: ...

    def apply(self, command: Command) -> None:
        """Raises `Refused` if the command cannot count."""

    def require_whole(self) -> None:
        """Raises `NeedsWhole` unless it is."""

    def wake_by(self, at: float | None, piece: Piece | None = None) -> None:
        """For one table's or person's sake, so that a large tournament opens only their part.

        With neither, it is a date that every commit works out afresh, whichever tables it has.
        """

    def undo(self) -> None:
        """Go back to the group as it was loaded."""

    def speak(self, language: str) -> None: ...

    def set_reach(self, reach: Reach) -> None: ...

    def vouch_for_page(self, code: str) -> None: ...

    def flash(self, flash: Flash) -> None:
        """Show something on the live screens for a moment."""

    async def look_up(self, user: int) -> None:
        """Let the screens know whether a person can be written to. `admit` does it too."""

    async def admit(self, user: int, name: str) -> None:
        """Bring a person's account to hand, ready for `Join`."""

    async def introduce(self, user: int, name: str) -> None:
        """A screen is about to list a person. A name that they have deleted stays deleted."""

    async def choose_language(self, user: int, language: str | None) -> None: ...

    async def see(self, player: PlayerId, name: str) -> None:
        """Note that a person has done something, under this name."""

    async def strike(self, entry: Entry, is_struck: bool) -> None:
        """Take it out of its season, or put it back. `Season.is_struck` says if one can."""

    async def forget(self, user: int, everywhere: bool = False) -> None:
        """Unseat a person, erase their name, and keep their chips under their pseudonym."""

    def outlast_restores(self, decision: str) -> None:
        """Note it outside the store, with the time. It is one word, which names no person."""

    async def retire(self, home: str) -> None:
        """Make this key a mere name of the group at `home`. What it held is dropped."""


def player_id(key: str, user: int) -> PlayerId:
    """A code for a person in one group, so that no record needs their user id."""
    return PlayerId(hashlib.blake2b(f"{key}:{user}".encode(), digest_size=8).hexdigest())
