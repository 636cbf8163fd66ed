"""What a command caused, for records and screens. No event holds an unshown card."""

from msgspec import Struct

from engine.computer.level import Level
from engine.games.cards import Card, Cards
from engine.group.record import TableRecord
from engine.group.tournament import Places
from engine.hand.moves import PlayerId
from engine.hand.record import HandRecord, Opening
from engine.rules import Limits


class TableOpened(Struct, frozen=True):
    table: int
    place: int | None
    is_tournament: bool
    is_extra: bool = False  # it is not the first of its game


class Seated(Struct, frozen=True):
    """Someone's wait in line is over."""

    table: int
    player: PlayerId
    contact: int


class Unseated(Struct, frozen=True):
    """Their seat has gone to someone who waited."""

    table: int
    player: PlayerId
    contact: int


class LeftWaiting(Struct, frozen=True):
    """The game is closing while they are in its line."""

    table: int
    player: PlayerId
    contact: int


class Moved(Struct, frozen=True):
    source: int
    table: int
    player: PlayerId
    label: int  # of the new table


class KnockedOut(Struct, frozen=True):
    """Of a tournament that has outgrown one table."""

    table: int
    player: PlayerId
    place: int
    entrants: int


class StepEnded(Struct, frozen=True):
    """The table no longer waits for what it did."""

    table: int


class DealtOn(Struct, frozen=True):
    """A table has left one hand behind for the next. This is how it stood just before."""

    record: TableRecord
    by_press: bool


class HandEnded(Struct, frozen=True):
    table: int
    place: int | None
    number: int
    serial: int
    hand: HandRecord
    opening: Opening
    place_in_history: int | None  # None for a tie that has been split after all


class CardsShown(Struct, frozen=True):
    table: int
    number: int
    serial: int
    seat: int
    cards: Cards
    salted: tuple[tuple[Card, bytes], ...]  # for the proof


class CutsLost(Struct, frozen=True):
    """Words that were known before a deck was sealed prove nothing, so a new deck has none."""

    table: int


class SeasonBegan(Struct, frozen=True):
    """A bank at stake, or a tournament in play, still counts in the season before."""


class BankPaid(Struct, frozen=True):
    """An entry for the books. Every figure of who has won what is a sum of these."""

    table: int  # the first of its game
    hand: int  # the number that its players were shown
    hands: int  # that one, and the ties that led to it
    bank: int  # without what nobody matched
    nets: dict[PlayerId, int]
    scores: dict[PlayerId, int]  # of the people: the part of their nets that moved between them
    season: int | None  # None for a tournament's chips
    night: int


class PointsWon(Struct, frozen=True):
    """A tournament of the league has been played to its end."""

    table: int
    season: int
    points: dict[PlayerId, int]


class TableClosed(Struct, frozen=True):
    place: int | None
    record: TableRecord
    limits: Limits | None
    places: Places  # of a tournament that had begun
    computers: tuple[Level, ...]  # that a rematch would seat
    is_extra: bool = False  # its game's first table closes later, and sums the game up


Event = (
    TableOpened
    | Seated
    | Unseated
    | LeftWaiting
    | Moved
    | KnockedOut
    | StepEnded
    | DealtOn
    | HandEnded
    | CardsShown
    | CutsLost
    | SeasonBegan
    | BankPaid
    | PointsWon
    | TableClosed
)
