"""What a player may ask the coach, and why there may be no answer."""

from enum import Enum, auto

from engine.group.views import TableView
from engine.hand.moves import PlayerId
from engine.hand.record import HandRecord
from engine.hand.replay import is_whole
from engine.hand.views import HandView
from engine.values import Stored


class AboutHand(Stored, frozen=True, tag="hand"):
    serial: int
    shown_as: int | None = None  # its number at the table, which the ladder counts afresh


class AboutTurn(Stored, frozen=True, tag="turn"):
    table: int
    step: int


Question = AboutHand | AboutTurn
"""It tells nothing of any cards, so it may be stored. Its answer never is."""


class Why(Enum):
    NONE_PLAYED = auto()
    UNKNOWN = auto()
    IN_PLAY = auto()
    NOT_DEALT_IN = auto()
    NO_MOVE = auto()
    TOO_LONG = auto()
    CARDS_GONE = auto()
    NOT_PRACTICE = auto()
    NOT_THEIR_TURN = auto()
    BUSY = auto()


class Unanswered(Exception):
    """Its reason tells nothing of any cards."""

    def __init__(self, why: Why) -> None:
        self.why = why


def has_moved(hand: HandView | HandRecord, seat: int) -> bool:
    """A finished table's record has no log, only each player's last move."""
    moves = (*hand.log, hand.players[seat].last)
    return any(played and played.seat == seat and not played.late for played in moves)


def why_no_hint(table: TableView, player: PlayerId | None) -> Why | None:
    """With no `player`, it is for whichever person sits there."""
    hand, mover = table.hand, table.mover
    if not table.solo or (table.tournament and table.tournament.rung is not None):
        return Why.NOT_PRACTICE
    if hand is None or mover is None or mover.level or player not in (None, mover.player):
        return Why.NOT_THEIR_TURN
    return None if is_whole(hand) else Why.TOO_LONG
