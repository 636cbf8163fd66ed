"""The way in: every change to a group goes through a function here."""

from typing import NamedTuple, assert_never

from msgspec.structs import replace

from engine import bank, clock, dealing, results, seating, turns
from engine import commands as c
from engine.accounts import renew
from engine.deck import seal
from engine.draft import Draft
from engine.events import Event
from engine.hand import PlayerId
from engine.refusal import Refused
from engine.rules import Limits, Rules
from engine.state import Group, Table


class Applied(NamedTuple):
    group: Group
    events: list[Event]


def apply(group: Group, table_id: int, command: c.Command, now: float) -> Applied:
    """Carry out a command at one table, or raise `Refused`."""
    draft = Draft(group, table_id, now)
    presser = getattr(command, "player", None)
    if draft.table.quiet_hands and presser and _is_person(group, presser):
        draft.edit_table(quiet_hands=0)
    _carry_out(draft, command)
    return Applied(renew(draft.group), draft.events)


def open_table(group: Group, limits: Limits | None, secret: bytes, now: float) -> Group:
    """Add an empty table, as the last of `tables`."""
    if limits and (fault := group.rules.within(limits).fault()):
        raise Refused(fault)
    table = Table(group.tables_opened + 1, seal(secret), idle_since=now, limits=limits)
    return replace(group, tables=(*group.tables, table), tables_opened=table.id)


def set_rules(group: Group, rules: Rules) -> Group:
    """Hands in play keep the rules that they were dealt with."""
    if fault := rules.fault():
        raise Refused(fault)
    return redraw(replace(group, rules=rules))


def new_season(group: Group) -> Group:
    """Clear the standings. Each player starts afresh as soon as they are out of a hand."""
    return redraw(renew(replace(group, season=group.season + 1, last_paid=0)))


def redraw(group: Group) -> Group:
    return replace(group, tables=tuple(replace(t, revision=t.revision + 1) for t in group.tables))


def _is_person(group: Group, player: PlayerId) -> bool:
    return player in group.accounts and group.accounts[player].level is None


def _carry_out(draft: Draft, command: c.Command) -> None:
    match command:
        case c.Play(player, step, move):
            turns.play(draft, player, step, move)
        case c.SetClock(step, started):
            clock.set_clock(draft, step, started)
        case c.TimeOut(step):
            clock.time_out(draft, step)
        case c.Look(player, hand):
            turns.look(draft, player, hand)
        case c.AutoFold(player, hand, on):
            turns.auto_fold(draft, player, hand, on)
        case c.Deal():
            dealing.deal(draft, command)
        case c.Cut(word):
            dealing.cut(draft, word)
        case c.AnswerSvara(player, hand, buys):
            results.answer_svara(draft, player, hand, buys)
        case c.Join(player):
            seating.join(draft, player)
        case c.Leave(player):
            seating.leave(draft, player)
        case c.SitOut(player):
            seating.sit_out(draft, player)
        case c.Rebuy(player):
            seating.rebuy(draft, player)
        case c.AddComputer(player, level):
            seating.add_computer(draft, player, level)
        case c.Stop():
            bank.stop(draft)
        case c.Close(ending):
            bank.close(draft, ending)
        case _:
            assert_never(command)
