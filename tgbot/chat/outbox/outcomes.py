"""Write down how a call to a group's own chat ended, and cure each kind of failure."""

from engine.group.phase import Phase
from tgbot.chat.outbox.jobs import Delete, Draw, Job, Say
from tgbot.chat.state import barred, calendar, scrolling, standing
from tgbot.chat.state.delivery import Shown
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.message import HandMessage, Role
from tgbot.chat.state.posts import (
    AmountPrompt,
    Cause,
    Chart,
    Invitation,
    PlanCard,
    Proof,
    RankingPicture,
    Showdown,
    TableMoved,
    is_news,
)
from tgbot.chat.state.queue import Outbox, Reply
from tgbot.chat.state.record import MOST_MENTIONS, Chat
from tgbot.chat.state.sounds import note_sound
from tgbot.core import turn_clock
from tgbot.core.screens import Change
from tgbot.telegram.api.failures import CallFailed, Failure

_GIVE_UP_SECONDS = 15 * 60
LONGEST_WAIT_FOR_OUTAGE = 8
_LONGEST_WAIT_FOR_RIGHTS = 30
_REST_SECONDS, _SHORT_LINE = 15, 3
_MOST_REPLY_TRIES = 5
_MOST_NEWS_TRIES = 40
_MOST_DELETE_TRIES = 9  # at doubling intervals, so for over eight minutes
_MOST_UNANSWERED_SENDS = 2  # each of which may have been posted
_PICTURES = Chart | Showdown | RankingPicture  # Their words stand in another message.
PASSING = (Failure.TIMEOUT, Failure.UNAVAILABLE, Failure.BAD_TOKEN, Failure.CONFLICT)


def settle_success(change: Change, job: Job, posted: int | None) -> None:
    """`posted` is the id of the new message, if there is one."""
    chat = chat_of(change)
    chat.outbox.failures = 0
    if posted is not None:
        scrolling.note_post(chat, posted, change.now)
    match job:
        case Draw():
            chat.outbox.since_reply += 1
            _drawn(change, job, posted)
        case Say(replies):
            chat.outbox.since_reply = 0
            chat.outbox.drop(replies)
            if isinstance(post := replies[0].post, AmountPrompt):
                _prompted(chat, replies[0].topic, post.step, posted)
            elif posted is not None:
                scrolling.note_message(chat, replies[0].topic)
            if isinstance(post, Invitation):
                calendar.keep_lobby_open(change, replies[0].topic)
                if post.cause is Cause.SEATED and (table := change.view.table_in(replies[0].topic)):
                    note_sound(chat, table.id, change.now)
            if posted is not None and chat.is_private:
                chat.outbox.note_said(post, posted)
            if said := posted or replies[0].edit:
                _note_buttons(change, replies[0], said)
        case Delete(message):
            chat.outbox.deleted(message)


def settle_failure(change: Change, job: Job, failed: CallFailed) -> None:
    chat, kind = chat_of(change), failed.kind
    if kind is Failure.CHAT_GONE:
        barred.lose_chat(change)
    elif kind is Failure.FLOOD:
        chat.outbox.quiet_until = max(chat.outbox.quiet_until, change.now + failed.number)
        for message in chat.messages:
            barred.pause(change, message)
    elif isinstance(job, Draw):
        if drawn := chat.find_message(job.message.table, job.message.hand):
            _not_drawn(change, job, drawn, kind)
    elif isinstance(job, Say):
        _not_said(change, job.replies, kind)
    elif isinstance(job, Delete):
        not_deleted(chat.outbox, job, kind, change.now)


def not_deleted(outbox: Outbox, job: Delete, kind: Failure, now: float) -> None:
    if kind in PASSING and outbox.delete_tries + 1 < _MOST_DELETE_TRIES:
        outbox.delete_tries += 1
        outbox.delete_at = now + 2**outbox.delete_tries
    else:
        outbox.deleted(job.message)


def _was_last_edit(change: Change, job: Draw, message: HandMessage) -> bool:
    """Whether the call has left a result up to date, so that the deal needs no edit of it.

    That is so if the table dealt on during the call, and the deal was its only change.
    """
    if not (message.skips_edit_at_deal and message.final and not message.final.solo):
        return False
    table = change.view.tables.get(message.table)
    has_new_cards = message.delivery.shown is Shown.UNKNOWN  # Showing them raises no revision.
    return table is not None and table.revision - 1 == job.version and not has_new_cards


def _drawn(change: Change, job: Draw, posted: int | None) -> None:
    chat, was, old_id = chat_of(change), job.message, job.message.delivery.id
    _let_rest(change, was)
    message, delete = chat.find_message(was.table, was.hand), chat.outbox.delete
    if posted is not None:
        delete(old_id)
    if message is None:
        if was.final is None:
            delete(posted)  # Its hand is long over, and nothing would take its buttons off.
        return
    delivery = message.delivery
    if message.is_handed_over and delivery.id is None and (old_id or message.is_quiet):
        delete(posted)  # The next hand has taken the message over, and draws it itself.
        for heir in chat.messages:
            if heir.table == message.table and heir.final is None:
                heir.delivery.spoil()
        return
    if delivery.id not in (old_id, posted or old_id):
        delete(posted)  # Another copy took over and has posted it too.
        return
    if posted is not None:
        delivery.posted(posted)
        _came_down(change, job, message)
    delivery.drawn(Shown.FINAL if _was_last_edit(change, job, message) else job.version, job.step)
    if (was.final and was.final != message.final) or (was.is_aside and was.board != message.board):
        delivery.spoil()  # Cards were shown, a name erased or a seat taken during the call.
    if message.final is None and not was.is_aside:
        turn_clock.shown(change, message.table, job.step)


