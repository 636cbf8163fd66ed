"""Write down how a call to a person's private chat ended. It costs no other place anything."""

from engine.hand.moves import PlayerId
from tgbot.chat.outbox.jobs import Delete, DrawCopy, Job, Say
from tgbot.chat.outbox.outcomes import LONGEST_WAIT_FOR_OUTAGE, PASSING, not_deleted, retry_or_drop
from tgbot.chat.state import calendar, copies, invitations, standing
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.message import Copy
from tgbot.chat.state.posts import (
    JOINABLE,
    AmountPrompt,
    Invitation,
    PauseNotice,
    PlanCard,
    StopNotice,
    is_loss,
    is_seat_call,
)
from tgbot.chat.state.queue import Reply
from tgbot.chat.state.record import Chat, PrivateChat
from tgbot.core.screens import Change
from tgbot.core.stored.reach import Reach
from tgbot.telegram.api.failures import CallFailed, Failure


def settle_success(
    change: Change, player: PlayerId | None, person: PrivateChat, job: Job, posted: int | None
) -> None:
    person.outbox.failures = 0
    match job:
        case DrawCopy():
            _drawn(chat_of(change), person, job, posted)
        case Say(replies):
            person.outbox.drop(replies)
            if player:
                _said(change, player, person, replies[0], posted)
            elif isinstance(replies[0].post, AmountPrompt | Invitation | PauseNotice | StopNotice):
                person.outbox.delete(posted)
        case Delete(message):
            person.outbox.deleted(message)


def settle_failure(
    change: Change, player: PlayerId | None, person: PrivateChat, job: Job, failed: CallFailed
) -> None:
    chat, outbox, kind, now = chat_of(change), person.outbox, failed.kind, change.now
    if kind is Failure.CHAT_GONE:
        person.reach = Reach.BLOCKED
    elif kind is Failure.FLOOD:
        outbox.quiet_until = max(outbox.quiet_until, now + failed.number)
    elif isinstance(job, DrawCopy):
        _not_drawn(_current(chat, job), person, job, kind, now)
    elif isinstance(job, Say):
        retry_or_drop(outbox, job.replies, kind, now)
    elif isinstance(job, Delete):
        not_deleted(outbox, job, kind, now)
    if not person.works(now):
        invitations.hand_back(chat, person, now)


def _current(chat: Chat, job: DrawCopy) -> Copy | None:
    message = chat.find_message(job.message.table, job.message.hand)
    return message.copies.get(job.player) if message else None


def _drawn(chat: Chat, person: PrivateChat, job: DrawCopy, posted: int | None) -> None:
    was, copy, delete = job.copy, _current(chat, job), person.outbox.delete
    if posted is not None:
        delete(was.delivery.id)
        # Deleting a call takes it off a locked phone, so one to a seat stays until they play there.
        is_to_seat = person.invitation and person.invitation[0] == person.outbox.seat_call
        if not is_to_seat or was.is_call or was.has_cards:
            invitations.withdraw_private(person)
    if copy is None or copy.delivery.id not in (was.delivery.id, posted or was.delivery.id):
        delete(posted)  # It has been withdrawn, or another copy of the bot has posted it too.
        return
    message = chat.find_message(job.message.table, job.message.hand)
    if posted is not None:
        copy.delivery.posted(posted)
        copy.repost = copy.is_buried = False
        copy.is_call &= not was.is_call  # A call that fell due meanwhile has yet to sound.
    copy.delivery.drawn(job.version, job.step)
    was_final = job.message.final
    if was.has_cards != copy.has_cards or (message and was_final and was_final != message.final):
        copy.delivery.spoil()


def _not_drawn(
    copy: Copy | None, person: PrivateChat, job: DrawCopy, kind: Failure, now: float
) -> None:
    if copy is None:
        return
    delivery = copy.delivery
    if kind is Failure.MESSAGE_GONE and not job.posts:
        delivery.found(None)
    elif kind is Failure.REJECTED and not delivery.plain:
        delivery.drop_markup()
    else:
        person.outbox.back_off(now, LONGEST_WAIT_FOR_OUTAGE)
        if kind in PASSING and job.posts:
            delivery.may_be_posted()
        elif kind is Failure.TIMEOUT:
            delivery.doubt(now)


def _said(
    change: Change, player: PlayerId, person: PrivateChat, reply: Reply, posted: int | None
) -> None:
    chat, post, table = chat_of(change), reply.post, change.view.table_in(reply.topic, player)
    if isinstance(post, AmountPrompt):
        is_current = table is not None and table.step == post.step
        if table and is_current and (copy := chat.message_of(table.id).copies.get(player)):
            posted, copy.prompt = copy.prompt, posted
        person.outbox.delete(posted)
        return
    if said := posted or reply.edit:
        calendar.note_question(chat, person.outbox, post, said)
        standing.note(change, person.outbox, reply, said)
    if isinstance(post, PlanCard) and chat.calendar.plan(post.plan):
        old = person.cards.get(post.plan)
        if (shown := posted or reply.edit) and shown != old:
            person.outbox.delete(old)
            person.cards[post.plan] = shown
    if posted is not None:
        copies.bury(chat, player)
        person.outbox.note_said(post, posted)
        if isinstance(post, Invitation):
            invitations.withdraw_private(person)
            is_to_table = post.cause in JOINABLE or is_seat_call(post)
            if not is_loss(post):  # That is no call, so nothing spends it.
                person.invitation = posted, table.id if table and is_to_table else 0
            person.outbox.seat_call = posted if is_seat_call(post) else None
