"""Since when this copy could have taken a move. Nobody is folded for time outside that."""

import asyncio
import logging
from typing import Any

from engine.waiting import Waiting
from tgbot.api.client import Api
from tgbot.api.failures import CallFailed, Failure
from tgbot.host.world import World

log = logging.getLogger(__name__)

_LONGEST_SILENCE = 3  # between two answers of the store, which is asked every second
_LATEST_TIMER = 10  # a timer later than this was due while nobody was there
# A turn gets its whole clock back once. Every time, and a daily restart would never let 24 h end.
_LATER_EXTENSION = 5 * 60
_LONGEST_WEBHOOK_RETRY = 120
_RETRY_MARGIN = 3  # Telegram's first wait is 2 s, and its dates are whole seconds


class Uptime:
    def __init__(self, api: Api, world: World) -> None:
        self._api = api
        self._world = world
        self._since = world.now()
        self._store_answered = self._probed = 0.0
        self._probing = asyncio.Lock()
        self._delivered_at = 0.0  # when no update was last known to be stuck
        self.telegram_is_down = False

    def interrupt(self) -> None:
        self._since = self._world.now()

    def store_answered(self) -> None:
        now = self._world.now()
        if now - self._store_answered > _LONGEST_SILENCE:
            self.interrupt()
        self._store_answered = now

    def fair_start(self, wait: Waiting, now: float, was_extended: bool) -> float | None:
        """When a running clock counts as started, once outages are made good."""
        if wait.since is None or wait.deadline is None:
            return None
        is_down = self.telegram_is_down or now - self._store_answered > _LONGEST_SILENCE
        since = now if is_down else self._since
        if wait.deadline <= since or now - wait.deadline > _LATEST_TIMER:
            return now
        granted = min(wait.seconds, _LATER_EXTENSION) if was_extended else wait.seconds
        return max(wait.since, since - (wait.seconds - granted))

    async def probe_telegram(self, max_age: float) -> None:
        """A silent player and a Telegram that delivers nothing look the same until we ask."""
        async with self._probing:
            if self._world.now() - self._probed < max_age:
                return
            is_down = not await self._delivers()
            if is_down or self.telegram_is_down:
                self.interrupt()
            if is_down and not self.telegram_is_down:
                log.warning("Telegram is not delivering updates, so no clock can run out")
            self.telegram_is_down, self._probed = is_down, self._world.now()

    async def _delivers(self) -> bool:
        for _ in range(2):
            try:
                return self._webhook_works(await self._api.call("getWebhookInfo", 2))
            except CallFailed as failed:
                if failed.kind not in (Failure.TIMEOUT, Failure.UNAVAILABLE):
                    return True
        return False

    def _webhook_works(self, info: dict[str, Any]) -> bool:
        pending, error = info.get("pending_update_count"), info.get("last_error_date") or 0
        # An update that was refused may be the mover's, and waits for its retry even when others
        # get through. Telegram doubles that wait, so it is about as long as the trouble lasted.
        wait = min(error - self._delivered_at + _RETRY_MARGIN, _LONGEST_WEBHOOK_RETRY)
        if pending and self._world.now() < error + wait + _RETRY_MARGIN:
            return False
        self._delivered_at = self._world.now()
        return True
