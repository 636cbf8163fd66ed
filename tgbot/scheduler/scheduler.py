"""Wake each group when it is due.

The copy that made a group's last commit keeps a timer for it. The same time stands in the
store's due set, where any copy finds it a moment later if that one has died.
"""

import asyncio
import logging
from contextlib import suppress

from tgbot.chat.change import Change
from tgbot.chat.chats import Chats
from tgbot.host.settings import Settings
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.painter.painter import LEASE_SECONDS, Painter
from tgbot.scheduler.timers import next_timer_at, run_timers
from tgbot.scheduler.uptime import Uptime
from tgbot.store.protocol import Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 1
_HEAD_START_SECONDS = 0.5  # for the copy that has the timer
_CLAIM_SECONDS = 5
_PROBE_SECONDS = 5


class Scheduler:
    def __init__(
        self,
        chats: Chats,
        store: Store,
        painter: Painter,
        uptime: Uptime,
        settings: Settings,
        world: World,
    ) -> None:
        self._chats = chats
        self._store = store
        self._painter = painter
        self._uptime = uptime
        self._settings = settings
        self._world = world
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._waking: set[str] = set()
        self._clocks_run_until = 0.0
        self._tasks = Tasks()
        self._stopped = False

    def start(self) -> None:
        self._tasks.start(self._sweep())
        self._tasks.start(self._watch_telegram())

    async def stop(self) -> None:
        self._stopped = True
        for timer in self._timers.values():
            timer.cancel()
        await self._tasks.stop()

    def plan(self, change: Change) -> float | None:
        chat, pace = change.chat, self._settings.pace
        if chat.home is not None:
            return None
        times = [self._painter.plan(change)]
        for table in chat.game.tables:
            times.append(next_timer_at(chat, table, pace, change.now))
            if table.clock is not None and (hand := table.live_hand):
                ends = table.clock + pace.clock(hand.rules)
                self._clocks_run_until = max(self._clocks_run_until, ends)
        return min((time for time in times if time is not None), default=None)

    def committed(self, change: Change, due: float | None) -> None:
        key, now = change.key, self._world.now()
        self._painter.committed(key, change.chat)
        if timer := self._timers.pop(key, None):
            timer.cancel()
        if due is None or self._stopped:
            return
        if self._painter.is_painting(key):
            due = min(due, now + LEASE_SECONDS / 3)  # A slow call must keep its lease.
        # A timer may fire up to a millisecond early, and would then find nothing due.
        delay = due - now + 0.002 if due > now else 0
        loop = asyncio.get_running_loop()
        self._timers[key] = loop.call_later(delay, self._ring, key, delay == 0)

    def store_failed(self) -> None:
        self._uptime.interrupt()

    def _ring(self, key: str, is_fresh: bool) -> None:
        del self._timers[key]
        self._tasks.start(self._wake_if_ours(key, is_fresh or self._painter.is_painting(key)))

    async def _wake_if_ours(self, key: str, surely: bool) -> None:
        with suppress(StoreDown, Unreadable):
            if surely or not await self._chats.changed_elsewhere(key):
                await self._chats.change_only(key, self._attend)

    async def _wake_claimed(self, key: str) -> None:
        try:
            with suppress(StoreDown, Unreadable):  # The claim runs out, and the key comes back.
                await self._chats.change_only(key, self._attend)
        finally:
            self._waking.discard(key)

    async def _attend(self, change: Change) -> None:
        if change.chat.game.tables and not self._settings.allows(int(change.key), change.chat.id):
            change.cut_off()
        for table in change.chat.game.tables:
            await run_timers(change, table, self._settings.pace, self._uptime)

    async def _sweep(self) -> None:
        was_down = False
        while True:
            now = self._world.now()
            try:
                keys = await self._store.claim(now - _HEAD_START_SECONDS, now + _CLAIM_SECONDS)
            except (StoreDown, Unreadable) as error:
                self._uptime.interrupt()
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
                    self._tasks.start(self._wake_claimed(key))
            # After a long stop there may be more than one claim takes.
            await asyncio.sleep(_SWEEP_SECONDS / 5 if len(keys) > 15 else _SWEEP_SECONDS)

    async def _watch_telegram(self) -> None:
        while True:
            await asyncio.sleep(_PROBE_SECONDS)
            with suppress(StoreDown, Unreadable):
                if self._uptime.telegram_is_down or await self._clocks_may_run():
                    await self._uptime.probe_telegram(max_age=_PROBE_SECONDS / 2)

    async def _clocks_may_run(self) -> bool:
        # Another copy's table may fall to this one at any moment, with its clock half gone.
        return self._world.now() < self._clocks_run_until or await self._store.open_tables() > 0
