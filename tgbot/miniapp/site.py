"""The routes under /app/: the page's files, and its WebSocket."""

import asyncio
import gzip
import hashlib
import html
import re
import socket
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from aiohttp import WSMsgType, web

from tgbot.languages.language import NAMES, language
from tgbot.miniapp import limits
from tgbot.miniapp.app import MiniApp
from tgbot.miniapp.frames import LARGEST_FRAME
from tgbot.miniapp.render.words import NO_PAGE
from tgbot.telegram.intake.connection_limits import allow_bytes

# Not `mimetypes`: some Windows registries call a script plain text, and browsers then refuse it.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
FRAMERS = "https://web.telegram.org https://webk.telegram.org https://weba.telegram.org"

_PAGE = Path(__file__).with_name("page")
_HOST = re.compile(r"[A-Za-z0-9.-]{1,253}(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'{socket}; base-uri 'none'; form-action 'none'; "
    f"frame-ancestors {FRAMERS}; require-trusted-types-for 'script'"
)
_CLOSING_SECONDS = 1
_DATA = (WSMsgType.TEXT, WSMsgType.PING, WSMsgType.PONG)
_HEADER_BYTES = 32  # for a message that comes in a few fragments
_MOST_PINGS = 20  # between two frames


class File(NamedTuple):
    content: bytes
    packed: bytes
    kind: str
    tag: str


@cache
def page_files() -> dict[str, File]:
    """By their names under /app/."""
    files = {}
    for path in sorted(_PAGE.iterdir()):
        if path.suffix in TYPES:
            content = path.read_bytes().replace(b"<!-- last resort -->", _last_resort())
            tag = hashlib.blake2b(content, digest_size=8).hexdigest()
            name = "" if path.name == "index.html" else path.name
            files[name] = File(content, gzip.compress(content), TYPES[path.suffix], f'W/"{tag}"')
    return files


def _last_resort() -> bytes:
    """In every language, for a browser that never gets as far as the page's words."""
    texts = ((code, html.escape(language(code)(NO_PAGE))) for code in NAMES)
    return "".join(f'<p lang="{code}" hidden>{text}</p>' for code, text in texts).encode()


def app_routes(app: MiniApp) -> list[web.RouteDef]:
    async def serve(request: web.Request) -> web.StreamResponse:
        link = web.WebSocketResponse(
            autoping=False, compress=False, max_msg_size=LARGEST_FRAME, timeout=_CLOSING_SECONDS
        )
        try:
            await link.prepare(request)
            await app.serve(_WebSocket(request, link))
            await link.close(drain=False)
        except ConnectionError:  # The page has given up.
            return web.Response()
        return link

    return [
        web.get("/app", _add_slash),
        web.get("/app/socket", serve, allow_head=False),
        web.get("/app/{name:[a-z.-]*}", _file),
    ]


async def _add_slash(request: web.Request) -> web.Response:
    query = request.rel_url.raw_query_string
    return web.Response(status=308, headers={"Location": f"app/?{query}" if query else "app/"})


async def _file(request: web.Request) -> web.Response:
    file = page_files().get(request.match_info["name"])
    if file is None:
        raise web.HTTPNotFound
    # Before version 15.4, Safari does not count a page's own WebSocket as 'self'.
    own = f" wss://{request.host}" if _HOST.fullmatch(request.host) else ""
    headers = {
        "Content-Security-Policy": _POLICY.format(socket=own),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Encoding",
        "ETag": file.tag,
    }
    if request.headers.get("If-None-Match") == file.tag:
        return web.Response(status=304, headers=headers)
    body = file.content
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        body, headers["Content-Encoding"] = file.packed, "gzip"
    return web.Response(body=body, content_type=file.kind, charset="utf-8", headers=headers)


class _WebSocket:
    def __init__(self, request: web.Request, link: web.WebSocketResponse) -> None:
        self._request = request
        self._link = link
        self._transport: asyncio.Transport | None = request.transport
        self._is_trusted = False
        if self._transport and (raw := self._transport.get_extra_info("socket")):
            with suppress(OSError):  # It has closed already.
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, limits.KERNEL_BACKLOG)

    async def receive(self) -> str | None:
        """Browsers send no pings, but a proxy may. A stream of them ends the socket."""
        for _ in range(_MOST_PINGS):
            message = await self._link.receive()
            if self._is_trusted and message.type in _DATA:
                size = len(message.data.encode() if isinstance(message.data, str) else message.data)
                allow_bytes(self._request, size + _HEADER_BYTES, limits.UNANSWERED_BYTES)
            if message.type is WSMsgType.PING:
                await self._link.pong(message.data)
            elif message.type is not WSMsgType.PONG:
                return message.data if message.type is WSMsgType.TEXT else None
        return None

    async def send(self, frame: bytes) -> bool:
        transport = self._transport
        if transport is None or transport.is_closing() or self._link.closed:
            return True  # Its session is about to hear of that.
        # aiohttp waits only once 64 KiB are unsent, which this keeps it from reaching.
        unsent = transport.get_write_buffer_size()
        if unsent and unsent + len(frame) > limits.LARGEST_BACKLOG:
            return False
        await self._link.send_frame(frame, WSMsgType.TEXT)
        return True

    def trust(self) -> None:
        self._is_trusted = True
        allow_bytes(self._request, limits.UNANSWERED_BYTES, limits.UNANSWERED_BYTES)

    def close(self) -> None:
        if self._transport and self._transport.get_write_buffer_size():
            self._transport.abort()
        elif self._transport:
            self._transport.close()
