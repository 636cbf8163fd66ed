"""Which call a group's own chat needs next, and when it may be made."""

from typing import NamedTuple

from engine.group.phase import Phase
from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.state.delivery import Delivery, Shown, Version
from tgbot.chat.state.message import Copy, HandMessage
from tgbot.chat.state.posts import (
    LOSSES,
    Cause,
    Chart,
    Invitation,
    Notice,
    SeasonEnd,
    Showdown,
    Summary,
    is_news,
    is_seat_call,
)
from tgbot.chat.state.queue import Outbox, Reply
from tgbot.chat.state.record import Chat

# A reply waits one call for each table that is behind. Under a flood of commands, the tables get
# four calls in five.
_FLOOD_OF_REPLIES, _TABLE_CALLS_IN_A_FLOOD = 4, 4
_REPLY_LIFE_SECONDS = 5 * 60
_SHOWDOWN_LIFE_SECONDS = 15
_THINKING_SECONDS = 5  # longer than a group needs to earn a call, so a lone table keeps its spare
_UNASKED = Summary | Chart | Showdown | SeasonEnd


class Draw(NamedTuple):
    """Bring one hand's message up to date."""

    message: HandMessage  # as it was when the call began
    version: Version
    step: int

    @property
    def posts(self) -> bool:
        """Whether this is a new message rather than an edit."""
        return self.message.delivery.id is None or self.message.wants_post


class DrawCopy(NamedTuple):
    """The same for a person's copy of it."""

    message: HandMessage
    version: Version
    step: int
    player: PlayerId

    @property
    def copy(self) -> Copy:
        return self.message.copies[self.player]

    @property
    def posts(self) -> bool:
        copy, is_live = self.copy, not (self.message.final or self.copy.is_left)
        # A turn must not go into a message that a late edit may yet overwrite.
        is_unfit = is_live and (copy.is_buried or copy.delivery.recheck_at is not None)
        return copy.delivery.id is None or copy.wants_post or is_unfit


class Say(NamedTuple):
    replies: list[Reply]  # several only when they are notices, which share a message


class Delete(NamedTuple):
    message: int


Job = Draw | DrawCopy | Say | Delete


def tidy(chat: Chat, view: GroupView, now: float) -> None:
    """Drop what no longer needs a call, and note since when each table is behind."""
    is_club = chat.is_club
    for message in chat.messages[:]:
        message.delivery.pass_time(now)
        final = message.final
        if final and (is_club or message.is_hidden or _is_overtaken(chat, message)):
            chat.outbox.delete(message.delivery.id)  # A late tap or post can still bring an id.
            message.delivery.give_up(final.step)
        is_finished = final is not None and _is_finished(message, final.step)
        is_behind = not (is_finished or is_club or message.is_hidden) and _is_behind(view, message)
        message.delivery.note_lag(is_behind, now)
        if is_finished and not message.copies:
            if not may_be_shown(view, message):
                chat.messages.remove(message)
            elif message.is_aside and not message.is_quiet:
                chat.shelve(message)  # Only cards that are shown on the page can change it now.
    drop_late_replies(chat.outbox, now)


def drop_late_replies(outbox: Outbox, now: float) -> None:
    if outbox.replies:
        outbox.replies = [reply for reply in outbox.replies if not _is_too_late(reply, now)]


def _is_overtaken(chat: Chat, message: HandMessage) -> bool:
    """The live table can outrun the chat's limit. An old result must not bury a later hand."""
    if not (message.final and message.is_aside and message.delivery.id is None):
        return False
    later = (m for m in chat.messages if m.table == message.table and m.hand > message.hand)
    return any(other.delivery.id is not None for other in later)


def _is_too_late(reply: Reply, now: float) -> bool:
    life = _SHOWDOWN_LIFE_SECONDS if isinstance(reply.post, Showdown) else _REPLY_LIFE_SECONDS
    return now - reply.created >= life and not is_news(reply.post)


def may_be_shown(view: GroupView, message: HandMessage) -> bool:
    """A result is kept during the next hand, which tells of it, and for Show cards."""
    table = view.tables.get(message.table)
    return table is not None and (table.number, table.phase) == (message.hand + 1, Phase.BETTING)


def next_job(chat: Chat, view: GroupView, limit: ChatLimit, now: float) -> Job | None:
    outbox = chat.outbox
    if now < outbox.allowed_at:
        return None
    job = _next_post(chat, view) if now >= limit.next_call_at(outbox) else None
    if outbox.to_delete and now >= outbox.delete_at and not isinstance(job, Draw):
        return Delete(outbox.to_delete[0])
    return job


