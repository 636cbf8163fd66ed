"""Take turns by key. Unlike a lock for each key, it costs next to nothing while nobody waits."""

import asyncio
from collections import deque


class _Line:
    """Served in rounds, so nobody waits for ever: the urgent who are there, and then one other."""

    def __init__(self) -> None:
        self.urgent: deque[asyncio.Future[None]] = deque()
        self.ordinary: deque[asyncio.Future[None]] = deque()
        self._round: deque[asyncio.Future[None]] = deque()

    def next(self) -> asyncio.Future[None] | None:
        if not self._round:
            self._round, self.urgent = self.urgent, self._round
            if self.ordinary:
                self._round.append(self.ordinary.popleft())
        return self._round.popleft() if self._round else None


class Turns:
    def __init__(self) -> None:
        self._taken: dict[str, _Line | None] = {}  # None until somebody has to wait

    def __contains__(self, key: str) -> bool:
        return key in self._taken

    def __call__(self, key: str, is_urgent: bool = False) -> "_Turn":
        """For `async with`. An urgent turn goes ahead of the ordinary ones that wait."""
        return _Turn(self, key, is_urgent)

    async def take(self, key: str, is_urgent: bool) -> None:
        if key not in self._taken:
            self._taken[key] = None
            return
        line = self._taken[key] = self._taken[key] or _Line()
        called = asyncio.get_running_loop().create_future()
        (line.urgent if is_urgent else line.ordinary).append(called)
        try:
            await called
        except asyncio.CancelledError:
            if not called.cancelled():  # The turn had come already.
                self.pass_on(key)
            raise

    def pass_on(self, key: str) -> None:
        line = self._taken[key]
        while line and (called := line.next()):
            if not called.cancelled():
                called.set_result(None)
                return
        del self._taken[key]


class _Turn:
    def __init__(self, turns: Turns, key: str, is_urgent: bool) -> None:
        self._turns, self._key, self._is_urgent = turns, key, is_urgent

    async def __aenter__(self) -> None:
        await self._turns.take(self._key, self._is_urgent)

    async def __aexit__(self, *error: object) -> None:
        self._turns.pass_on(self._key)
