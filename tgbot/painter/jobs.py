"""Which call a chat needs next, and when it may be made."""

from typing import NamedTuple

from engine.waiting import computers_awaited
from tgbot.chat.document import FINAL, Chat, Page, Reply, Sheet
from tgbot.painter.budget import Budget

_TABLE_CALLS_PER_REPLY = 4
_REPLY_LIFE_SECONDS = 5 * 60


class Draw(NamedTuple):
    """Bring one hand's message up to date."""

    sheet: Sheet  # as it was when the call began
    revision: int
    step: int

    @property
    def posts(self) -> bool:
        """Whether this is a new message rather than an edit."""
        sheet = self.sheet
        return sheet.message is None or (not sheet.final and bool(sheet.repost or sheet.remind))


class Say(NamedTuple):
    replies: list[Reply]  # several only when they are notices, which share a message


class Delete(NamedTuple):
    message: int


Job = Draw | Say | Delete


def tidy(chat: Chat, now: float) -> None:
    """Drop what no longer needs a call, and note since when each table is behind."""
    for sheet in chat.sheets[:]:
        if sheet.recheck_at is not None and sheet.recheck_at <= now:
            sheet.recheck_at = sheet.shown = None
        if sheet.final and _is_finished(sheet, sheet.final.step):
            chat.sheets.remove(sheet)
        elif not _is_behind(chat, sheet):
            sheet.behind_since = None
        elif sheet.behind_since is None:
            sheet.behind_since = now
    if chat.replies:
        oldest = now - _REPLY_LIFE_SECONDS
        chat.replies = [r for r in chat.replies if r.created > oldest or r.page is Page.SUMMARY]


def next_job(chat: Chat, budget: Budget, now: float) -> Job | None:
    if now < max(chat.quiet_until, chat.retry_at):
        return None
    job = _next_post(chat) if now >= budget.next_call_at(chat) else None
    if chat.litter and now >= chat.litter_at and not isinstance(job, Draw):
        return Delete(chat.litter[0])
    return job


def next_job_at(chat: Chat, budget: Budget) -> float | None:
    times = [sheet.recheck_at for sheet in chat.sheets if sheet.recheck_at is not None]
    allowed = max(chat.quiet_until, chat.retry_at)
    if chat.litter:
        times.append(max(allowed, chat.litter_at))
    if _next_post(chat):
        times.append(max(allowed, budget.next_call_at(chat)))
    return min(times, default=None)


def _next_post(chat: Chat) -> Draw | Say | None:
    # The table that has waited longest goes first, so a group's tables take turns.
    behind = [s for s in chat.sheets if s.behind_since is not None and not _is_thinking(chat, s)]
    behind.sort(key=lambda sheet: (_is_history(sheet), sheet.behind_since))
    is_urgent = behind and not _is_history(behind[0])
    if chat.replies and (not is_urgent or chat.since_reply >= _TABLE_CALLS_PER_REPLY):
        first = chat.replies[0]
        if first.page is not Page.NOTICE or first.edit:
            return Say([first])
        alike = (Page.NOTICE, first.topic, None)
        return Say([r for r in chat.replies if (r.page, r.topic, r.edit) == alike])
    if not behind:
        return None
    sheet = behind[0]
    step = (sheet.final or chat.game.table(sheet.table)).step
    return Draw(sheet, chat.revision(sheet), step)


def _is_behind(chat: Chat, sheet: Sheet) -> bool:
    wants_repost = not sheet.final and (sheet.repost or sheet.remind is not None)
    return wants_repost or sheet.shown != chat.revision(sheet)


def _is_finished(sheet: Sheet, step: int) -> bool:
    if sheet.message is None:
        return sheet.shown_step == step  # Deleted, and it has nothing new to tell.
    return sheet.shown == FINAL and sheet.recheck_at is None


def _is_history(sheet: Sheet) -> bool:
    """Whether its table has dealt on and its result has been seen, so that the edit can wait.

    After an unanswered call the message may have gone back to the middle of its hand.
    """
    return sheet.final is not None and sheet.final.ending is None and not sheet.unsure


def _is_thinking(chat: Chat, sheet: Sheet) -> bool:
    """Computers' moves in a row are painted together."""
    return not sheet.final and bool(computers_awaited(chat.game, chat.game.table(sheet.table)))
