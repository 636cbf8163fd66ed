"""When the group sees less than the whole table.

A quiet table shows a board. Any other posts only results while everyone has the Mini App open.
"""

import zlib

from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.views import TableStatus
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Reading


def step_aside(chat: Chat, group: Reading, table: TableStatus) -> None:
    message = chat.message_of(table.id)
    if chat.is_club:
        is_aside, is_wanted = True, False
    elif message.is_quiet:
        is_aside, is_wanted = True, bool(message.calls.to_call) or _has_no_place(chat, group, table)
        _note_board(chat, message, group, table)
    else:
        # A step that no post has shown gets its clock from the chat, or it would never end.
        is_running = table.clock is not None or table.waits_for_computers
        is_aside = is_running and group.is_watched(table.id) and _plays_on(group, table)
        is_wanted = is_aside and message.wants_post  # A reminder or /seka brings the whole table.
    if is_wanted:
        message.wanted_in = table.step
    message.is_aside = is_aside and message.wanted_in != table.step


def _has_no_place(chat: Chat, group: Reading, table: TableStatus) -> bool:
    """Whether the table waits for someone who can see it nowhere else."""
    unseen = (player for player in table.awaited if player not in group.viewers)
    return not table.waits_for_computers and not all(chat.can_show(p, group.now) for p in unseen)


def _note_board(chat: Chat, message: HandMessage, group: Reading, table: TableStatus) -> None:
    """It changes with the seats and the results, and not with the moves."""
    ended = table.number - (table.phase is Phase.BETTING)
    seats = [(player, player in chat.people) for player in group.view.seated_at(table.id)]
    said = seats, ended, group.language, table.game.key
    if (digest := zlib.crc32(repr(said).encode())) != message.board:
        message.board = digest
        if message.is_aside:
            message.delivery.spoil()


def _plays_on(group: Reading, table: TableStatus) -> bool:
    """A table that waits for players must show so to the whole group."""
    if table.phase is Phase.RESULT:
        return group.view.has_enough_players(table.id)
    return table.phase in BANK_AT_STAKE
