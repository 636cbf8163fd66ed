"""A call in a group rings for every member, so a table may make only a few."""

from engine.rules import Mentions, Rules
from tgbot.chat.state.record import Chat

_MOST_IN_AN_HOUR = 6


def may_sound(chat: Chat, table: int, rules: Rules, now: float) -> bool:
    return rules.mentions is Mentions.ALWAYS or len(_recent(chat, table, now)) < _MOST_IN_AN_HOUR


def note_call(chat: Chat, table: int, now: float) -> None:
    """One has been posted, or may have been."""
    recent = _recent(chat, table, now)
    if len(recent) < _MOST_IN_AN_HOUR and any(
        m.table == table and not m.final for m in chat.messages
    ):
        chat.sounds[table] = [*recent, now]


def _recent(chat: Chat, table: int, now: float) -> list[float]:
    return [at for at in chat.sounds.get(table, ()) if now - at <= 3600]
