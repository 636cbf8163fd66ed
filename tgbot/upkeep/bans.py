"""The chats that the owners have banned. They are in the store, so every copy obeys them."""

import asyncio
import logging
from contextlib import suppress

from engine.values import Stored
from tgbot.chat.state.barred import close_tables
from tgbot.chat.state.following import chat_of
from tgbot.core.groups import Groups
from tgbot.core.screens import Change
from tgbot.core.stored.formats import Format
from tgbot.core.stored.host import HostDocument
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.throttle import Throttle
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.upkeep.groups import find_group

log = logging.getLogger(__name__)

_REFRESH_SECONDS = 5


class Banned(Stored, frozen=True):
    chats: tuple[int, ...] = ()


BANS = HostDocument("bans", Format("list of bans", Banned), is_passing=False)


async def set_ban(store: Store, chats: set[int], is_banned: bool) -> None:
    def edit(old: Banned) -> Banned:
        return Banned(tuple(sorted({*old.chats, *chats} if is_banned else {*old.chats} - chats)))

    await BANS.change(store, edit)


class BanSync:
    """Keeps `ChatFilter.banned` in step with the store, and closes a banned chat's tables."""

    def __init__(self, chat_filter: ChatFilter, store: Store, groups: Groups) -> None:
        self._banned = chat_filter.banned
        self._store = store
        self._groups = groups
        self._closed: set[int] = set()
        self._lock = asyncio.Lock()
        self._error_logs = Throttle(10 * 60)

    async def run(self) -> None:
        while True:
            await self.refresh()
            await asyncio.sleep(_REFRESH_SECONDS)

    async def load(self) -> None:
        try:
            chats = (await BANS.read(self._store)).chats
        except Unreadable as error:
            if self._error_logs.is_due():
                log.error("bans are not read: %s. Upgrade this copy, or restore a backup", error)
            return
        self._banned.clear()
        self._banned.update(chats)

    async def refresh(self) -> None:
        async with self._lock:
            try:
                await self.load()
                self._closed &= self._banned
                for chat in self._banned - self._closed:
                    await self._close_tables(chat)
                    self._closed.add(chat)
            except StoreDown:
                return  # Others report the store's trouble, and the next round tries again.

    async def _close_tables(self, chat: int) -> None:
        async def close(change: Change) -> None:
            close_tables(change)
            chat_of(change).membership.greeted_at = 0  # so that its next command is told why

        with suppress(Unreadable):  # A group that is set aside plays no more anyway.
            if group := await find_group(self._store, chat):
                await self._groups.change(str(group.key), close)
