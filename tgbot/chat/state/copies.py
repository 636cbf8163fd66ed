"""Who has a table in their private chat, and when that counts as having been shown a turn."""

from collections.abc import Container, Iterable

from engine.computer.names import computer_name
from engine.group.commands import SetReached
from engine.group.views import TableStatus
from engine.hand.moves import PlayerId
from tgbot.chat.state.message import Copy, HandMessage
from tgbot.chat.state.record import Chat
from tgbot.chat.state.unreached import is_given_up
from tgbot.core import turn_clock
from tgbot.core.screens import Change, Reading
from tgbot.core.stored.reach import Reach


def hand_out(chat: Chat, group: Reading, table: TableStatus) -> None:
    """A copy lasts for its hand. Those in line get one too, but nobody who is at the page."""
    message, view = chat.message_of(table.id), group.view
    is_watched = table.in_line and table.id == table.game_id and not view.entrants(table.id)
    line = view.gathering(table.id).line if is_watched else ()
    for player in (*view.seated_at(table.id), *line):
        is_due = player not in message.copies and plays_in_private(chat, message, player)
        if is_due and player not in group.viewers:
            message.copies[player] = Copy()
    if table.label:
        _withdraw_from_others(chat, group, table)
    for player, copy in message.copies.items():
        if copy.has_cards != (view.own_cards(table.id, player) is not None):
            copy.has_cards = not copy.has_cards
            copy.delivery.spoil()


def _withdraw_from_others(chat: Chat, group: Reading, table: TableStatus) -> None:
    """Whoever has gone to another table of its game, and was not dealt in here, has that one."""
    message, view = chat.message_of(table.id), group.view
    for player in message.copies.keys() - view.sitters(table.id):
        if view.table_for(table.id, player) != table.id:
            chat.people[player].outbox.delete(message.copies.pop(player).delivery.id)


def note_reach(chat: Chat, change: Change, table: int) -> None:
    """Let the game know who could not see a quiet table, before it may seat anyone at one."""
    view, viewers = change.view, change.viewers
    unreached = view.unreached(table)
    for player in view.seated_at(table):
        can_see = is_reached(chat, viewers, player)
        if can_see == (player in unreached) and (at := change.view.game_of(player)):
            change.apply(SetReached(at, player, can_see))


def is_reached(chat: Chat, viewers: Container[PlayerId], player: PlayerId) -> bool:
    return player in viewers or chat.can_reach(player) or bool(computer_name(player))


def plays_in_private(chat: Chat, message: HandMessage, player: PlayerId) -> bool:
    person = chat.people.get(player)
    if person is None or person.reach is Reach.BLOCKED:
        return False
    return message.is_quiet or (person.tapped_at is not None and person.reach is Reach.OPEN)


def bring_down(chat: Chat, table: int, player: PlayerId) -> None:
    chat.message_of(table).copies.setdefault(player, Copy()).repost = True


def bury(chat: Chat, player: PlayerId | None) -> None:
    """Another message has come below their copy."""
    for message in chat.messages:
        if player and not message.final and (copy := message.copies.get(player)):
            copy.is_buried = True


def start_clock(chat: Chat, change: Change, table: TableStatus) -> None:
    if table.clock is None and is_shown(chat, change, table):
        turn_clock.shown(change, table.id, table.step)


def is_shown(chat: Chat, group: Reading, table: TableStatus) -> bool:
    """Whether the table can go on without the group's message."""
    message = chat.message_of(table.id)

    def sees(player: PlayerId) -> bool:
        copy = message.copies.get(player)
        is_there = copy is not None and copy.delivery.shows(table.step)
        if is_there or player in group.viewers:
            return True
        return chat.is_club and is_given_up(chat, group, table.id, player)

    if table.awaited:
        return all(map(sees, table.awaited))
    if message.is_quiet:  # One chat that fails must not hold up the next hand.
        waiting = [player for player in message.copies if chat.can_show(player, group.now)]
        return not waiting or any(map(sees, waiting))
    return bool(message.copies) and all(map(sees, _people(group, table)))


def _people(group: Reading, table: TableStatus) -> Iterable[PlayerId]:
    return (s.player for s in group.view.table(table.id).seated() if s.level is None)
