"""Guess whether talk has pushed a table up the chat. Privacy mode hides the talk itself."""

import math

from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.record import Chat, Chatter

_FIRST_SUPERGROUP = -(10**12)
# Until a chat shows otherwise it is taken to be lively: six messages a minute.
_ASSUMED_MESSAGES, _ASSUMED_SECONDS = 2, 20
_MEMORY_SECONDS = 300
# At 2.5 expected messages, five or more have come about one time in nine, and on the way there
# far less often. A result must never be missed, so it goes by a guess that is ten times higher.
_BURIED_AT = 2.5
_RESULT_CAUTION = 10


def may_be_buried(chat: Chat, message: HandMessage, now: float, is_result: bool) -> bool:
    if message.delivery.id is None or message.is_aside:
        return False
    if chat.is_private:
        return message.position.below > 0
    heard = chat.chatter or Chatter()
    rate = (heard.messages + _ASSUMED_MESSAGES) / (heard.seconds + _ASSUMED_SECONDS)
    unseen = rate * (now - message.position.posted_at) * (_RESULT_CAUTION if is_result else 1)
    return message.position.below + unseen >= _BURIED_AT


def note_message(chat: Chat, topic: int | None) -> None:
    """Somebody's message, or a reply of the bot's, has come below the table."""
    for message in chat.messages:
        message.position.below += message.topic == topic and message.final is None


def note_post(chat: Chat, posted: int, now: float) -> None:
    """Only a supergroup numbers its messages by itself."""
    if chat.id > _FIRST_SUPERGROUP:
        return
    heard = chat.chatter = chat.chatter or Chatter()
    seconds = now - heard.last_at
    if seconds > 2 * _MEMORY_SECONDS:
        heard.messages = heard.seconds = 0  # A quiet afternoon says nothing of the evening.
    else:
        kept = math.exp(-seconds / _MEMORY_SECONDS)
        heard.messages = round(kept * heard.messages + max(0, posted - heard.last_id - 1), 2)
        heard.seconds = round(kept * heard.seconds + seconds, 1)
    heard.last_id, heard.last_at = posted, now
