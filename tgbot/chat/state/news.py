"""Tell a player what a game of several tables has done with them."""

from engine.group.events import KnockedOut, Moved, Seated
from tgbot.chat.state import invitations, posts
from tgbot.chat.state.record import Chat


def tell(chat: Chat, event: Seated | Moved | KnockedOut, now: float) -> None:
    topic, person = chat.message_of(event.table).topic, chat.people.get(event.player)
    match event:
        case Seated(_, player, contact) if contact:
            invitations.invite(chat, posts.Cause.SEATED, {player: contact}, topic, now)
        case Moved(label=label) if person:
            person.outbox.reply(posts.YouMoved(label), now, topic)
            for message in chat.messages:
                if copy := message.copies.get(event.player):
                    copy.is_left = message.table != event.table
                    if message.offers_show:
                        copy.delivery.spoil()
        case KnockedOut(_, _, place, entrants) if person:
            person.outbox.reply(posts.YouAreOut(place, entrants), now, topic)
