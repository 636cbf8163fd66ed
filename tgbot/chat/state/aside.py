"""When the group sees less than the whole table.

A quiet table shows a board, and one board serves all the tables of a game. Any other table posts
only results while everyone has the Mini App open.
"""

import zlib

from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.views import GroupView, TableStatus
from tgbot.chat.state.copies import is_reached
from tgbot.chat.state.message import HandMessage, Role
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Reading

_LOOK_AROUND_SECONDS = 15


def step_aside(chat: Chat, message: HandMessage, group: Reading, table: TableStatus) -> None:
    if chat.is_club:
        is_aside, is_wanted = True, False
    elif message.is_quiet:
        _cast(chat, message, group.view, table)
        is_aside = message.role is not Role.FINAL
        is_wanted = bool(message.calls.to_call) or _has_no_place(chat, group, table)
        _note_board(chat, message, group, table)
    else:
        # A step that no post has shown gets its clock from the chat, or it would never end.
        is_running = table.clock is not None or bool(table.computers_awaited)
        is_aside = is_running and group.is_watched(table.id) and _plays_on(group, table)
        is_wanted = is_aside and message.wants_post  # A reminder or /seka brings the whole table.
    if is_wanted and message.wanted_in != table.step:
        message.wanted_in = table.step
        message.delivery.rest(None)
    message.is_aside = is_aside and message.wanted_in != table.step
    if message.is_hidden:
        chat.outbox.delete(message.delivery.id)
        message.delivery.give_up(table.step)
        message.position.repost = False


def next_look_around(chat: Chat, group: Reading, table: TableStatus) -> float | None:
    """A hand at one table of a large tournament ends with no other at hand, nor their board."""
    has_board = table.is_large and table.label and table.id == table.game_id and not chat.is_club
    return group.now + _LOOK_AROUND_SECONDS if has_board and group.is_whole else None


def board_of(chat: Chat, view: GroupView, table: int) -> HandMessage:
    """The message by which the group sees a table."""
    messages = [chat.message_of(each) for each in (table, *view.beside(table))]
    return next((m for m in messages if m.role is not Role.UNSEEN), messages[0])


def _cast(chat: Chat, message: HandMessage, view: GroupView, table: TableStatus) -> None:
    if not view.has_all_of(table.id):
        return
    role = Role.FINAL if table.is_large else Role.ALONE
    if table.label:
        quiet = (each for each in view.beside(table.id) if chat.message_of(each).is_quiet)
        role = Role.BOARD if next(quiet) == table.id else Role.UNSEEN
    if role is not message.role:
        message.role = role
        message.delivery.rest(None)  # That was for what it used to show.
        message.position.repost |= role is Role.FINAL
        message.delivery.spoil()


def _has_no_place(chat: Chat, group: Reading, table: TableStatus) -> bool:
    """Whether the table waits for someone who can see it nowhere else."""
    unseen = (player for player in table.awaited if player not in group.viewers)
    return not table.computers_awaited and not all(chat.can_show(p, group.now) for p in unseen)


def _note_board(chat: Chat, message: HandMessage, group: Reading, table: TableStatus) -> None:
    """It changes with the seats and the results, and not with the moves."""
    if message.role is Role.UNSEEN or not group.view.has_all_of(table.id):
        return
    view, ended = group.view, 0 if table.label else table.number - (table.phase is Phase.BETTING)
    viewers, tables = group.viewers, map(view.seated_at, view.beside(table.id))
    seats = [[(p, is_reached(chat, viewers, p)) for p in seated] for seated in tables]
    said = seats, ended, group.language, table.game.key, view.gathering(table.id)
    chips = list(view.entrants(table.id).values()) if table.label else ()
    if (digest := zlib.crc32(repr((said, chips)).encode())) != message.board:
        message.board = digest
        if message.is_aside:
            message.delivery.spoil()


def _plays_on(group: Reading, table: TableStatus) -> bool:
    """A table that waits for players must show so to the whole group."""
    if table.phase is Phase.RESULT:
        return group.view.has_enough_players(table.id)
    return table.phase in BANK_AT_STAKE
