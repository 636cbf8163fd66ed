"""Starting and stopping the clock, and what running out of time does."""

from engine.group import seating, svara, turns
from engine.group.arranging import free_seats
from engine.group.commands import ClockCommand, ExtendClock
from engine.group.draft import Draft
from engine.group.events import Unseated
from engine.group.phase import Phase
from engine.group.state import MOST_LOST_TURNS, Group, Table
from engine.hand import betting
from engine.hand.legal import only_opens
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.values import replace


def set_clock(group: Group, command: ClockCommand) -> Group:
    old = group.table(command.table)
    _require_step(old, command.step)
    extended = old.clock_extended or isinstance(command, ExtendClock)
    new = replace(old, clock=command.started, clock_extended=extended)
    return replace(group, tables=tuple([new if table is old else table for table in group.tables]))


def time_out(draft: Draft, step: int) -> None:
    _require_step(draft.table, step)
    hand = draft.table.hand
    if draft.table.phase is Phase.SVARA_OFFER:
        svara.close_offer(draft)
    elif hand and hand.mover:
        sitter = draft.sitter(hand.mover.id)
        if not only_opens(hand):
            draft.put_sitter(replace(sitter, lost_turns=sitter.lost_turns + 1, hurried=True))
            if sitter.lost_turns + 1 >= MOST_LOST_TURNS and draft.table.tournament:
                draft.put_sitter(replace(draft.sitter(sitter.player), away=True))
            elif sitter.lost_turns + 1 >= MOST_LOST_TURNS:
                _unseat(draft, sitter.player)
        turns.advance(draft, betting.give_up_turn(hand, late=True))
        if draft.table.tournament and draft.group.find_table(draft.table.id):
            _send_last_away(draft)
    else:
        raise Refused(Reason.STALE)


def _unseat(draft: Draft, player: PlayerId) -> None:
    seating.unseat(draft, player)
    table = draft.table
    if table.gathering.line and free_seats(draft.group, table) and not table.is_closing(draft.now):
        draft.events.append(Unseated(table.id, player, draft.contact(player)))


def _send_last_away(draft: Draft) -> None:
    """Whoever is alone at a table gets no turns to lose, and could win without being there.

    So they are taken to have lost them, once nobody in the field shows any sign of playing.
    """
    own, group, tables = draft.table.id, draft.group, draft.group.beside(draft.table)
    people = (sitter for table in tables for sitter in group.present(table))
    if not all(sitter.hurried or sitter.idle_hands >= MOST_LOST_TURNS for sitter in people):
        return
    for table in tables:
        if len([s for s in table.seated() if not s.away]) == 1:
            for last in group.present(table):
                gone = replace(last, away=True, lost_turns=MOST_LOST_TURNS)
                draft.table = draft.at(table.id).table.with_sitter(gone).redrawn()
    draft.at(own)


def _require_step(table: Table, step: int) -> None:
    # A late timer must not fold the next player.
    if step != table.step:
        raise Refused(Reason.STALE)
