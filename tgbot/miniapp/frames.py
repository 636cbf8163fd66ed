"""What a page may send. The protocol is private: a page and its server are released together."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from tgbot.play.action import Choice
from tgbot.play.offers import ACTIONS

LARGEST_FRAME = 8 << 10

_Number = Annotated[int, Meta(ge=0, lt=1 << 53)]
_Word = Annotated[str, Meta(max_length=64)]


class _Frame(Struct, frozen=True, tag_field="is", rename="camel"):
    pass


class Hello(_Frame, frozen=True, tag="hello"):
    """The first frame of every socket."""

    init_data: str
    session: _Word  # chosen at random by each page, and kept when it connects again
    start: _Word = ""  # overrides the signed one, which is no more to be trusted
    looked: _Number = 0  # the hand whose cards its player has already turned over
    watches: _Number | None = None  # the table that it showed before it lost its socket
    is_visible: bool = True
    turns_cards: bool = False  # over by themselves, once no blind is at stake
    secret: _Word = ""  # chosen at random by each browser, for its person to vouch for
    wish: Literal["practice", "ladder", "invite"] | None = None  # chosen at the home screen


class Tap(_Frame, frozen=True, tag="tap"):
    """An offer that has been chosen."""

    id: _Number  # the same when it is sent again
    do: _Word
    table: _Number
    hand: _Number = 0
    step: _Number = 0
    value: _Word = ""
    amount: _Number = 0

    def __post_init__(self) -> None:
        if self.do not in ACTIONS or self.value not in ACTIONS[self.do].values:
            raise ValueError("no offer is like that")

    @property
    def choice(self) -> Choice:
        return Choice(self.do, self.table, self.hand, self.step, self.value, self.amount)


class Read(_Frame, frozen=True, tag="read"):
    sheet: Literal[
        "rules", "log", "last", "hand", "hands", "summary", "standings", "games", "react", "tables"
    ]
    number: _Number = 0  # of a hand, or of the hands to skip


class Watch(_Frame, frozen=True, tag="watch"):
    """Show another table of the same game."""

    table: _Number


class Amount(_Frame, frozen=True, tag="amount"):
    """What has been typed beside the slider. The page reads no number itself."""

    text: _Word


class Seen(_Frame, frozen=True, tag="seen"):
    """The page is alive. It has drawn what it was sent, unless it is hidden."""

    is_visible: bool = True
    wants_answer: bool = False
    turns_cards: bool = False


Frame = Tap | Read | Watch | Amount | Seen

read_hello = msgspec.json.Decoder(Hello).decode
read_frame = msgspec.json.Decoder[Frame](Frame).decode
