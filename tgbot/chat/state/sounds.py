"""A call in a group rings for every member, so a table may make only a few."""

from engine.group.views import TableView
from engine.rules import Mentions
from tgbot.chat.state.record import Chat

_MOST_IN_AN_HOUR = 6
_KEPT_FOR_A_PAUSE = 2  # A tournament that nobody comes back to ends.


def may_sound(chat: Chat, table: TableView, now: float) -> bool:
    must_save = table.tournament and not chat.message_of(table.id).calls.called_at_pause
    most = _MOST_IN_AN_HOUR - (_KEPT_FOR_A_PAUSE if must_save else 0)
    made = sum(len(_recent(chat, each, now)) for each in table.gathering.counts or [table.id])
    return table.rules.mentions is Mentions.ALWAYS or made < most


def note_sound(chat: Chat, table: int, now: float) -> None:
    """One has been made, or may have been."""
    if any(message.table == table and not message.final for message in chat.messages):
        chat.sounds[table] = [*_recent(chat, table, now)[1 - _MOST_IN_AN_HOUR :], now]


def _recent(chat: Chat, table: int, now: float) -> list[float]:
    return [at for at in chat.sounds.get(table, ()) if now - at <= 3600]
