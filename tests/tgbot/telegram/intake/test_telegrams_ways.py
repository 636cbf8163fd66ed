"""Telegram's refusals and habits, each of which must cost only what it concerns."""

import asyncio
import json

from tests.support.party import story
from tests.support.stage import TOKEN, DirectRequest
from tgbot.chat.render.command_list import command_menus
from tgbot.simulator import Fault
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake import registration
from tgbot.telegram.intake.menus import Menus
from tgbot.telegram.intake.polling import Poller
from tgbot.telegram.intake.webhook import Webhook
from tgbot.telegram.intake.webhook_monitor import WebhookMonitor
from tgbot.wiring import Bot

DNS = "bad webhook: Failed to resolve host: Temporary failure in name resolution"


def new_api(party, token=TOKEN):
    stage = party.stage
    return Api(stage.settings.api_url, token, DirectRequest(party.telegram), stage.metrics)


async def menus_sent_by_a_start(party, menus, seconds=1, token=TOKEN):
    party.telegram.calls.clear()
    stage = party.stage
    work = asyncio.create_task(Menus(menus, new_api(party, token), stage.store, stage.world).run())
    await party.wait(seconds)
    work.cancel()
    return sum(call.method == "setMyCommands" for call in party.telegram.calls)


@story()
async def test_only_menus_that_have_changed_are_sent(party):
    menus = list(command_menus())
    assert await menus_sent_by_a_start(party, menus) == len(menus)
    assert await menus_sent_by_a_start(party, menus) == 0
    menus[0] = menus[0] | {"commands": menus[0]["commands"][1:]}
    assert await menus_sent_by_a_start(party, menus) == 1
    assert await menus_sent_by_a_start(party, menus, token="5:another-bot") == len(menus)


@story()
async def test_a_menus_wait_is_obeyed_across_restarts(party):
    menus = list(command_menus())
    party.telegram.inject(Fault.flood(480), method="setMyCommands", skip=3)
    assert await menus_sent_by_a_start(party, menus, seconds=200) == 4
    assert await menus_sent_by_a_start(party, menus, seconds=279) == 0
    assert await menus_sent_by_a_start(party, menus, seconds=2) == len(menus) - 3


@story()
async def test_an_admin_is_recognised_where_members_are_hidden(party):
    party.group.hides_members = True
    assert "Only an admin" in (await party.say(party.boris, "/settings minimum 20")).text
    await party.say(party.anna, "/settings minimum 20")
    assert (await party.game()).rules.minimum == 20


@story()
async def test_a_passing_dns_failure_is_outlasted(party, caplog):
    await party.telegram.call("deleteWebhook")
    outage = party.telegram.inject(Fault.error(400, DNS), method="setWebhook", times=20)
    await registration.choose_delivery(new_api(party), party.stage.settings)
    assert (outage.hits, party.telegram.webhook.url) == (20, party.stage.settings.webhook_url)
    assert "check the DNS of SEKA_WEBHOOK_URL" in caplog.text


@story()
async def test_a_poll_that_is_repeated_at_once_gets_one_update(party):
    await party.telegram.call("deleteWebhook")
    for _ in range(3):
        party.anna.say(party.anna.private, "hello")
    counts = []
    for pause in (1, 0.4, 0.6):
        await party.wait(pause)
        counts.append(len(json.loads((await party.telegram.call("getUpdates"))[1])["result"]))
    assert counts == [3, 1, 3]


@story()
async def test_polling_hands_on_other_chats_updates_while_one_is_slow(party):
    await party.telegram.call("deleteWebhook")
    [copy], handled = party.stage.copies, []

    class Handler:
        async def handle(self, update):
            await asyncio.sleep(30 if update.message.text == "slow" else 0)
            handled.append(update.message.text)

    poller = Poller(Handler(), new_api(party), copy.uptime, party.stage.metrics)
    polling = asyncio.create_task(poller.run())
    party.anna.say(party.anna.private, "slow")
    for number in range(10):
        party.boris.say(party.boris.private, str(number))
        await party.wait(0.6)
        assert handled[-1] == str(number)
    polling.cancel()
    await asyncio.wait([polling])


async def keep_webhook(party, is_anyone_there=False):
    """Restart the bot with a monitor. Returns that, and the news that it has for the owners."""
    stage, news = party.stage, []

    async def probe(url):
        return is_anyone_there

    await stage.kill_copies()
    api = new_api(party)
    await registration.check_token(api, stage.settings)
    copy = Bot(stage.settings, stage.store, api, stage.metrics, stage.world)
    stage.copies[copy] = Webhook(copy.router, stage.settings.webhook_secret, stage.metrics)
    copy.start()
    monitor = WebhookMonitor(api, stage.settings, (), probe, copy.uptime.interrupt, news.append)
    return monitor, news


@story(turn_seconds=60)
async def test_nobody_is_folded_while_a_laptop_has_the_updates(party):
    monitor, news = await keep_webhook(party)
    await party.seat(2)
    await party.tap(party.anna, "Deal")
    mover = party.table.mover
    await party.wait(59)
    await party.telegram.call("deleteWebhook")
    await party.wait(4)  # The clock would run out before the monitor's own next look.
    assert party.table.mover == mover

    refusal = party.telegram.inject(Fault.flood(200), method="setWebhook")
    monitoring = asyncio.create_task(monitor.run())
    await party.wait(190)
    assert (party.table.mover, refusal.hits, party.telegram.webhook) == (mover, 1, None)
    assert "was removed" in monitor.trouble

    await party.wait(20)
    assert (party.telegram.webhook.url, monitor.trouble) == (party.stage.settings.webhook_url, None)
    assert ["registered it again" in line for line in news] == [True]
    await party.wait(75)
    assert (await party.game()).hands == 2
    monitoring.cancel()


@story()
async def test_two_live_bots_do_not_fight_over_the_webhook(party):
    monitor, _ = await keep_webhook(party, is_anyone_there=True)
    await party.wait(2)
    await party.telegram.call("setWebhook", {"url": "http://127.0.0.1:9/theirs"})
    monitoring = asyncio.create_task(monitor.run())
    await party.wait(60)
    assert party.telegram.webhook.url.endswith("/theirs")
    assert monitor.trouble.startswith("Another copy, at http://127.0.0.1:9,")
    monitoring.cancel()
