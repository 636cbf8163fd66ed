"""Tell a player what a crowded game has done with them."""

from engine.group.events import KnockedOut, LeftWaiting, Moved, Seated, Unseated
from engine.hand.moves import PlayerId
from tgbot.chat.state import invitations, posts
from tgbot.chat.state.record import MOST_MENTIONS, Chat

_CAUSES = {
    Seated: posts.Cause.SEATED,
    Unseated: posts.Cause.SEAT_LOST,
    LeftWaiting: posts.Cause.LINE_CLOSED,
}


def tell(
    chat: Chat, event: Seated | Unseated | LeftWaiting | Moved | KnockedOut, now: float
) -> None:
    topic, person = chat.message_of(event.table).topic, chat.people.get(event.player)
    match event:
        case Seated() | Unseated() | LeftWaiting() if event.contact:
            _address(chat, _CAUSES[type(event)], event.player, event.contact, topic, now)
        case Moved(label=label) if person:
            person.outbox.reply(posts.YouMoved(label), now, topic)
            for message in chat.messages:
                if copy := message.copies.get(event.player):
                    copy.is_left = message.table != event.table
                    if message.offers_show:
                        copy.delivery.spoil()
        case KnockedOut(_, _, place, entrants) if person:
            person.outbox.reply(posts.YouAreOut(place, entrants), now, topic)


def _address(
    chat: Chat, cause: posts.Cause, player: PlayerId, contact: int, topic: int | None, now: float
) -> None:
    """Those whom one change concerns share a mention, so that the group rings once at most."""
    contacts: dict[PlayerId, int] = {}
    for reply, post in invitations.waiting(chat):
        if post.cause is cause and reply.topic == topic:
            if player in post.contacts:
                return  # It is worded as it is sent, so it will fit how things stand then.
            if reply.created == now and len(post.contacts) < MOST_MENTIONS:
                contacts |= post.contacts
                chat.outbox.drop([reply])
    invitations.invite(chat, cause, contacts | {player: contact}, topic, now)
