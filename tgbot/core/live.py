"""Live screens: those that show each commit as it happens, on whichever copy holds them.

A copy notes in a group's document that it has some, and who is looking. Whoever commits then
knows which copies to tell, and a group that nobody watches costs nothing.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress

from engine.group.commands import Redraw, SetClock
from engine.group.events import TableClosed, TableOpened
from engine.hand.moves import PlayerId
from engine.rules import Pace
from tgbot.core.groups import Groups
from tgbot.core.screens import Forgotten, Reading
from tgbot.core.stored.audience import Audience, Ended, Watch
from tgbot.core.transaction import Transaction
from tgbot.host.seldom import Seldom
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.store.protocol import Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

Lookers = Collection[tuple[PlayerId, int | None]]
"""People, each with the place in the group that they look at."""

_WATCH_SECONDS = 18  # under a third of the usual clock, when the chat reminds a player
_RENEW_AFTER_SECONDS = 12
_RETRY_SECONDS = 1
_MOST_ENDED = 4


class _Erased(Exception):
    """Renewing its watch would bring the group back."""


class Live:
    def __init__(self, groups: Groups, store: Store, pace: Pace, world: World) -> None:
        self.on_erased: Callable[[str], None] = lambda key: None
        self.on_change: Callable[[Reading], None] = lambda group: None
        self._groups = groups
        self._store = store
        self._pace = pace
        self._world = world
        self._copy = ""  # chosen when the first screen opens
        self._lookers: dict[str, Lookers] = {}
        self._renewed: dict[str, float] = {}
        self._stale: set[str] = set()  # waiting to be read again
        self._tasks = Tasks()
        self._is_stopped = False
        self._complaints = Seldom(10 * 60)

    def watch(self, key: str, lookers: Lookers | None, missed: PlayerId | None = None) -> None:
        """Say who looks at a group through this copy, or None when its last screen has closed.

        `missed` is a player whose screen never showed them their turn.
        """
        if self._is_stopped:
            return
        if not self._copy:
            self._copy = self._world.entropy(6).hex()
            self._tasks.start(self._listen())
            self._tasks.start(self._keep_watches())
        if lookers is None:
            del self._lookers[key], self._renewed[key]
        else:
            self._lookers[key], self._renewed[key] = lookers, self._world.now()
        self._tasks.start(self._renew(key, missed))

    async def stop(self) -> None:
        """Its watches are left to lapse, which gives the pages time to come back elsewhere."""
        self._is_stopped = True
        await self._tasks.stop()

    def wake(self, change: Transaction) -> None:
        """A short clock can end before a dead copy's watch does. Nobody is folded for that."""
        audience = change.document.audience
        for copy, watch in audience.copies.items() if audience else ():
            renewed = watch.until - _WATCH_SECONDS
            for table in change.view.tables.values():
                is_unheard = copy != self._copy and renewed <= table.step_began
                if is_unheard and change.view.waiting(table.id, self._pace).is_over(change.now):
                    for player in set(table.awaited).intersection(watch.players):
                        watch.players.remove(player)
                        _give_clock_back(change, player)

    def before_commit(self, change: Transaction) -> float | None:
        document, lookers = change.document, self._lookers.get(change.key)
        if document.audience is None and lookers is None:
            return None
        audience = document.audience = document.audience or Audience()
        audience.copies.pop(self._copy, None)
        lapsed = [copy for copy, watch in audience.copies.items() if watch.until <= change.now]
        lost = [player for copy in lapsed for player in audience.copies.pop(copy).players]
        if lookers is not None:
            seated = [(s.player, t.place) for t in change.group.tables for s in t.sitters]
            players = [sitter[0] for sitter in seated if sitter in lookers]
            audience.copies[self._copy] = Watch(change.now + _WATCH_SECONDS, players)
        for player in lost:
            _give_clock_back(change, player)
        if not audience.copies:
            document.audience = None
            return None
        _note_endings(change, audience)
        for table in change.group.tables:
            if table.clock is None and change.is_seen(table.id):
                change.apply(SetClock(table.id, table.step, change.now))
        return min([watch.until for watch in audience.copies.values()])

    def after_commit(self, group: Transaction, due: float | None) -> None:
        if audience := group.document.audience:
            for copy in audience.copies:
                if copy != self._copy:
                    self._tasks.start(self._tell(copy, group.key))
        if group.key in self._lookers:
            self._renewed[group.key] = group.now
            self.on_change(group)

    async def _renew(self, key: str, missed: PlayerId | None = None) -> None:
        async def edit(change: Transaction) -> None:
            if not change.is_stored:
                raise _Erased
            if missed:
                _give_clock_back(change, missed)

        try:
            with suppress(StoreDown, Unreadable):
                await self._groups.change_only(key, edit)
        except _Erased:
            self.on_erased(key)

    async def _keep_watches(self) -> None:
        """Every commit of this copy's renews its watch, so only a quiet group costs one."""
        while True:
            await asyncio.sleep(_RETRY_SECONDS)
            now = self._world.now()
            for key, renewed in self._renewed.items():
                if now - renewed >= _RENEW_AFTER_SECONDS:
                    self._renewed[key] += 2 * _RETRY_SECONDS  # if this one fails
                    self._tasks.start(self._renew(key))

    async def _tell(self, copy: str, key: str) -> None:
        with suppress(StoreDown):  # Its next renewal brings it up to date.
            await self._store.publish(copy, key)

    async def _listen(self) -> None:
        while True:
            try:
                await self._store.listen(self._copy, self._hear)
            except StoreDown as error:
                if self._complaints.is_due():
                    log.warning("live tables lag, as other copies cannot be heard: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
            self._hear("")

    def _hear(self, key: str) -> None:
        """With no key, anything may have been missed."""
        for each in [key] if key else self._lookers:
            if each in self._lookers and each not in self._stale:
                self._stale.add(each)
                self._tasks.start(self._read(each))

    async def _read(self, key: str) -> None:
        self._stale.discard(key)
        with suppress(StoreDown, Unreadable):
            if group := await self._groups.read(key):
                self.on_change(group)


def _give_clock_back(change: Transaction, player: PlayerId) -> None:
    """A clock that began with its step was started on trust. This can undo that only once."""
    for table in change.view.tables.values():
        if player in table.awaited and table.clock == table.step_began:
            change.apply(SetClock(table.id, table.step, None))
            change.apply(Redraw())


def _note_endings(change: Transaction, audience: Audience) -> None:
    for event in change.events:
        if isinstance(event, Forgotten):
            audience.ended = []
        elif isinstance(event, TableOpened | TableClosed):
            audience.ended = [e for e in audience.ended if e.place != event.place][-_MOST_ENDED:]
            if isinstance(event, TableClosed):
                audience.ended.append(Ended(event.place, event.record, event.places))
