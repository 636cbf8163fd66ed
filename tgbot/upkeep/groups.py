"""Find, list and erase stored groups and clubs, for the owners. It shows no name or card."""

import asyncio
import re
import unicodedata
from typing import NamedTuple

from tgbot.chat.render.private import title_of
from tgbot.chat.state.following import CHAT
from tgbot.chat.state.record import Chat
from tgbot.core.stored.document import DOCUMENT, Document
from tgbot.core.stored.memberships import all_lists, set_membership
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import language
from tgbot.store.batches import batches
from tgbot.store.protocol import Store, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed, Failure

_LONGEST_TITLE = 48


class Listed(NamedTuple):
    key: int  # the chat's first id
    chat: int  # its id now
    tables: int = 0
    players: int = 0
    hands: int = 0
    is_set_aside: bool = False
    club: str = ""  # its name, size and founder, as Telegram has no title for it
    founder: int | None = None

    @property
    def ids(self) -> set[int]:
        return {self.key, self.chat}

    def __str__(self) -> str:
        if self.is_set_aside:
            return "set aside"
        return f"tables {self.tables}, seated {self.players}, hands dealt {self.hands:,}"


async def find_group(store: Store, chat: int) -> Listed | None:
    """By either of its ids."""
    found = await _read(store, chat)
    if isinstance(found, int):
        home = await _read(store, found)
        return home._replace(chat=chat) if isinstance(home, Listed) else Listed(found, chat)
    return found


async def list_groups(store: Store) -> list[Listed]:
    """The busiest first. Private chats are left out."""
    stored = store.keys()
    keys = [int(key) async for key in stored if re.fullmatch(r"-[0-9]+", key)]
    groups: list[Listed] = []
    for batch in batches(keys):
        found = await asyncio.gather(*(_read(store, key) for key in batch))
        groups += [group for group in found if isinstance(group, Listed)]
    return sorted(groups, key=lambda group: (-group.players, -group.hands, group.key))


async def erase_groups(store: Store, keys: set[str]) -> None:
    """Safe beside a running bot, whose next commit finds the document gone.

    The documents go late, so that an erasing that is cut short can be repeated.
    """
    async for person, listed in all_lists(store):
        for key in keys.intersection(listed):
            await set_membership(store, person, key, member=False)
    for key in sorted(keys):
        await store.delete(key)
    await store.drop_receipts(keys)
    await store.scrub()


async def titles(api: Api, groups: list[Listed]) -> dict[int, str]:
    """By chat id. Each group's is asked for, until Telegram is in trouble."""
    found = {group.chat: group.club or "a club" for group in groups if is_club(group.chat)}
    for group in [group for group in groups if group.chat not in found]:
        try:
            chat = await api.call("getChat", 3, chat_id=group.chat)
            found[group.chat] = _one_line(chat.get("title") or "a private chat")
        except CallFailed as failed:
            if failed.kind in (Failure.FLOOD, Failure.TIMEOUT, Failure.UNAVAILABLE):
                break
    return found


async def _read(store: Store, key: int) -> Listed | int | None:
    """A number is the key of which this one is a later name."""
    try:
        stored = await store.load(str(key))
        if stored is None:
            return None
        document = DOCUMENT.decode(stored)
        return _listed(key, document) if document.home is None else int(document.home)
    except Unreadable:
        return Listed(key, key, is_set_aside=True)


def _listed(key: int, document: Document) -> Listed:
    notes, group = document.screens.get(CHAT.name), document.group
    chat = Chat(key, b"") if notes is None else CHAT.format.decode(bytes(notes))
    players = sum(len(table.seated()) for table in group.tables)
    listed = Listed(key, chat.id, len(group.tables), players, group.hands)
    if not chat.founder:
        return listed
    club = f"{title_of(language('en'), chat)}: members {len(chat.people)}"
    if chat.club.is_inherited:
        return listed._replace(club=f"{club}, founder deleted")
    founder = chat.people[chat.founder].id
    return listed._replace(club=f"{club}, founder {founder}", founder=founder)


def _one_line(title: str) -> str:
    """With nothing that could steer a terminal or reorder a line."""
    shown = "".join(" " if unicodedata.category(letter)[0] in "CZ" else letter for letter in title)
    return " ".join(shown.split())[:_LONGEST_TITLE]
