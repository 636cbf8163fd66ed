"""The HTTP server: it listens for the webhook, if there is one, and for the routes it is given."""

import asyncio
import errno
import logging
import os
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from yarl import URL

from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.host.throttle import Throttle
from tgbot.telegram.intake.connection_limits import Connections, track
from tgbot.telegram.intake.webhook import LARGEST_BODY, Webhook

log = logging.getLogger(__name__)

_LINGERING_SECONDS = 2  # for a sender to read its refusal before the connection is reset
_SHUTDOWN_SECONDS = 0.75


@asynccontextmanager
async def serve_routes(
    settings: Settings, webhook: Webhook, routes: Iterable[web.RouteDef]
) -> AsyncIterator[None]:
    strays = Throttle(60)

    @web.middleware
    async def note_strays(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.match_info.http_exception and webhook.knows(request) and strays.is_due():
            log.error(
                "an update came as %s %s, but the webhook is POST %s. Have the proxy pass "
                "the path as it is, or correct SEKA_WEBHOOK_URL",
                request.method,
                request.rel_url.raw_path[:200],
                URL(settings.webhook_url).raw_path if settings.webhook_url else "nowhere",
            )
        return await handler(request)

    app = web.Application(client_max_size=LARGEST_BODY + 1, middlewares=[track, note_strays])
    app.router.add_routes(routes)
    if settings.webhook_url:
        path = web.PlainResource(URL(settings.webhook_url).path_safe)
        path.add_route("POST", webhook.serve)
        app.router.register_resource(path)

    async with _listening(app, settings):
        yield


@asynccontextmanager
async def _listening(app: web.Application, settings: Settings) -> AsyncIterator[None]:
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    runner = web.AppRunner(
        app,
        access_log=None,
        shutdown_timeout=_SHUTDOWN_SECONDS,
        # aiohttp would unpack a body before any handler has seen its secret. Telegram packs none.
        auto_decompress=False,
        lingering_time=_LINGERING_SECONDS,
    )
    async with AsyncExitStack() as stack:
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        assert runner.server is not None
        connections = Connections(runner.server)
        try:
            server = await asyncio.get_running_loop().create_server(
                connections.accept, settings.host, settings.port, backlog=1024
            )
        except (OSError, ValueError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number).lower() if number > 0 else "no such address"
            problem = f"Cannot listen on {settings.host}:{settings.port}: {cause}."
            if number == errno.EADDRINUSE:
                raise Fault(f"{problem} Stop what holds the port, or change SEKA_PORT.") from None
            raise BadSetting(f"{problem} Change SEKA_HOST or SEKA_PORT.") from None
        stack.callback(server.close)
        stack.callback(asyncio.create_task(connections.sweep()).cancel)
        yield


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anyone could fill the log with requests that are not HTTP."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))
