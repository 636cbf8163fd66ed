"""Telegram's flood limits. Every send or edit that they let through counts, even if it fails."""

import math
from collections import defaultdict, deque

from tgbot.simulator.calls import Call
from tgbot.simulator.errors import too_many_requests

# A bot that waits exactly as long as it must is not failed by a float's last digit.
_ROUNDING = 1e-6


class FloodControl:
    def __init__(self, group_rate: int, global_rate: int) -> None:
        self._group_rate = group_rate
        self._global_rate = global_rate
        self._by_group: defaultdict[int, deque[float]] = defaultdict(deque)
        self._overall: deque[float] = deque()
        self._blocked_until: dict[int, float] = {}

    def block(self, chat_id: int, until: float) -> None:
        self._blocked_until[chat_id] = until

    def check_block(self, call: Call, chat_id: int) -> None:
        wait = self._blocked_until.get(chat_id, call.time) - call.time - _ROUNDING
        if wait > 0:
            call.warnings.append(f"called {wait:.2f} s before its retry_after ended")
            raise too_many_requests(math.ceil(wait))

    def spend(self, call: Call, chat_id: int) -> None:
        windows = [(self._overall, self._global_rate, 1, "overall")]
        if chat_id < 0:
            windows.insert(0, (self._by_group[chat_id], self._group_rate, 60, "in one group"))
        for times, rate, seconds, scope in windows:
            start = call.time - seconds + _ROUNDING
            while times and times[0] <= start:
                times.popleft()
            if len(times) >= rate:
                wait = math.ceil(times[0] - start)
                self.block(chat_id, call.time + wait)
                call.warnings.append(f"flood: over {rate} sends and edits in {seconds} s {scope}")
                raise too_many_requests(wait)
        for times, *_ in windows:
            times.append(call.time)
