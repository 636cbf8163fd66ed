"""The bot's HTTP routes, on their own and behind the proxy that we ship."""

import json
import ssl

import aiohttp
import pytest

from tests.support.bot_process import SECRET, TOKEN, UNHURRIED
from tests.support.caddy import Caddy
from tests.support.friends import Friends
from tests.support.programs import free_port
from tgbot.languages.language import NAMES
from tgbot.simulator import HttpTransport, Telegram

MIB = 1 << 20
JUNK = [
    b"",
    b"{",
    b"null",
    b"[]",
    b"\xff\xfe\x00",
    b"[" * 100_000,
    b'{"update_id":1,"x":' + b"[" * 100_000,
    b'{"update_id":"1"}',
    b'{"update_id":1e999}',
    b'{"update_id":' + b"9" * 5000 + b"}",
    b'{"update_id":1}',
    b'{"update_id":1,"message":{}}',
    b'{"update_id":1,"message":{"message_id":1,"chat":{"id":-5},"text":"\\ud800"}}',
    b'{"update_id":1,"callback_query":{"id":"1","from":{"id":1}}}',
    b'{"update_id":1,"poll":{"id":"1"}}',
]


async def post(bot, body, secret=SECRET, **headers):
    if secret is not None:
        headers["X-Telegram-Bot-Api-Secret-Token"] = secret
    return await bot.request("POST", "/webhook", data=body, headers=headers)


def press_update(person, table, data, number=1):
    query = {"id": "1", "from": person.json(), "message": table.message.json(), "data": data}
    return json.dumps({"update_id": number, "callback_query": query}).encode()


async def chunked(body):
    yield body


async def test_bad_requests_change_nothing(telegram, new_bot):
    bot, party, other = new_bot(webhook=True), Friends(telegram, 2), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    await other.sit_down()
    table = party.table
    mover, blind = party.people[table.mover], table.button("Blind").data
    real_move, calls = press_update(mover, table, blind), party.calls

    for secret in (None, "", SECRET[:-1], SECRET + "x", SECRET.upper(), "секрет"):
        assert (await post(bot, real_move, secret))[0] == 403
    too_large = real_move.ljust(MIB + 1)
    assert (await post(bot, too_large))[0] == 413
    assert (await post(bot, chunked(too_large)))[0] == 413
    for junk in JUNK:
        assert (await post(bot, junk))[0] in (200, 400), junk[:80]
    assert (await post(bot, real_move, **{"Content-Encoding": "gzip"}))[0] == 400
    assert (await bot.request("GET", "/webhook"))[0] == 405

    another_groups = other.table.button("Blind").data
    forgeries = [blind.replace(" 5", " 6"), blind[:-1], another_groups, "", ":::::", "♠" * 99]
    for number, data in enumerate(forgeries, 2):
        status, answer = await post(bot, press_update(mover, table, data, number))
        assert (status, json.loads(answer)["method"]) == (200, "answerCallbackQuery")

    assert (await bot.metrics())["seka_moves_total"] == 0
    assert (party.table.text, party.calls) == (table.text, calls)

    # The same request does count when it is in order, and then only once.
    first = await post(bot, real_move.ljust(MIB))
    assert json.loads(first[1])["text"] == "Blind 5"
    assert await post(bot, real_move) == first
    assert (await bot.metrics())["seka_moves_total"] == 1


async def test_the_start_registers_the_webhook_and_the_menus(telegram, new_bot):
    port = free_port()
    url = f"http://127.0.0.1:{port}/сека/a%20b%2Fc?from=telegram"
    bot = new_bot(port=port, webhook_url=url)
    await bot.start()

    assert telegram.webhook.url == url
    assert len(telegram.webhook.secret) >= 32
    english = telegram.commands("all_group_chats")
    assert {"seka", "tournament", "rules", "help"} <= english.keys()
    assert "settings" in telegram.commands("all_chat_administrators").keys() - english.keys()
    for code in NAMES.keys() - {"en"}:
        assert telegram.commands("all_group_chats", code).keys() == english.keys()
    await Friends(telegram, 2).sit_down()


@pytest.mark.slow
class TestBehindCaddy:
    @pytest.fixture
    def bot_port(self):
        return free_port()

    @pytest.fixture
    def caddy(self, tmp_path, bot_port):
        addresses = ["127.0.0.1", "127.0.0.2"]
        with Caddy(tmp_path / "caddy", bot_port, addresses, https=True) as proxy:
            yield proxy

    @pytest.fixture
    def trust(self, caddy):
        return ssl.create_default_context(cafile=caddy.root_certificate)

    @pytest.fixture
    async def telegram(self, trust):
        https = HttpTransport(trust)
        rates = {name: UNHURRIED[name] for name in ("group_rate", "global_rate")}
        async with Telegram(TOKEN, transport=https, **rates) as simulator:
            yield simulator
        await https.close()
        assert simulator.violations == []

    async def test_play_goes_on_through_an_upgrade(
        self, telegram, new_bot, redis, caddy, bot_port, trust
    ):
        shared = {"port": bot_port, "redis_url": redis.url, "webhook_url": f"{caddy.url}/webhook"}
        old, new = (new_bot(host=address, **shared) for address in caddy.copies)
        party = Friends(telegram, 3)
        await old.start()
        await party.sit_down()
        await party.play(1)
        await new.start()
        await party.play(2)
        assert await old.stop() == 0
        await party.play(2)
        await party.turn()

        party.check()
        party.check_banks()
        assert (await new.metrics())["seka_moves_total"] > 0
        async with aiohttp.ClientSession(caddy.url) as outsider:
            for path in ("/metrics", "/healthz", "/readyz"):
                assert (await outsider.get(path, ssl=trust)).status == 404
            assert (await outsider.post("/webhook", data=b"{}", ssl=trust)).status == 403
