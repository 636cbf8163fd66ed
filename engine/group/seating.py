"""Coming and going: joining, leaving, sitting out, and seating computers."""

from engine.computer.ladder import LADDER
from engine.computer.level import Level
from engine.computer.names import computer_id, computer_name, free_name
from engine.group import svara, turns
from engine.group.accounts import admit
from engine.group.arranging import add_sitter, free_seats
from engine.group.draft import Draft
from engine.group.gathering import MOST_PLAYERS
from engine.group.phase import Phase
from engine.group.state import Group, Presence, Sitter
from engine.group.tournament import STACK
from engine.group.waiting import is_attended
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.values import replace


def join(draft: Draft, player: PlayerId) -> None:
    if player in draft.group.kept_out:
        raise Refused(Reason.KEPT_OUT)
    table = draft.table
    was_paused = table.tournament and table.has_begun and not is_attended(draft.group, table)
    elsewhere = draft.group.table_of(player) or draft.group.line_of(player)
    if elsewhere and elsewhere.game_id != table.game_id:
        raise Refused(Reason.SEATED_ELSEWHERE)
    if (sitter := table.sitter(player)) and sitter.stays:
        if not sitter.away:
            raise Refused(Reason.ALREADY_SEATED)
        back = replace(sitter, away=False, deserted=False, unreached=False, lost_turns=0)
        back = replace(back, hurried=False, idle_hands=0, missed_hands=0)
        draft.table = table.with_sitter(back).redrawn()
    else:
        _join_line(draft, player)
    if was_paused:  # Or the first one back would take every ante before the others had heard of it.
        draft.edit_all(
            lambda t: replace(t, is_resuming=True, clock=None) if t.phase is Phase.RESULT else t
        )


def _join_line(draft: Draft, player: PlayerId) -> None:
    """`arranging` seats them at once if it can."""
    table, gathering = draft.table, draft.table.gathering
    if player in gathering.line:
        raise Refused(Reason.IN_LINE)
    if table.is_closing(draft.now):
        raise Refused(Reason.TABLE_CLOSING)
    is_held, tournament = player in gathering.held, table.tournament
    if tournament and player in tournament.stacks:
        raise Refused(Reason.KNOCKED_OUT)
    if tournament and not (tournament.takes_entries or is_held):
        raise Refused(Reason.ENTRY_CLOSED)
    seated = sum(len(each.seated()) for each in draft.group.beside(table))
    players = len(tournament.stacks) if tournament else seated + len(gathering.line)
    is_computer = draft.group.accounts[player].level is not None
    must_sit = table.solo or (is_computer and not tournament)
    if players + len(gathering.held) * (not is_held) >= MOST_PLAYERS or (
        must_sit and not free_seats(draft.group, table)
    ):
        raise Refused(Reason.TABLE_FULL)
    if must_sit:
        add_sitter(draft, Sitter(player, 0))
    elif tournament:
        gathering = replace(gathering.without(player), line=(*gathering.line, player))
    else:
        gathering = replace(gathering, line=(*gathering.line, player))
    tournament = tournament and tournament.with_stack(player, STACK)
    draft.table = replace(draft.table, gathering=gathering, tournament=tournament)


def _leave_line(draft: Draft, player: PlayerId) -> None:
    """A seat that is held for them is given up too."""
    old, tournament = draft.table.gathering, draft.table.tournament
    tournament = tournament and tournament.without(player)
    draft.table = replace(draft.table, gathering=old.without(player), tournament=tournament)
    if player in old.held:
        draft.redraw_all()


def _require_no_tournament_begun(draft: Draft) -> None:
    if draft.table.tournament and draft.table.has_begun:
        raise Refused(Reason.TOURNAMENT_BEGUN)


def set_pace(draft: Draft, player: PlayerId, fast: bool) -> None:
    draft.require_member(player)
    _require_no_tournament_begun(draft)
    tournament = draft.table.tournament and replace(draft.table.tournament, fast=fast)
    draft.table = replace(draft.table, tournament=tournament).redrawn()


def leave(draft: Draft, player: PlayerId) -> None:
    if player in (*draft.table.gathering.line, *draft.table.gathering.held):
        _leave_line(draft, player)
        return
    sitter = draft.require_seated(player)
    if draft.table.tournament and draft.table.has_begun:
        if sitter.deserted:
            raise Refused(Reason.NOT_SEATED)
        _go_away(draft, replace(sitter, deserted=True))
        return
    for leaver in unseat(draft, player):
        svara.withdraw(draft, leaver)
    turns.pass_over_absent(draft)


