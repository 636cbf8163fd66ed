"""While a person waits for a seat, none is kept by a computer or by someone who does not play."""

from engine.group.arranging import free_seats, stranded
from engine.group.draft import Draft
from engine.group.events import Unseated
from engine.group.gathering import HANDS_TO_SIT_OUT
from engine.group.phase import BANK_AT_STAKE
from engine.group.rebuys import rebuy_fault
from engine.group.seating import unseat
from engine.group.state import Group, Sitter, Table
from engine.group.waiting import ready_players
from engine.hand.moves import PlayerId


def make_room(draft: Draft) -> None:
    own = draft.table
    is_crowded = own.gathering.line or own.is_one_of_several
    if not is_crowded or own.tournament or own.is_closing(draft.now):
        return
    for table in draft.group.beside(own):
        if table.phase in BANK_AT_STAKE:
            continue
        for player in _giving_way(draft.group, table, draft.now):
            if draft.at(table.id).table.is_seated(player) and _is_wanted(draft.group, draft.table):
                draft.events.append(Unseated(table.id, player, draft.contact(player)))
                unseat(draft, player)
    draft.at(own.id)


def _is_wanted(group: Group, table: Table) -> bool:
    """Whether someone waits who would take a seat at this table."""
    tables, gathering = group.beside(table), table.gathering
    seatless = [
        player
        for player in gathering.line
        if not (player in gathering.held and free_seats(group, tables[0], player))
    ]
    if len(seatless) > sum(free_seats(group, each) for each in tables):
        return True
    return not table.lead and len(stranded(group, table)) > free_seats(group, table)


def _giving_way(group: Group, table: Table, now: float) -> list[PlayerId]:
    """Computers first, and then whoever has missed the most hands."""
    is_stalled = not ready_players(group, table, now) and table.gathering.paused_until is None

    def has_had_time(sitter: Sitter) -> bool:
        account = group.accounts[sitter.player]
        if account.chips or account.season != group.season or table.hand is None:
            return sitter.away and sitter.missed_hands >= HANDS_TO_SIT_OUT
        # A rebuy is waited for during one hand, unless the game would stand still meanwhile.
        may_rebuy = rebuy_fault(group, table, sitter.player, now) is None
        return sitter.missed_hands > 0 or is_stalled or not may_rebuy

    computers = [s for s in reversed(table.seated()) if group.accounts[s.player].level]
    idle = (s for s in table.seated() if s not in computers and has_had_time(s))
    return [s.player for s in (*computers, *sorted(idle, key=lambda s: -s.missed_hands))]
