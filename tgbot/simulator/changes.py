"""Waiting for a condition without polling."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Changes:
    """Counts changes to something, and wakes those who wait for one. A parent hears them too."""

    def __init__(self, parent: "Changes | None" = None) -> None:
        self.count = 0
        self._parent = parent
        self._changed = asyncio.Event()

    def announce(self) -> None:
        self.count += 1
        self._changed.set()
        self._changed.clear()  # Those who were waiting still wake.
        if self._parent is not None:
            self._parent.announce()

    async def until(self, predicate: Callable[[], T | None], timeout: float | None) -> T:
        """Return the predicate's first true value, or raise `TimeoutError`."""
        async with asyncio.timeout(timeout):
            while not (value := predicate()):
                await self._changed.wait()
        return value
