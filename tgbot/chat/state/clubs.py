"""A club has no chat, so what a group would be told goes to each member."""

from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.chat.state import invitations, people
from tgbot.chat.state.posts import Removed
from tgbot.chat.state.record import Chat

MOST_MEMBERS = 100
MOST_CLUBS = 20  # that one person is in


def keep_up(chat: Chat, view: GroupView, now: float) -> None:
    for player in chat.club.removed:
        person = chat.people.get(player)
        # They play their hand out, and see its result.
        if person and not any(_is_dealt_in(view.table(table), player) for table in view.tables):
            people.shut_out(chat, player)
            person.outbox.reply(Removed(), now, None)
            invitations.drop(chat, player, now)
    for reply in chat.outbox.replies:
        for person in chat.people.values():
            person.outbox.reply(reply.post, now, None)
    chat.outbox.replies = []


def _is_dealt_in(table: TableView, player: PlayerId) -> bool:
    sitter = table.sitter(player)
    return sitter is not None and not (table.tournament and sitter.away)
