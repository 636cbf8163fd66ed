"""Which call a group needs next in one person's private chat, and how much it matters."""

from collections.abc import Iterator

from engine.group.phase import Phase
from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.outbox.jobs import (
    Delete,
    DrawCopy,
    Job,
    drop_late_replies,
    is_to_be_drawn,
    may_be_shown,
    say,
)
from tgbot.chat.outbox.waiting_room import RANKS, Urgency
from tgbot.chat.state.delivery import Shown, Version
from tgbot.chat.state.message import Copy, HandMessage
from tgbot.chat.state.posts import YouMoved
from tgbot.chat.state.record import Chat, PrivateChat
from tgbot.core.stored.reach import Reach


def tidy_copies(chat: Chat, view: GroupView, now: float) -> None:
    """Drop the copies that need no more calls, and note since when the others are behind."""
    for message in chat.messages:
        for player, copy in list(message.copies.items()):
            copy.delivery.pass_time(now)
            is_behind = copy.wants_post or copy.delivery.shown != _version(view, message)
            copy.delivery.note_lag(is_behind, now)
            if message.final and _is_done(chat, view, message, player):
                del message.copies[player]
    for person in chat.people.values():
        drop_late_replies(person.outbox, now)


def owed(chat: Chat) -> Iterator[tuple[PlayerId | None, PrivateChat]]:
    """The private chats that may need a call."""
    has_copy = {player for message in chat.messages for player in message.copies}
    for player, person in chat.people.items():
        if (player in has_copy or not person.outbox.is_empty) and person.reach is not Reach.BLOCKED:
            yield player, person
    yield from ((None, person) for person in chat.former if person.reach is not Reach.BLOCKED)


def next_private_job(
    chat: Chat,
    view: GroupView,
    player: PlayerId | None,
    person: PrivateChat,
    limit: ChatLimit,
    now: float,
) -> tuple[Job | None, Urgency]:
    outbox = person.outbox
    if now < outbox.allowed_at:
        return None, Urgency.COPY
    posts = _posts(chat, view, player, person) if now >= limit.next_call_at(outbox) else []
    job, urgency = min(posts, key=lambda post: RANKS[post[1]], default=(None, Urgency.COPY))
    if outbox.replies and isinstance(job, DrawCopy) and job.posts:
        job = _before_a_new_table(person, [each for each, _urgency in posts]) or job
    if outbox.to_delete and now >= outbox.delete_at and RANKS[urgency] > RANKS[Urgency.TABLE]:
        return Delete(outbox.to_delete[0]), urgency
    return job, urgency


def next_private_job_at(
    chat: Chat, view: GroupView, player: PlayerId | None, person: PrivateChat, limit: ChatLimit
) -> float | None:
    outbox = person.outbox
    times = [at for _message, copy in _copies(chat, player) if (at := copy.delivery.recheck_at)]
    if outbox.to_delete:
        times.append(max(outbox.allowed_at, outbox.delete_at))
    if _posts(chat, view, player, person):
        times.append(max(outbox.allowed_at, limit.next_call_at(outbox)))
    return min(times, default=None)


def _before_a_new_table(person: PrivateChat, jobs: list[Job]) -> Job | None:
    """The old table's result and the news of the move stand above it, and share its urgency."""
    if moves := [reply for reply in person.outbox.replies if isinstance(reply.post, YouMoved)]:
        left = (job for job in jobs if isinstance(job, DrawCopy) and job.copy.is_left and job.posts)
        return next(left, say(moves))
    return None


def _copies(chat: Chat, player: PlayerId | None) -> list[tuple[HandMessage, Copy]]:
    return [(m, m.copies[player]) for m in chat.messages if player and player in m.copies]


def _posts(
    chat: Chat, view: GroupView, player: PlayerId | None, person: PrivateChat
) -> list[tuple[Job, Urgency]]:
    replies = person.outbox.replies
    posts: list[tuple[Job, Urgency]] = [(say(replies), Urgency.TABLE)] if replies else []
    for message, copy in _copies(chat, player):
        if player and is_to_be_drawn(view, message, copy.delivery):
            step = (message.final or view.tables[message.table]).step
            job = DrawCopy(message, _version(view, message), step, player)
            posts.append((job, _urgency(view, job, person)))
    return posts


def _urgency(view: GroupView, job: DrawCopy, person: PrivateChat) -> Urgency:
    copy, final = job.copy, job.message.final
    is_unseen = copy.delivery.shown_step != job.step
    if final:
        return Urgency.RESULT if is_unseen or final.ending else Urgency.COPY
    table = view.tables[job.message.table]
    if job.player in table.awaited and (is_unseen or copy.wants_post):
        return Urgency.HAND
    is_in_crowd = table.in_line and not is_unseen  # A hundred lobbies need not show each join.
    if copy.wants_post or (table.phase is Phase.LOBBY and not is_in_crowd):
        return Urgency.TABLE
    if table.phase is not Phase.BETTING and is_unseen:
        return Urgency.RESULT
    has_tapped = (person.tapped_at or 0) >= (copy.delivery.behind_since or 0)
    return Urgency.ECHO if has_tapped else Urgency.COPY


def _version(view: GroupView, message: HandMessage) -> Version:
    return Shown.FINAL if message.final else view.tables[message.table].revision


def _is_done(chat: Chat, view: GroupView, message: HandMessage, player: PlayerId) -> bool:
    delivery, table = message.copies[player].delivery, view.tables.get(message.table)
    has_shown_result = message.final is not None and delivery.shown_step == message.final.step
    if delivery.id is None:  # An old result must not bury a later hand.
        later = chat.messages[chat.messages.index(message) + 1 :]
        return has_shown_result or any(
            player in m.copies and m.copies[player].delivery.id for m in later
        )
    if delivery.recheck_at is not None:
        return False
    if delivery.shown is Shown.FINAL:
        is_due_again = message.offers_show and table and table.number == message.hand + 1
        return message.copies[player].is_left or not (is_due_again or may_be_shown(view, message))
    if delivery.unsure:  # A late edit may have put it back to the middle of its hand.
        return False
    # Where calls are scarce, a result keeps its old buttons.
    last_chance = message.hand + 1 + message.offers_show
    return has_shown_result and table is not None and table.number > last_chance
