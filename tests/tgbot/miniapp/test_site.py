"""The routes under /app/, over real HTTP."""

import asyncio
import re
import socket
from contextlib import suppress

import aiohttp
import pytest

from tests.support.bot_process import eventually
from tests.tgbot.miniapp.pages import launch
from tests.tgbot.miniapp.phones import hosted_party
from tgbot.miniapp import limits
from tgbot.miniapp.orders import LARGEST_FRAME
from tgbot.miniapp.site import page_files


@pytest.fixture
async def party():
    async with hosted_party() as party, aiohttp.ClientSession() as party.http:
        party.url = party.telegram.main_app_url
        yield party


async def greet(party, person, session=None):
    link = await (session or party.http).ws_connect(party.url + "socket")
    hello = {"is": "hello", "page": "p", "initData": launch(party, person).init_data}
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
        assert "frame-ancestors https://web.telegram.org;" in policy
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
        await boris.send_json({"is": "order", "id": 1, "do": "deal", "table": 1})
        while (frame := await boris.receive_json())["is"] != "done":
            pass
        assert frame["refusal"] is None
