"""Write down how a call ended, and apply the cure for each kind of failure."""

from tgbot.chat.outbox.jobs import Delete, Draw, Job, Say
from tgbot.chat.state import barred, calendar, scrolling
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import (
    AmountPrompt,
    Chart,
    Invitation,
    PlanCard,
    Proof,
    RankingPicture,
    Showdown,
    StopNotice,
    TableMoved,
    is_news,
)
from tgbot.chat.state.record import FINAL, MOST_MENTIONS, Chat, HandMessage, Reply
from tgbot.core import turn_clock
from tgbot.core.screens import Change
from tgbot.telegram.api.failures import CallFailed, Failure

_RECHECK_SECONDS = 40
_GIVE_UP_SECONDS = 15 * 60
_LONGEST_WAIT_FOR_OUTAGE = 8
_LONGEST_WAIT_FOR_RIGHTS = 30
_MOST_REPLY_TRIES = 5
_MOST_NEWS_TRIES = 40
_MOST_DELETE_TRIES = 9  # at doubling intervals, so for over eight minutes
_MOST_UNANSWERED_SENDS = 2  # each of which may have been posted
_PICTURES = Chart | Showdown | RankingPicture  # Their words stand in another message.
_PASSING = (Failure.TIMEOUT, Failure.UNAVAILABLE, Failure.BAD_TOKEN, Failure.CONFLICT)


def settle_success(change: Change, job: Job, posted: int | None) -> None:
    """`posted` is the id of the new message, if there is one."""
    chat = chat_of(change)
    chat.failures = 0
    if posted is not None:
        scrolling.note_post(chat, posted, change.now)
    match job:
        case Draw():
            chat.since_reply += 1
            _drawn(change, job, posted)
        case Say(replies):
            chat.since_reply = 0
            drop_replies(chat, replies)
            if isinstance(post := replies[0].post, AmountPrompt):
                _prompted(chat, replies[0].topic, post.step, posted)
            elif posted is not None:
                scrolling.note_message(chat, replies[0].topic)
            if isinstance(post, Invitation):
                calendar.keep_lobby_open(change, replies[0].topic)
            if said := posted or replies[0].edit:
                _note_buttons(change, replies[0], said)
        case Delete(message):
            _drop_deleted(chat, message)


def settle_failure(change: Change, job: Job, failed: CallFailed) -> None:
    chat, kind = chat_of(change), failed.kind
    if kind is Failure.CHAT_GONE:
        barred.lose_chat(change)
    elif kind is Failure.FLOOD:
        chat.quiet_until = max(chat.quiet_until, change.now + failed.number)
        for message in chat.messages:
            barred.pause(change, message)
    elif isinstance(job, Draw):
        if drawn := chat.find_message(job.message.table, job.message.hand):
            _not_drawn(change, job, drawn, kind)
    elif isinstance(job, Say):
        _not_said(change, job.replies, kind)
    elif kind in _PASSING and chat.delete_tries + 1 < _MOST_DELETE_TRIES:
        chat.delete_tries += 1
        chat.delete_at = change.now + 2**chat.delete_tries
    else:
        _drop_deleted(chat, job.message)


def doubt(message: HandMessage, now: float) -> None:
    """A call for this message went unanswered, and may land at any moment."""
    message.unsure, message.recheck_at = True, now + _RECHECK_SECONDS


def drop_replies(chat: Chat, replies: list[Reply]) -> None:
    done = {reply.id for reply in replies}
    chat.replies = [reply for reply in chat.replies if reply.id not in done]


def _drop_deleted(chat: Chat, message: int) -> None:
    chat.to_delete = [other for other in chat.to_delete if other != message]
    chat.delete_at = chat.delete_tries = 0


def _was_last_edit(change: Change, job: Draw, message: HandMessage) -> bool:
    """Whether the call has left a result up to date, and its picture takes the next edit's place.

    That is so if the table dealt on during the call, and the deal was its only change.
    """
    if not (message.has_picture and message.final and not message.final.solo):
        return False
    table = change.view.tables.get(message.table)
    has_new_cards = message.shown is None  # Show cards on a past hand raises no revision.
    return table is not None and table.revision == job.revision + 1 and not has_new_cards


