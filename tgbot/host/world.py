"""Time, chance and threads, passed in so that a simulation can replace them."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol, TypeVar

T = TypeVar("T")


class Offload(Protocol):
    def __call__(self, work: Callable[[], T], /) -> Awaitable[T]:
        """Run slow work without holding up the event loop."""


def _one_thread(name: str) -> Offload:
    """Work in turn, however many cores the host reports.

    glibc gives each thread an arena that keeps the most it ever held, and threads that miss one
    cache together each build what it lacks. So a pool costs its largest job times its size.
    """
    thread = ThreadPoolExecutor(1, name)

    async def offload(work: Callable[[], T], /) -> T:
        return await asyncio.get_running_loop().run_in_executor(thread, work)

    return offload


_THINKING, _DRAWING = _one_thread("thinking"), _one_thread("drawing")


@dataclass(frozen=True)
class World:
    """An `offload` that is passed in takes the place of every thread, the two below included."""

    now: Callable[[], float] = time.time
    entropy: Callable[[int], bytes] = secrets.token_bytes
    offload: Offload = _THINKING  # for short computing, such as a move: all of it waits in one line
    steady: Callable[[], float] = time.monotonic  # seconds that no setting of the date moves

    @property
    def offload_drawing(self) -> Offload:
        """For pictures, each of which takes as long as hundreds of moves."""
        return _DRAWING if self.offload is _THINKING else self.offload

    @property
    def offload_waiting(self) -> Offload:
        """For work that waits on a disk, and must never queue behind computing."""
        return asyncio.to_thread if self.offload is _THINKING else self.offload
