"""Pass /app/ on to the bot, as a host's proxy does, so that the demo needs only one port."""

import asyncio
from contextlib import suppress

import aiohttp
from aiohttp import web

from tgbot.host.tasks import first_to_end
from tgbot.miniapp.site import FRAMERS

_Socket = web.WebSocketResponse | aiohttp.ClientWebSocketResponse


async def file(bot_url: str, request: web.Request) -> web.Response:
    url = f"{bot_url}/app/{request.match_info['name']}"
    async with aiohttp.request("GET", url) as answer:
        # Here the demo's page, rather than Telegram's, holds the frame.
        policy = answer.headers.get("Content-Security-Policy", "").replace(FRAMERS, "'self'")
        headers = {"Content-Security-Policy": policy, "Content-Type": answer.content_type}
        return web.Response(status=answer.status, body=await answer.read(), headers=headers)


async def socket(bot_url: str, request: web.Request) -> web.WebSocketResponse:
    page = web.WebSocketResponse(compress=False)
    await page.prepare(request)
    with suppress(aiohttp.ClientError, ConnectionError, asyncio.TimeoutError):
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(f"{bot_url}/app/socket") as bot,
        ):
            await first_to_end(_forward(page, bot), _forward(bot, page))
    return page


async def _forward(source: _Socket, target: _Socket) -> None:
    async for message in source:
        if message.type is aiohttp.WSMsgType.TEXT:
            await target.send_str(message.data)