def next_job_at(chat: Chat, view: GroupView, limit: ChatLimit) -> float | None:
    outbox, times = chat.outbox, []
    for message in chat.messages:
        delivery = message.delivery
        for at in (delivery.recheck_at, delivery.stranded_until, delivery.rests_until):
            if at is not None:
                times.append(at)
    if outbox.to_delete:
        times.append(max(outbox.allowed_at, outbox.delete_at))
    if _next_post(chat, view):
        times.append(max(outbox.allowed_at, limit.next_call_at(outbox)))
    return min(times, default=None)


def _next_post(chat: Chat, view: GroupView) -> Draw | Say | None:
    # The table that has waited longest goes first, so a group's tables take turns.
    behind = [m for m in chat.messages if is_to_be_drawn(view, m, m.delivery)]
    replies = chat.outbox.replies
    if not replies and len(behind) <= 1:
        return _draw(view, behind[0]) if behind else None
    ahead = [r for r in replies if any(_comes_before(r, message) for message in behind)]
    behind.sort(key=lambda message: (_is_history(message), message.delivery.behind_since))
    holding_up = [reply for reply in ahead if _comes_before(reply, behind[0])]
    behind = [m for m in behind if not any(_comes_before(reply, m) for reply in ahead)]
    urgent = len({message.table for message in behind if not _is_history(message)})
    if urgent and holding_up:  # They take the turn of the table that waits for them.
        return say(holding_up)
    turn = _TABLE_CALLS_IN_A_FLOOD if len(replies) >= _FLOOD_OF_REPLIES else urgent
    ready = [r for r in replies if r in ahead or not (urgent and _gives_way(r))]
    if ready and (not urgent or chat.outbox.since_reply >= turn):
        return say(ready)
    return _draw(view, behind[0]) if behind else None


def _gives_way(reply: Reply) -> bool:
    """What nobody has asked for passes no table on show, unless a seat could be lost meanwhile."""
    if isinstance(reply.post, Invitation):
        return reply.post.cause not in (Cause.SEATED, Cause.GAME_NOW, *LOSSES)
    return isinstance(reply.post, _UNASKED)


def _comes_before(reply: Reply, message: HandMessage) -> bool:
    """One table is summed up before the next is posted in its place."""
    if not isinstance(reply.post, Summary | Chart) or message.delivery.id is not None:
        return False
    return reply.topic == message.topic and reply.post.table < message.table


def say(replies: list[Reply]) -> Say:
    # A turn may wait on a seat's call, and a finger on a menu.
    first = min(replies, key=lambda reply: (not is_seat_call(reply.post), reply.edit is None))
    if not _can_share(first):
        return Say([first])
    return Say([reply for reply in replies if _can_share(reply) and reply.topic == first.topic])


def _draw(view: GroupView, message: HandMessage) -> Draw:
    step = (message.final or view.tables[message.table]).step
    return Draw(message, _version(view, message), step)


def _can_share(reply: Reply) -> bool:
    return isinstance(reply.post, Notice) and reply.edit is None


def _version(view: GroupView, message: HandMessage) -> Version:
    if message.final:
        return Shown.FINAL
    table = view.tables[message.table]
    if message.is_aside and message.is_quiet:
        return Shown.BOARD
    if message.is_aside:
        return Shown.IN_APP if table.phase is Phase.BETTING else Shown.APP_RESULT
    return table.revision


def _is_behind(view: GroupView, message: HandMessage) -> bool:
    version = _version(view, message)
    if version is Shown.IN_APP and message.delivery.id is None:
        return False  # The last result still stands, and says where the game goes on.
    return message.wants_post or message.delivery.shown != version


def _is_finished(message: HandMessage, step: int) -> bool:
    delivery, shown = message.delivery, message.delivery.shown
    if delivery.id is None:
        return delivery.shown_step == step  # Deleted, and it has nothing new to tell.
    is_last = shown is Shown.FINAL or (message.is_aside and shown is Shown.APP_RESULT)
    return is_last and delivery.recheck_at is None


def _is_history(message: HandMessage) -> bool:
    """Whether its table has dealt on and its result has been seen, so that the edit can wait.

    After an unanswered call the message may have gone back to the middle of its hand.
    """
    return (
        message.final is not None
        and message.final.ending is None
        and not message.delivery.is_suspect
    )


def is_to_be_drawn(view: GroupView, message: HandMessage, delivery: Delivery) -> bool:
    """Computers' moves in a row are drawn together, but for a page they can take a minute."""
    if delivery.behind_since is None:
        return False
    is_thinking = not message.final and view.tables[message.table].computers_awaited
    return not is_thinking or view.now - delivery.behind_since >= _THINKING_SECONDS
