"""Ask Telegram whether it is getting updates through to the bot."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from tgbot.host.world import World
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed, Failure

log = logging.getLogger(__name__)

_LONGEST_WEBHOOK_RETRY = 120
_RETRY_MARGIN = 3  # Telegram's first wait is 2 s, and its dates are whole seconds
_CHECKS = 5
_CHECK_SECONDS = 0.5  # between two, and the most that a healthy update is taken to be pending
_RESPONSE_SECONDS = 70  # Telegram gives up on a delivery after 60, and reports an error.
_CONNECTIONS, _MOST_COPIES = 100, 20


class Delivery:
    def __init__(self, api: Api, world: World, requests: Callable[[], int]) -> None:
        """`requests` counts the updates that this copy has handled."""
        self._api = api
        self._world = world
        self._requests = requests
        self._delivered_at = 0.0  # when no update was last known to be stuck
        self._worked = True
        self._pending = 0
        self._held_since: float | None = None

    async def works(self) -> bool:
        worked, self._worked = self._worked, await self._ask()
        if worked and not self._worked:
            log.warning("Telegram is not delivering updates, so no clock can run out")
        return self._worked

    async def is_held_up(self) -> bool:
        """Whether updates are waiting with no error: in a frozen copy, or behind a crowd.

        A busy bot always has a few on the way, so they are weighed against those that arrive.
        This goes on from the answer that `works` has just had.
        """
        fewest, before = self._pending, self._requests()
        for _ in range(_CHECKS):
            if not fewest:
                return False
            await asyncio.sleep(_CHECK_SECONDS)
            if not await self.works():
                return True
            fewest = min(fewest, self._pending)
        arrived, now = self._requests() - before, self._world.now()
        if fewest <= arrived / _CHECKS:
            self._held_since = None
            return False
        if self._held_since is None:
            self._held_since = now
            log.warning("%d updates are held up, so no clock can run out. Is a copy stuck?", fewest)
        # None can be held that long without an error, so these are on their way to other copies,
        # unless they are more than a whole fleet with this copy's traffic would have.
        most_usual = min(_CONNECTIONS, _MOST_COPIES * arrived / _CHECKS)
        return now - self._held_since <= _RESPONSE_SECONDS or fewest > most_usual

    async def _ask(self) -> bool:
        for _ in range(2):
            try:
                return self._webhook_works(await self._api.call("getWebhookInfo", 2))
            except CallFailed as failed:
                if failed.kind not in (Failure.TIMEOUT, Failure.UNAVAILABLE):
                    self._pending = 0
                    return True
        return False

    def _webhook_works(self, info: dict[str, Any]) -> bool:
        self._pending, error = info.get("pending_update_count") or 0, info.get("last_error_date")
        now = self._api.telegram_time(self._world.now())
        if not self._pending:
            self._held_since = None
        elif error:
            # An update that was refused may be the mover's, and waits for its retry even when
            # others get through. Telegram doubles that wait, so it is about as long as the trouble.
            wait = min(error - self._delivered_at + _RETRY_MARGIN, _LONGEST_WEBHOOK_RETRY)
            if now < error + wait + _RETRY_MARGIN:
                return False
        self._delivered_at = now
        return True
