"""Look into a group's stored document, as only a test may."""

from typing import NamedTuple

from engine.group.state import Group
from tgbot.chat.state.following import CHAT
from tgbot.chat.state.record import Chat
from tgbot.core.screens import player_id
from tgbot.core.stored.document import DOCUMENT
from tgbot.core.stored.memberships import person_key


class Contents(NamedTuple):
    group: Group
    chat: Chat
    home: str | None
    viewers: list[str]


def contents(stored):
    document = DOCUMENT.decode(stored)
    chat = CHAT.format.decode(bytes(document.screens[CHAT.name]))
    watches = document.audience.copies.values() if document.audience else ()
    viewers = [player for watch in watches for player in watch.players]
    return Contents(document.group, chat, document.home, viewers)


async def everything_in(store):
    snapshots = [await store.snapshot(key) async for key in store.keys()]  # noqa: SIM118
    return repr((snapshots, [receipt async for receipt in store.receipts()]))


async def traces(store, person, chat_ids):
    """What someone who holds the store, and guesses this person's id, can find in it."""
    codes = [player_id(str(chat), person.id) for chat in (*chat_ids, person.id)]
    stored, guesses = await everything_in(store), (str(person.id), person_key(person.id), *codes)
    return [guess for guess in (person.first_name, *guesses) if guess in stored]
