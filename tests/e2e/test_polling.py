"""Long polling: what is confirmed, and what can hold it up."""

import asyncio

import pytest

from tests.support.friends import Friends
from tgbot.simulator import Fault


@pytest.mark.slow
async def test_an_update_is_confirmed_only_after_its_commit(telegram, new_bot, redis):
    bot, party = new_bot(redis_url=redis.url), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    table = party.table

    redis.kill()
    press = party.people[table.mover].press(table.message, "Blind 5")
    await telegram.until(lambda: press.update.deliveries >= 3, 60)
    bot.kill()
    assert not press.update.confirmed
    assert not press.attempts

    await asyncio.to_thread(redis.start)
    await bot.start()
    await telegram.until(lambda: press.update.confirmed, 60)
    await party.until(lambda: party.table.bank == table.bank + 5)


@pytest.mark.slow
async def test_polling_takes_over_from_a_webhook_and_outlasts_conflicts(telegram, new_bot):
    await telegram.call("setWebhook", {"url": "http://127.0.0.1:9/old"})
    anna = telegram.user("Anna")
    anna.say(anna.private, "/help")
    conflict = Fault.error(409, "terminated by other getUpdates request")
    telegram.inject(conflict, method="getUpdates")
    telegram.inject(Fault.bad_gateway(), method="getUpdates", times=2)

    bot = new_bot()
    await bot.start()
    await anna.private.until(lambda: anna.private.last_from_bot, 60)
    assert telegram.webhook is None
    assert bot.output.count("another program takes this bot's updates") == 1
    assert bot.output.count("polling failed") == 1


@pytest.mark.slow
async def test_a_slow_chat_does_not_hold_up_another(telegram, new_bot):
    bot, slow, lively = new_bot(), Friends(telegram, 2), Friends(telegram, 2)
    await bot.start()
    await slow.sit_down()
    await lively.sit_down()

    telegram.inject(Fault.hang(600), chat=slow.chat, times=None)
    # Each of these needs a call to learn who is an admin, and each such call hangs.
    commands = [slow.host.say(slow.chat, "/settings@seka_bot") for _ in range(60)]
    await lively.step()
    assert not commands[-1].update.confirmed

    # More updates than one poll can hold, so the slow chat must be out of the way by then.
    for _ in range(100):
        lively.host.say(lively.chat, "/other@seka_bot")
    await lively.play(2)
    await telegram.delivered(60)
