"""Show that a long run is getting somewhere."""

import sys
import time

_EVERY_SECONDS = 2


class Progress:
    def __init__(self, doing: str) -> None:
        self._doing = doing
        self._next_report = time.monotonic() + _EVERY_SECONDS
        self.count = 0

    def advance(self, steps: int = 1) -> None:
        self.count += steps
        if time.monotonic() >= self._next_report:
            self._next_report = time.monotonic() + _EVERY_SECONDS
            print(f"{self._doing}: {self.count:,} so far", file=sys.stderr, flush=True)
