"""The overall limit on sends and edits: a timeline in the store, on which copies book slots.

One trip books for every call that waits, and the next is made before those slots run out.
So a distant store costs a call one trip of delay, and the bot no capacity.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from tgbot.host.world import World
from tgbot.store.protocol import Store, StoreDown

# Calls are spaced as if a second had 1.2 s. Half of the margin is for leaving late, and half
# for the network bunching them up on the way.
_STRETCH = 1.2
_LATEST_START = 0.1
_HARMLESS_DOUBT = 0.1  # about the store's time. A copy with more keeps the rest clear on each side.
_TIMER_ERROR = 0.002
_LONGEST_BATCH_SECONDS = 1  # Other copies wait that long.
_MOST_BOOKINGS = 4


class OverallLimit:
    def __init__(self, store: Store, world: World, rate: int, doubt: Callable[[], float]) -> None:
        self._doubt = doubt
        self._store = store
        self._world = world
        self.interval = _STRETCH / rate
        # Where the rate is high, slots are cheap enough to book for calls that have yet to come.
        self._least = max(1, min(64, rate // 100))
        self._most = max(1, int(_LONGEST_BATCH_SECONDS / self.interval))
        self._slots: deque[float] = deque()
        self._waiting = 0
        self._trips: deque[float] = deque([0], maxlen=3)  # how long the latest bookings took
        self._ahead: asyncio.Task[None] | None = None
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        """Returns when one call may leave. Copies take turns, and so do the calls of each."""
        self._waiting += 1
        try:
            async with self._queue:
                await self._take_slot()
        finally:
            self._waiting -= 1

    async def stop(self) -> None:
        if self._ahead:
            self._ahead.cancel()
            await asyncio.wait([self._ahead])

    async def _take_slot(self) -> None:
        slots, bookings = self._slots, 0
        while True:
            now = self._world.now()
            while slots and slots[0] < now - _LATEST_START:
                slots.popleft()
            if slots:
                self._book_ahead(now)
                if slots[0] <= now + _TIMER_ERROR:
                    slots.popleft()
                    return
                await asyncio.sleep(slots[0] - now)
            elif self._ahead:
                await asyncio.wait([self._ahead])
            elif bookings == _MOST_BOOKINGS:
                return  # This copy is too slow to meet any slot, and so too slow to flood.
            else:
                # After each slot that came too late, it allows for a longer trip.
                await self._book(lead=bookings * max(self._trips) if bookings else min(self._trips))
                bookings += 1

    def _book_ahead(self, now: float) -> None:
        if self._ahead or self._waiting <= len(self._slots):
            return
        if self._slots[-1] <= now + max(self._trips) + self.interval:
            self._ahead = asyncio.create_task(self._book_quietly())

    async def _book_quietly(self) -> None:
        try:
            with suppress(StoreDown):  # The call that finds no slot asks again, and hears of it.
                await self._book(lead=min(self._trips))
        finally:
            self._ahead = None

    async def _book(self, lead: float) -> None:
        """`lead` allows for the trip, so that the slots are not past when the answer comes."""
        count = min(max(self._waiting - len(self._slots), self._least), self._most)
        asked = self._world.now()
        clear = max(0, self._doubt() - _HARMLESS_DOUBT)
        start = clear + await self._store.reserve(asked + lead, count * self.interval + 2 * clear)
        self._trips.append(max(0, self._world.now() - asked))
        self._slots.extend([start + number * self.interval for number in range(count)])