def _let_rest(change: Change, drawn: HandMessage) -> None:
    """What nobody plays by leaves the group's calls to others, however many play elsewhere."""
    if table := change.view.tables.get(drawn.table):
        message = chat_of(change).message_of(table.id)
        is_long_list = table.phase is Phase.LOBBY and table.in_line > _SHORT_LINE
        is_watched = message.role in (Role.BOARD, Role.FINAL) and message.wanted_in != table.step
        if is_long_list or is_watched:
            message.delivery.rest(change.now + _REST_SECONDS)


def _came_down(change: Change, job: Draw, message: HandMessage) -> None:
    position, calls = message.position, message.calls
    position.posted_at, position.below = change.now, 0
    position.repost = message.topic != job.message.topic  # It has moved during the call.
    if position.moved_from is not None and not position.repost:
        position.moved_from = None
        chat_of(change).outbox.reply(TableMoved(), change.now, message.topic)
    if message.final is None and change.view.status(message.table).step == job.step:
        mentioned = job.message.calls.to_call[:MOST_MENTIONS]
        calls.to_call = [player for player in calls.to_call if player not in mentioned]


def _not_drawn(change: Change, job: Draw, message: HandMessage, kind: Failure) -> None:
    if kind is Failure.TOPIC_GONE:
        _lose_topic(change, job.message.topic)
        return
    barred.pause(change, message)
    outbox, delivery, now = chat_of(change).outbox, message.delivery, change.now
    if kind is Failure.MESSAGE_GONE and not job.posts:
        if delivery.id == job.message.delivery.id:
            delivery.found(None)
    elif kind in PASSING:
        if job.posts:
            delivery.may_be_posted()
        elif kind is Failure.TIMEOUT:
            delivery.doubt(now)
        outbox.back_off(now, LONGEST_WAIT_FOR_OUTAGE)
    elif kind is Failure.REJECTED and not delivery.plain:
        delivery.drop_markup()
    else:
        # An edit may still work where a new message is refused.
        message.position.repost, message.calls.to_call = False, []
        outbox.back_off(now, _LONGEST_WAIT_FOR_RIGHTS)
        if now - delivery.refused(now) >= _GIVE_UP_SECONDS:
            _lose_topic(change, message.topic)


def _not_said(change: Change, replies: list[Reply], kind: Failure) -> None:
    if kind is Failure.TOPIC_GONE and replies[0].edit is None:
        _lose_topic(change, replies[0].topic)
        return
    chat = chat_of(change)
    chat.outbox.since_reply = 0
    if kind is Failure.MUTED:
        chat.membership.greeted_at = 0
    retry_or_drop(chat.outbox, replies, kind, change.now)


def retry_or_drop(outbox: Outbox, replies: list[Reply], kind: Failure, now: float) -> None:
    if kind in PASSING:
        outbox.back_off(now, LONGEST_WAIT_FOR_OUTAGE)
    tried = {reply.id for reply in replies}
    for reply in [reply for reply in outbox.replies if reply.id in tried]:
        reply.tries += 1
        may_be_posted = kind is Failure.TIMEOUT and reply.edit is None
        # Where files are forbidden, the plain form of a proof says so.
        lacks_right = kind is Failure.MUTED and isinstance(reply.post, Proof)
        if isinstance(reply.post, _PICTURES):
            if may_be_posted or kind not in PASSING or reply.tries > 1:
                outbox.drop([reply])
        elif (kind is Failure.REJECTED or lacks_right) and not reply.plain:
            reply.plain = True
        elif kind not in PASSING or reply.tries >= _most_tries(reply, may_be_posted):
            outbox.drop([reply])


def _most_tries(reply: Reply, may_be_posted: bool) -> int:
    if may_be_posted:
        return _MOST_UNANSWERED_SENDS
    return _MOST_NEWS_TRIES if is_news(reply.post) else _MOST_REPLY_TRIES


def _prompted(chat: Chat, topic: int | None, step: int, posted: int | None) -> None:
    for message in chat.messages:
        if (message.topic, message.questions.prompt) == (topic, step):
            chat.outbox.delete(message.questions.prompt_message)
            message.questions.prompt_message = posted
            return
    chat.outbox.delete(posted)


def _note_buttons(change: Change, reply: Reply, message: int) -> None:
    """Remember a message that will have to change when its buttons no longer apply."""
    chat = chat_of(change)
    calendar.note_question(chat, chat.outbox, reply.post, message)
    if isinstance(reply.post, PlanCard):
        calendar.note_card(chat, reply.post.plan, message, change.now)
    standing.note(change, chat.outbox, reply, message)


def _lose_topic(change: Change, topic: int | None) -> None:
    """A closed topic refuses edits too, so what would offer a move there for ever is deleted."""
    barred.lose_topic(change, topic)
    chat = chat_of(change)
    messages = [message for message in chat.messages if message.topic == topic]
    for message in messages:
        if message.final and message.delivery.shown_step != message.final.step:
            chat.outbox.delete(message.delivery.id)
    barred.give_up(messages)
