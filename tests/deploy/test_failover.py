"""deploy/Caddyfile, in a real Caddy before real copies of the bot, one of them in trouble."""

import asyncio
import os
import signal
from contextlib import contextmanager
from pathlib import Path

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


@pytest.mark.slow
async def test_pages_meet_a_frozen_copy_once_and_then_pass_it(behind_caddy, telegram):
    with behind_caddy(HOSTS) as (caddy, bots):
        for bot in bots:
            await bot.start()
        friends = Friends(telegram, 6)
        await friends.sit_down()
        link, pages = link_in(friends.chat), []

        async def open_page(person):
            init_data = telegram.open_app(person, friends.chat, link).init_data
            pages.append(page := await session.ws_connect("/app/socket"))
            await page.send_json({"is": "hello", "initData": init_data, "session": str(len(pages))})
            while (await page.receive_json(timeout=30))["is"] != "view":
                pass

        async with aiohttp.ClientSession(caddy.url) as session:
            first, second, *others = friends.people.values()
            for person in (first, second):
                await open_page(person)
            assert [(await bot.metrics())["seka_app_sockets"] for bot in bots] == [1, 1]

            os.kill(bots[0].pid, signal.SIGSTOP)
            for person in others:
                await open_page(person)
            assert (await bots[1].metrics())["seka_app_sockets"] == 1 + len(others)
            assert unread_connections(bots[0]) == 1


def unread_connections(bot):
    """Those on which a request waits for this process, by Linux's table of sockets."""
    address = f"0100007F:{bot.settings['port']:04X}"
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return sum(row[1] == address and row[3] != "0A" and int(row[4][9:], 16) > 50 for row in rows)


@pytest.mark.slow
async def test_an_update_that_meets_a_frozen_copy_is_sent_again(behind_caddy, telegram):
    with behind_caddy(HOSTS) as (_, bots):
        for bot in bots:
            await bot.start()
        friends = Friends(telegram, 2)
        await friends.sit_down()
        os.kill(bots[0].pid, signal.SIGSTOP)
        for _ in range(2):
            await friends.step()
        assert friends.moves + friends.other_changes == 4


@pytest.mark.slow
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


@pytest.mark.slow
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


@pytest.mark.slow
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
