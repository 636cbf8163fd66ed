"""Telegram's real limits. The simulator records any breach, and `story` fails on it."""

import asyncio
import random

import pytest

from tests.support.party import story
from tests.support.table_reader import read_table

REAL = {"group_rate": 20, "global_rate": 30}
SPAM = ["/help", "/rules", "/top", "/balance", "/history", "/bet x", "/privacy", "/seka"]


async def worst_lag(party, moves):
    """Call round and round, as fast as the table shows each turn."""
    await party.say(party.anna, "/settings chips 100000")
    await party.deal()
    await party.play("Anna Bet 10")
    worst, rng = 0, random.Random(1)
    for _ in range(moves):
        await party.wait(rng.choice([0, 0, 0, 1, 3]))
        table, began = party.table, party.stage.world.now()
        await party.people[table.mover].press(table.message, "Call")
        await party.group.until(lambda table=table: party.table.bank != table.bank, timeout=60)
        worst = max(worst, party.stage.world.now() - began)
    return worst


@story(**REAL)
async def test_a_lone_table_is_at_most_four_seconds_behind(party):
    assert 3 < await worst_lag(party, 100) <= 4


@story(**REAL)
async def test_command_spam_makes_it_eight_and_gets_one_call_in_five(party):
    async def spam():
        for count in range(10**4):
            party.dina.say(party.group, SPAM[count % len(SPAM)])
            await party.wait(0.5)

    spamming = asyncio.create_task(spam())
    lag = await worst_lag(party, 60)
    spamming.cancel()
    assert 4 < lag <= 8
    posts = [c for c in party.telegram.calls if c.method[:4] in ("send", "edit")][10:]
    replies = [call for call in posts if "Seka</b> ·" not in call.string("text")]
    assert 0 < len(replies) <= len(posts) / 5 + 1
    assert len((await party.stage.document(party.group)).chat.outbox.replies) <= 12


@story(**REAL)
async def test_a_menu_and_the_rules_come_within_eight_seconds_of_brisk_play(party):
    menu = await party.say(party.anna, "/settings")
    playing = asyncio.create_task(worst_lag(party, 60))
    for label, text in (("Ties", "Ties: svara"), ("Back", "House rules")) * 3:
        await party.wait(13)
        assert (await party.anna.press(menu, label)).text
        await party.group.until(lambda text=text: menu.text.startswith(text), timeout=8)
    await party.wait(13)
    party.dina.say(party.group, "/rules")
    await party.group.until(lambda: party.group.find(lambda m: "in a minute" in m.text), timeout=8)
    assert await playing <= 8


@story(**REAL)
async def test_waiting_notices_share_a_message(party):
    for _ in range(5):
        await party.say(party.anna, "/help")
    for person in party.people.values():
        await party.say(person, "/balance")
    await party.wait(4)
    assert party.last.text.count("You have 1,000 chips.") == 4


@story(group={"forum": True}, **REAL)
async def test_a_groups_tables_take_turns(party):
    topics = [party.anna.create_topic(party.group, "Table") for _ in range(2)]
    lobbies = [
        await party.say(p, "/seka", topic=t)
        for p, t in zip((party.anna, party.boris), topics, strict=True)
    ]

    async def fidget():
        while True:
            await party.tap(party.chary, "Join", lobbies[0])
            await party.tap(party.chary, "Leave", lobbies[0])

    fidgeting = asyncio.create_task(fidget())
    await party.wait(30)
    await party.tap(party.dina, "Join", lobbies[1])
    await party.wait(8)
    fidgeting.cancel()
    assert len(read_table(lobbies[1], party.people).seats) == 2


@pytest.mark.parametrize("copies", [1, 3])
@story(group_rate=20, global_rate=10)
async def test_the_overall_limit_holds_across_copies(party, copies):
    for _ in range(copies - 1):
        await party.stage.start_copy()
    groups = [party.telegram.group("Busy", party.anna, with_bot=True) for _ in range(150)]
    for group in groups:
        party.anna.say(group, "/seka")
    await party.wait(20)
    assert {(group.sends, group.edits) for group in groups} == {(1, 0)}
