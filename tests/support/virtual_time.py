"""An event loop whose clock jumps to the next timer instead of sleeping."""

import asyncio
import selectors
from collections import deque


class _SkippingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for ever"
        self.now += timeout
        return []


class _Gate(deque):
    """The loop's queue of what is ready to run, less what belongs to something that is frozen."""

    def __init__(self, ready, owner):
        super().__init__(ready)
        self.held = {}  # by owner
        self._owner = owner

    def append(self, handle):
        held = self.held.get(handle._context.get(self._owner)) if self.held else None  # noqa: SLF001
        (super() if held is None else held).append(handle)


class VirtualLoop(asyncio.SelectorEventLoop):
    """A story is mostly tiny callbacks, so it spares them the checks of asyncio's debug mode."""

    get_debug = bool  # False, with no call of Python's for each future and handle

    def __init__(self):
        self._skipper = _SkippingSelector()
        super().__init__(self._skipper)

    def time(self):
        return self._skipper.now

    def call_soon(self, callback, *args, context=None):
        self._ready.append(handle := asyncio.Handle(callback, args, self, context))
        return handle

    def _run_once(self):
        timers = self._scheduled
        if not self._ready or (timers and timers[0].when() < self.time() + self._clock_resolution):
            super()._run_once()
            return
        for _ in range(len(self._ready)):
            if not (handle := self._ready.popleft())._cancelled:  # noqa: SLF001
                handle._run()  # noqa: SLF001

    def freeze(self, variable, value):
        """Run no task or timer in whose context `variable` has this value, as after a SIGSTOP."""
        if not isinstance(self._ready, _Gate):
            self._ready = _Gate(self._ready, variable)
        self._ready.held[value] = []

    def thaw(self, value):
        self._ready.extend(self._ready.held.pop(value))
