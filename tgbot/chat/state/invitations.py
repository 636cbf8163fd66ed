"""Call people to a table: those who asked to hear of every one, and those who said they come."""

from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.chat.state.posts import Cause, Invitation, PlanCard
from tgbot.chat.state.record import MOST_MENTIONS, Chat

MOST_INVITED = 20
QUIET_HOURS = 3


def notify(chat: Chat, cause: Cause, topic: int | None, now: float) -> None:
    if chat.to_notify and now - chat.notified_at >= QUIET_HOURS * 3600:
        chat.notified_at = now
        invite(chat, cause, chat.to_notify, topic, now)


def invite(
    chat: Chat, cause: Cause, contacts: dict[PlayerId, int], topic: int | None, now: float
) -> None:
    entries = list(contacts.items())
    for start in range(0, len(entries), MOST_MENTIONS):
        chat.reply(Invitation(cause, dict(entries[start : start + MOST_MENTIONS])), now, topic)


def withdraw(chat: Chat, cause: Cause) -> None:
    chat.replies = [
        r for r in chat.replies if not (isinstance(r.post, Invitation) and r.post.cause is cause)
    ]


def drop(chat: Chat, player: PlayerId, now: float) -> None:
    """They have left the group, or asked to be forgotten."""
    chat.to_notify.pop(player, None)
    if chat.plan:
        if chat.plan.coming.pop(player, None):
            chat.redraw_cards(chat.plan, PlanCard(), now)
        chat.plan.by = None if chat.plan.by == player else chat.plan.by
    for reply in chat.replies:
        if isinstance(reply.post, Invitation):
            others = {p: contact for p, contact in reply.post.contacts.items() if p != player}
            reply.post = replace(reply.post, contacts=others)
