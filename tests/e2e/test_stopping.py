"""SIGTERM ends the bot with exit 0 within five seconds, whatever it is waiting for."""

import asyncio
import os
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.support.friends import Friends
from tgbot.simulator import Fault


async def stop(bot):
    async with asyncio.timeout(5):
        assert await bot.stop() == 0


@pytest.mark.slow
@pytest.mark.parametrize("is_webhook", [True, False], ids=["webhook", "polling"])
async def test_with_a_call_that_hangs(is_webhook, telegram, new_bot):
    bot, party = new_bot(webhook=is_webhook), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    hang = telegram.inject(Fault.hang(600), chat=party.chat, times=None)
    party.people["Boris"].say(party.chat, "/settings@seka_bot")
    await party.move(party.table, party.table.moves[0])
    await telegram.until(lambda: hang.hits >= 2, 60)
    await stop(bot)
    assert "stopped" in bot.output


async def test_while_telegram_hangs_at_the_start(telegram, new_bot):
    hang = telegram.inject(Fault.hang(600), method="getMe")
    bot = new_bot()
    bot.launch()
    await telegram.until(lambda: hang.hits, 60)
    await stop(bot)


@pytest.mark.slow
@pytest.mark.parametrize("ailment", [signal.SIGKILL, signal.SIGSTOP], ids=["dead", "frozen"])
async def test_with_a_redis_that_does_not_answer(ailment, telegram, new_bot, redis):
    bot, party = new_bot(redis_url=redis.url), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    with redis.client() as client:
        os.kill(client.info()["process_id"], ailment)
    press = party.host.press(party.table.message, "My cards")
    await telegram.until(lambda: press.update.deliveries, 60)
    await stop(bot)
    assert not press.update.confirmed


@pytest.mark.slow
async def test_with_a_sqlite_file_that_another_program_has_locked(telegram, new_bot):
    bot = new_bot()
    await bot.start()
    with closing(sqlite3.connect(bot.folder / "data/seka.sqlite3", timeout=60)) as other:
        other.execute("BEGIN IMMEDIATE")
        anna = telegram.user("Anna")
        added = [anna.add_bot(telegram.group(f"Group {n}", anna)) for n in range(10)]
        await telegram.until(lambda: added[-1].update.deliveries > 2, 60)
        await stop(bot)
    assert not any(message.update.confirmed for message in added)
