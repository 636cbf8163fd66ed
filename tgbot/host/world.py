"""Time, chance and threads, passed in so that a simulation can replace them."""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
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


@dataclass(frozen=True)
class World:
    now: Callable[[], float] = time.time
    entropy: Callable[[int], bytes] = secrets.token_bytes
    steady: Callable[[], float] = time.monotonic  # seconds that no setting of the date moves
    # Lines of their own, so that no kind of work waits for another.
    offload: Offload = field(default=_one_thread("thinking"))
    offload_drawing: Offload = field(default=_one_thread("drawing"))
    offload_waiting: Offload = asyncio.to_thread
    offload_solving: Offload = field(default=_one_thread("solving"))
    offload_coaching: Offload = field(default=_one_thread("coaching"))
    effort: float = 1  # of the solver and the coach; less is rougher and quicker
