"""Everything that can happen to a group. Randomness comes in with the command."""

from enum import StrEnum

from msgspec import Struct

from engine.computer.level import Level
from engine.group.tournament import Tournament
from engine.hand.moves import Move, PlayerId
from engine.rules import Limits, Rules


class Ending(StrEnum):
    STOPPED = "stopped"
    IDLE = "idle"
    WON = "won"  # nobody is left who could play against the winner
    MERGED = "merged"  # its players have moved to the other tables of its game
    CUT_OFF = "cut off"  # the chat is out of reach for good, so a hand in play is dropped


class OpenTable(Struct, frozen=True):
    place: int | None
    limits: Limits | None
    entropy: bytes  # 32 random bytes, which seal the first deck
    solo: bool = False
    tournament: Tournament | None = None
    game: str | None = None  # None is the group's usual one
    quiet: bool = False
    patient: bool = False
    organiser: PlayerId | None = None


class Admit(Struct, frozen=True):
    """Name a player's account, opening one with the starting chips if there is none."""

    player: PlayerId
    name: str
    contact: int


class EraseName(Struct, frozen=True):
    player: PlayerId


class Seen(Struct, frozen=True):
    """A player has done something, under this name, whether or not it counted."""

    player: PlayerId
    name: str


class ChooseLanguage(Struct, frozen=True):
    player: PlayerId
    language: str | None  # None follows the group's


class SetRules(Struct, frozen=True):
    """Hands in play keep the rules that they were dealt with."""

    rules: Rules


class NewSeason(Struct, frozen=True):
    """Clear the standings. Each player starts afresh as soon as they are out of a hand."""


class KeepOut(Struct, frozen=True):
    """Kick a person from any game that they are in, and let them join none."""

    player: PlayerId


class LetIn(Struct, frozen=True):
    """Take that back. Whoever has yet to lose their seat keeps it."""

    player: PlayerId


class Redraw(Struct, frozen=True):
    """Something outside the game, such as the language, has changed how the tables look."""


class AtTable(Struct, frozen=True):
    table: int


class ByPlayer(AtTable, frozen=True):
    player: PlayerId


class Join(ByPlayer, frozen=True):
    """At any table of this one's game, or else in its line. The player must have been admitted."""


class Leave(ByPlayer, frozen=True):
    pass


class Kick(AtTable, frozen=True):
    """Unseat a player, once the hand and the svaras that they are in have been played out.

    In a tournament that has begun, their chips play on without them.
    """

    player: PlayerId


class SitOut(ByPlayer, frozen=True):
    pass


class Rebuy(ByPlayer, frozen=True):
    pass


class AddComputer(ByPlayer, frozen=True):
    level: Level


class SetPace(ByPlayer, frozen=True):
    """Of a tournament that has not begun."""

    fast: bool


class ChooseGame(ByPlayer, frozen=True):
    """In a lobby."""

    game: str
    entropy: bytes  # 32 random bytes, which seal the first deck


class Play(ByPlayer, frozen=True):
    step: int
    move: Move


class Look(ByPlayer, frozen=True):
    hand: int


class AutoFold(ByPlayer, frozen=True):
    hand: int
    on: bool


class AutoCall(ByPlayer, frozen=True):
    """Call on one's next turn of this hand, if that still costs `price`."""

    hand: int
    price: int | None  # None takes it back


class AnswerSvara(ByPlayer, frozen=True):
    hand: int
    buys: bool


class ShowCards(ByPlayer, frozen=True):
    hand: int


class Deal(AtTable, frozen=True):
    player: PlayerId | None  # None when the table deals by itself
    after_hand: int
    entropy: bytes  # 40 random bytes: 32 seal the next deck, 8 draw a first dealer
    by_organiser: bool = False  # who needs no seat


class Pause(AtTable, frozen=True):
    on: bool


class HoldSeats(AtTable, frozen=True):
    """For a while, for those who have signed up. Whoever planned it organises the game."""

    players: tuple[PlayerId, ...]
    organiser: PlayerId | None = None


class ReleaseSeats(AtTable, frozen=True):
    """Hold none for those who have signed up and not come."""


class SetReached(AtTable, frozen=True):
    """Whether a player can be shown a table that the whole group does not see."""

    player: PlayerId
    is_reached: bool


class Cut(ByPlayer, frozen=True):
    word: str


class SetClock(AtTable, frozen=True):
    """Start the clock of a step that has been shown; None stops it."""

    step: int
    started: float | None


class ExtendClock(AtTable, frozen=True):
    """Give time back after an outage, by counting the clock as started later."""

    step: int
    started: float | None


class TimeOut(AtTable, frozen=True):
    step: int


class Stop(AtTable, frozen=True):
    """Close after the hand in play with its svaras, or after more hands, or after a time."""

    hands: int = 0
    seconds: int = 0
    by_admin: bool = False


class PlayOn(AtTable, frozen=True):
    """Take a `Stop` back."""

    by_admin: bool


class Relocate(AtTable, frozen=True):
    """Go on in another place, which must have no table."""

    place: int | None


class Close(AtTable, frozen=True):
    """Close now, with the other tables of its game, returning any bets."""

    ending: Ending


AccountCommand = Admit | EraseName | Seen | ChooseLanguage
GroupCommand = OpenTable | AccountCommand | SetRules | NewSeason | KeepOut | LetIn | Redraw
TableCommand = (
    Join
    | Leave
    | Kick
    | ShowCards
    | SitOut
    | Rebuy
    | AddComputer
    | SetPace
    | ChooseGame
    | Deal
    | Pause
    | HoldSeats
    | ReleaseSeats
    | SetReached
    | Play
    | Look
    | AutoFold
    | AutoCall
    | AnswerSvara
    | Cut
    | TimeOut
    | Stop
    | PlayOn
    | Relocate
    | Close
)
ClockCommand = SetClock | ExtendClock
Command = GroupCommand | TableCommand | ClockCommand
