"""The store's time, which every copy goes by. Their own clocks may differ."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress

from tgbot.host.remote_clock import RemoteClock
from tgbot.host.world import World
from tgbot.store.protocol import Store, StoreDown

log = logging.getLogger(__name__)

_CHECK_SECONDS = 5
_FIRST_READINGS = 3  # The very first may include connecting, and so be far from exact.
_JUMP_SECONDS = 2


class StoreClock:
    def __init__(self, store: Store, world: World) -> None:
        self._store = store
        self._world = world
        self._remote = RemoteClock(world.steady)
        self._setting = asyncio.Lock()
        self.is_set = False

    def now(self) -> float:
        """Until it is set, this machine's own time, which must not be stored."""
        return self._remote.now() if self.is_set else self._world.now()

    def doubt(self) -> float:
        """How many seconds wrong it may be, as an answer's way there and back may differ."""
        return self._remote.doubt

    async def set(self) -> None:
        """Raises `StoreDown`."""
        if self.is_set:
            return
        async with self._setting:
            if not self.is_set:
                for _ in range(_FIRST_READINGS):
                    await self._read()
                self.is_set = True

    async def follow(self, on_jump: Callable[[], None]) -> None:
        """Run until cancelled."""
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            with suppress(StoreDown):
                if abs(moved := await self._read()) > _JUMP_SECONDS:
                    log.warning("the store's clock jumped by %+.0f s. Run NTP on its host", moved)
                    on_jump()

    async def _read(self) -> float:
        asked = self._world.steady()
        return self._remote.note(await self._store.time(), asked)
