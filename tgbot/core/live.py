"""Live screens: those that show each commit as it happens, on whichever copy holds them.

A copy asks the store to tell it of the groups that it shows. That costs no commit, so no move
waits for a watcher. Only a change among the players who are looking is committed.
"""

import asyncio
import logging
import math
from collections.abc import Callable, Container
from contextlib import suppress
from dataclasses import dataclass, field

from engine.hand.moves import PlayerId
from engine.rules import Pace
from tgbot.core import presence
from tgbot.core.groups import Groups
from tgbot.core.loaded import LoadedGroup
from tgbot.core.screens import Gone, Reading
from tgbot.core.transaction import Transaction
from tgbot.host.tasks import Tasks
from tgbot.host.throttle import Throttle
from tgbot.host.world import World
from tgbot.store.protocol import WATCH_SECONDS, Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

Seat = tuple[PlayerId, int | None]
"""A person, with a place in the group."""

_TICK_SECONDS = 0.5
_RETRY_SECONDS = 1


@dataclass(slots=True)
class _Shown:
    """A group that has screens on this copy, or whose document still says so."""

    is_open: bool = True
    viewers: Container[Seat] = ()
    gone: list[Gone] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)  # as last read, like the next two
    noted: list[PlayerId] = field(default_factory=list)
    renew_at: float = math.inf
    watch_at: float = 0
    is_renewing: bool = False
    is_reading: bool = False
    is_stale: bool = False

    @property
    def players(self) -> list[PlayerId]:
        return sorted([seat[0] for seat in self.seats if seat in self.viewers])


class Live:
    def __init__(self, groups: Groups, store: Store, pace: Pace, world: World) -> None:
        self.on_change: Callable[[Reading], None] = lambda group: None
        self.on_erased: Callable[[str], None] = lambda key: None
        self.on_unreadable: Callable[[str], None] = lambda key: None
        self._groups = groups
        self._store = store
        self._pace = pace
        self._world = world
        self._shown: dict[str, _Shown] = {}
        self._tasks = Tasks()
        self._has_started = self._is_stopped = False
        self._complaints = Throttle(10 * 60)

    def open(self, key: str) -> None:
        """`on_change` hears of the group as it stands, and then of each commit."""
        if self._is_stopped:
            return
        if not self._has_started:
            self._has_started = True
            self._tasks.start(self._listen())
            self._tasks.start(self._keep_up())
        shown = self._shown.setdefault(key, _Shown())
        shown.is_open, shown.watch_at = True, 0
        self._hear(key)

    def look(self, key: str, viewers: Container[Seat], gone: Gone | None = None) -> None:
        """Say who looks through this copy, and who has just stopped."""
        if not self._is_stopped:
            shown = self._shown[key]
            shown.viewers = viewers
            shown.gone += [gone] if gone else []
            self._renew_if_wrong(key, shown)

    def close(self, key: str) -> None:
        if not self._is_stopped:
            self._shown[key].is_open = False

    async def stop(self) -> None:
        """Its leases are left to lapse, which gives the pages time to come back elsewhere."""
        self._is_stopped = True
        await self._tasks.stop()

    def wake(self, change: Transaction) -> None:
        presence.doubt_silent_copies(change, self._groups.copy, self._pace)

    def before_commit(self, change: Transaction) -> float | None:
        shown = self._shown.get(change.key)
        players = [seat[0] for seat in _seats(change) if seat in shown.viewers] if shown else []
        if not change.is_whole and (audience := change.document.audience):
            if audience.copies.keys() - {self._groups.copy}:
                change.require_whole()
            players += [p for p in change.viewers if p not in change.group.accounts]
        return presence.note(change, self._groups.copy, sorted(players))

    def after_commit(self, group: Transaction, due: float | None) -> None:
        self._saw(group)

    def _saw(self, group: LoadedGroup) -> None:
        if shown := self._shown.get(group.key):
            group = group.whole()
            watch = presence.watch_of(group, self._groups.copy)
            shown.seats, shown.noted = _seats(group), watch.players if watch else []
            shown.renew_at = presence.renewal_at(group, self._groups.copy, self._pace)
            self.on_change(group)
            self._renew_if_wrong(group.key, shown)

    def _renew_if_wrong(self, key: str, shown: _Shown) -> None:
        if shown.gone or shown.players != shown.noted:
            self._begin_renewal(key, shown)

    def _begin_renewal(self, key: str, shown: _Shown) -> None:
        if not (shown.is_renewing or self._is_stopped):
            shown.is_renewing = True
            self._tasks.start(self._renew(key, shown))

    async def _renew(self, key: str, shown: _Shown) -> None:
        """Any commit of this copy's says who is looking, so only a quiet group costs one."""
        gone, shown.gone = shown.gone, []

        async def edit(change: Transaction) -> None:
            for each in gone:
                presence.look_away(change, each)

        try:
            await self._groups.change_only(key, edit)
        except StoreDown:
            shown.gone += gone
            await asyncio.sleep(_RETRY_SECONDS)
        except Unreadable:
            self._lose(key, shown, self.on_unreadable)
        finally:
            shown.is_renewing = False
        self._renew_if_wrong(key, shown)

    async def _keep_up(self) -> None:
        while True:
            await asyncio.sleep(_TICK_SECONDS)
            now = self._world.now()
            for key, shown in list(self._shown.items()):
                if not (shown.is_open or shown.is_renewing or shown.is_reading):
                    del self._shown[key]
                elif now >= shown.renew_at:
                    self._begin_renewal(key, shown)
                elif now >= shown.watch_at and not shown.is_reading:
                    self._hear(key)

    async def _listen(self) -> None:
        while True:
            try:
                await self._store.listen(self._groups.copy, self._hear)
            except StoreDown as error:
                if self._complaints.is_due():
                    log.warning("live tables lag, as other copies cannot be heard: %s", error)
            await asyncio.sleep(_RETRY_SECONDS)
            self._hear("")

    def _hear(self, key: str) -> None:
        for each in [key] if key else self._shown:
            if shown := self._shown.get(each):
                shown.is_stale = True
                if not shown.is_reading:
                    shown.is_reading = True
                    self._tasks.start(self._catch_up(each, shown))

    async def _catch_up(self, key: str, shown: _Shown) -> None:
        """One read at a time, however many commits are heard of meanwhile."""
        try:
            while shown.is_stale and shown.is_open:
                shown.is_stale = False
                with suppress(StoreDown):
                    await self._read(key, shown)
                    continue
                shown.is_stale, shown.watch_at = True, 0
                await asyncio.sleep(_RETRY_SECONDS)
        except Unreadable:
            self._lose(key, shown, self.on_unreadable)
        finally:
            shown.is_reading = False

    async def _read(self, key: str, shown: _Shown) -> None:
        if self._world.now() >= shown.watch_at:
            shown.watch_at = self._world.now() + WATCH_SECONDS / 3
            await self._store.watch(key, self._groups.copy)
        if group := await self._groups.refresh(key):
            self._saw(group)
        else:
            self._lose(key, shown, self.on_erased)

    def _lose(self, key: str, shown: _Shown, tell: Callable[[str], None]) -> None:
        shown.seats, shown.noted, shown.renew_at = [], [], math.inf
        tell(key)


def _seats(group: LoadedGroup) -> list[Seat]:
    tables = group.group.tables
    return [(s.player, table.place) for table in tables for s in table.sitters if s.is_at_table]
