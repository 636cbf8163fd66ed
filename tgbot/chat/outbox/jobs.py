"""Which call a chat needs next, and when it may be made."""

from typing import NamedTuple

from engine.group.phase import Phase
from engine.group.views import GroupView
from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.state.posts import Chart, Invitation, Notice, Showdown, Summary, is_news
from tgbot.chat.state.record import APP_RESULT, FINAL, IN_APP, Chat, HandMessage, Reply

# A reply waits one call for each table that is behind. Under a flood of commands, the tables get
# four calls in five.
_FLOOD_OF_REPLIES, _TABLE_CALLS_IN_A_FLOOD = 4, 4
_REPLY_LIFE_SECONDS = 5 * 60
_SHOWDOWN_LIFE_SECONDS = 15
_UNASKED = Summary | Chart | Showdown | Invitation  # These never pass a table.


class Draw(NamedTuple):
    """Bring one hand's message up to date."""

    message: HandMessage  # as it was when the call began
    revision: int
    step: int

    @property
    def posts(self) -> bool:
        """Whether this is a new message rather than an edit."""
        return self.message.id is None or self.message.wants_post


class Say(NamedTuple):
    replies: list[Reply]  # several only when they are notices, which share a message


class Delete(NamedTuple):
    message: int


Job = Draw | Say | Delete


def tidy(chat: Chat, view: GroupView, now: float) -> None:
    """Drop what no longer needs a call, and note since when each table is behind."""
    for message in chat.messages[:]:
        if message.recheck_at is not None and message.recheck_at <= now:
            message.recheck_at = message.shown = None
        if message.stranded_until is not None and message.stranded_until <= now:
            message.stranded_until = None
        if _is_overtaken(chat, message):
            chat.messages.remove(message)
        elif message.final and _is_finished(message, message.final.step):
            message.behind_since = None
            if not _may_be_shown(view, message):
                chat.messages.remove(message)
        elif message.stranded_until is not None or not _is_behind(view, message):
            message.behind_since = None
        elif message.behind_since is None:
            message.behind_since = now
    if chat.replies:
        chat.replies = [reply for reply in chat.replies if not _is_too_late(reply, now)]


def _is_overtaken(chat: Chat, message: HandMessage) -> bool:
    """The live table can outrun the chat's limit. An old result must not bury a later hand."""
    if not (message.final and message.is_aside and message.id is None):
        return False
    later = (m for m in chat.messages if m.table == message.table and m.hand > message.hand)
    return any(other.id is not None for other in later)


def _is_too_late(reply: Reply, now: float) -> bool:
    life = _SHOWDOWN_LIFE_SECONDS if isinstance(reply.post, Showdown) else _REPLY_LIFE_SECONDS
    return now - reply.created >= life and not is_news(reply.post)


def _may_be_shown(view: GroupView, message: HandMessage) -> bool:
    """A result is kept during the next hand, which tells of it, and for Show cards."""
    table = None if message.is_aside else view.tables.get(message.table)
    return table is not None and (table.number, table.phase) == (message.hand + 1, Phase.BETTING)


def next_job(chat: Chat, view: GroupView, limit: ChatLimit, now: float) -> Job | None:
    if now < max(chat.quiet_until, chat.retry_at):
        return None
    job = _next_post(chat, view) if now >= limit.next_call_at(chat) else None
    if chat.to_delete and now >= chat.delete_at and not isinstance(job, Draw):
        return Delete(chat.to_delete[0])
    return job


def next_job_at(chat: Chat, view: GroupView, limit: ChatLimit) -> float | None:
    times = [at for m in chat.messages for at in (m.recheck_at, m.stranded_until) if at is not None]
    allowed = max(chat.quiet_until, chat.retry_at)
    if chat.to_delete:
        times.append(max(allowed, chat.delete_at))
    if _next_post(chat, view):
        times.append(max(allowed, limit.next_call_at(chat)))
    return min(times, default=None)


def _next_post(chat: Chat, view: GroupView) -> Draw | Say | None:
    # The table that has waited longest goes first, so a group's tables take turns.
    behind = [m for m in chat.messages if m.behind_since is not None and not _is_thinking(view, m)]
    behind.sort(key=lambda message: (_is_history(message), message.behind_since))
    urgent = len({message.table for message in behind if not _is_history(message)})
    turn = _TABLE_CALLS_IN_A_FLOOD if len(chat.replies) >= _FLOOD_OF_REPLIES else urgent
    ready = [r for r in chat.replies if not (urgent and isinstance(r.post, _UNASKED))]
    if ready and (not urgent or chat.since_reply >= turn):
        first = min(ready, key=lambda reply: reply.edit is None)  # A finger waits on a menu.
        if not _can_share(first):
            return Say([first])
        return Say([r for r in chat.replies if _can_share(r) and r.topic == first.topic])
    if not behind:
        return None
    message = behind[0]
    step = (message.final or view.tables[message.table]).step
    return Draw(message, _revision(view, message), step)


def _can_share(reply: Reply) -> bool:
    return isinstance(reply.post, Notice) and reply.edit is None


def _revision(view: GroupView, message: HandMessage) -> int:
    if message.final:
        return FINAL
    table = view.tables[message.table]
    if message.is_aside:
        return IN_APP if table.phase is Phase.BETTING else APP_RESULT
    return table.revision


def _is_behind(view: GroupView, message: HandMessage) -> bool:
    revision = _revision(view, message)
    if revision == IN_APP and message.id is None:
        return False  # The last result still stands, and says where the game goes on.
    return message.wants_post or message.shown != revision


def _is_finished(message: HandMessage, step: int) -> bool:
    if message.id is None:
        return message.shown_step == step  # Deleted, and it has nothing new to tell.
    is_last = message.shown == FINAL or (message.is_aside and message.shown == APP_RESULT)
    return is_last and message.recheck_at is None


def _is_history(message: HandMessage) -> bool:
    """Whether its table has dealt on and its result has been seen, so that the edit can wait.

    After an unanswered call the message may have gone back to the middle of its hand.
    """
    return message.final is not None and message.final.ending is None and not message.unsure


def _is_thinking(view: GroupView, message: HandMessage) -> bool:
    """Computers' moves in a row are drawn together."""
    return not message.final and view.tables[message.table].waits_for_computers
