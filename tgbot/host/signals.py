"""Turn SIGTERM and Ctrl-C into an orderly stop."""

import asyncio
import os
import signal
import threading
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from tgbot.host.errors import Fault


async def until_stopped(work: Coroutine[Any, Any, None], deadline: float | None = None) -> None:
    """Run `work`, and cancel it at the first signal. Its clean-up is not cut short by a second.

    With a `deadline`, the process ends that many seconds after the signal, whatever it waits for.
    """
    with suppress(asyncio.CancelledError):
        await _cancelled_by_signals(work, deadline)


async def interruptible(work: Coroutine[Any, Any, None]) -> None:
    """Run `work` to its end. A signal lets it clean up, and counts as a failure."""
    try:
        await _cancelled_by_signals(work, deadline=None)
    except asyncio.CancelledError:
        raise Fault("Stopped before the end, with nothing changed. Run it once more.") from None


async def _cancelled_by_signals(work: Coroutine[Any, Any, None], deadline: float | None) -> None:
    task = asyncio.create_task(work)
    is_stopping = False

    def stop() -> None:
        # `Task.cancelling` would not do: it also counts a time-out that is under way.
        nonlocal is_stopping
        if is_stopping:
            return
        is_stopping = True
        task.cancel()
        if deadline is not None:
            # A thread, since what hangs may be the event loop, or a thread that exit waits for.
            countdown = threading.Timer(deadline, os._exit, [0])
            countdown.daemon = True
            countdown.start()

    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows raises KeyboardInterrupt instead.
            asyncio.get_running_loop().add_signal_handler(number, stop)
    await task
