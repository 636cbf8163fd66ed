"""While everyone at a table has the Mini App open, the chat steps aside and posts only results."""

from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.views import TableStatus
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Reading


def step_aside(chat: Chat, group: Reading) -> None:
    for table in group.view.tables.values():
        message = chat.message_of(table.id)
        # A step that no post has shown gets its clock from the chat, or it would never end.
        is_running = table.clock is not None or table.waits_for_computers
        is_aside = is_running and group.is_watched(table.id) and _plays_on(group, table)
        if is_aside and message.wants_post:
            message.wanted_in = table.step  # A reminder or /seka brings the whole table.
        message.is_aside = is_aside and message.wanted_in != table.step


def _plays_on(group: Reading, table: TableStatus) -> bool:
    """A table that waits for players must show so to the whole group."""
    if table.phase is Phase.RESULT:
        return group.view.has_enough_players(table.id)
    return table.phase in BANK_AT_STAKE
