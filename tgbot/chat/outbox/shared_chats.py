"""Telegram limits a private chat as a whole, however many of its person's groups call it.

No group's record can hold that, so this copy remembers it. Another copy hears of a 429 from the
record of the group that got it.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.state.queue import Outbox
from tgbot.chat.state.record import Chat
from tgbot.host.world import World

_MOST_CHATS = 5000  # more than the overall limit can reach in a minute


class SharedChats:
    def __init__(self, limit: ChatLimit, world: World) -> None:
        self._limit = limit
        self._world = world
        self._spent = TTLCache[int, Outbox](_MOST_CHATS, 60, world.steady)
        self._pauses = LRUCache[int, float](_MOST_CHATS)
        self._lines: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        """Waits until the chat has room for a call, which is counted as made on the way out."""
        async with self._lines.setdefault(user, asyncio.Lock()):
            spent = self._spent.get(user) or Outbox()
            if (wait := self._limit.next_call_at(spent) - self._world.now()) > 0:
                await asyncio.sleep(wait)
            yield
            self._limit.charge(spent, self._world.now())
            self._spent[user] = spent

    def pause(self, user: int, until: float) -> None:
        self._pauses[user] = max(until, self._pauses.get(user, 0))

    def is_paused(self, user: int) -> bool:
        return self._pauses.get(user, 0) > self._world.now()

    def share_pauses(self, chat: Chat, now: float) -> None:
        """Between this copy and a group's record, both ways."""
        people = *chat.people.values(), *chat.former
        for each in [chat] if chat.is_private else people:
            if each.outbox.quiet_until > now:
                self.pause(each.id, each.outbox.quiet_until)
            if self._pauses and (until := self._pauses.get(each.id, 0)) > now:
                each.outbox.quiet_until = until
