"""One open page, as the server knows it."""

from dataclasses import dataclass
from typing import Protocol

from engine.hand.moves import PlayerId
from tgbot.miniapp.identity import Identity


class Socket(Protocol):
    async def receive(self) -> str | None:
        """None once it has closed."""

    async def send(self, frame: bytes) -> bool:
        """Never waits for the page. False if it has fallen too far behind."""

    def trust(self) -> None: ...

    def close(self) -> None: ...


@dataclass(eq=False, slots=True)
class Session:
    socket: Socket
    identity: Identity
    id: str  # which the page keeps when it connects again
    key: str
    place: int | None
    player: PlayerId
    own_language: str | None
    is_visible: bool  # as the page last said
    is_looking: bool  # and it has not failed to confirm a turn since
    looked: int  # the serial of the hand whose cards they have turned over
    heard_at: float
    turns_cards: bool = False
    table: int | None = None  # the one on show, of those at its place
    own_table: int | None = None  # where they sit, of the same
    has_strayed: bool = False  # to another table, so that the chat must show them their own
    told_at: float = 0  # when it was last sent a view or a sign of life
    member_until: float = 0  # for how long Telegram's word on it holds
    has_seat: bool = False  # in the last frame
    spoken: str = ""  # the language of the words that it has been sent
    drawn: int | None = None  # the table of the last frame
    shown: tuple[bytes, bytes] = (b"", b"")
    turn: tuple[int, int] | None = None  # the table and step at which they were last awaited
