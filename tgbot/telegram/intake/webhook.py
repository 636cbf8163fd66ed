"""The webhook. It answers 200 only after the commit, so Telegram resends whatever was not saved."""

import asyncio
import hmac
import logging
import time

import msgspec
from aiohttp import web

from tgbot.host.metrics import Metrics
from tgbot.host.throttle import Throttle
from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.updates import parse_update
from tgbot.telegram.intake.connection_limits import trust
from tgbot.telegram.intake.handler import Handler
from tgbot.telegram.intake.unsaved import UnsavedUpdates

log = logging.getLogger(__name__)

LARGEST_BODY = 1 << 20
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
WRONG_SECRET = b"wrong secret\n"  # by which other copies know that a bot runs here

_PATIENCE_SECONDS = 10


class Webhook:
    def __init__(self, router: Handler, secret: str, metrics: Metrics) -> None:
        self._router = router
        self._secret = secret.encode()
        self._metrics = metrics
        self._unsaved = UnsavedUpdates()
        self._refusals = Throttle(60 * 60)

    def knows(self, request: web.Request) -> bool:
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        return hmac.compare_digest(given, self._secret)

    async def serve(self, request: web.Request) -> web.Response:
        if not self.knows(request):
            if self._refusals.is_due():
                log.warning(
                    "a call to the webhook had a wrong secret or none. If players get no answer, "
                    "let the proxy pass %s, and give all copies one SEKA_WEBHOOK_SECRET",
                    SECRET_HEADER,
                )
            return web.Response(status=403, body=WRONG_SECRET, content_type="text/plain")
        trust(request)
        if request.headers.get("Content-Encoding", "identity").lower() != "identity":
            return web.Response(status=400, text="the body must not be compressed\n")
        if (request.content_length or 0) > LARGEST_BODY:
            return _too_large()
        try:
            body = await _body_of(request)
        except TimeoutError:
            return web.Response(status=408, text="the body did not come in time\n")
        except (web.RequestPayloadError, ConnectionError):
            return web.Response(status=400, text="the body could not be read\n")
        if len(body) > LARGEST_BODY:  # A chunked body states no length.
            return _too_large()
        status, answer = await self.receive(body)
        return web.Response(status=status, body=answer, content_type="application/json")

    async def receive(self, body: bytes) -> tuple[int, bytes]:
        began = time.perf_counter()
        update = parse_update(body)
        if update is None:
            # Anything but 200 would have Telegram resend it for a day, ahead of real updates.
            log.warning("a webhook call that held no update was ignored")
            return 200, b""
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                answer = await self._router.handle(update)
        except (StoreDown, TimeoutError) as error:
            self._unsaved.report(error)
            return 503, b""
        answer = answer and await answer.worded()
        self._metrics.answer_seconds.observe(time.perf_counter() - began)
        if answer is None:
            return 200, b""
        return 200, msgspec.json.encode({"method": "answerCallbackQuery"} | answer.parameters())


async def _body_of(request: web.Request) -> bytes:
    if request.content.is_eof():  # It nearly always comes with the headers, and needs no timer.
        return request.content.read_nowait()
    async with asyncio.timeout(_PATIENCE_SECONDS):
        return await request.read()


def _too_large() -> web.Response:
    return web.Response(status=413, text="the body is over 1 MiB\n")
