"""deploy/Caddyfile, in a real Caddy before stand-ins for the bot."""

import asyncio
import io
import ssl
from contextlib import asynccontextmanager

import aiohttp
import pytest
from aiohttp import web
from yarl import URL

from tests.support.caddy import Caddy
from tests.support.programs import free_port

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
SECRET = "only-telegram-and-the-bot-know-this"
FIRST, SECOND = "127.0.0.1", "127.0.0.2"


@pytest.fixture
def port():
    return free_port()


@asynccontextmanager
async def bot(host, port, dies=False):
    """Echoes any request on any path, and yields the list of what it was sent."""
    seen = []

    async def echo(request):
        body = (await request.content.read()).decode()
        seen.append((request.raw_path, request.headers.get(SECRET_HEADER), body))
        if dies:
            request.transport.abort()
        return web.Response(text=body)

    runner = web.ServerRunner(web.Server(echo))
    await runner.setup()
    await web.TCPSite(runner, host, port).start()
    try:
        yield seen
    finally:
        await runner.cleanup()


async def send(caddy, body="update", method="POST", path="/webhook", **options):
    url = URL(caddy.url + path, encoded=True)
    async with (
        aiohttp.ClientSession(headers={SECRET_HEADER: SECRET}) as session,
        session.request(method, url, data=body, **options) as response,
    ):
        return response.status, await response.text()


async def test_an_update_and_its_answer_pass_over_https(tmp_path, port):
    # Braces are Caddy's placeholders, but in an update they are a player's text.
    update = '{"text": "свара {env.HOME}"}'
    with Caddy(tmp_path, port, https=True) as caddy:
        trust = ssl.create_default_context(cafile=caddy.root_certificate)
        async with bot(FIRST, port) as seen:
            assert await send(caddy, update, ssl=trust) == (200, update)

    assert seen == [("/webhook", SECRET, update)]


async def test_only_the_webhook_and_the_app_are_exposed(tmp_path, port):
    private = ["/", "/metrics", "/healthz", "/readyz", "/webhook/../metrics", "/webhook/x"]
    private += ["/app/../metrics", "/app/%2e%2e/metrics", "/app/..", "/metrics/../app/", "/apps"]
    with Caddy(tmp_path, port) as caddy:
        async with bot(FIRST, port) as seen:
            for path in private:
                for method in ("GET", "POST"):
                    assert await send(caddy, method=method, path=path) == (404, "")
            assert await send(caddy, method="GET") == (404, "")
            assert seen == []

            await send(caddy, path="/metrics/../webhook")
            public = ["/app", "/app/?tgWebAppStartParam=-1_2", "/app/app.js", "/app/socket"]
            for path in public:
                assert await send(caddy, path=path) == (404, "")
                await send(caddy, None, "GET", path)
            assert [path for path, _, _ in seen] == ["/webhook", *public]


async def test_a_body_is_capped_whether_or_not_its_length_is_declared(tmp_path, port):
    async def in_chunks():
        for _ in range(21):
            yield b"x" * 100_000

    with Caddy(tmp_path, port) as caddy:
        async with bot(FIRST, port) as seen:
            assert await send(caddy, io.BytesIO(b"x" * 2_100_000)) == (413, "")
            assert seen == []

            # Caddy may refuse this one too, or cut it and leave the refusal to the bot.
            status, echo = await send(caddy, in_chunks())
            assert (status, len(echo)) in [(413, 0), (200, 2_000_000)]


async def test_copies_share_the_updates(tmp_path, port):
    with Caddy(tmp_path, port, copies=(FIRST, SECOND)) as caddy:
        async with bot(FIRST, port) as first, bot(SECOND, port) as second:
            for _ in range(10):
                await send(caddy)

    assert (len(first), len(second)) == (5, 5)


async def test_a_stopped_copy_is_passed_over(tmp_path, port):
    with Caddy(tmp_path, port, copies=(FIRST, SECOND)) as caddy:
        async with bot(SECOND, port) as seen:
            for number in "0123":
                assert await send(caddy, number) == (200, number)

    assert [body for _, _, body in seen] == list("0123")


@pytest.mark.parametrize("listed_meanwhile", [(FIRST,), ()])
async def test_an_update_waits_for_the_upgraded_copy(tmp_path, port, listed_meanwhile):
    with Caddy(tmp_path, port, copies=listed_meanwhile) as caddy:
        answer = asyncio.create_task(send(caddy))
        await asyncio.sleep(0.3)
        assert not answer.done()

        async with bot(SECOND, port) as seen:
            caddy.copies = (SECOND,)
            assert await answer == (200, "update")

    assert len(seen) == 1


async def test_a_crash_asks_for_the_update_again_and_logs_no_secret(tmp_path, port):
    with Caddy(tmp_path, port) as caddy:
        async with bot(FIRST, port, dies=True):
            assert await send(caddy) == (502, "")

        assert '"uri":"/webhook"' in caddy.log
        assert SECRET not in caddy.log
