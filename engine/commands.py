"""Everything that can happen at a table. Randomness comes in with the command."""

from enum import StrEnum

from msgspec import Struct

from engine.computer.level import Level
from engine.hand import Move, PlayerId


class Ending(StrEnum):
    STOPPED = "stopped"
    IDLE = "idle"
    CUT_OFF = "cut off"  # the chat is out of reach, so the hand in play is dropped


class Join(Struct, frozen=True):
    """The account must have been admitted."""

    player: PlayerId


class Leave(Struct, frozen=True):
    player: PlayerId


class SitOut(Struct, frozen=True):
    player: PlayerId


class Rebuy(Struct, frozen=True):
    player: PlayerId


class AddComputer(Struct, frozen=True):
    player: PlayerId
    level: Level


class Deal(Struct, frozen=True):
    player: PlayerId | None  # None when the table deals by itself
    after_hand: int
    entropy: bytes  # 40 random bytes: 32 seal the next deck, 8 draw a first dealer


class Play(Struct, frozen=True):
    player: PlayerId
    step: int
    move: Move


class Look(Struct, frozen=True):
    player: PlayerId
    hand: int


class AutoFold(Struct, frozen=True):
    player: PlayerId
    hand: int
    on: bool


class AnswerSvara(Struct, frozen=True):
    player: PlayerId
    hand: int
    buys: bool


class Cut(Struct, frozen=True):
    word: str


class SetClock(Struct, frozen=True):
    """Start the clock of a step that has been shown; None stops it."""

    step: int
    started: float | None


class TimeOut(Struct, frozen=True):
    step: int


class Stop(Struct, frozen=True):
    """Close once the hand in play, with its svaras, is over."""


class Close(Struct, frozen=True):
    """Close now, returning any bets."""

    ending: Ending


Command = (
    Join
    | Leave
    | SitOut
    | Rebuy
    | AddComputer
    | Deal
    | Play
    | Look
    | AutoFold
    | AnswerSvara
    | Cut
    | SetClock
    | TimeOut
    | Stop
    | Close
)
