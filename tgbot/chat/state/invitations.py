"""Call people to a table: those who asked to hear of every one, and those who said they come."""

from collections.abc import Container

from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.chat.state.posts import Cause, Invitation, PlanCard
from tgbot.chat.state.queue import Reply
from tgbot.chat.state.record import MOST_MENTIONS, Chat, PrivateChat

MOST_INVITED = 20
QUIET_HOURS = 3


def notify(chat: Chat, cause: Cause, topic: int | None, now: float) -> None:
    if chat.calendar.to_notify and now - chat.calendar.notified_at >= QUIET_HOURS * 3600:
        chat.calendar.notified_at = now
        invite(chat, cause, chat.calendar.to_notify, topic, now)


def call_members(
    chat: Chat, cause: Cause, first: PlayerId, last_players: Container[PlayerId], now: float
) -> None:
    """Someone sits alone at a club's table. Those who have just played are called at any rate."""
    is_due = now - chat.calendar.notified_at >= QUIET_HOURS * 3600
    others = ((p, person.id) for p, person in chat.people.items() if p != first)
    contacts = {p: contact for p, contact in others if is_due or p in last_players}
    if contacts and is_due:
        chat.calendar.notified_at = now
    invite(chat, cause, contacts, None, now)


def invite(
    chat: Chat, cause: Cause, contacts: dict[PlayerId, int], topic: int | None, now: float
) -> None:
    entries = []
    for player, contact in contacts.items():
        if chat.can_call(player, now) or (chat.is_club and player in chat.people):
            chat.people[player].outbox.reply(Invitation(cause, {player: contact}), now, topic)
        elif not chat.is_club:
            entries.append((player, contact))
    for start in range(0, len(entries), MOST_MENTIONS):
        some = dict(entries[start : start + MOST_MENTIONS])
        chat.outbox.reply(Invitation(cause, some), now, topic)


def hand_back(chat: Chat, person: PrivateChat, now: float) -> None:
    """Call them in the group after all, as their private chat has failed."""
    for reply in person.outbox.replies[:]:
        if isinstance(reply.post, Invitation) and not chat.is_club:
            person.outbox.drop([reply])
            chat.outbox.reply(reply.post, now, reply.topic)


def withdraw_private(person: PrivateChat) -> None:
    if person.invitation:
        person.outbox.delete(person.invitation[0])
        person.invitation = None


def waiting(chat: Chat) -> list[tuple[Reply, Invitation]]:
    return [(r, r.post) for r in chat.outbox.replies if isinstance(r.post, Invitation)]


def withdraw(chat: Chat, cause: Cause) -> None:
    chat.outbox.drop([reply for reply, post in waiting(chat) if post.cause is cause])


def drop(chat: Chat, player: PlayerId, now: float) -> None:
    """They have left the group, or asked to be forgotten."""
    chat.calendar.to_notify.pop(player, None)
    if plan := chat.calendar.plan:
        if plan.coming.pop(player, None):
            chat.redraw_cards(PlanCard(), now)
        plan.by = None if plan.by == player else plan.by
    for reply, post in waiting(chat):
        others = {p: contact for p, contact in post.contacts.items() if p != player}
        reply.post = replace(post, contacts=others)
