"""What a command caused, for those who keep records. No event holds an unshown card."""

from msgspec import Struct

from engine.deck import Opening
from engine.hand import PlayerId
from engine.hand_view import HandView
from engine.table_view import TableView


class HandEnded(Struct, frozen=True):
    """Comes a second time for a tie that is split after all."""

    number: int
    serial: int
    hand: HandView
    opening: Opening


class BankPaid(Struct, frozen=True):
    number: int
    bank: int
    nets: dict[PlayerId, int]  # over the hand and the ties that led to it
    chips: dict[PlayerId, int]  # after payment


class TableClosed(Struct, frozen=True):
    view: TableView


Event = HandEnded | BankPaid | TableClosed
