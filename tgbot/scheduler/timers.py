"""A table's timers: the reminder, the turn clock, the next deal, and closing when idle."""

from engine.commands import Close, Ending, SetClock, TimeOut
from engine.state import Table
from engine.waiting import Pace, Wait, Waiting, computers_awaited, waiting
from tgbot.chat.change import Change
from tgbot.chat.document import Chat
from tgbot.scheduler.computers import play_computers
from tgbot.scheduler.uptime import Uptime

_LATEST_REMINDER_SECONDS = 60


def next_timer_at(chat: Chat, table: Table, pace: Pace, now: float) -> float | None:
    if computers_awaited(chat.game, table):
        return now
    wait = waiting(chat.game, table, pace, now)
    return _reminder_at(chat, table, wait) or wait.deadline


async def run_timers(change: Change, table: Table, pace: Pace, uptime: Uptime) -> None:
    wait = waiting(change.chat.game, table, pace, change.now)
    is_over = wait.deadline is not None and wait.deadline <= change.now
    if wait.wait in (Wait.MOVE, Wait.SVARA_ANSWERS):
        await _run_clock(change, table, wait, is_over, uptime)
    elif is_over and wait.wait is Wait.PAUSE:
        change.deal(table.id, table.number)
    elif is_over:
        change.apply(table.id, Close(Ending.IDLE))
    await play_computers(change, table.id)


async def _run_clock(
    change: Change, table: Table, wait: Waiting, is_over: bool, uptime: Uptime
) -> None:
    if is_over:
        await uptime.probe_telegram(max_age=1)
    sheet = change.chat.sheet_of(table.id)
    start = uptime.fair_start(wait, change.world.now(), sheet.extended == table.step)
    if is_over and sheet.recheck_at is not None:
        # A late edit may have hidden this turn. Drawing the table again starts a fresh clock.
        sheet.shown = None
        change.apply(table.id, SetClock(table.step, None))
        return
    if start != wait.since:
        change.apply(table.id, SetClock(table.step, start))
        sheet.extended = table.step
    elif is_over:
        change.apply(table.id, TimeOut(table.step))
        return
    reminder = _reminder_at(change.chat, table, wait._replace(since=start))
    if reminder is not None and reminder <= change.now:
        sheet.remind = sheet.reminded = table.step


def _reminder_at(chat: Chat, table: Table, wait: Waiting) -> float | None:
    if wait.wait is not Wait.MOVE or wait.since is None:
        return None
    if chat.sheet_of(table.id).reminded == table.step:
        return None
    return wait.since + min(wait.seconds / 3, _LATEST_REMINDER_SECONDS)
