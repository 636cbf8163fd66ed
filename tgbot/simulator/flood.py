"""Telegram's flood limits. Every send or edit that they let through counts, even if it fails."""

import math
from collections import defaultdict, deque
from typing import NamedTuple

from tgbot.simulator.calls import Call
from tgbot.simulator.errors import too_many_requests

# A bot that waits exactly as long as it must is not failed by a float's last digit.
_ROUNDING = 1e-6


class _Limit(NamedTuple):
    rate: int
    seconds: int
    scope: str


class FloodControl:
    def __init__(self, group_rate: int, global_rate: int) -> None:
        self._overall = _Limit(global_rate, 1, "overall")
        self._in_group = [_Limit(group_rate, 60, "in one group")]
        # "About 1 a second, short bursts pass", scaled so that lifting one limit lifts both.
        self._in_private = [
            _Limit(3 * group_rate, 60, "in one private chat"),
            _Limit(max(group_rate // 2, 1), 1, "in one private chat"),
        ]
        self._times: defaultdict[tuple[_Limit, int | None], deque[float]] = defaultdict(deque)
        self._blocked_until: dict[int, float] = {}

    def block(self, chat_id: int, until: float) -> None:
        self._blocked_until[chat_id] = until

    def check_block(self, call: Call, chat_id: int) -> None:
        wait = self._blocked_until.get(chat_id, call.time) - call.time - _ROUNDING
        if wait > 0:
            call.warnings.append(f"called {wait:.2f} s before its retry_after ended")
            raise too_many_requests(math.ceil(wait))

    def spend(self, call: Call, chat_id: int) -> None:
        limits = self._in_group if chat_id < 0 else self._in_private
        windows = [(self._times[limit, chat_id], limit) for limit in limits]
        windows.append((self._times[self._overall, None], self._overall))
        for times, (rate, seconds, scope) in windows:
            start = call.time - seconds + _ROUNDING
            while times and times[0] <= start:
                times.popleft()
            if len(times) >= rate:
                wait = math.ceil(times[0] - start)
                self.block(chat_id, call.time + wait)
                call.warnings.append(f"flood: over {rate} sends and edits in {seconds} s {scope}")
                raise too_many_requests(wait)
        for times, _ in windows:
            times.append(call.time)
