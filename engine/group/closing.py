"""Closing a table: now, after some hands or a time, or because it has been won."""

from engine.computer.level import Level
from engine.computer.names import computer_name
from engine.group import bank
from engine.group.commands import Ending, Stop
from engine.group.draft import Draft
from engine.group.events import LeftWaiting, PointsWon, TableClosed
from engine.group.league import league_points
from engine.group.phase import BANK_AT_STAKE
from engine.group.rebuys import rebuy_fault
from engine.group.record import Stopping
from engine.group.tournament import Places, Tournament
from engine.group.views import table_record
from engine.group.waiting import has_bank_at_stake
from engine.refusal import Reason, Refused
from engine.rules import DAY
from engine.values import replace

_MOST_HANDS_TO_A_STOP = 999


def stop(draft: Draft, command: Stop) -> None:
    table, is_later = draft.table, bool(command.hands or command.seconds)
    if not (0 <= command.hands <= _MOST_HANDS_TO_A_STOP and 0 <= command.seconds <= DAY):
        raise Refused(Reason.BAD_STOP)
    if table.tournament and table.has_begun and not command.by_admin:
        raise Refused(Reason.TOURNAMENT_BEGUN)
    was_admins = table.stopping is not None and table.stopping.by_admin
    if was_admins and is_later and not command.by_admin:
        raise Refused(Reason.ADMIN_STOPPED)
    if not is_later and table.is_closing(draft.now) and was_admins >= command.by_admin:
        raise Refused(Reason.TABLE_CLOSING)
    if not is_later and not has_bank_at_stake(draft.group, table):
        close(draft, Ending.STOPPED)
        return
    at = draft.now + command.seconds if command.seconds else None
    stopping = Stopping(None if at else command.hands, at, command.by_admin or was_admins)
    draft.edit_all(lambda table: replace(table, stopping=stopping).redrawn())


def play_on(draft: Draft, by_admin: bool) -> None:
    if draft.table.stopping is None:
        raise Refused(Reason.NOT_STOPPING)
    if draft.table.stopping.by_admin and not by_admin:
        raise Refused(Reason.ADMIN_STOPPED)
    draft.edit_all(lambda table: replace(table, stopping=None).redrawn())


def close_if_over(draft: Draft) -> None:
    """For a table whose bank has just been paid."""
    if _is_won(draft):
        close(draft, Ending.WON)
    elif not draft.table.is_one_of_several:
        close_together(draft)


def close_together(draft: Draft) -> bool:
    """The tables of a game wait for each other's last hands. Returns whether they have closed."""
    table = draft.table
    is_due = table.is_closing(draft.now) and not has_bank_at_stake(draft.group, table)
    if is_due:
        close(draft, Ending.STOPPED)
    return is_due


def close(draft: Draft, ending: Ending) -> None:
    """The whole game."""
    for table in reversed([*draft.table.gathering.counts] or [draft.table.id]):
        close_table(draft.at(table), ending)


def close_table(draft: Draft, ending: Ending) -> None:
    refunded = draft.table.phase in BANK_AT_STAKE
    if refunded:
        bank.refund(draft)
    table, tournament = draft.table, draft.table.tournament
    places: Places = ()
    has_played = tournament and (tournament.hands or tournament.spare)
    if tournament and has_played and not table.lead and ending is not Ending.CUT_OFF:
        places = _place(draft, tournament, ending)
    if not (tournament or table.lead):
        draft.events += [LeftWaiting(table.id, p, draft.contact(p)) for p in table.gathering.line]
    record = replace(table_record(draft.group, table), ending=ending, refunded=refunded)
    draft.events.append(
        TableClosed(table.place, record, table.limits, places, _computers(draft), bool(table.lead))
    )
    if table.lead:
        counts = {other: n for other, n in table.gathering.counts.items() if other != table.id}
        gathering = replace(table.gathering, counts=counts if len(counts) > 1 else {})
        draft.table = replace(table, gathering=gathering)
    others = tuple(other for other in draft.group.tables if other.id != table.id)
    draft.group = replace(draft.group, tables=others)
    if table.lead:
        draft.at(table.lead).redraw_all()


def _computers(draft: Draft) -> tuple[Level, ...]:
    """With those that were knocked out, or that only went because the last person did."""
    table = draft.table
    kept = (sitter.player for sitter in table.seated() or table.sitters if not sitter.kicked)
    players = table.tournament.stacks if table.tournament else kept
    return tuple(filter(None, (draft.group.accounts[player].level for player in players)))


def _place(draft: Draft, tournament: Tournament, ending: Ending) -> Places:
    """Only a tournament that was played to its end counts as won."""
    places = tournament.places()
    for place, player in places:
        old, has_won = draft.group.accounts[player].tally, place == 1 and ending is Ending.WON
        new = replace(old, tournaments=old.tournaments + 1)
        if has_won:
            rungs = old.rungs if tournament.rung is None else max(old.rungs, tournament.rung + 1)
            new = replace(new, tournaments_won=old.tournaments_won + 1, rungs=rungs)
        draft.put_tally(player, new)
    if ending is Ending.WON and (points := league_points(places)):
        season = tournament.season or draft.group.season  # Format 2 dealt some without one.
        draft.events.append(PointsWon(draft.table.id, season, points))
    return places


def _is_won(draft: Draft) -> bool:
    """Whether those who cannot rebuy have left no game for the rest."""
    group, table = draft.group, draft.table
    if table.tournament:
        left = table.tournament.still_in()
        return len(left) < 2 or all(map(computer_name, left))
    if table.is_one_of_several or table.gathering.line:
        return False
    players = [sitter.player for sitter in table.seated()]
    able = [
        player
        for player in players
        if group.chips_at(table, player)
        or group.accounts[player].season != group.season
        or rebuy_fault(group, table, player, draft.now) is None
    ]
    has_game = len(able) > 1 and any(group.accounts[player].level is None for player in able)
    return 0 < len(able) < len(players) and not has_game
