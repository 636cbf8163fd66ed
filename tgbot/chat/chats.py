"""Load a group, edit it, commit it; and start over if another copy was quicker."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Protocol
from weakref import WeakValueDictionary

from tgbot.chat.change import Change
from tgbot.chat.document import encode
from tgbot.host.metrics import Metrics
from tgbot.host.world import World
from tgbot.store.protocol import Commit, Receipt, Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

Edit = Callable[[Change], Awaitable[None]]

_CACHE_BYTES = 24 << 20
_MOST_ATTEMPTS = 100
_REPORT_SECONDS = 10 * 60


class Agenda(Protocol):
    """The scheduler's part in every commit."""

    def plan(self, change: Change) -> float | None:
        """Make the last edits, and say when the group next needs attention."""

    def committed(self, change: Change, due: float | None) -> None: ...

    def store_failed(self) -> None: ...


class Chats:
    agenda: Agenda

    def __init__(self, store: Store, world: World, metrics: Metrics) -> None:
        self._store = store
        self._world = world
        self._metrics = metrics
        # A commit names the document that it replaces, so a stale entry costs one retry at most.
        self._cache: OrderedDict[str, bytes] = OrderedDict()
        self._cached_bytes = 0
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._reported: dict[str, float] = {}

    async def change(self, key: str, edit: Edit, update: int | None = None) -> Change:
        """Commit `edit` once, to the group that `key` is a name of. `edit` may run many times.

        An update that has been here before changes nothing, and gets its first answer back.
        Raises `StoreDown` or `Unreadable`.
        """
        change = await self.change_only(key, edit, update)
        if change.chat.home is not None:
            change = await self.change_only(change.chat.home, edit, update)
        return change

    async def change_only(self, key: str, edit: Edit, update: int | None = None) -> Change:
        """As `change`, but a key that has become another's name is left as it is."""
        lock = self._locks.get(key) or self._locks.setdefault(key, asyncio.Lock())
        try:
            async with lock:
                return await self._change(key, edit, update)
        except StoreDown:
            self._metrics.store_errors.inc()
            self.agenda.store_failed()
            raise
        except Unreadable as error:
            self._remember(key, None)
            self._report(key, error)
            raise

    async def changed_elsewhere(self, key: str) -> bool:
        """Whether another copy has committed since this one did."""
        known = self._cache.get(key)
        return known is not None and known != await self._store.load(key)

    async def _change(self, key: str, edit: Edit, update: int | None) -> Change:
        stored = self._cache.get(key) or await self._store.load(key)
        for _ in range(_MOST_ATTEMPTS):
            change = Change(key, stored, self._store, self._world, update)
            if change.chat.home is not None:
                self._remember(key, stored)
                return change
            await edit(change)
            await change.finish()
            due = self.agenda.plan(change)
            change.chat.stamp = self._world.entropy(6).hex()
            document = encode(change.chat)
            receipt = None if update is None else Receipt(key, update, change.answer)
            tables = len(change.chat.game.tables)
            rejected = await self._store.commit(
                Commit(key, stored, document, due, tables, change.writes, receipt)
            )
            if rejected is None:
                self._remember(key, document)
                if change.moves:
                    self._metrics.moves.inc(change.moves)
                self.agenda.committed(change, due)
                return change
            stored = rejected.document
            self._remember(key, stored)
            if rejected.answer is not None:
                change = Change(key, stored, self._store, self._world)
                change.answer = rejected.answer
                # The first commit may be ours, with its reply lost and its work not begun.
                self.agenda.committed(change, change.now)
                return change
        raise StoreDown("too many copies are changing one group")

    def _remember(self, key: str, document: bytes | None) -> None:
        self._cached_bytes -= len(self._cache.pop(key, b""))
        if document is not None:
            self._cache[key] = document
            self._cached_bytes += len(document)
        while self._cached_bytes > _CACHE_BYTES:
            self._cached_bytes -= len(self._cache.popitem(last=False)[1])

    def _report(self, key: str, error: Unreadable) -> None:
        self._metrics.unreadable.inc()
        now = self._world.now()
        if now >= self._reported.get(key, 0):
            self._reported[key] = now + _REPORT_SECONDS
            log.error("a group is set aside, unchanged: %s", error, extra={"chat": key})
