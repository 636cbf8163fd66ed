"""Keep the webhook registered, and know whether Telegram gets updates through to it."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Container
from dataclasses import dataclass
from typing import Any

from tgbot.host.settings import Settings
from tgbot.host.throttle import Throttle
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed
from tgbot.telegram.intake.registration import set_webhook
from tgbot.telegram.intake.takeover import site_of

log = logging.getLogger(__name__)

LONGEST_RETRY_SECONDS = 150  # Telegram tries a stuck update again within two minutes

_CHECK_SECONDS = 5
_LOST = "Stop any other program with this token, such as `make run` on a laptop."


def blame_store(error: str) -> str:
    """What goes before the usual cure. A proxy may answer 503 too, so that cure stays."""
    if "503" not in error:
        return ""
    return "The bot answers 503 while its store fails, so mend that first. If the store is well: "


@dataclass
class WebhookMonitor:
    api: Api
    settings: Settings
    ours: Container[str]  # the webhooks of the copies that share this store
    bot_answers_at: Callable[[str], Awaitable[bool]]
    stop_clocks: Callable[[], None]
    tell_owners: Callable[[str], None]

    def __post_init__(self) -> None:
        self._error_date: int | None = None
        self._error_seen = -math.inf  # on our own clock, which may differ from Telegram's
        self._resends = Throttle(60)
        self._quiet_until = -math.inf
        self.trouble: str | None = None
        # The scheduler asks too, just before it folds anyone, and that answer must count at once.
        self.api.on_webhook_info = self._stop_clocks_if_lost

    async def run(self) -> None:
        while True:
            try:
                self.trouble = await self._check()
            except CallFailed as failed:
                self.trouble = (
                    f"Telegram does not answer: {failed}. Check the network or the proxy."
                )
            await asyncio.sleep(_CHECK_SECONDS)

    async def _check(self) -> str | None:
        info = await self.api.call("getWebhookInfo")
        url = info.get("url", "")
        if not self._is_ours(url):
            return await self._reclaim(url)
        error = self._live_error(info)
        if error is None:
            return None
        if "403" in error and self._resends.is_due():
            await self._register()  # Someone may have registered this address with another secret.
        return (
            f"Telegram cannot deliver updates: {error}. {blame_store(error)}Check that DNS, "
            f"the certificate and the proxy lead {site_of(url)} to the bot."
        )

    async def _reclaim(self, url: str) -> str | None:
        # Two live bots that each took the webhook back would split every game between them.
        if url and await self.bot_answers_at(url):
            return f"Another copy, at {site_of(url)}, takes the updates. {_LOST}"
        what = f"was moved to {site_of(url)}" if url else "was removed"
        if refusal := await self._register():
            return f"The webhook {what}, and cannot be registered: {refusal}. I keep trying."
        self.stop_clocks()
        news = f"The webhook {what}, so I stopped the clocks and registered it again. {_LOST}"
        log.warning("%s", news)
        self.tell_owners(news)
        return None

    async def _register(self) -> str | None:
        """Returns why it could not."""
        clock = asyncio.get_running_loop().time
        if clock() < self._quiet_until:
            return "Telegram asked for a pause"
        try:
            await set_webhook(self.api, self.settings)
        except CallFailed as failed:
            self._quiet_until = clock() + failed.number
            return str(failed)
        return None

    def _live_error(self, info: dict[str, Any]) -> str | None:
        """Telegram keeps its last error for good, so only a new one with updates waiting counts."""
        now, date = asyncio.get_running_loop().time(), info.get("last_error_date", 0)
        if date and self._error_date not in (None, date):
            self._error_seen = now
        self._error_date = date
        if not info.get("pending_update_count"):
            self._error_seen = -math.inf
        is_live = date and now - self._error_seen < LONGEST_RETRY_SECONDS
        return str(info.get("last_error_message")) if is_live else None

    def _is_ours(self, url: str) -> bool:
        return url == self.settings.webhook_url or url in self.ours

    def _stop_clocks_if_lost(self, info: dict[str, Any]) -> None:
        if not self._is_ours(info.get("url", "")):
            self.stop_clocks()
