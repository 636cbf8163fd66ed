"""Introduce the bot to Telegram at start: its token, and how it takes updates."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, TypeVar

from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import TELEGRAM, Settings
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import PASSING, CallFailed, Failure
from tgbot.telegram.api.updates import SUBSCRIBED

log = logging.getLogger(__name__)

T = TypeVar("T")

_TRIES, _RETRY_SECONDS = 4, 1
_LONGEST_SHORT_WAIT = 5
_LONGEST_PAUSE = 60

TOKEN_REFUSED = (
    "Telegram refused the token. Copy it from @BotFather into SEKA_BOT_TOKEN; "
    "it may have been revoked."
)


class Unreachable(Fault):
    def __init__(self, settings: Settings, failed: CallFailed) -> None:
        self.cause = str(failed).rstrip(".")
        super().__init__(
            f"Cannot reach Telegram at {settings.api_url}: {self.cause}. "
            "Check the network, SEKA_PROXY and SEKA_API_URL."
        )


async def check_token(api: Api, settings: Settings) -> dict[str, Any]:
    """Learn the bot's own name, and return what getMe says."""
    try:
        me = await _with_retries(lambda: api.call("getMe"), tries=2)
    except CallFailed as failed:
        if failed.kind in PASSING:
            raise Unreachable(settings, failed) from None
        # A Bot API server answers 404 both to a token of the wrong shape and to a wrong path.
        if failed.kind is Failure.BAD_TOKEN or settings.api_url == TELEGRAM:
            raise BadSetting(TOKEN_REFUSED) from None
        raise BadSetting(f"{TOKEN_REFUSED} If it is right, check SEKA_API_URL.") from None
    if not isinstance(me, dict) or not {"id", "username"} <= me.keys():
        raise BadSetting(f"{settings.api_url} is not a Bot API server. Correct SEKA_API_URL.")
    api.id = me["id"]
    return me


async def choose_delivery(api: Api, settings: Settings) -> None:
    """Updates that came while the bot was down are kept either way."""
    try:
        if settings.webhook_url is None:
            await _with_retries(lambda: api.call("deleteWebhook"))
        else:
            await _register(api, settings)
    except CallFailed as failed:
        if failed.kind in PASSING:
            raise Unreachable(settings, failed) from None
        if failed.kind is Failure.BAD_TOKEN:
            raise BadSetting(TOKEN_REFUSED) from None
        raise BadSetting(
            f"Telegram refused the webhook: {failed}. SEKA_WEBHOOK_URL must be public HTTPS "
            "on port 443, 80, 88 or 8443."
        ) from None


async def set_webhook(api: Api, settings: Settings) -> None:
    await api.call(
        "setWebhook",
        url=settings.webhook_url,
        secret_token=settings.webhook_secret,
        allowed_updates=SUBSCRIBED,
        max_connections=100,
    )


async def _register(api: Api, settings: Settings) -> None:
    for failures in count():
        try:
            await _with_retries(lambda: set_webhook(api, settings))
            return
        except CallFailed as failed:
            # Telegram takes one setWebhook a second, and many copies may start at once.
            if failed.kind in (Failure.FLOOD, Failure.CONFLICT):
                info = await _with_retries(lambda: api.call("getWebhookInfo"))
                if info.get("url") == settings.webhook_url:
                    log.info("another copy has just registered the webhook")
                    return
            if failed.kind not in PASSING:
                raise
            # Telegram has just taken the token, so this will pass, and an exit might be for good.
            log.warning(
                "the webhook is not registered yet, and I keep trying: %s. "
                "If this lasts, check the DNS of SEKA_WEBHOOK_URL",
                failed,
            )
            await asyncio.sleep(max(failed.number, min(2**failures, _LONGEST_PAUSE)))


async def _with_retries(call: Callable[[], Awaitable[T]], tries: int = _TRIES) -> T:
    for _ in range(tries - 1):
        try:
            return await call()
        except CallFailed as failed:
            if failed.kind not in PASSING or failed.number > _LONGEST_SHORT_WAIT:
                raise
            await asyncio.sleep(max(failed.number, _RETRY_SECONDS))
    return await call()
