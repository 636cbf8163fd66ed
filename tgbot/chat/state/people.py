"""Whose private chats a group knows of, and for how long."""

from collections.abc import Container

from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from tgbot.chat.state import invitations, standing
from tgbot.chat.state.delivery import Delivery, Shown
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.posts import is_loss
from tgbot.chat.state.record import Chat, PrivateChat
from tgbot.core.screens import Reached
from tgbot.core.stored.reach import Reach


def enrol(chat: Chat, player: PlayerId, user: int) -> PrivateChat:
    """In a club, this makes them a member."""
    if player not in chat.people:
        known = (person for person in chat.former if person.id == user)
        last = max((person.number for person in chat.people.values()), default=0)
        chat.people[player] = next(known, PrivateChat(user))
        chat.people[player].number = (last + 1) * chat.is_club
        chat.former = [person for person in chat.former if person.id != user]
    return chat.people[player]


def note_reach(chat: Chat, news: Reached) -> None:
    if news.player not in chat.people and (chat.is_club or news.reach is Reach.BLOCKED):
        return
    person = enrol(chat, news.player, news.user)
    if (person.reach, person.language) != (news.reach, news.language):
        person.reach, person.language = news.reach, news.language
        person.outbox.failures = person.outbox.retry_at = 0
        for message in chat.messages:
            if not message.final and (copy := message.copies.get(news.player)):
                copy.delivery.spoil()


def block(chat: Chat, player: PlayerId, now: float) -> bool:
    """Their calls go back to the group. Returns whether a table was shown to them until now.

    If they ever lift it, their copies are deleted, and a club tells them of a place that they lost.
    """
    person, was_shown = chat.people[player], any(player in each.copies for each in chat.messages)
    person.reach, person.tapped_at = Reach.BLOCKED, None
    _withdraw_copies(chat, player, person)
    invitations.hand_back(chat, person, now)
    person.outbox.replies = [reply for reply in person.outbox.replies if is_loss(reply.post)]
    return was_shown


def shut_out(chat: Chat, player: PlayerId) -> None:
    """They have left, been removed, or asked to be forgotten."""
    was_founder = player == chat.founder
    if person := chat.people.pop(player, None):
        _withdraw_copies(chat, player, person)
        for card in person.cards.values():
            person.outbox.delete(card)
        invitations.withdraw_private(person)
        person.outbox.replies, person.cards = [], {}
        standing.withdraw(person.outbox)
        chat.former.append(person)
        if was_founder and chat.people:
            next(iter(chat.people.values())).number, chat.club.is_inherited = 1, True
    if not chat.people:
        chat.club.link = b""  # or whoever opened it next would own the club


def delete_stray(chat: Chat, user: int, message: int) -> None:
    """In a private chat that the record may no longer know of."""
    _player, person = chat.private_chat(user) or (None, None)
    if person is None:
        chat.former.append(person := PrivateChat(user))
    person.outbox.delete(message)


def prune(chat: Chat, view: GroupView, busy: Container[int]) -> None:
    """A Telegram id is kept only while it is needed."""

    def is_owed(person: PrivateChat) -> bool:
        return person.id in busy or not (person.outbox.is_empty or person.reach is Reach.BLOCKED)

    chat.former = [person for person in chat.former if is_owed(person)]
    if chat.is_club:
        return
    playing = {player for message in chat.messages for player in message.copies}
    for table in {table.game_id: table for table in view.tables.values()}.values():
        entrants = view.entrants(table.id) if table.is_large else ()
        playing.update(view.gathering(table.id).line, entrants)
    for player, person in list(chat.people.items()):
        if player in playing or view.is_seated(player):
            continue
        person.tapped_at = None
        is_listed = player in chat.calendar.listed or person.outbox.standing
        if not (is_listed or is_owed(person) or (person.invitation and person.invitation[1])):
            del chat.people[player]


def _withdraw_copies(chat: Chat, player: PlayerId, person: PrivateChat) -> None:
    """All but those that have ended as results, which no late edit can overwrite."""
    for message in chat.messages:
        if (copy := message.copies.pop(player, None)) is None:
            continue
        if not _is_result(message, copy.delivery) or copy.delivery.recheck_at is not None:
            person.outbox.delete(copy.delivery.id)
            person.outbox.delete(copy.prompt)


def _is_result(message: HandMessage, delivery: Delivery) -> bool:
    final = message.final
    # A table can close in the middle of a step, and a late edit can undo one.
    if final is None or final.ending or delivery.unsure:
        return delivery.shown is Shown.FINAL
    return delivery.shown_step == final.step
