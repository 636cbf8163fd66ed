"""Work that only one copy may do at a time. It holds a lease in the store meanwhile."""

import asyncio
import logging
import math
import secrets
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from engine.values import Stored
from tgbot.core.stored.formats import Format
from tgbot.core.stored.host import HostDocument
from tgbot.host.throttle import Throttle
from tgbot.store.protocol import Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

_RENEWALS = 3  # in one lease
_CHECK_SECONDS = 0.5
_STANDING_BY = "another copy sees to %s, or did until just now, so this one stands by"
_TAKING_OVER = "this copy takes over %s"


class _Lease(Stored, frozen=True):
    copy: str = ""
    until: float = 0


class LeaderElection:
    def __init__(self, name: str, seconds: float, store: Store) -> None:
        """Another copy takes over `seconds` after the leader has died."""
        self._lease = HostDocument(f"role:{name}", Format("lease", _Lease), is_passing=True)
        self._name = name
        self._error_logs = Throttle(10 * 60)
        self._seconds = seconds
        self._store = store
        self._copy = secrets.token_hex(4)

    async def run(
        self,
        work: Callable[[], Coroutine[Any, Any, None]],
        yields: Callable[[], bool] = lambda: True,
    ) -> None:
        """Run `work` whenever this copy is the leader, until it ends.

        While the store cannot say who leads, the work goes on unless it `yields`.
        """
        clock, task = asyncio.get_running_loop().time, None
        is_ours, known_until, stands_by, failed = not yields(), 0.0, False, -math.inf
        try:
            while not (task and task.done()):
                try:
                    asked = clock()
                    # After an outage the leader's lease has lapsed, though it may be alive.
                    is_ours = await self._take(only_if_unheld=asked < failed + self._seconds)
                    known_until = asked + self._seconds
                except (StoreDown, Unreadable) as error:
                    if not is_ours and self._error_logs.is_due():
                        log.warning("%s must wait for the store: %s", self._name, error)
                    is_ours &= clock() < known_until or not yields()
                    failed = clock()
                else:
                    if stands_by == is_ours:
                        stands_by = not is_ours
                        log.info(_STANDING_BY if stands_by else _TAKING_OVER, self._name)
                if is_ours:
                    task = task or asyncio.create_task(work())
                    await asyncio.wait([task], timeout=self._seconds / _RENEWALS)
                else:
                    await _end(task)
                    task = None
                    await asyncio.sleep(_CHECK_SECONDS)
            task.result()
        finally:
            await _end(task)
            if is_ours:
                await self._release()

    async def _take(self, only_if_unheld: bool) -> bool:
        now, lease = await asyncio.gather(self._store.time(), self._lease.read(self._store))

        def is_free(lease: _Lease) -> bool:
            # One that ends too late was set by a clock that has since been put back.
            has_lapsed = not now < lease.until < now + 2 * self._seconds
            return lease.copy in ("", self._copy) or (has_lapsed and not only_if_unheld)

        ours = _Lease(self._copy, now + self._seconds)
        return is_free(lease) and is_free(
            await self._lease.change(self._store, lambda old: ours if is_free(old) else old)
        )

    async def _release(self) -> None:
        with suppress(StoreDown, Unreadable, TimeoutError):
            async with asyncio.timeout(0.5):
                await self._lease.change(
                    self._store, lambda old: _Lease() if old.copy == self._copy else old
                )


async def _end(task: asyncio.Task[None] | None) -> None:
    if task:
        task.cancel()
        await asyncio.wait([task])
