"""More work than the overall limit allows, and stores that are slow or far away."""

import asyncio
import copy
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from tests.bench.speed.paced import percentile, play_paced, send_strangers
from tests.simulation.fleet import Fleet
from tests.support.party import story
from tests.support.stage import Stage
from tgbot.chat.outbox import waiting_room
from tgbot.chat.state.following import chat_of
from tgbot.core.screens import player_id
from tgbot.planning.plans import Plan
from tgbot.simulator import Fault
from tgbot.store.sqlite import SqliteStore

REAL = {"group_rate": 20, "global_rate": 30}
slow = pytest.mark.slow


def dropped(party, reason):
    name = "seka_dropped_replies_total"
    return party.stage.metrics.registry.get_sample_value(name, {"reason": reason})


def count_commits(fleet):
    commits = Counter()
    fleet.on_commit.append(lambda process, update, commit: commits.update([commit.key]))
    return commits


def lobbies(party, count):
    hosts = [party.telegram.user("Host") for _ in range(count)]
    groups = [party.telegram.group("Busy", host, with_bot=True) for host in hosts]
    for host, group in zip(hosts, groups, strict=True):
        host.say(group, "/seka")
    return groups


@slow
@story(**REAL)
async def test_two_thousand_strangers_are_all_greeted_and_hold_up_no_table(party):
    strangers = []

    async def crowd():
        strangers.extend(await send_strangers(party.telegram, 2000, 10))
        await party.wait(85)

    lags = await play_paced(party.telegram, 20, crowd)
    assert len(lags) > 100
    assert lags[-1] < 1
    assert {chat.sends for chat in strangers} == {1}


@story(on=Fleet, group_rate=20, global_rate=2)
async def test_waiting_costs_no_commit(party):
    commits = count_commits(party.stage)
    strangers = await send_strangers(party.telegram, 100, 1)
    await party.wait(65)
    assert {chat.sends for chat in strangers} == {1}
    # One for the command, one for the lease, and one for the call.
    assert max(commits.values()) == 3


@story(group_rate=20, global_rate=2)
async def test_hands_go_first_then_lobbies_then_greetings(party):
    await party.deal()
    await party.wait(15)
    strangers = await send_strangers(party.telegram, 20, 0)
    await party.wait(0.1)
    groups = lobbies(party, 20)
    await party.wait(0.1)
    await party.tap(party.anna, "Bet 10")
    await party.wait(2)
    assert party.table.mover == "Boris"
    await party.telegram.until(lambda: all(group.sends for group in groups), 30)
    assert sum(chat.sends for chat in strangers) <= 2


@story(group_rate=20, global_rate=2)
async def test_a_lobby_gets_its_turn_though_hands_want_every_call(party):
    async def one_more():
        [group] = lobbies(party, 1)
        await group.until(lambda: group.sends, 5)

    lags = await play_paced(party.telegram, 30, one_more)
    assert lags[-1] > 4


@story(group_rate=20, global_rate=2)
async def test_a_full_line_drops_and_counts_greetings_and_only_puts_lobbies_off(party, monkeypatch):
    monkeypatch.setattr(waiting_room, "LONGEST_LINE", 10)
    waiting = party.stage.metrics.registry.get_sample_value
    strangers, groups = await send_strangers(party.telegram, 30, 0.5), []
    assert waiting("seka_waiting_chats", {"urgency": "greeting"}) == 10
    for _ in range(30):
        groups += lobbies(party, 1)
        await party.wait(0.01)
    assert waiting("seka_waiting_chats", {"urgency": "table"}) == 10
    await party.wait(60)
    assert {group.sends for group in groups} == {1}
    assert sum(chat.sends for chat in strangers) == 30 - dropped(party, "line_full") <= 13


@story(group_rate=20, global_rate=1)
async def test_a_greeting_that_is_five_minutes_late_is_dropped_and_counted(party):
    strangers = await send_strangers(party.telegram, 300, 0)
    await party.wait(320)
    assert 45 < dropped(party, "too_old") == sum(not chat.sends for chat in strangers) < 55


