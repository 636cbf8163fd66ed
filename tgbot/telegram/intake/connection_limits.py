"""Bound what an untrusted connection can cost: in bytes read, in time, and in open sockets."""

import asyncio
import math
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from aiohttp import web
from aiohttp.typedefs import Handler

_UNTRUSTED_BYTES = 32 << 10  # for one request: room for any headers
_UNTRUSTED_SECONDS = 10
_TRUSTED_SECONDS = 150  # longer than Caddy keeps an idle connection, so that it hangs up first
_HELD_SECONDS = 3  # for which it may send more than is read
_MOST_UNTRUSTED = 256
_SWEEP_SECONDS = 0.5
_FILES_WANTED = 1 << 16


class _Connection(asyncio.Protocol):
    """Stands between a socket and aiohttp's own protocol."""

    _transport: asyncio.Transport

    def __init__(self, inner: asyncio.Protocol, everyone: dict["_Connection", None]) -> None:
        self._inner = inner
        self._everyone = everyone
        self._allowance: float = _UNTRUSTED_BYTES
        self._held = b""
        self.held_since = math.inf
        self.is_known = False  # has ever shown the secret
        self.idle_since = asyncio.get_running_loop().time()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._everyone[self] = None
        self._inner.connection_made(transport)

    def connection_lost(self, error: Exception | None) -> None:
        self._everyone.pop(self, None)
        self._inner.connection_lost(error)

    def data_received(self, data: bytes) -> None:
        if len(data) > self._allowance:
            room = int(self._allowance)
            data, self._held = data[:room], self._held + data[room:]
            self.held_since = min(self.held_since, asyncio.get_running_loop().time())
            self._transport.pause_reading()
        self._allowance -= len(data)
        if data:
            self._inner.data_received(data)

    def pause_writing(self) -> None:
        self._inner.pause_writing()

    def resume_writing(self) -> None:
        self._inner.resume_writing()

    def allow(self, size: float, most: float = 0) -> None:
        """Read `size` bytes more, or with `most`, add them to what is left."""
        self._allowance = min(self._allowance + size, most) if most else size
        held, self._held = self._held, b""
        if held and not self._transport.is_closing():
            self._transport.resume_reading()
            self.data_received(held)
        if not self._held:
            self.held_since = math.inf

    def drop(self) -> None:
        self._transport.abort()


class Connections:
    def __init__(self, new_protocol: Callable[[], asyncio.Protocol]) -> None:
        self._new_protocol = new_protocol
        self._open: dict[_Connection, None] = {}
        _allow_more_files()

    def accept(self) -> asyncio.Protocol:
        return _Connection(self._new_protocol(), self._open)

    async def sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            now = asyncio.get_running_loop().time()
            is_crowded = sum(not each.is_known for each in self._open) > _MOST_UNTRUSTED
            for each in list(self._open):
                timeout = 4 * _SWEEP_SECONDS if is_crowded else _UNTRUSTED_SECONDS
                is_idle = now - each.idle_since > (_TRUSTED_SECONDS if each.is_known else timeout)
                if is_idle or now - each.held_since > _HELD_SECONDS:
                    each.drop()


def trust(request: web.Request) -> None:
    """The request has shown who sent it, so its body may be read."""
    if connection := _connection_of(request):
        connection.is_known = True
        connection.allow(math.inf)


def allow_bytes(request: web.Request, size: int, most: int) -> None:
    """Let a known sender send `size` bytes more, and be at most `most` ahead of their reader."""
    if connection := _connection_of(request):
        connection.is_known = True
        connection.allow(size, most)


@web.middleware
async def track(request: web.Request, handler: Handler) -> web.StreamResponse:
    connection = _connection_of(request)
    if connection is None:
        return await handler(request)
    connection.idle_since = math.inf
    try:
        response = await handler(request)
    except web.HTTPException as refusal:
        response = web.Response(status=refusal.status, text=f"{refusal.reason.lower()}\n")
        if allowed := refusal.headers.get("Allow"):
            response.headers["Allow"] = allowed
    finally:
        connection.idle_since = asyncio.get_running_loop().time()
    if request.content.is_eof():
        # A proxy may send anybody's request over this connection next.
        connection.allow(_UNTRUSTED_BYTES)
    else:
        response.force_close()
    return response


def _connection_of(request: web.Request) -> _Connection | None:
    protocol = request.transport and request.transport.get_protocol()
    return protocol if isinstance(protocol, _Connection) else None


def _allow_more_files() -> None:
    """The usual 1,024 can be used up between two sweeps, and then no call could leave either."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
