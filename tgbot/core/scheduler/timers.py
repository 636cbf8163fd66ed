"""A table's timers: the turn clock, the next deal, and closing when idle."""

from engine.group.commands import Close, Deal, Ending, Pause, ReleaseSeats, TimeOut
from engine.group.state import Table
from engine.group.waiting import Wait, waiting
from engine.rules import Pace
from tgbot.core import turn_clock
from tgbot.core.scheduler.computers import play_computers, thinking_seconds
from tgbot.core.scheduler.solving import LONGEST_SECONDS, Solver, turn_to_solve
from tgbot.core.scheduler.uptime import Uptime
from tgbot.core.transaction import Transaction

_CLOCKED = (Wait.MOVE, Wait.SVARA_ANSWERS)


def next_timer_at(change: Transaction, table: Table, pace: Pace) -> float | None:
    view = change.view
    if view.tables[table.id].computers_awaited:
        longest = LONGEST_SECONDS if turn_to_solve(change.group, table) else 0
        seconds = max(longest, thinking_seconds(change, table, pace))
        return max(change.now, table.step_began + seconds)
    return view.waiting(table.id, pace).deadline


def has_run_out(change: Transaction, table: Table, pace: Pace) -> bool:
    """Whether somebody is about to lose their turn."""
    wait = waiting(change.group, table, pace, change.now)
    return wait.wait in _CLOCKED and wait.is_over(change.now)


def keep_dates(change: Transaction, table_id: int) -> None:
    gathering = change.view.gathering(table_id)
    if gathering.paused_until is not None and gathering.paused_until <= change.now:
        change.apply(Pause(table_id, on=False))
    if gathering.held and gathering.held_until <= change.now:
        change.apply(ReleaseSeats(table_id))


async def run_timers(
    change: Transaction, table: Table, pace: Pace, uptime: Uptime, solver: Solver
) -> None:
    wait = waiting(change.group, table, pace, change.now)
    is_over = wait.is_over(change.now)
    if wait.wait in _CLOCKED:
        start = uptime.fair_start(wait, change.now, table.clock_extended)
        if start != wait.since:
            turn_clock.make_good(change, table.id, start)
        elif is_over:
            change.apply(TimeOut(table.id, table.step))
    elif is_over and wait.wait is Wait.PAUSE:
        change.apply(Deal(table.id, None, table.number, change.entropy(40)))
    elif is_over:
        change.apply(Close(table.id, Ending.STOPPED if wait.wait is Wait.STOP else Ending.IDLE))
    await play_computers(change, table.id, pace, solver)
