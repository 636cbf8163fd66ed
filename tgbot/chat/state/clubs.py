"""A club has no chat, so what a group would be told goes to each member."""

from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.chat.state import invitations, people
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import Removed
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Change, player_id
from tgbot.host.chat_ids import new_club_id

MOST_MEMBERS = 100
MOST_CLUBS = 20  # that one person is in
LINK_BYTES = 14


def own_club(change: Change) -> str:
    """In a private chat. Its club's key is drawn once, and leads nobody back to its founder."""
    chat = chat_of(change)
    chat.own_club = chat.own_club or new_club_id(change.entropy(6))
    return str(chat.own_club)


async def found(change: Change, user: int, name: str, language: str | None) -> None:
    """It is safe to repeat."""
    if not chat_of(change).people:
        chat_of(change).club.link = change.entropy(LINK_BYTES)
        if language:
            change.speak(language)
    await take_in(change, user, name)


async def take_in(change: Change, user: int, name: str) -> None:
    people.enrol(chat_of(change), player_id(change.key, user), user)
    await change.admit(user, name)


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