def _drawn(change: Change, job: Draw, posted: int | None) -> None:
    chat, was = chat_of(change), job.message
    message = chat.find_message(was.table, was.hand)
    if posted is not None:
        chat.delete(was.id)
    if message is None:
        if was.final is None:
            chat.delete(posted)  # Its hand is long over, and nothing would take its buttons off.
        return
    if _was_last_edit(change, job, message):
        job = job._replace(revision=FINAL)
    if message.id is None and was.id is not None and message.final and message.final.solo:
        chat.delete(posted)  # The next hand has taken the message over, and draws it itself.
        return
    if message.id not in (was.id, posted or was.id):
        chat.delete(posted)  # Another copy took over and has posted it too.
        return
    if posted is not None:
        # A late edit can only land on the old copy, which is about to be deleted.
        message.id, message.recheck_at = posted, None
        message.repost = message.topic != was.topic  # It has moved during the call.
        if message.moved_from is not None and not message.repost:
            message.moved_from = None
            chat.reply(TableMoved(), change.now, message.topic)
        message.posted_at, message.below = change.now, 0
        if message.final is None and change.view.status(message.table).step == job.step:
            message.to_call = [p for p in message.to_call if p not in was.to_call[:MOST_MENTIONS]]
    message.shown, message.shown_step, message.behind_since = job.revision, job.step, None
    message.refused_since = message.stranded_until = None
    if was.final and was.final != message.final:
        message.shown = None  # Cards were shown, or a name erased, during the call.
    if message.final is None and not was.is_aside:
        turn_clock.shown(change, message.table, job.step)


def _not_drawn(change: Change, job: Draw, message: HandMessage, kind: Failure) -> None:
    if kind is Failure.TOPIC_GONE:
        _lose_topic(change, job.message.topic)
        return
    barred.pause(change, message)
    if kind is Failure.MESSAGE_GONE and not job.posts:
        if message.id == job.message.id:
            message.id = None
    elif kind in _PASSING:
        message.unsure = message.unsure or job.posts
        if kind is Failure.TIMEOUT and not job.posts:
            doubt(message, change.now)
        _back_off(change, _LONGEST_WAIT_FOR_OUTAGE)
    elif kind is Failure.REJECTED and not message.plain:
        message.plain = True
    else:
        # An edit may still work where a new message is refused.
        message.repost, message.to_call = False, []
        message.refused_since = message.refused_since or change.now
        _back_off(change, _LONGEST_WAIT_FOR_RIGHTS)
        if change.now - message.refused_since >= _GIVE_UP_SECONDS:
            _lose_topic(change, message.topic)


def _not_said(change: Change, replies: list[Reply], kind: Failure) -> None:
    if kind is Failure.TOPIC_GONE and replies[0].edit is None:
        _lose_topic(change, replies[0].topic)
        return
    chat = chat_of(change)
    chat.since_reply = 0
    if kind is Failure.MUTED:
        chat.greeted_at = 0
    if kind in _PASSING:
        _back_off(change, _LONGEST_WAIT_FOR_OUTAGE)
    tried = {reply.id for reply in replies}
    for reply in [reply for reply in chat.replies if reply.id in tried]:
        reply.tries += 1
        may_be_posted = kind is Failure.TIMEOUT and reply.edit is None
        # Where files are forbidden, the plain form of a proof says so.
        lacks_right = kind is Failure.MUTED and isinstance(reply.post, Proof)
        if isinstance(reply.post, _PICTURES):
            if may_be_posted or kind not in _PASSING or reply.tries > 1:
                drop_replies(chat, [reply])
        elif (kind is Failure.REJECTED or lacks_right) and not reply.plain:
            reply.plain = True
        elif kind not in _PASSING or reply.tries >= _most_tries(reply, may_be_posted):
            drop_replies(chat, [reply])


def _most_tries(reply: Reply, may_be_posted: bool) -> int:
    if may_be_posted:
        return _MOST_UNANSWERED_SENDS
    return _MOST_NEWS_TRIES if is_news(reply.post) else _MOST_REPLY_TRIES


def _prompted(chat: Chat, topic: int | None, step: int, posted: int | None) -> None:
    for message in chat.messages:
        if (message.topic, message.prompt) == (topic, step):
            chat.delete(message.prompt_message)
            message.prompt_message = posted
            return
    chat.delete(posted)


def _note_buttons(change: Change, reply: Reply, message: int) -> None:
    """Remember a message that will have to change when its buttons no longer apply."""
    chat = chat_of(change)
    if isinstance(reply.post, PlanCard):
        calendar.note_card(chat, message, change.now)
    elif isinstance(reply.post, StopNotice):
        table = change.view.table_in(reply.topic)
        if table and table.stopping:
            owner = chat.message_of(table.id)
            chat.delete(owner.stop_notice)
            owner.stop_notice = message
        else:
            chat.delete(message)


def _lose_topic(change: Change, topic: int | None) -> None:
    barred.lose_topic(change, topic)
    chat = chat_of(change)
    chat.messages = [m for m in chat.messages if m.topic != topic or m.final is None]


def _back_off(change: Change, longest: float) -> None:
    chat = chat_of(change)
    chat.retry_at = change.now + min(longest, 0.5 * 2 ** min(chat.failures, 10))
    chat.failures += 1
