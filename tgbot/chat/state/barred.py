"""What becomes of tables and plans when the bot cannot write where they stand.

An admin can bar the bot, and may be the one who is losing. So a hand or a tournament in play is
not dropped for that: it moves to General, or waits.
"""

from collections.abc import Collection, Iterable

from engine.group.commands import Close, Ending, Relocate
from engine.rules import DAY
from tgbot.chat.state import copies, invitations
from tgbot.chat.state.delivery import Shown
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.posts import Cause, ClubClosed, Invitation, PlanMissed
from tgbot.chat.state.record import Chat
from tgbot.core import turn_clock
from tgbot.core.screens import Change

_LONGEST_WAIT = 7 * DAY
_FIRST_RETRY_SECONDS = 30


def close_tables(change: Change) -> None:
    """For a chat that the host has shut out. Bets go back, and the messages get a last edit.

    Its plans go too. A club's members are told why, if they have lost either.
    """
    places = [table.place for table in change.view.tables.values()]
    for table in change.view.games:
        change.apply(Close(table, Ending.CUT_OFF))
    chat = chat_of(change)
    for plan in chat.calendar.plans:
        places.append(plan.topic)
        for card in plan.cards:
            chat.outbox.delete(card)
        for person in chat.people.values():
            person.outbox.delete(person.cards.get(plan.id))
    _drop_unsaid(chat, places)
    chat.calendar.drafts = []
    if chat.is_club and places:
        chat.outbox.reply(ClubClosed(), change.now, None)


def has_said_all(chat: Chat) -> bool:
    """Whether all that `close_tables` left to the outbox has reached those who can be reached."""
    people = [person for player, person in chat.people.items() if chat.can_reach(player)]
    closed = [message for message in chat.messages if message.final and message.final.ending]
    shown = [message.delivery for message in closed]
    shown += [copy.delivery for message in closed for copy in message.copies.values()]
    is_drawn = all(each.id is None or each.shown is Shown.FINAL for each in shown)
    return is_drawn and chat.outbox.is_empty and all(person.outbox.is_empty for person in people)


def abandon(change: Change) -> None:
    """Close the tables, and say nothing more."""
    close_tables(change)
    chat = chat_of(change)
    chat.messages, chat.outbox.to_delete, chat.outbox.replies = [], [], []
    for person in chat.people.values():
        person.outbox.replies = []


def lose_chat(change: Change, may_be_back: bool = False) -> None:
    """The bot has been removed. If it `may_be_back`, its tables still get their last edit."""
    for table in change.view.games:
        _close_or_strand(change, table)
    chat = chat_of(change)
    chat.outbox.replies, chat.calendar.plans, chat.membership.greeted_at = [], [], 0
    if may_be_back:
        try_again(chat)
    else:
        chat.outbox.to_delete = []
        chat.unshelve()
        give_up(chat.messages)


def give_up(messages: Iterable[HandMessage]) -> None:
    """Those whose hands are over get no more calls in the group."""
    for message in messages:
        if message.final:
            message.delivery.give_up(message.final.step)


def close_stranded(change: Change) -> None:
    """Its players may have finished their hand in private."""
    for table in change.view.games:
        is_stranded = chat_of(change).message_of(table).delivery.stranded_until is not None
        if is_stranded and not change.view.is_in_play(table):
            _close_or_strand(change, table)


def lose_topic(change: Change, topic: int | None) -> None:
    """What becomes of a game that was planned there is told in General."""
    if table := change.view.table_in(topic):
        _leave_topic(change, table.id, topic)
    chat, now = chat_of(change), change.now
    unsaid = [reply.post for reply in chat.outbox.replies if reply.topic == topic]
    lists = [p.contacts for p in unsaid if isinstance(p, Invitation) and p.cause is Cause.GAME_NOW]
    lists += [plan.coming for plan in chat.calendar.plans if plan.topic == topic]
    _drop_unsaid(chat, [topic])
    chat.membership.greeted_at = 0
    if topic is None:
        return
    for post in unsaid:
        if isinstance(post, PlanMissed):
            chat.outbox.reply(PlanMissed(post.at, plan=post.plan), now, None)
    if coming := {player: contact for each in lists for player, contact in each.items()}:
        invitations.invite(chat, Cause.TOPIC_GONE, coming, None, now)
    elif lists:
        chat.outbox.reply(Invitation(Cause.TOPIC_GONE, {}), now, None)


def try_again(chat: Chat) -> None:
    """Something has happened that may have let the bot back in."""
    chat.outbox.retry_at = 0
    for message in chat.messages:
        if message.delivery.stranded_until is not None:
            message.delivery.strand(None)
            message.position.repost = True


def move(change: Change, table: int, topic: int | None) -> None:
    """Its old message is deleted once the new one has been posted."""
    change.apply(Relocate(table, topic))
    for message in map(chat_of(change).message_of, change.view.beside(table)):
        message.topic, message.position.repost = topic, True
        message.position.moved_from = None
        message.delivery.strand(None)


def pause(change: Change, message: HandMessage) -> None:
    """The chat may not show the turn, so it has to be drawn again."""
    if message.final is None:
        message.delivery.spoil()
        if not copies.is_shown(chat_of(change), change, change.view.status(message.table)):
            turn_clock.lost(change, message.table)


def _leave_topic(change: Change, table: int, topic: int | None) -> None:
    message = chat_of(change).message_of(table)
    if change.view.is_in_play(table) and topic is not None and not change.view.table_in(None):
        move(change, table, None)
        message.position.moved_from = topic
        return
    if (home := message.position.moved_from) is not None and not change.view.table_in(home):
        move(change, table, home)  # General is closed too, so it waits at home.
    _close_or_strand(change, table)


def _close_or_strand(change: Change, table: int) -> None:
    message, now = chat_of(change).message_of(table), change.now
    since = message.delivery.refused(now)
    if not change.view.is_in_play(table) or now >= since + _LONGEST_WAIT:
        message.delivery.strand(None)
        change.apply(Close(table, Ending.CUT_OFF))
        return
    retry = now + max(_FIRST_RETRY_SECONDS, (now - since) / 4)
    for message in map(chat_of(change).message_of, change.view.beside(table)):
        message.delivery.strand(min(retry, since + _LONGEST_WAIT))
        message.calls.to_call = []
        pause(change, message)


def _drop_unsaid(chat: Chat, topics: Collection[int | None]) -> None:
    chat.outbox.replies = [reply for reply in chat.outbox.replies if reply.topic not in topics]
    for plan in [plan for plan in chat.calendar.plans if plan.topic in topics]:
        chat.drop_plan(plan)
