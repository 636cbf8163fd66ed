"""Real SIGKILLs, of the bot and of its Redis, in the middle of play."""

import asyncio
import random
from itertools import count

import pytest
from redis.crc import key_slot

from tests.support.bot_process import SECRET, TOKEN, UNHURRIED, eventually
from tests.support.friends import Friends
from tests.support.hosting import seka_with_short_lease
from tgbot.simulator import HttpTransport, Telegram


async def assert_books_balance(bot, *parties):
    for party in parties:
        await party.turn()
        party.check()
        party.check_banks()
    issued = sum(party.issued for party in parties)
    audit = await bot.command("audit")
    assert audit.code == 0
    assert f"chips held {issued:,}, chips issued {issued:,}." in audit.out


async def status(bot, path):
    return (await bot.request("GET", path))[0]


@pytest.mark.parametrize(
    "is_webhook", [True, False], ids=["webhook and Redis", "polling and SQLite"]
)
async def test_a_killed_bot_comes_back_to_the_same_hand(is_webhook, telegram, new_bot, request):
    redis_url = request.getfixturevalue("redis").url if is_webhook else None
    bot = new_bot(webhook=is_webhook, redis_url=redis_url, program=seka_with_short_lease())
    party = Friends(telegram, 3)
    await bot.start()
    await party.sit_down()
    blinds = party.table
    await party.move(blinds, next(move for move in blinds.moves if move.kind == "Skip"))
    await party.moved_on(blinds)
    table, mover = party.table, party.people[blinds.mover]
    cards = await party.press(mover, table.message, "My cards")

    bot.kill()
    bet = next(move for move in table.moves if move.kind == "Bet")
    while_down = asyncio.create_task(party.move(table, bet))
    await bot.start()
    await while_down
    await party.until(lambda: party.table.bank != table.bank)

    assert party.table.message is table.message
    assert party.table.bank == table.bank + bet.cost
    assert (await party.press(mover, table.message, "My cards")).text == cards.text
    await party.play(2)
    await assert_books_balance(bot, party)


@pytest.mark.slow
async def test_the_webhook_fails_while_the_store_is_down(telegram, new_bot, redis):
    bot, party = new_bot(webhook=True, redis_url=redis.url), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    assert await status(bot, "/readyz") == 200

    redis.kill()
    playing = asyncio.create_task(party.play(3))

    async def last_error():
        return (await telegram.call("getWebhookInfo"))[1].count(b"503 Service Unavailable")

    await eventually(last_error)
    assert [await status(bot, path) for path in ("/readyz", "/healthz")] == [503, 200]
    assert (await bot.metrics())["seka_store_errors_total"] > 0
    assert party.moves == 0

    await asyncio.to_thread(redis.start)
    await playing
    assert await status(bot, "/readyz") == 200
    await assert_books_balance(bot, party)


@pytest.mark.slow
async def test_a_full_redis_is_named_in_the_log(telegram, new_bot, redis):
    bot, anna = new_bot(redis_url=redis.url), telegram.user("Anna")
    await bot.start()
    redis.command("CONFIG", "SET", "maxmemory", 1)
    for _ in range(3):
        anna.add_bot(group := telegram.group("Friday", anna))
    await bot.logged("'maxmemory'")

    redis.command("CONFIG", "SET", "maxmemory", 0)
    await group.until(lambda: group.last_from_bot, 60)
    assert bot.output.count("an update was not saved") == 1


@pytest.mark.slow
async def test_play_goes_on_while_cluster_slots_move(telegram, new_bot, cluster):
    bot = new_bot(webhook=True, redis_url=cluster.url)
    await bot.start()
    parties = [Friends(telegram, 3, seed) for seed in range(3)]
    await asyncio.gather(*(party.sit_down() for party in parties))
    names = [name for node in cluster.nodes for name in node.command("KEYS", "*:doc:-*")]
    slots = {key_slot(name) for name in [*names, b"seka:timeline"]}
    owners = {slot: cluster.owner(slot) for slot in slots}
    moving = asyncio.create_task(asyncio.to_thread(lambda: list(map(cluster.move_slot, slots))))

    async def play(party):
        while not moving.done():
            await party.step()
        await party.play(2)

    await asyncio.gather(moving, *map(play, parties))
    assert all(cluster.owner(slot) is not owners[slot] for slot in slots)
    await assert_books_balance(bot, *parties)


@pytest.mark.slow
class TestTwoCopies:
    @pytest.fixture
    def copies(self):
        return []

    @pytest.fixture
    async def telegram(self, copies):
        """Its updates go to the copies in turn, as through a proxy."""
        http, turns = HttpTransport(), count()

        async def transport(url, headers, body):
            first = next(turns) % len(copies)
            for copy in copies[first:] + copies[:first]:
                try:
                    return await http(f"{copy.url}/webhook", headers, body)
                except ConnectionError:
                    continue
            raise ConnectionError

        rates = {name: UNHURRIED[name] for name in ("group_rate", "global_rate")}
        async with Telegram(TOKEN, transport=transport, **rates) as simulator:
            yield simulator
        await http.close()
        assert simulator.violations == []

    async def test_every_answered_move_is_kept_once(self, telegram, copies, new_bot, redis):
        shared = {"webhook_url": "http://127.0.0.1:9/webhook", "webhook_secret": SECRET}
        copies += [new_bot(redis_url=redis.url, **shared) for _ in range(2)]
        await asyncio.gather(*(copy.start() for copy in copies))
        parties = [Friends(telegram, 2 + seed % 3, seed) for seed in range(6)]
        await asyncio.gather(*(party.sit_down() for party in parties))
        rng = random.Random(1)

        async def more_moves():
            goal = sum(party.moves for party in parties) + rng.randint(5, 20)
            await telegram.until(lambda: sum(party.moves for party in parties) >= goal, 60)

        async def havoc():
            for victim in (*copies, redis, copies[0]):
                await more_moves()
                victim.kill()
                await (asyncio.to_thread(redis.start) if victim is redis else victim.start())

        troubles = asyncio.create_task(havoc())

        async def play(party):
            while not troubles.done():
                await party.step()
                await asyncio.sleep(0.05)  # Leaves the starting copy some of the processor.
            await party.play(1)

        await asyncio.gather(troubles, *map(play, parties))
        await assert_books_balance(copies[0], *parties)
