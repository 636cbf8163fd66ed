"""Check that a group's chips add up."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.group.accounts import held
from engine.group.state import Group, Table
from engine.group.tournament import STACK
from engine.group.views import GroupView
from tgbot.core.screens import ScreenData
from tgbot.core.stored.accounts import all_tallies, idle_accounts
from tgbot.core.stored.books import BOOKS, LATEST
from tgbot.core.stored.document import DOCUMENT
from tgbot.core.stored.seasons import OPEN, PAST, SEASONS
from tgbot.store.protocol import Snapshot


class Books(NamedTuple):
    held: int
    issued: int
    problem: str | None


def audit_group(snapshot: Snapshot, screens: Sequence[ScreenData[Any]]) -> Books:
    """Raises `Unreadable` for a group that cannot be checked."""
    document, idle = DOCUMENT.decode(snapshot.document), idle_accounts(snapshot)
    group = document.group
    all_tallies(snapshot, group.accounts)  # One that is damaged would stop its owner's next hand.
    for name, form in (LATEST, BOOKS), (OPEN, SEASONS), (PAST, SEASONS):
        if value := snapshot.records.get(name):
            form.decode(value)
    for kind in screens:
        if (raw := document.screens.get(kind.name)) is not None:
            kind.check(kind.format.decode(bytes(raw)), GroupView(group, now=0))
    chips, problem = held(group, idle.values()), None
    stacks = [chips for t in group.tables if t.tournament for chips in t.tournament.stacks.values()]
    seats = [s.player for table in group.tables for s in table.sitters if s.is_at_table]
    if chips != group.issued:
        problem = f"{chips:,} chips are held, but {group.issued:,} were issued"
    elif any(account.chips < 0 for account in (idle | group.accounts).values()):
        problem = "an account is below zero"
    elif min(stacks, default=0) < 0:
        problem = "a tournament's stack is below zero"
    elif len(seats) != len(set(seats)):
        problem = "a player is at two tables"
    else:
        problem = next(filter(None, (_problem_at(group, table) for table in group.tables)), None)
    return Books(chips, group.issued, problem)


def _problem_at(group: Group, table: Table) -> str | None:
    if tournament := table.tournament:
        chips = sum(tournament.stacks.values()) + sum(
            sum(each.staked.values()) for each in group.beside(table)
        )
        seats = sorted(s.player for each in group.beside(table) for s in each.seated())
        if table.has_begun and not table.gathering.line and seats != sorted(tournament.still_in()):
            return "a player of a tournament has two seats, or none"
        if chips != (issued := STACK * len(tournament.stacks)):
            return f"a tournament holds {chips:,} chips, but {issued:,} were issued for it"
    if any(
        p.id not in group.accounts or p.chips + p.paid > group.chips_at(table, p.id)
        for p in (table.live_hand.players if table.live_hand else ())
    ):
        return "a player has more chips in a hand than they own"
    return None
