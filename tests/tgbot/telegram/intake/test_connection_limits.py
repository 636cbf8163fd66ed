"""What a connection with no secret can cost."""

import asyncio
from contextlib import suppress

import aiohttp
import pytest
from aiohttp.web_protocol import RequestHandler

from tests.support.bot_process import SECRET
from tests.support.friends import Friends
from tgbot.telegram.intake import connection_limits, health_routes, webhook
from tgbot.telegram.intake.webhook import SECRET_HEADER

POST = b"POST /webhook HTTP/1.1\r\nHost: bot\r\n"


async def send(bot, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", bot.settings.port)
    writer.write(data)
    return reader, writer


async def until_closed(reader, writer):
    heard = b""
    with suppress(ConnectionError):
        async with asyncio.timeout(60):
            while data := await reader.read(1000):
                heard += data
    writer.close()
    return heard


async def test_no_route_reads_a_strangers_body(host, monkeypatch):
    bot, parsed, parse = await host(webhook=True), [], RequestHandler.data_received

    def count(handler, data):
        if handler.transport.get_extra_info("sockname")[1] == bot.settings.port:
            parsed.append(len(data))
        parse(handler, data)

    monkeypatch.setattr(RequestHandler, "data_received", count)
    for line, status in [("POST /webhook", 403), ("POST /other", 404), ("GET /healthz", 200)]:
        head = f"{line} HTTP/1.1\r\nHost: bot\r\nTransfer-Encoding: chunked\r\n\r\n".encode()
        parsed.clear()
        heard = await until_closed(*await send(bot, head + b"1\r\nx\r\n" * 100_000))
        assert heard.startswith(b"HTTP/1.1 %d" % status)
        assert 0 < sum(parsed) <= 32 << 10


async def test_idle_and_half_sent_connections_are_closed(host, monkeypatch, caplog):
    monkeypatch.setattr(connection_limits, "_UNTRUSTED_SECONDS", 0.2)
    monkeypatch.setattr(webhook, "_PATIENCE_SECONDS", 0.2)
    bot = await host(webhook=True)
    starts = [
        b"",
        POST,
        POST + b"Content-Length: 9\r\n\r\n{",
        POST + f"{SECRET_HEADER}: {SECRET}\r\nContent-Length: 9\r\n\r\n{{".encode(),
        b"GET /healthz HTTP/1.1\r\nHost: bot\r\n\r\n",
        b"\x16\x03\x01 not HTTP\r\n\r\n",
        POST + b"Not a header\r\n\r\n",
    ]
    heard = await asyncio.gather(*[until_closed(*await send(bot, start)) for start in starts])
    assert [each[9:12] for each in heard] == [b"", b"", b"403", b"408", b"200", b"400", b"400"]
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


@pytest.mark.slow
async def test_a_crowd_of_idle_connections_is_thinned_while_play_goes_on(
    host, telegram, monkeypatch
):
    monkeypatch.setattr(connection_limits, "_UNTRUSTED_SECONDS", 3600)
    bot, party = await host(webhook=True), Friends(telegram, 2)
    await party.sit_down()
    crowd = [asyncio.create_task(until_closed(*await send(bot, POST))) for _ in range(1000)]
    await party.step()
    while sum(not each.done() for each in crowd) > 256:
        await asyncio.wait([each for each in crowd if not each.done()], timeout=0.2)
    assert {each.result() for each in crowd if each.done()} == {b""}
    await party.step()
    for each in crowd:
        each.cancel()


async def test_many_who_ask_for_readiness_share_their_writes(host, monkeypatch):
    bot, writes, write = await host(), [], health_routes.prove_write

    async def count(store):
        writes.append(await write(store))

    monkeypatch.setattr(health_routes, "prove_write", count)
    async with aiohttp.ClientSession(bot.url) as session:
        answers = await asyncio.gather(*(session.get("/readyz") for _ in range(60)))
    assert {answer.status for answer in answers} == {200}
    assert 1 <= len(writes) < 15


@pytest.mark.parametrize(("secret", "lines"), [(SECRET, 1), ("a stranger's", 0)])
async def test_the_log_names_a_path_that_a_proxy_has_stripped(secret, lines, host, caplog):
    bot = await host(webhook_url="http://127.0.0.1:9/seka/hook", webhook_secret=SECRET)
    async with aiohttp.ClientSession(bot.url, headers={SECRET_HEADER: secret}) as session:
        for _ in range(3):
            assert (await session.post("/hook", data=b"{}")).status == 404
    assert caplog.text.count("came as POST /hook, but the webhook is POST /seka/hook") == lines
