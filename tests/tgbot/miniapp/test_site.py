"""The routes under /app/, over real HTTP."""

import asyncio
import json
import logging
import re
import socket
import struct
from contextlib import suppress

import aiohttp
import pytest
from yarl import URL

from tests.support.bot_process import eventually
from tests.tgbot.miniapp.pages import launch
from tests.tgbot.miniapp.phones import hosted_party
from tgbot.miniapp import limits
from tgbot.miniapp.frames import LARGEST_FRAME
from tgbot.miniapp.site import page_files


@pytest.fixture
async def party():
    async with hosted_party() as party, aiohttp.ClientSession() as party.http:
        party.url = party.telegram.main_app_url
        yield party


async def greet(party, person, session=None):
    link = await (session or party.http).ws_connect(party.url + "socket")
    hello = {"is": "hello", "session": "p", "initData": launch(party, person).init_data}
    await link.send_json(hello)
    return link


def refusals(party, reason):
    return party.stage.metrics.registry.get_sample_value(
        "seka_app_refusals_total", {"reason": reason}
    )


async def test_the_page_is_small_and_has_a_strict_policy(party):
    packed = 0
    for name, file in page_files().items():
        async with party.http.get(party.url + name) as answer:
            assert await answer.read() == file.content
            packed += int(answer.headers["Content-Length"])
            policy, tag = answer.headers["Content-Security-Policy"], answer.headers["ETag"]
        assert (
            policy.startswith("default-src 'none'; script-src 'self';") and "unsafe" not in policy
        )
        framers = re.search("frame-ancestors (.*?);", policy)[1].split()
        assert framers == [f"https://{name}.telegram.org" for name in ("web", "webk", "weba")]
        assert set(re.findall(rb"https?://[\w.]+", file.content)) <= {b"http://www.w3.org"}
        async with party.http.get(party.url + name, headers={"If-None-Match": tag}) as answer:
            assert answer.status == 304
    assert 10_000 < packed <= 100_000


async def test_only_the_pages_files_are_served(party):
    for name in ("site.py", "..", "%2e%2e/site.py", "index.html"):
        async with party.http.get(party.url + name) as answer:
            assert answer.status == 404
    async with party.http.get(party.url[:-1] + "?a=1") as answer:
        assert (answer.status, str(answer.url)) == (200, party.url + "?a=1")


async def test_a_socket_that_says_nothing_or_too_much_is_closed(party, monkeypatch):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.2)
    await party.seat(2)
    silent = await party.http.ws_connect(party.url + "socket")
    assert [message async for message in silent] == []
    for send in (
        lambda link: link.send_str(" " * (LARGEST_FRAME + 1)),
        lambda link: link.send_bytes(b"{}"),
        lambda link: asyncio.gather(*(link.ping() for _ in range(50))),
    ):
        link = await greet(party, party.anna)
        assert (await link.receive_json())["is"] == "words"
        await send(link)
        async with asyncio.timeout(30):
            assert len([message async for message in link]) <= 2


async def test_idle_sockets_cannot_lock_a_player_out(party, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNNAMED", 3)
    await party.seat(2)
    idle = [await party.http.ws_connect(party.url + "socket") for _ in range(3)]
    assert (await (await greet(party, party.anna)).receive_json())["is"] == "words"
    assert (await idle[0].receive(timeout=3)).type is aiohttp.WSMsgType.CLOSED


async def test_a_reader_who_takes_nothing_is_cut_off_while_the_others_are_served(
    party, monkeypatch
):
    def narrow(address):
        narrowed = socket.socket(*address[:3])
        narrowed.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        return narrowed

    monkeypatch.setattr(limits.Rates, "allows", lambda *_: True)
    await party.seat(2)
    connector = aiohttp.TCPConnector(socket_factory=narrow)
    async with aiohttp.ClientSession(connector=connector) as session:
        stuck, boris = await greet(party, party.anna, session), await greet(party, party.boris)

        async def is_cut_off():
            with suppress(ConnectionError):
                for _ in range(200):
                    await stuck.send_json({"is": "read", "sheet": "rules"})
            return refusals(party, "too_slow")

        await eventually(is_cut_off)
        await boris.send_json({"is": "tap", "id": 1, "do": "deal", "table": 1})
        while (frame := await boris.receive_json())["is"] != "done":
            pass
        assert frame["refusal"] is None


HANDSHAKE = (
    b"GET /app/socket HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def raw_frame(first_byte, payload=b""):
    """With a mask of zeros."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
    return bytes([first_byte]) + length + bytes(4) + payload


async def raw_page(party, person):
    """An admitted socket of which nothing is read, unless the test does."""
    loop, link = asyncio.get_running_loop(), socket.socket()
    link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    link.setblocking(False)
    await loop.sock_connect(link, ("127.0.0.1", URL(party.url).port))
    await loop.sock_sendall(link, HANDSHAKE)
    assert b" 101 " in await loop.sock_recv(link, 1000)
    hello = {"is": "hello", "session": "p", "initData": launch(party, person).init_data}
    await loop.sock_sendall(link, raw_frame(0x81, json.dumps(hello).encode()))
    await eventually(lambda: pages(party) == 1)
    return link


def pages(party):
    return party.stage.metrics.registry.get_sample_value("seka_app_sockets")


@pytest.mark.slow
@pytest.mark.parametrize("piece", [b"", b" "])
async def test_fragments_without_end_are_not_read_for_long(party, piece):
    await party.seat(2)
    loop, sent = asyncio.get_running_loop(), 0
    with await raw_page(party, party.anna) as link, pytest.raises(ConnectionError):
        await loop.sock_sendall(link, raw_frame(0x01))
        while sent < 50 << 20:  # more than the two kernels' buffers hold
            await loop.sock_sendall(link, many := raw_frame(0x00, piece) * 10_000)
            sent += len(many)
    await eventually(lambda: pages(party) == 0)


async def test_a_long_evening_does_not_use_up_a_pages_ration(party, monkeypatch):
    monkeypatch.setattr(limits.Rates, "allows", lambda *_: True)
    await party.seat(2)
    link = await greet(party, party.anna)
    for _ in range(3 * limits.UNANSWERED_BYTES // 1000):
        await link.ping()
        await link.send_str('{"is":"seen","wantsAnswer":true}'.ljust(1000))
        while (await link.receive_json())["is"] != "here":
            pass
    assert pages(party) == 1


async def test_little_waits_for_a_page_that_never_reads(party, monkeypatch):
    monkeypatch.setattr(limits.Rates, "allows", lambda *_: True)
    await party.seat(2)
    loop, sizes, send = asyncio.get_running_loop(), [], aiohttp.web.WebSocketResponse.send_frame

    async def counted(self, frame, kind):
        sizes.append(len(frame))
        await send(self, frame, kind)

    monkeypatch.setattr(aiohttp.web.WebSocketResponse, "send_frame", counted)
    with await raw_page(party, party.anna) as link:
        await loop.sock_sendall(link, raw_frame(0x81, b'{"is":"read","sheet":"rules"}') * 500)
        await eventually(lambda: refusals(party, "too_slow"))
    assert sum(sizes) < (32 + 3) << 10  # The reader's own kernel has taken a little.


async def test_a_page_that_gives_up_during_its_handshake_is_no_error(party, caplog):
    await party.seat(2)
    for linger in [0, 1] * 10:
        with socket.create_connection(("127.0.0.1", URL(party.url).port)) as link:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", linger, 0))
            link.sendall(HANDSHAKE)
    assert (await (await greet(party, party.anna)).receive_json())["is"] == "words"
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []
