"""The one way to change a group: load, edit, commit, announce."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from cachetools import LRUCache

from tgbot.core.deletions import Deletions
from tgbot.core.expiry import Keeps, note_expiry
from tgbot.core.follow_ups import Edit, carry_out
from tgbot.core.loaded import LoadedGroup
from tgbot.core.one_table import AtOneTable
from tgbot.core.screens import Focus, NeedsWhole, Reading
from tgbot.core.stored.document import Document
from tgbot.core.stored.memberships import groups_of
from tgbot.core.transaction import Transaction
from tgbot.host.metrics import Metrics
from tgbot.host.turns import Turns
from tgbot.host.world import World
from tgbot.store.clock import StoreClock
from tgbot.store.parts import SEPARATOR
from tgbot.store.protocol import Commit, Receipt, Rejected, Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

_CACHE_BYTES = 24 << 20
_MOST_DECODED = 64  # Far more would stall Python's collector.
_MOST_ATTEMPTS = 100
_MOST_GROUPS_READ = 100  # for one person
_REPORT_SECONDS = 10 * 60
_FOLLOW_UP_SECONDS = 5  # after which any copy takes over those that are left


class Listener(Protocol):
    def before_commit(self, change: Transaction) -> float | None:
        """Finish its own part of the change, and say when it next needs the group woken."""

    def after_commit(self, group: Transaction, due: float | None) -> None: ...


class Groups:
    def __init__(
        self,
        store: Store,
        world: World,
        metrics: Metrics,
        deletions: Deletions,
        on_outage: Callable[[], None],
        clock: StoreClock | None = None,
        keeps: Keeps = lambda group: True,
    ) -> None:
        """If `world` tells the time by `clock`, that is set before the first change."""
        self.copy = world.entropy(6).hex()  # how the store and the other copies know this one
        self._clock = clock
        self._keeps = keeps
        self._store = store
        self._world = world
        self._metrics = metrics
        self._deletions = deletions
        self._on_outage = on_outage
        self._listeners: list[Listener] = []
        # A commit names the document that it replaces, so a stale entry costs one retry at most.
        self._cache: LRUCache[str, bytes] = LRUCache(_CACHE_BYTES, getsizeof=len)
        # The latest few of those are also kept decoded, as a commit is mostly followed by another.
        self._decoded: dict[str, Document] = {}
        self._commits, self._follow_ups = Turns(), Turns()
        self._reported: dict[str, float] = {}

    def listen(self, *listeners: Listener) -> None:
        self._listeners += listeners

    async def change(
        self, key: str, edit: Edit, request: int | None = None, focus: Focus | None = None
    ) -> Reading:
        """Commit `edit` once, to the group that `key` is a name of. `edit` may run many times.

        A request that has been here before changes nothing, and gets its first answer back.
        With a `focus`, it may be given only those tables. Raises `StoreDown` or `Unreadable`.
        """
        return await self._change(key, edit, request, focus)

    async def answer_to(self, key: str, request: int) -> bytes | None:
        """What a request got when it was committed, or None. It costs no commit."""
        return await self._store.answer(key, request)

    async def read(self, key: str) -> Reading | None:
        """The group that `key` is a name of, or None. However many read, no move waits for them."""
        return await self.load(key)

    async def load(self, key: str) -> LoadedGroup | None:
        """As `read`, for the core, which may see more than a screen."""
        if (stored := await self._store.load(key)) is None:
            return None
        group = self._open(key, stored)
        return group if group.document.home is None else await self.load(group.document.home)

    async def refresh(self, key: str) -> LoadedGroup | None:
        """The key's own document, never older than a commit that has been announced."""
        async with self._commits(key, is_urgent=True):
            stored = await self._store.load(key)
            self._remember(key, stored)
        return None if stored is None else self._open(key, stored)

    async def keys_of(self, user: int) -> list[str]:
        """The groups that know a person's name."""
        return await groups_of(self._store, user)

    async def known_to(self, user: int) -> list[Reading]:
        """Those groups as they stand, less any that is set aside."""

        async def read(key: str) -> Reading | None:
            with suppress(Unreadable):
                return await self.read(key)
            return None

        keys = (await self.keys_of(user))[-_MOST_GROUPS_READ:]
        found = await asyncio.gather(*map(read, keys))
        return [group for key, group in zip(keys, found, strict=True) if group and group.key == key]

    async def spread_reach(self, user: int) -> None:
        """Tell a person's groups how their own chat stands now. It is safe to repeat."""
        for key in await self.keys_of(user):
            with suppress(Unreadable):
                if key != str(user):
                    await self.change(key, lambda change: change.look_up(user))

    async def change_only(
        self, key: str, edit: Edit, focus: Focus | None = None, is_urgent: bool = False
    ) -> Reading:
        """As `change`, but a key that has become another's name is left as it is.

        An urgent change goes ahead of those that wait for the group.
        """
        return await self._followed_up(await self._commit(key, edit, None, focus, is_urgent))

    async def changed_elsewhere(self, key: str) -> bool:
        """Whether another copy has committed since this one did."""
        known = self._cache.get(key)
        return known is not None and known != await self._store.load(key)

    async def _change(
        self, key: str, edit: Edit, request: int | None = None, focus: Focus | None = None
    ) -> Transaction:
        change = await self._commit(key, edit, request, focus)
        if change.document.home is not None:
            change = await self._commit(change.document.home, edit, request)
        return await self._followed_up(change)

    async def _followed_up(self, change: Transaction) -> Transaction:
        if not change.document.follow_ups:
            return change
        # In turns, or each of a crowd of newcomers would do the work of all the others.
        answer, is_behind = change.answer, change.key in self._follow_ups
        async with self._follow_ups(change.key):
            if is_behind:
                change = self._open(change.key, await self._store.load(change.key))
            while change.document.follow_ups and change.document.home is None:
                cross_off = await carry_out(change, self._store, self._deletions, self._change)
                change = await self._commit(change.key, cross_off)
        change.answer = answer
        return change

    async def _commit(
        self,
        key: str,
        edit: Edit,
        request: int | None = None,
        focus: Focus | None = None,
        is_urgent: bool = False,
    ) -> Transaction:
        try:
            if self._clock and not self._clock.is_set:
                await self._clock.set()
            async with self._commits(key, is_urgent):
                if focus is not None and self._is_in_parts(key):
                    with suppress(NeedsWhole):
                        return await self._at_one_table(key, edit, request, focus)
                return await self._until_accepted(key, edit, request)
        except StoreDown:
            self._metrics.store_errors.inc()
            self._on_outage()
            raise
        except Unreadable as error:
            self._remember(key, None)
            self._report(key, error)
            raise

    def _is_in_parts(self, key: str) -> bool:
        return key not in self._decoded and SEPARATOR in self._cache.get(key, b"")

    def _open(self, key: str, stored: bytes | None, decoded: Document | None = None) -> Transaction:
        return Transaction(key, stored, self._store, self._world, self._deletions.codes, decoded)

    async def _at_one_table(
        self, key: str, edit: Edit, request: int | None, focus: Focus
    ) -> Transaction:
        stored, codes = self._cache[key], self._deletions.codes
        change = AtOneTable(key, stored, self._store, self._world, codes, focus, self.copy)
        await edit(change)
        await change.finish()
        outcome = await self._write(change, stored, self._due(change), request)
        if isinstance(outcome, Rejected):
            raise NeedsWhole
        return outcome

    async def _write(
        self, change: Transaction, stored: bytes | None, due: float | None, request: int | None
    ) -> Transaction | Rejected:
        key, document, due = change.key, change.encode(self.copy, due), change.next_due(due)
        receipt = None if request is None else Receipt(key, request, change.answer)
        rejected = await self._store.commit(
            Commit(
                key, stored, document, due, change.open_tables, change.writes, receipt, self.copy
            )
        )
        if rejected is None:
            if change.moves:
                self._metrics.moves.inc(change.moves)
            if change.unsolved:
                self._metrics.solver_fallbacks.inc(change.unsolved)
            return self._announce(change, document, due)
        self._remember(key, rejected.document)
        if rejected.answer is None:
            return rejected
        change = self._open(key, rejected.document)
        change.answer = rejected.answer
        # The first commit may be ours, with its reply lost and its work not begun.
        return self._announce(change, rejected.document, change.now)

    async def _until_accepted(self, key: str, edit: Edit, request: int | None) -> Transaction:
        stored, decoded = self._cache.get(key), self._decoded.pop(key, None)
        if stored is None:
            stored, decoded = await self._store.load(key), None
        for _ in range(_MOST_ATTEMPTS):
            change, decoded = self._open(key, stored, decoded), None
            if change.document.home is not None:
                self._remember(key, stored)
                return change
            await edit(change)
            await change.finish()
            due = self._due(change)
            expires = await note_expiry(change, self._store, request is not None, self._keeps)
            is_idle = change.next_due(due) is None
            if is_idle and expires is not None:
                if change.reach is None:  # It has nothing to keep or say, and may have been erased.
                    return self._announce(change, None, None)
                if stored and expires <= change.now:
                    if (rejected := await self._store.discard(key, stored)) is None:
                        return self._announce(change, None, None)
                    stored = rejected.document
                    continue
            outcome = await self._write(change, stored, expires if is_idle else due, request)
            if not isinstance(outcome, Rejected):
                return outcome
            stored = outcome.document
        raise StoreDown("too many copies are changing one group")

    def _due(self, change: Transaction) -> float | None:
        if change.document.home is not None:
            return None
        times = [listener.before_commit(change) for listener in self._listeners]
        if change.document.follow_ups:
            times.append(change.now + _FOLLOW_UP_SECONDS)
        return min([time for time in times if time is not None], default=None)

    def _announce(
        self, change: Transaction, document: bytes | None, due: float | None
    ) -> Transaction:
        # A crowd of strangers must not push the tables out of the cache.
        self._remember(change.key, document if change.document.expires is None else None)
        if document and change.document.expires is None and SEPARATOR not in document:
            self._decoded[change.key] = change.document.copy()
            if len(self._decoded) > _MOST_DECODED:
                del self._decoded[next(iter(self._decoded))]
        for listener in self._listeners:
            listener.after_commit(change, due)
        return change

    def _remember(self, key: str, document: bytes | None) -> None:
        self._decoded.pop(key, None)
        if document is None:
            self._cache.pop(key, None)
        else:
            self._cache[key] = document

    def _report(self, key: str, error: Unreadable) -> None:
        self._metrics.unreadable.inc()
        now = self._world.now()
        if now >= self._reported.get(key, 0):
            self._reported[key] = now + _REPORT_SECONDS
            log.error("a group is set aside, unchanged: %s", error, extra={"chat": key})
