"""Coming and going: joining, leaving, sitting out, rebuying, and seating computers."""

from engine import bank, results, turns
from engine.accounts import admit
from engine.computer.level import Level
from engine.draft import Draft
from engine.hand import PlayerId
from engine.rebuys import rebuy_fault
from engine.refusal import Reason, Refused
from engine.rules import MOST_PLAYERS
from engine.state import Presence, Seat

_COMPUTER_PREFIX = "computer:"
_GEMS = "Amber Onyx Jade Opal Ruby Topaz Flint Coral Pearl Agate Garnet Beryl Quartz Jasper"


def join(draft: Draft, player: PlayerId) -> None:
    table = draft.table
    seat = table.seat(player)
    if seat and table.is_seated(player):
        if not seat.away:
            raise Refused(Reason.ALREADY_SEATED)
        draft.edit_seat(player, away=False)
        draft.show()
        return
    if draft.group.table_of(player) not in (None, table):
        raise Refused(Reason.SEATED_ELSEWHERE)
    if table.closing:
        raise Refused(Reason.TABLE_CLOSING)
    if len(table.seated()) >= MOST_PLAYERS:
        raise Refused(Reason.TABLE_FULL)

    new = Seat(player, order=table.joins + 1)
    if seat is None:
        draft.edit_table(seats=(*table.seats, new))
    elif seat.presence is Presence.LEAVING:
        draft.edit_seat(player, order=new.order, returning=True, away=False)
    else:
        draft.edit_table(seats=tuple(new if old is seat else old for old in table.seats))
    draft.show(joins=new.order)


def leave(draft: Draft, player: PlayerId) -> None:
    draft.require_seated(player)
    for leaver in unseat(draft, player):
        results.withdraw_from_svara(draft, leaver)
    turns.pass_over_absent(draft)


def unseat(draft: Draft, player: PlayerId) -> list[PlayerId]:
    """Free the player's seat, and the computers' with the last person's. Returns who left."""
    others = [seat.player for seat in draft.table.seated() if seat.player != player]
    only_computers = all(draft.group.accounts[other].level for other in others)
    leavers = [player, *others] if only_computers else [player]
    for leaver in leavers:
        table = draft.table
        if table.hand is None or table.hand.seat_of(leaver) is None:
            draft.edit_table(seats=tuple(seat for seat in table.seats if seat.player != leaver))
        else:
            presence = Presence.LEAVING if table.live_hand else Presence.GONE
            draft.edit_seat(leaver, presence=presence, returning=False)
    draft.show()
    return leavers


def sit_out(draft: Draft, player: PlayerId) -> None:
    if draft.require_seated(player).away:
        raise Refused(Reason.ALREADY_AWAY)
    draft.edit_seat(player, away=True)
    draft.show()
    if draft.table.svara and player in draft.table.svara.waiting:
        results.withdraw_from_svara(draft, player)


def rebuy(draft: Draft, player: PlayerId) -> None:
    draft.require_seated(player)
    if fault := rebuy_fault(draft.group, draft.table, player, draft.now):
        raise Refused(fault)
    bank.top_up(draft, player)
    draft.show()


def add_computer(draft: Draft, host: PlayerId, level: Level) -> None:
    draft.require_seated(host)
    taken = {draft.group.accounts[seat.player].name for seat in draft.table.seats}
    name = next((gem for gem in _GEMS.split() if gem not in taken), "Stone")
    computer = PlayerId(f"{_COMPUTER_PREFIX}{draft.table.id}:{draft.table.joins + 1}:{name}")
    draft.group = admit(draft.group, computer, None, name, contact=0)
    draft.edit_account(computer, level=level)
    join(draft, computer)


def computer_name(player: PlayerId) -> str | None:
    """The name within a computer's id, for records that outlive its account."""
    return player.rpartition(":")[2] if player.startswith(_COMPUTER_PREFIX) else None
