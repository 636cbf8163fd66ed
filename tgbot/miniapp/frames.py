"""What a page may send. The protocol is private: a page and its server are released together."""

from enum import StrEnum
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from engine.computer.level import Level
from engine.hand.moves import Kind

LARGEST_FRAME = 8 << 10

_Number = Annotated[int, Meta(ge=0, lt=1 << 53)]
_Word = Annotated[str, Meta(max_length=64)]


class Deed(StrEnum):
    MOVE = "move"
    LOOK = "look"
    AUTO_FOLD = "auto_fold"
    AUTO_CALL = "auto_call"
    SVARA = "svara"
    SHOW_CARDS = "show_cards"
    JOIN = "join"
    LEAVE = "leave"
    SIT_OUT = "sit_out"
    REBUY = "rebuy"
    DEAL = "deal"
    ADD_COMPUTER = "add_computer"
    PRACTISE = "practise"


class _Frame(Struct, frozen=True, tag_field="is", rename="camel"):
    pass


class Hello(_Frame, frozen=True, tag="hello"):
    """The first frame of every socket."""

    init_data: str
    page: _Word  # chosen at random by each page, and kept when it connects again
    start: _Word = ""  # overrides the signed one, which is no more to be trusted
    looked: _Number = 0  # the hand whose cards its player has already turned over
    is_visible: bool = True


class Order(_Frame, frozen=True, tag="order"):
    id: _Number  # the same when it is sent again
    do: Deed
    table: _Number
    hand: _Number = 0
    step: _Number = 0
    paid: _Number = 0  # by its sender in that hand, which tells one of their turns from the next
    kind: Kind = Kind.FOLD
    amount: _Number = 0
    yes: bool = True
    level: Level = Level.NORMAL


class Read(_Frame, frozen=True, tag="read"):
    sheet: Literal["rules", "last", "places"]


class Seen(_Frame, frozen=True, tag="seen"):
    """The page is alive. It has drawn what it was sent, unless it is hidden."""

    is_visible: bool = True
    wants_answer: bool = False


read_hello = msgspec.json.Decoder(Hello).decode
read_frame = msgspec.json.Decoder[Order | Read | Seen](Order | Read | Seen).decode
