"""Find a way to Telegram. It is chosen once, so that no variable moves a running bot's route."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, NamedTuple

from tgbot.host.addresses import without_login
from tgbot.host.errors import Fault
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.transport import AiohttpRequest
from tgbot.telegram.intake.registration import Unreachable, check_token

log = logging.getLogger(__name__)


class NoRoute(Fault):
    """Telegram answers by none of the ways."""


class BotConnection(NamedTuple):
    api: Api
    me: dict[str, Any]  # what getMe says
    proxy: str | None
    variable: str | None  # the one that named the proxy

    @property
    def route(self) -> str:
        return (
            f"through {without_login(self.proxy)} ({self.variable})" if self.proxy else "directly"
        )


@asynccontextmanager
async def connect(settings: Settings, metrics: Metrics) -> AsyncIterator[BotConnection]:
    """Yields once Telegram has taken the token."""
    settings.require_token()
    first = ("SEKA_PROXY", settings.proxy) if settings.proxy else (None, None)
    is_plain_http = settings.api_url.lower().startswith("http:")
    failures: list[str] = []
    for variable, proxy in (first, *settings.usual_proxies.items()):
        async with AiohttpRequest(proxy, is_plain_http=is_plain_http) as request:
            api = Api(settings.api_url, settings.token, request, metrics)
            connection = BotConnection(api, {}, proxy, variable)
            try:
                me = await check_token(api, settings)
            except Unreachable as failed:
                failures.append(f"{connection.route}: {failed.cause}")
                continue
            if failures:
                log.warning(
                    "Telegram is not reached %s, so calls go %s. Set SEKA_PROXY to skip the wait",
                    failures[0],
                    connection.route,
                )
            yield connection._replace(me=me)
            return
    cure = (
        "Check SEKA_PROXY, and that the proxy runs."
        if settings.proxy
        else "Check the network and SEKA_API_URL. Where Telegram is blocked, set SEKA_PROXY."
    )
    raise NoRoute(f"Cannot reach Telegram at {settings.api_url} {'; nor '.join(failures)}. {cure}")
