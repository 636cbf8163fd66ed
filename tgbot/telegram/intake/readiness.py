"""Whether a move can be saved right now. However many ask, it costs a few writes a second."""

import asyncio
import math

from tgbot.core.stored.host import prove_write
from tgbot.store.protocol import Store, StoreDown, Unreadable

_TIMEOUT_SECONDS = 2
_GAP_SECONDS = 0.25


class Readiness:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._lock = asyncio.Lock()
        self._began = -math.inf
        self._is_ready = False

    async def check(self) -> bool:
        """Everyone who asked before a write began shares its outcome, so none is stale."""
        clock = asyncio.get_running_loop().time
        asked = clock()
        async with self._lock:
            if self._began <= asked:
                await asyncio.sleep(max(0, self._began + _GAP_SECONDS - clock()))
                began = clock()
                self._is_ready, self._began = await self._write(), began
            return self._is_ready

    async def _write(self) -> bool:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await prove_write(self._store)
        except (StoreDown, Unreadable, TimeoutError):
            return False
        return True
