"""Call people to a table: those who asked to hear of every one, and those who said they come."""

from collections.abc import Container, Iterable

from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.chat.state.posts import JOINABLE, LOSSES, Cause, Invitation, PlanCard
from tgbot.chat.state.queue import Reply
from tgbot.chat.state.record import MOST_MENTIONS, Chat, PrivateChat
from tgbot.planning.plans import Plan

MOST_INVITED = 20
QUIET_HOURS = 3


def notify(chat: Chat, cause: Cause, topic: int | None, now: float) -> None:
    invite(chat, cause, take_listed(chat, now), topic, now)


def take_listed(chat: Chat, now: float) -> dict[PlayerId, int]:
    """Those on the list of /notify who may be called now. Their quiet hours begin."""
    calendar, since = chat.calendar, now - QUIET_HOURS * 3600
    resting = {player: at for player, at in calendar.notified.items() if at > since}
    calendar.notified = dict.fromkeys(calendar.to_notify, now) | resting
    return {p: contact for p, contact in calendar.to_notify.items() if p not in resting}


def spare_seated(chat: Chat, seated: Iterable[PlayerId]) -> None:
    """Whoever sits down before their call has gone is not called, and so has no quiet hours."""
    for player in chat.calendar.notified.keys() & seated:
        own = chat.people[player].outbox.replies if player in chat.people else []
        for post in (reply.post for reply in (*chat.outbox.replies, *own)):
            if isinstance(post, Invitation) and post.cause in JOINABLE and player in post.contacts:
                chat.calendar.notified.pop(player, None)


def call_members(
    chat: Chat,
    cause: Cause,
    spared: Container[PlayerId],
    last_players: Container[PlayerId],
    now: float,
) -> None:
    """Someone sits alone at a club's table. Those who have just played are called at any rate."""
    is_due = now - chat.calendar.notified_at >= QUIET_HOURS * 3600
    others = ((p, person.id) for p, person in chat.people.items() if p not in spared)
    contacts = {p: contact for p, contact in others if is_due or p in last_players}
    if contacts and is_due:
        chat.calendar.notified_at = now
    invite(chat, cause, contacts, None, now)


def invite(
    chat: Chat,
    cause: Cause,
    contacts: dict[PlayerId, int],
    topic: int | None,
    now: float,
    plan: Plan | None = None,
) -> None:
    about, entries = (plan.id, plan.at) if plan else (0, 0), []
    can_tell = chat.can_show if cause in LOSSES else chat.can_call
    for player, contact in contacts.items():
        if can_tell(player, now) or (chat.is_club and player in chat.people):
            chat.people[player].outbox.reply(
                Invitation(cause, {player: contact}, *about), now, topic
            )
        elif not chat.is_club:
            entries.append((player, contact))
    for start in range(0, len(entries), MOST_MENTIONS):
        some = dict(entries[start : start + MOST_MENTIONS])
        chat.outbox.reply(Invitation(cause, some, *about), now, topic)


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


def withdraw(chat: Chat, plan: Plan) -> None:
    """What has yet to be said of it is no longer true, unless it is that a week is skipped."""
    for outbox in (chat.outbox, *(person.outbox for person in chat.people.values())):
        news = [(r, r.post) for r in outbox.replies if isinstance(r.post, Invitation)]
        outbox.drop(
            [r for r, post in news if post.plan == plan.id and post.cause != Cause.GAME_OFF]
        )


def drop(chat: Chat, player: PlayerId, now: float) -> None:
    """They have left the group, are kept out, or have asked to be forgotten."""
    calendar = chat.calendar
    calendar.to_notify.pop(player, None)
    calendar.notified.pop(player, None)
    calendar.drafts = [draft for draft in calendar.drafts if draft.by != player]
    for plan in calendar.plans:
        if plan.coming.pop(player, None):
            chat.redraw_cards(plan, PlanCard(plan.id), now)
        plan.by = None if plan.by == player else plan.by
    for reply, post in waiting(chat):
        others = {p: contact for p, contact in post.contacts.items() if p != player}
        reply.post = replace(post, contacts=others)
