"""Since when this copy could have taken a move. Nobody is folded for time outside that."""

import asyncio
from typing import Protocol

from engine.group.waiting import Waiting
from tgbot.host.world import World

_LONGEST_SILENCE = 3  # between two answers of the store, which is asked every second
_LOOK_SECONDS = 1  # for which one look serves every table
_LATEST_TIMER = 10  # a timer later than this was due while nobody was there
# A turn gets its whole clock back once. Every time, and a daily restart would never let 24 h end.
_LATER_EXTENSION = 5 * 60


class Delivery(Protocol):
    """Finds out whether players' moves are reaching the bot."""

    async def works(self) -> bool: ...

    async def is_held_up(self) -> bool:
        """Asked straight after `works`, and may take seconds."""


class Uptime:
    def __init__(self, delivery: Delivery, world: World) -> None:
        self._delivery = delivery
        self._world = world
        self._since = world.now()
        self._store_answered = self._probed = self._looked = 0.0
        self._is_held_up = False
        self._probing = asyncio.Lock()
        self.delivery_is_down = False
        self.has_store = False  # from the start of play, and but for outages

    def interrupt(self) -> None:
        self._since = self._world.now()

    def store_answered(self) -> None:
        now = self._world.now()
        if now - self._store_answered > _LONGEST_SILENCE:
            self.interrupt()
        self._store_answered, self.has_store = now, True

    def store_failed(self) -> None:
        self.interrupt()
        self.has_store = self._world.now() - self._store_answered <= _LONGEST_SILENCE

    def fair_start(self, wait: Waiting, now: float, was_extended: bool) -> float | None:
        """When a running clock counts as started, once outages are made good."""
        if wait.since is None or wait.deadline is None:
            return None
        is_down = self.delivery_is_down or now - self._store_answered > _LONGEST_SILENCE
        since = now if is_down else self._since
        is_doubtful = self._is_held_up or now - wait.deadline > _LATEST_TIMER
        if wait.deadline <= since or (wait.deadline <= now and is_doubtful):
            return now
        granted = min(wait.seconds, _LATER_EXTENSION) if was_extended else wait.seconds
        return max(wait.since, since - (wait.seconds - granted))

    async def probe(self, max_age: float) -> None:
        """A silent player and one whose moves are not delivered look the same until we ask."""
        async with self._probing:
            if self._world.now() - self._probed >= max_age:
                await self._probe()

    async def look_for_moves(self) -> None:
        """A clock has run out. Find out whether the move may be on its way."""
        async with self._probing:
            if self._world.now() - self._looked >= _LOOK_SECONDS:
                await self._probe()
                self._is_held_up = not self.delivery_is_down and await self._delivery.is_held_up()
                self._looked = self._world.now()

    async def _probe(self) -> None:
        is_down = not await self._delivery.works()
        if is_down or self.delivery_is_down:
            self.interrupt()
        self.delivery_is_down, self._probed = is_down, self._world.now()
