"""Say a thing that keeps happening only now and then."""

import asyncio
import math


class Throttle:
    def __init__(self, quiet_seconds: float) -> None:
        self._quiet_seconds = quiet_seconds
        self._quiet_until = -math.inf

    def is_due(self) -> bool:
        """True at first, and again once the quiet time since the last True has passed."""
        now = asyncio.get_running_loop().time()
        if now < self._quiet_until:
            return False
        self._quiet_until = now + self._quiet_seconds
        return True