@story(on=Fleet, group_rate=20, global_rate=2)
async def test_chats_that_waited_at_a_copy_that_died_are_served_by_another(party):
    groups = lobbies(party, 30)
    await party.wait(2)
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await party.wait(45)
    assert all(group.sends for group in groups)


@slow
@story(on=Fleet, **REAL)
async def test_a_distant_store_costs_the_overall_limit_no_capacity(party):
    party.stage.store_round_trip = 0.1
    groups = lobbies(party, 400)
    await party.wait(3)
    before = sum(group.sends for group in groups)
    await party.wait(10)
    assert sum(group.sends for group in groups) - before >= 245


class SlowDisk(Stage):
    def __init__(self, **settings):
        super().__init__(**settings)
        disk = asyncio.Lock()

        async def offload(work):
            async with disk:
                await asyncio.sleep(0.02)
                return work()

        asyncio.get_running_loop().create_task(self.store.close())
        self.store = SqliteStore(":memory:", replace(self.world, offload_waiting=offload))


async def keeps_up(party, tables):
    lags = await play_paced(party.telegram, tables, lambda: party.wait(40))
    assert len(lags) > 2 * tables
    assert percentile(lags, 99) <= 4


@slow
@story(on=SlowDisk, **REAL)
async def test_two_hundred_tables_keep_up_on_a_slow_disk(party):
    await keeps_up(party, 200)


@slow
@story(on=Fleet, **REAL)
async def test_two_hundred_tables_keep_up_with_a_distant_store(party):
    party.stage.store_round_trip = 0.1
    await keeps_up(party, 200)


@pytest.mark.parametrize("skew", [pytest.param(3, marks=slow), -30])
@story(on=Fleet, **REAL)
async def test_tables_keep_up_on_copies_whose_clocks_differ(party, skew):
    await party.stage.start_copy(skew)
    await keeps_up(party, 20)


@pytest.mark.parametrize("groups", [150, pytest.param(900, marks=slow)])
@story(group_rate=20, global_rate=1, turn_seconds=3600)
async def test_everyone_is_called_to_games_that_are_planned_for_one_instant(party, groups):
    """With 150 the line takes over five minutes, and with 900 longer than a lobby lasts."""
    hosts, guests = ([party.telegram.user(name) for _ in range(groups)] for name in "AB")
    chats = [
        party.telegram.group("Club", *pair, with_bot=True)
        for pair in zip(hosts, guests, strict=True)
    ]
    plan = Plan(1, int(party.stage.world.now()) + 10, None, None, is_reminded=True)

    async def plan_for(guest, change):
        chat_of(change).calendar.plans = [copy.copy(plan)]
        chat_of(change).calendar.plans[0].coming = {player_id(change.key, guest.id): guest.id}
        await change.admit(guest.id, "Guest")

    for chat, guest in zip(chats, guests, strict=True):
        await party.stage.change(str(chat.id), partial(plan_for, guest))
    await party.wait(4 * groups + 60)
    for chat, guest in zip(chats, guests, strict=True):
        [call] = [message for message in chat.bot_messages if message.buzzes(guest)]
        closed = chat.find(lambda message: "closed" in message.text)
        assert closed is None or closed.edit_date - call.date >= 15 * 60 - 5


@story(group_rate=20, global_rate=30)
async def test_a_call_to_a_game_outlasts_a_long_429_and_a_flood_of_commands(party):
    await party.say(party.boris, "/notify")
    party.telegram.inject(Fault.flood(20 * 60), method="sendMessage")
    await party.say(party.anna, "/seka")
    for number in range(30):
        await party.say(party.anna, f"/history {number + 1}")
    await party.wait(21 * 60)
    assert (party.mentions(party.boris), len((await party.game()).tables)) == (1, 1)