def kick(draft: Draft, player: PlayerId) -> None:
    """Unseating a player at once would be a way to take their chips."""
    if computer_name(player):
        _require_no_tournament_begun(draft)
    old = draft.table.gathering
    if draft.table.is_seated(player) or not old.counts_on(player):
        draft.put_sitter(replace(draft.require_seated(player), kicked=True))
    is_deposed = player == old.organiser and player in draft.group.kept_out
    gathering = replace(old, organiser=None if is_deposed else old.organiser)
    draft.table = replace(draft.table, gathering=gathering).redrawn()
    if player in (*old.line, *old.held):
        _leave_line(draft, player)


def let_in(group: Group, player: PlayerId) -> Group:
    if player not in group.kept_out:
        raise Refused(Reason.STALE)
    tables = tuple(
        table.with_sitter(replace(sitter, kicked=False))
        if (sitter := table.sitter(player))
        else table
        for table in group.tables
    )
    return replace(group, tables=tables, kept_out=tuple(p for p in group.kept_out if p != player))


def send_off_kicked(draft: Draft) -> None:
    for sitter in draft.table.sitters:
        player = sitter.player
        if not sitter.kicked or not draft.table.is_seated(player) or draft.table.binds(player):
            continue
        if not (draft.table.tournament and draft.table.has_begun):
            unseat(draft, player)
        elif not sitter.deserted:
            draft.table = draft.table.with_sitter(replace(sitter, away=True, deserted=True))
            draft.table = draft.table.redrawn()


def unseat(draft: Draft, player: PlayerId) -> list[PlayerId]:
    """Send the player away, and the computers with the last person. Returns who left."""
    table = draft.table
    others = [sitter.player for sitter in table.seated() if sitter.player != player]
    line = table.gathering.line
    only_computers = all(draft.group.accounts[other].level for other in (*others, *line))
    leavers = [player, *others] if only_computers else [player]
    for computer in line if only_computers else ():
        _leave_line(draft, computer)
    table = draft.table
    for leaver in leavers:
        if table.tournament:  # It has not begun: afterwards, nobody is unseated.
            table = replace(table, tournament=table.tournament.without(leaver))
        if table.hand is None or table.hand.seat_of(leaver) is None:
            table = replace(table, sitters=tuple(s for s in table.sitters if s.player != leaver))
        else:
            presence = Presence.LEAVING if table.live_hand else Presence.GONE
            table = table.with_sitter(
                replace(draft.sitter(leaver), presence=presence, returning=False, kicked=False)
            )
    draft.table = table.redrawn()
    return leavers


def sit_out(draft: Draft, player: PlayerId) -> None:
    sitter = draft.require_seated(player)
    if sitter.away:
        raise Refused(Reason.ALREADY_AWAY)
    _go_away(draft, sitter)


def _go_away(draft: Draft, sitter: Sitter) -> None:
    draft.table = draft.table.with_sitter(replace(sitter, away=True)).redrawn()
    offer = draft.table.svara
    has_bought = offer and draft.table.tournament and sitter.player in offer.buyers
    if offer and (sitter.player in offer.waiting or has_bought):
        svara.withdraw(draft, sitter.player)
    turns.pass_over_absent(draft)


def add_computer(draft: Draft, host: PlayerId, level: Level) -> None:
    draft.require_member(host)
    _require_no_tournament_begun(draft)
    tournament = draft.table.tournament
    if tournament and tournament.rung is not None:
        name, level, style = LADDER[tournament.rung]
        if len(tournament.stacks) > 1:
            raise Refused(Reason.TOURNAMENT_BEGUN)
    else:
        sitters = (s.player for table in draft.group.beside(draft.table) for s in table.sitters)
        taken = {draft.group.accounts[p].name for p in (*sitters, *draft.table.gathering.line)}
        name, style = free_name(taken), None
    computer = computer_id(draft.table.id, draft.table.joins + 1, name)
    draft.group = admit(draft.group, computer, name, contact=0)
    draft.put_account(computer, replace(draft.group.accounts[computer], level=level, style=style))
    join(draft, computer)
