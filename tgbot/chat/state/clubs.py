"""A club has no chat, so what a group would be told goes to each member."""

from engine.group.views import GroupView
from tgbot.chat.state import invitations, people
from tgbot.chat.state.record import Chat

MOST_MEMBERS = 100
MOST_CLUBS = 20  # that one person is in


def keep_up(chat: Chat, view: GroupView, now: float) -> None:
    for player in chat.club.removed:
        if player in chat.people and not view.is_seated(player):  # They play their hand out.
            chat.membership.departures += 1
            people.shut_out(chat, player)
            invitations.drop(chat, player, now)
    for reply in chat.outbox.replies:
        for person in chat.people.values():
            person.outbox.reply(reply.post, now, None)
    chat.outbox.replies = []
