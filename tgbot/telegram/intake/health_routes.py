"""The routes for a host's monitoring: `/healthz`, `/readyz` and `/metrics`."""

import asyncio
import math
from contextlib import suppress

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from tgbot.core.stored.host import prove_write
from tgbot.host.metrics import Metrics
from tgbot.store.protocol import Store, StoreDown, Unreadable

_TIMEOUT_SECONDS = 2
_GAP_SECONDS = 0.25


def health_routes(store: Store, metrics: Metrics) -> list[web.RouteDef]:
    readiness = _Readiness(store)

    async def healthz(request: web.Request) -> web.Response:
        return web.Response(text="ok\n")

    async def readyz(request: web.Request) -> web.Response:
        if not await readiness.check():
            return web.Response(status=503, text="the store cannot save a move\n")
        return web.Response(text="ok\n")

    async def report(request: web.Request) -> web.Response:
        with suppress(StoreDown, TimeoutError):
            metrics.open_tables.set(await asyncio.wait_for(store.open_tables(), _TIMEOUT_SECONDS))
        headers = {"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        return web.Response(body=generate_latest(metrics.registry), headers=headers)

    return [web.get("/healthz", healthz), web.get("/readyz", readyz), web.get("/metrics", report)]


class _Readiness:
    """Whether a move can be saved right now. However many ask, it costs a few writes a second."""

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
            await asyncio.wait_for(prove_write(self._store), _TIMEOUT_SECONDS)
        except (StoreDown, Unreadable, TimeoutError):
            return False
        return True
