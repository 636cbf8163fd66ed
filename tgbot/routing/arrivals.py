"""Comings and goings: of the bot, of players, and of topics."""

from engine.commands import Leave
from tgbot.api.updates import User
from tgbot.chat.change import Change
from tgbot.chat.document import Page
from tgbot.chat.records import player_id
from tgbot.languages.language import known_code

# Telegram reports one adding in up to three updates.
_GREETING_GAP_SECONDS = 30
_LATE_NEWS_SECONDS = 5


def greet(change: Change, topic: int | None) -> None:
    chat = change.chat
    if chat.is_private or change.now - chat.greeted_at > _GREETING_GAP_SECONDS:
        chat.greeted_at = change.now
        change.reply_in(topic, Page.GREETING)


def bot_added(change: Change, by: User | None, date: int) -> None:
    chat = change.chat
    if date < chat.member_since:
        return
    chat.member_since, chat.retry_at = date, 0
    if by is not None:
        chat.language = chat.language or known_code(by.language_code)
        chat.added_by = player_id(change.key, by.id)
    # An upgrade to a supergroup looks like an adding, and a game in progress needs no greeting.
    if not chat.is_private and not chat.game.tables:
        greet(change, None)


def bot_removed(change: Change, date: int) -> None:
    if date >= change.chat.member_since:
        change.chat.member_since, change.chat.greeted_at = date, 0
        # After late news the bot may be back, so its tables still get their last edit.
        is_late = change.now - date > _LATE_NEWS_SECONDS
        change.cut_off([sheet.topic for sheet in change.chat.sheets] if is_late else None)


def bot_rights_changed(change: Change) -> None:
    change.chat.retry_at = 0


def member_left(change: Change, user: int) -> None:
    player = player_id(change.key, user)
    table = change.chat.game.table_of(player)
    if table and table.is_seated(player):
        change.apply(table.id, Leave(player))
