"""An event loop whose clock jumps to the next timer instead of sleeping."""

import asyncio
import selectors


class _SkippingSelector(selectors.SelectSelector):
    now = 0.0

    def select(self, timeout=None):
        assert timeout is not None, "every task waits for ever"
        self.now += timeout
        return []


class VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._skipper = _SkippingSelector()
        super().__init__(self._skipper)

    def time(self):
        return self._skipper.now
