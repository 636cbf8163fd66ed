"""deploy/Caddyfile, in a real Caddy before real copies of the bot, one of them in trouble."""

import asyncio
import os
import signal
import time
from contextlib import contextmanager

import aiohttp
import pytest

from tests.support.bot_process import SECRET
from tests.support.caddy import Caddy
from tests.support.fixtures import *  # noqa: F403
from tests.support.friends import Friends
from tests.support.hosting import has_started
from tests.support.programs import free_port
from tests.support.redis_relay import RedisRelay
from tests.tgbot.miniapp.pages import link_in

HOSTS = ("127.0.0.1", "127.0.0.2")
CADDYS_PATIENCE = 1


@pytest.fixture
def behind_caddy(tmp_path, telegram, new_bot, redis):
    @contextmanager
    def make(hosts, **settings):
        port = free_port()
        with Caddy(tmp_path / "caddy", port, hosts) as caddy:
            telegram.main_app_url = f"{caddy.url}/app/"
            settings |= {"redis_url": redis.url, "port": port, "webhook_secret": SECRET}
            settings["webhook_url"] = f"{caddy.url}/webhook"
            yield caddy, [new_bot(host=host, **settings) for host in hosts]

    return make


async def seconds_for(work):
    began = time.monotonic()
    await work
    return time.monotonic() - began


@pytest.mark.parametrize("frozen", [0, 1])
async def test_pages_and_updates_pass_a_frozen_copy(behind_caddy, telegram, frozen):
    with behind_caddy(HOSTS) as (caddy, bots):
        for bot in bots:
            await bot.start()
        friends = Friends(telegram, 6)
        await friends.sit_down()
        link, pages = link_in(friends.chat), []

        async def open_page(person):
            init_data = telegram.open_app(person, friends.chat, link).init_data
            pages.append(page := await session.ws_connect("/app/socket"))
            await page.send_json({"is": "hello", "initData": init_data, "page": str(len(pages))})
            while (await page.receive_json(timeout=30))["is"] != "view":
                pass

        async def tap():
            table = friends.table
            answer = await friends.press(friends.host, table.message, table.button("Join"))
            assert answer.text

        async with aiohttp.ClientSession(caddy.url) as session:
            first, second, *others = friends.people.values()
            for person in (first, second):
                await open_page(person)
            assert [(await bot.metrics())["seka_app_sockets"] for bot in bots] == [1, 1]

            os.kill(bots[frozen].pid, signal.SIGSTOP)
            waits = [await seconds_for(open_page(person)) for person in others]
            waits += [await seconds_for(tap()) for _ in range(4)]

            assert max(waits) < 2, waits
            assert sum(wait >= CADDYS_PATIENCE for wait in waits) == 1, waits
            assert (await bots[1 - frozen].metrics())["seka_app_sockets"] == 1 + len(others)


async def test_updates_pass_a_frozen_copy_with_no_page_open(behind_caddy, telegram):
    with behind_caddy(HOSTS) as (_, bots):
        for bot in bots:
            await bot.start()
        friends = Friends(telegram, 2)
        await friends.sit_down()
        table = friends.table

        os.kill(bots[0].pid, signal.SIGSTOP)
        for _ in range(3):
            tap = friends.press(friends.host, table.message, table.button("Join"))
            assert await seconds_for(tap) < 2


async def test_a_hand_is_played_past_a_copy_that_has_lost_redis(behind_caddy, telegram, redis):
    with behind_caddy(HOSTS) as (_, [cut_off, sound]):
        friends = Friends(telegram, 2)
        await sound.start()
        async with RedisRelay(redis) as relay:
            cut_off.settings["redis_url"] = relay.url
            await cut_off.start()
        assert (await cut_off.request("GET", "/readyz"))[0] == 503

        await friends.sit_down()
        await friends.play(1)

        friends.check_banks()
        assert (await sound.metrics())["seka_moves_total"] == friends.moves


async def test_an_owner_reaches_the_only_copy_while_its_store_is_down(
    behind_caddy, telegram, redis
):
    owner = has_started(telegram.user("Olga"))
    with behind_caddy(HOSTS[:1], owners=owner.id) as (_, [bot]):
        await bot.start()
        redis.kill()
        assert (await bot.request("GET", "/readyz"))[0] == 503

        owner.say(owner.private, "/groups")
        answer = await owner.private.until(
            lambda: owner.private.find(lambda message: "Cannot use Redis" in message.text), 10
        )
        assert "Start Redis" in answer.text


async def test_a_move_counts_once_when_the_only_copy_thaws(behind_caddy, telegram):
    with behind_caddy(HOSTS[:1]) as (_, [bot]):
        await bot.start()
        friends = Friends(telegram, 2)
        await friends.sit_down()
        table = await friends.turn()
        move = next(move for move in table.moves if move.kind == "Blind")

        os.kill(bot.pid, signal.SIGSTOP)
        asyncio.get_running_loop().call_later(4, os.kill, bot.pid, signal.SIGCONT)
        await friends.move(table, move)
        await friends.moved_on(table)

        assert friends.table.bank == table.bank + move.cost
