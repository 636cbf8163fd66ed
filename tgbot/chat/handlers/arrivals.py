"""Comings and goings: of the bot, of players, and of topics."""

from tgbot.chat.state import barred, posts
from tgbot.chat.state.following import chat_of
from tgbot.core.screens import Change, player_id
from tgbot.languages.language import known_code
from tgbot.telegram.api.updates import User

# Telegram reports one adding in up to three updates.
_GREETING_GAP_SECONDS = 30
_LATE_NEWS_SECONDS = 5


def greet(change: Change, topic: int | None) -> None:
    """For an adding, which the link that was used may follow with a /start."""
    chat = chat_of(change)
    if chat.is_private or topic or change.now - chat.membership.greeted_at > _GREETING_GAP_SECONDS:
        chat.membership.greeted_at = change.now
        chat.outbox.reply(posts.Greeting(), change.now, topic)


def bot_added(change: Change, by: User | None, date: int) -> None:
    chat = chat_of(change)
    if date < chat.membership.member_since:
        return
    chat.membership.member_since = date
    barred.try_again(chat)
    if by is not None:
        if change.language is None and (code := known_code(by.language_code)):
            change.speak(code)
        chat.membership.added_by = change.pseudonym(player_id(change.key, by.id))
    # An upgrade to a supergroup looks like an adding, and a game in progress needs no greeting.
    if not chat.is_private and not change.view.tables:
        greet(change, None)


def bot_removed(change: Change, date: int, age: float) -> None:
    chat = chat_of(change)
    if date >= chat.membership.member_since:
        chat.membership.member_since = date
        barred.lose_chat(change, may_be_back=age > _LATE_NEWS_SECONDS)


def let_back_in(change: Change) -> None:
    """The bot's rights have changed, or a topic has been reopened."""
    barred.try_again(chat_of(change))
