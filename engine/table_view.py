"""What the chat may see of a table."""

from msgspec import Struct

from engine.accounts import chips_in_hand
from engine.commands import Ending
from engine.computer.level import Level
from engine.hand import PlayerId
from engine.hand_view import HandView, public_view
from engine.rebuys import rebuy_fault
from engine.rules import Rules
from engine.state import Group, Presence, Seat, Svara, Table
from engine.waiting import ready_players


class SeatView(Struct, frozen=True, omit_defaults=True):
    player: PlayerId
    name: str
    chips: int
    contact: int = 0
    level: Level | None = None
    away: bool = False
    left: bool = False
    returning: bool = False  # has left this hand, and joined for the next


class TableView(Struct, frozen=True, omit_defaults=True):
    id: int
    number: int
    step: int
    rules: Rules  # of the next hand
    seats: tuple[SeatView, ...]
    next_digest: bytes
    hand: HandView | None = None
    svara: Svara | None = None
    needs_deal: bool = False
    enough_players: bool = False
    offers_rebuy: bool = False
    closing: bool = False
    ending: Ending | None = None
    refunded: bool = False  # it closed on a hand in play


def table_view(group: Group, table: Table, now: float) -> TableView:
    hand = public_view(table.hand) if table.hand else None
    rules = group.rules_at(table)
    seats = tuple(_seat_view(group, seat, hand) for seat in table.seats)
    return TableView(
        id=table.id,
        number=table.number,
        step=table.step,
        rules=rules,
        seats=seats,
        next_digest=table.next_deck.digest,
        hand=hand,
        svara=table.svara,
        needs_deal=table.needs_deal,
        enough_players=bool(table.live_hand or ready_players(group, table, now)),
        offers_rebuy=any(
            seat.chips < rules.minimum
            and seat.level is None
            and not seat.left
            and rebuy_fault(group, table, seat.player, now) is None
            for seat in seats
        ),
        closing=table.closing,
    )


def _seat_view(group: Group, seat: Seat, hand: HandView | None) -> SeatView:
    account = group.accounts[seat.player]
    if seat.presence is Presence.GONE and hand and hand.outcome:
        # The account may be playing at another table by now.
        at = [player.id for player in hand.players].index(seat.player)
        chips = hand.players[at].chips + hand.outcome.won(at)
    else:
        chips = chips_in_hand(group, seat.player)
    left = seat.presence is not Presence.HERE
    return SeatView(
        seat.player,
        account.name,
        chips,
        account.contact,
        account.level,
        seat.away,
        left,
        seat.returning,
    )
