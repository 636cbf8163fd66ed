"""The way in: a command takes a group to its next state, or is refused."""

from typing import NamedTuple, assert_never

from engine.games import game_named
from engine.group import (
    accounts,
    arranging,
    clock,
    closing,
    dealing,
    making_room,
    organising,
    rebuys,
    seating,
    showing,
    svara,
    turns,
)
from engine.group import commands as c
from engine.group.draft import Draft
from engine.group.events import Event, SeasonBegan, StepEnded, TableOpened
from engine.group.gathering import Gathering
from engine.group.phase import Phase, is_transition
from engine.group.profiles import edit_profile
from engine.group.state import Group, Table
from engine.hand.deck import seal
from engine.hand.moves import PlayerId
from engine.refusal import Refused
from engine.values import replace

_ON_A_BOARD = c.Join | c.Leave | c.Kick  # It offers these for all its tables.


class Applied(NamedTuple):
    group: Group
    events: list[Event]


def apply(group: Group, command: c.Command, now: float) -> Applied:
    """Raises `Refused` if the command cannot count."""
    if isinstance(command, c.ClockCommand):  # Nothing follows from it, for anyone's seat or chips.
        return Applied(clock.set_clock(group, command), [])
    if isinstance(command, c.AtTable):
        group, events = _at_table(group, command, now)
    elif isinstance(command, c.OpenTable):
        group, events = _open_table(group, command, now)
    elif isinstance(command, c.KeepOut):
        group, events = _keep_out(group, command.player, now)
    elif isinstance(command, c.AccountCommand):
        group, events = edit_profile(group, command), []
    else:
        group, events = _in_group(group, command)
    return Applied(accounts.renew(group), events)


def _open_table(group: Group, command: c.OpenTable, now: float) -> Applied:
    if command.limits and (fault := group.rules.within(command.limits).fault()):
        raise Refused(fault)
    table = Table(
        group.tables_opened + 1,
        seal(command.entropy, game_named(command.game or group.rules.game_key)),
        now,
        command.place,
        command.limits,
        command.solo,
        command.tournament,
        quiet=command.quiet,
        patient=command.patient,
        gathering=Gathering(command.organiser),
    )
    group = replace(group, tables=(*group.tables, table), tables_opened=table.id)
    return Applied(group, [TableOpened(table.id, table.place, table.tournament is not None)])


def _keep_out(group: Group, player: PlayerId, now: float) -> Applied:
    group = replace(group, kept_out=tuple(dict.fromkeys([*group.kept_out, player])))
    events: list[Event] = []
    for first in [table for table in group.tables if not table.lead]:
        if group.table_for(first, player).is_seated(player) or first.gathering.counts_on(player):
            group, caused = _at_table(group, c.Kick(first.id, player), now)
            events += caused
    return Applied(group, events)


def _in_group(group: Group, command: c.SetRules | c.NewSeason | c.LetIn | c.Redraw) -> Applied:
    events: list[Event] = []
    match command:
        case c.SetRules(rules):
            if fault := rules.fault():
                raise Refused(fault)
            old, group = group.rules, replace(group, rules=rules)
            if rules.starting_chips != old.starting_chips:
                group = accounts.restack(group, group.accounts)
        case c.NewSeason():
            events.append(SeasonBegan())
            group = replace(group, season=group.season + 1, last_paid=0, has_league=False)
        case c.LetIn(player):
            group = seating.let_in(group, player)
    return Applied(replace(group, tables=tuple(t.redrawn() for t in group.tables)), events)


def _at_table(group: Group, command: c.TableCommand, now: float) -> Applied:
    table = group.table(command.table)
    if isinstance(command, _ON_A_BOARD):
        table = group.table_for(table, command.player)
    draft, before = Draft(group, table.id, now), table.phase
    if isinstance(command, c.ByPlayer) and (table.quiet_hands or before is not Phase.BETTING):
        account = group.accounts.get(command.player)
        if account and account.level is None:
            draft.table = replace(table, quiet_hands=0, idle_since=now)
    _carry_out(draft, command)
    after = draft.group.find_table(table.id)
    assert is_transition(before, command, after.phase if after else Phase.CLOSED), command
    if after:
        seating.send_off_kicked(draft.at(table.id))
        making_room.make_room(draft)
        arranging.arrange(draft, command.player if isinstance(command, c.Join) else None)
    lead = draft.group.find_table(table.game_id)
    if lead and lead.gathering.line != table.gathering.line:  # The first table lists it.
        draft.table = draft.at(lead.id).table.redrawn()
    for old in group.beside(table):
        if (new := draft.group.find_table(old.id)) is None or new.step != old.step:
            draft.events.insert(0, StepEnded(old.id))
    return Applied(draft.group, draft.events)


def _carry_out(draft: Draft, command: c.TableCommand) -> None:
    match command:
        case c.Play():
            turns.take_turn(draft, command)
        case c.TimeOut():
            clock.time_out(draft, command.step)
        case c.Look():
            turns.see_cards(draft, command)
        case c.AutoFold():
            turns.auto_fold(draft, command)
        case c.AutoCall():
            turns.auto_call(draft, command)
        case c.Deal():
            dealing.deal_next(draft, command)
        case c.Cut():
            dealing.cut(draft, command)
        case c.ShowCards():
            showing.show_cards(draft, command)
        case c.Kick():
            seating.kick(draft, command.player)
        case c.AnswerSvara():
            svara.answer(draft, command)
        case c.Join():
            seating.join(draft, command.player)
        case c.Leave():
            seating.leave(draft, command.player)
        case c.SitOut():
            seating.sit_out(draft, command.player)
        case c.Rebuy():
            rebuys.rebuy(draft, command.player)
        case c.AddComputer():
            seating.add_computer(draft, command.player, command.level)
        case c.ChooseGame():
            dealing.choose_game(draft, command)
        case c.SetPace():
            seating.set_pace(draft, command.player, command.fast)
        case c.Stop():
            closing.stop(draft, command)
        case c.PlayOn():
            closing.play_on(draft, command.by_admin)
        case c.Relocate(_, place):
            draft.edit_all(lambda table: replace(table, place=place, clock=None).redrawn())
        case c.Pause(_, on):
            organising.pause(draft, on)
        case c.HoldSeats():
            organising.hold_seats(draft, command)
        case c.ReleaseSeats():
            organising.release_seats(draft)
        case c.SetReached(_, player, is_reached):
            draft.put_sitter(replace(draft.sitter(player), unreached=not is_reached))
        case c.Close():
            closing.close(draft, command.ending)
        case _:
            assert_never(command)
