"""What the live table needs to know of the Telegram chats beside it."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from engine.group.views import TableView
from engine.hand.moves import PlayerId
from tgbot.core.screens import Reading
from tgbot.languages.language import Language


class Chat(NamedTuple):
    """The Telegram chat that a group lives in."""

    id: int
    departures: int  # of members
    quiet_until: float  # set by a 429
    roster: list[int] | None  # its people, where Telegram has no group to ask about
    was_seen: Callable[[int], bool]  # whether a person has lately tapped or typed in it
    is_called: Callable[[PlayerId], bool]  # in private
    language_of: Callable[[PlayerId], str | None]  # in private
    is_barred: Callable[[int], bool]  # whether Telegram refuses the bot a table's message


class Listed(NamedTuple):
    """Somewhere that a person plays."""

    key: str
    place: int | None
    title: str
    is_turn: bool
    table: TableView | None  # where they sit, or wait in line


class Chats(Protocol):
    def of(self, group: Reading) -> Chat: ...

    def id_of(self, group: Reading) -> int: ...

    async def listed(self, _: Language, user: int) -> list[Listed]: ...

    async def found_club(self, user: int, name: str) -> str:
        """Returns the key of their own club, which may be there already."""

    def title(self, _: Language, group: Reading) -> str: ...

    def share_url(self, _: Language, club: Reading) -> str: ...
