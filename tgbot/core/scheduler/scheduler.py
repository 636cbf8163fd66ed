"""Wake each group when it is due.

The copy that made a group's last commit keeps a timer for it. The same time stands in the
store's due set, where any copy finds it a moment later if that one has died.
"""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from functools import partial

from engine.rules import Pace
from tgbot.core.groups import Groups
from tgbot.core.scheduler.computers import thinking_seconds
from tgbot.core.scheduler.solving import Solver, turn_to_solve
from tgbot.core.scheduler.timers import has_run_out, keep_dates, next_timer_at, run_timers
from tgbot.core.scheduler.uptime import Uptime
from tgbot.core.transaction import Transaction
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.store.clock import StoreClock
from tgbot.store.protocol import Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

_GRACE_SECONDS = 0.5  # at a stop: a commit that is cut off may have taken a screen's lease
_SWEEP_SECONDS = 1
_HEAD_START_SECONDS = 0.5  # for the copy that has the timer
_CLAIM_SECONDS = 5
_PROBE_SECONDS = 5
_MOST_CLAIMED = 1000
_WAKES_AT_ONCE = 64  # of claimed groups, so that moves do not queue behind them for the store


class _ClockRanOut(Exception):
    """Before anyone is folded, ask whether their move could have come. An edit may not ask."""


class Scheduler:
    def __init__(
        self,
        groups: Groups,
        store: Store,
        clock: StoreClock,
        on_wake: Sequence[Callable[[Transaction], None]],
        uptime: Uptime,
        pace: Pace,
        world: World,
    ) -> None:
        """`on_wake` are called when a group is due, before its clocks are read."""
        self._groups = groups
        self._store = store
        self._clock = clock
        self._on_wake = on_wake
        self._uptime = uptime
        self._pace = pace
        self._world = world
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._waking: set[str] = set()
        self._room = asyncio.Semaphore(_WAKES_AT_ONCE)
        self._clocks_run_until = 0.0
        self._tasks = Tasks()
        self._wakes = Tasks()
        self._solver = Solver(world, self._wake_at_once)
        self._stopped = False

    def start(self) -> None:
        self._uptime.has_store = True
        self._tasks.start(self._sweep())
        self._tasks.start(self._watch_delivery())
        self._tasks.start(self._clock.follow(on_jump=self._uptime.interrupt))

    async def stop(self) -> None:
        self._stopped = True
        for timer in self._timers.values():
            timer.cancel()
        await self._tasks.stop()
        await self._solver.stop()
        await self._wakes.stop(_GRACE_SECONDS)

    def before_commit(self, change: Transaction) -> float | None:
        times = []
        for table in change.group.tables:
            change.wake_by(next_timer_at(change, table, self._pace), table.id)
            if change.is_whole and not table.lead:
                times.append(table.gathering.next_date)
            if table.clock is not None and (hand := table.live_hand):
                ends = table.clock + self._pace.clock(hand.rules)
                self._clocks_run_until = max(self._clocks_run_until, ends)
        return min([time for time in times if time is not None], default=None)

    def after_commit(self, group: Transaction, due: float | None) -> None:
        key, now = group.key, self._world.now()
        if timer := self._timers.pop(key, None):
            timer.cancel()
        if due is None or self._stopped:
            return
        for table in group.group.tables:
            if seen := turn_to_solve(group.group, table):
                not_before = table.step_began + thinking_seconds(group, table, self._pace)
                self._solver.begin(key, table, seen, not_before)
        if due - now > _CLAIM_SECONDS and not group.view.tables:
            return  # The sweep is exact enough for these, and there may be any number of them.
        # A timer may fire up to a millisecond early, and would then find nothing due.
        delay = due - now + 0.002 if due > now else 0
        loop = asyncio.get_running_loop()
        self._timers[key] = loop.call_later(delay, self._ring, key, delay == 0)

    def _ring(self, key: str, is_fresh: bool) -> None:
        del self._timers[key]
        self._wakes.start(self._wake_if_ours(key, is_fresh))

    def _wake_at_once(self, key: str) -> None:
        self._wakes.start(self._wake_if_ours(key, surely=True))

    async def _wake_if_ours(self, key: str, surely: bool) -> None:
        with suppress(StoreDown, Unreadable):
            if surely or not await self._groups.changed_elsewhere(key):
                await self._wake(key, nullcontext())

    async def _wake_claimed(self, key: str) -> None:
        try:
            with suppress(StoreDown, Unreadable):  # The claim runs out, and the key comes back.
                await self._wake(key, self._room)
        finally:
            self._waking.discard(key)

    async def _wake(self, key: str, room: AbstractAsyncContextManager[None]) -> None:
        try:
            async with room:
                await self._groups.change_only(
                    key, partial(self._attend, has_probed=False), focus=()
                )
        except _ClockRanOut:
            await self._uptime.look_for_moves()
            await self._groups.change_only(key, partial(self._attend, has_probed=True))

    async def _attend(self, change: Transaction, has_probed: bool) -> None:
        for wake in self._on_wake:
            wake(change)
        tables = change.group.tables
        if not has_probed and any(has_run_out(change, table, self._pace) for table in tables):
            raise _ClockRanOut
        for game in change.view.games if change.is_whole else ():
            keep_dates(change, game)
        for each in tables:
            if table := change.group.find_table(each.id):  # Another's timer may have closed it.
                await run_timers(change, table, self._pace, self._uptime, self._solver)

    async def _sweep(self) -> None:
        was_down = False
        while True:
            try:
                keys = await self._claim()
            except (StoreDown, Unreadable) as error:
                self._uptime.store_failed()
                if not was_down:
                    log.error("the store does not answer: %s", error)
                keys, was_down = [], True
            else:
                self._uptime.store_answered()
                if was_down:
                    log.info("the store answers again")
                was_down = False
            for key in keys:
                if key not in self._waking:
                    self._waking.add(key)
                    self._wakes.start(self._wake_claimed(key))
            # After a long stop there may be more than one claim takes.
            await asyncio.sleep(_SWEEP_SECONDS / 5 if len(keys) > 15 else _SWEEP_SECONDS)

    async def _claim(self) -> list[str]:
        await self._clock.set()
        if len(self._waking) >= _MOST_CLAIMED:
            await self._store.time()  # The rest can wait in the store, as long as it answers.
            return []
        now = self._world.now()
        return await self._store.claim(now - _HEAD_START_SECONDS, now + _CLAIM_SECONDS)

    async def _watch_delivery(self) -> None:
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            with suppress(StoreDown, Unreadable):
                if self._uptime.delivery_is_down or await self._clocks_may_run():
                    await self._uptime.probe(max_age=_PROBE_SECONDS / 2)

    async def _clocks_may_run(self) -> bool:
        # Another copy's table may fall to this one at any moment, with its clock half gone.
        return self._world.now() < self._clocks_run_until or await self._store.open_tables() > 0
