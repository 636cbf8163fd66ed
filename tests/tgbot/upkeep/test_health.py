"""What tells a host of trouble: /readyz, the owners' alarms and the heartbeat."""

import asyncio
import sqlite3
from contextlib import closing

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.support.bot_process import eventually
from tests.support.hosting import has_started
from tests.support.party import story
from tests.support.programs import free_port
from tests.support.stage import TOKEN, DirectRequest
from tgbot.simulator import Fault
from tgbot.telegram.api.client import Api
from tgbot.upkeep.alarms import Alarms
from tgbot.upkeep.owner_sender import OwnerSender


@pytest.fixture
async def monitor():
    async def note(request):
        server.beats += 1
        return web.Response(status=server.status)

    async with RawTestServer(note) as server:
        server.beats, server.status = 0, 200
        yield server


@pytest.fixture
def olga(telegram):
    return has_started(telegram.user("Olga"))


async def readiness(bot):
    async with aiohttp.request("GET", f"{bot.url}/readyz") as response:
        return response.status


async def told(owner, text):
    return await owner.private.until(lambda: owner.private.find(lambda m: text in m.text), 60)


async def assert_silent(monitor):
    await asyncio.sleep(0.3)  # One may be on its way.
    beats = monitor.beats
    await asyncio.sleep(0.5)
    assert monitor.beats == beats


async def beats_again(monitor):
    beats = monitor.beats
    await eventually(lambda: monitor.beats > beats + 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("harm", "mend", "cure"),
    [
        ("CONFIG SET maxmemory 1", "CONFIG SET maxmemory 0", "Give Redis more memory"),
        ("REPLICAOF 127.0.0.1 {closed}", "REPLICAOF NO ONE", "not at a replica"),
    ],
    ids=["full", "read-only"],
)
async def test_a_redis_that_takes_no_writes(harm, mend, cure, host, new_bot, redis, monitor, olga):
    bot = await host(redis_url=redis.url, owners=olga.id, heartbeat_url=monitor.make_url("/key"))
    await beats_again(monitor)
    assert await readiness(bot) == 200

    redis.command(*harm.format(closed=free_port()).split())
    assert await readiness(bot) == 503
    await told(olga, cure)
    await assert_silent(monitor)
    doctor = await new_bot(redis_url=redis.url).command("doctor")
    assert (doctor.code, "FAIL store" in doctor.out, cure in doctor.out) == (1, True, True)

    redis.command(*mend.split())
    await told(olga, "The store works again")
    assert await readiness(bot) == 200
    await beats_again(monitor)
    assert len([m for m in olga.private.bot_messages if "The store" in m.text]) == 2


@pytest.mark.slow
async def test_a_sqlite_file_that_takes_no_writes(host, new_bot, tmp_path):
    bot = await host()
    with closing(sqlite3.connect(tmp_path / "seka.sqlite3", timeout=60)) as other:
        for event in ("INSERT", "UPDATE"):
            other.execute(
                f"CREATE TRIGGER no_{event} BEFORE {event} ON documents "
                "BEGIN SELECT RAISE(FAIL, 'database or disk is full'); END"
            )
    assert await readiness(bot) == 503
    doctor = await new_bot(data_dir=tmp_path).command("doctor")
    assert (doctor.code, "Free some space" in doctor.out) == (1, True)


@pytest.mark.parametrize("webhook", [True, False], ids=["webhook", "polling"])
async def test_the_heartbeat_stops_while_every_call_fails(webhook, host, telegram, monitor, caplog):
    await host(webhook=webhook, heartbeat_url=monitor.make_url("/key"))
    await beats_again(monitor)
    outage = telegram.inject(Fault.bad_gateway(), times=None)
    anna = telegram.user("Anna")
    anna.say(anna.private, "hello" if webhook else "/other@another_bot")
    await eventually(lambda: "fails. Telegram" in caplog.text)
    await assert_silent(monitor)
    outage.stop()
    anna.say(anna.private, "/help")
    await beats_again(monitor)


async def test_the_heartbeat_stops_while_only_messages_fail(host, telegram, monitor, caplog):
    await host(heartbeat_url=monitor.make_url("/key"))
    outage = telegram.inject(Fault.server_error(), method="sendMessage", times=None)
    for person in map(telegram.user, ("Anna", "Boris", "Chary")):
        person.say(person.private, "/help")
    await eventually(lambda: "sending fails" in caplog.text)
    await assert_silent(monitor)
    outage.stop()
    await beats_again(monitor)


async def test_a_monitor_that_refuses_is_logged_once_without_its_url(host, monitor, caplog):
    monitor.status = 404
    await host(heartbeat_url=monitor.make_url("/secret-key"))
    await beats_again(monitor)
    ours = [record.message for record in caplog.records if record.name.startswith("tgbot")]
    [line] = [line for line in ours if "heartbeat was" in line]
    assert ("HTTP 404" in line, "secret-key" in "".join(ours)) == (True, False)


async def test_owners_hear_of_a_webhook_that_telegram_cannot_reach(host, telegram, olga):
    await host(webhook_url=f"http://127.0.0.1:{free_port()}/webhook", owners=olga.id)
    await telegram.until(
        lambda: any(c.method == "getWebhookInfo" for c in list(telegram.calls)[-2:])
    )
    olga.say(olga.private, "/status")
    assert "Connection refused" in (await told(olga, "The webhook fails")).text
    telegram.updates.drop_all()
    await told(olga, "The webhook works again")


@story()
async def test_alarms_do_not_flood_and_end_on_the_truth(party):
    stage, anna, boris = party.stage, has_started(party.anna), has_started(party.boris)
    api = Api(stage.settings.api_url, TOKEN, DirectRequest(party.telegram), stage.metrics)
    party.telegram.inject(Fault.hang(600), chat=boris.private, times=None)
    party.telegram.inject(Fault.flood(20), chat=anna.private)
    alarms = Alarms([boris.id, party.chary.id, anna.id], OwnerSender(api))  # Chary sent no /start.
    running = asyncio.create_task(alarms.run())

    async def report(trouble, seconds):
        for _ in range(seconds // 5):
            alarms.update({"The store": trouble})
            await party.wait(5)
        return [message.text[0] for message in anna.private.bot_messages]

    await report("a blip", 5)
    assert await report(None, 60) == []
    for _ in range(5):
        await report("<full>", 30)
        marks = await report(None, 30)
    assert marks == ["⚠", "✅"]
    assert await report("<full>", 3600) == ["⚠", "✅", "⚠"]
    assert anna.private.last_from_bot.text.endswith("The store fails. <full>")
    running.cancel()


async def test_a_webhook_that_fails_with_the_store_blames_it(host, new_bot, telegram, redis, olga):
    bot = await host(webhook=True, redis_url=redis.url, owners=olga.id)
    await telegram.until(
        lambda: any(c.method == "getWebhookInfo" for c in list(telegram.calls)[-2:])
    )
    redis.command("CONFIG", "SET", "maxmemory", 1)
    olga.say(olga.private, "/seka")
    assert "while its store fails" in (await told(olga, "The webhook fails")).text
    doctor = await new_bot(redis_url=redis.url, webhook_url=f"{bot.url}/webhook").command("doctor")
    assert "while its store fails" in doctor.out
