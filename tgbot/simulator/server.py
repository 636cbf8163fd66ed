"""The Bot API over real HTTP, on the loopback interface."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec
from aiohttp import web

from tgbot.simulator.calls import Upload
from tgbot.simulator.errors import ApiError, mistake
from tgbot.simulator.messaging import MAX_DOCUMENT_BYTES
from tgbot.simulator.telegram import Telegram


@asynccontextmanager
async def serve(telegram: Telegram) -> AsyncIterator[str]:
    """Yield the base URL. Calls go to `<url>/bot<token>/<method>`."""

    async def handle(request: web.Request) -> web.Response:
        try:
            status, body = await _call(telegram, request)
        except ApiError as error:
            status, body = error.status, error.body()
            if error.blame:
                telegram.violations.append(f"{request.match_info['method']}: {error.description}")
        kind = "application/json" if body.startswith(b"{") else "text/html"
        return web.Response(status=status, body=body, content_type=kind)

    app = web.Application(client_max_size=2 * MAX_DOCUMENT_BYTES)
    app.router.add_route("*", "/bot{token}/{method}", handle)
    # No access log, since every path holds the token. A call ends when its caller hangs up,
    # and long polls and injected hangs must not hold up the shutdown.
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.05)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


async def _call(telegram: Telegram, request: web.Request) -> tuple[int, bytes]:
    if request.match_info["token"] != telegram.token:
        raise ApiError(401, "Unauthorized")
    try:
        params, files = await _read(request)
    except ValueError:
        raise mistake("can't parse the request body") from None
    return await telegram.call(request.match_info["method"], params, files)


async def _read(request: web.Request) -> tuple[dict[str, Any], dict[str, Upload]]:
    params: dict[str, Any] = dict(request.query)
    files = {}
    if request.content_type == "application/json":
        params |= msgspec.json.decode(await request.read() or b"{}", type=dict[str, Any])
        return params, {}
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                files[name] = Upload(value.filename, value.file.read())
        else:
            params[name] = value if isinstance(value, str) else value.decode()
    return params, files
