"""A cap on a night's rebuys, and higher limits that are reserved."""

import pytest

from tests.support.party import GOOD, POOR, story
from tests.support.private import club, copy_of, move, tap, write
from tests.tgbot.miniapp.pages import Page, app_story

RESERVED = "Higher limits are for admins to set, so bets are 10–500."


@story()
async def test_both_are_set_in_words(party):
    for typed, line in {
        "rebuys 2": "Rebuys: 2 a night.",
        "rebuys 5 a night": "Rebuys: 5 a night.",
        "rebuy max 4/night": "Rebuys: 4 a night.",
        "rebuys: 1 per night please": "Rebuys: 1 a night.",
        "rebuys 0": "Rebuys: never.",
        "rebuys once in 24 h": "Rebuys: once in 24 h.",
        "rebuys unlimited": "Rebuys: always.",
        "rebuys 1 a day": "Give a value",
        "rebuys -1": "Give a value",
        "rebuys 1.5": "Give a value",
        "rebuys 2 3": "Give a value",
        "rebuys 1000": "Give a value",
        "higher limits admins only": "Higher limits: reserved.",
        "higher limits open to all": "Higher limits: open to all.",
        "higher reserved": "Higher limits: reserved.",
        "higher limits anyone": "Higher limits: open to all.",
        "higher limits 500": "Give a value",
    }.items():
        assert line in (await party.say(party.anna, f"/settings {typed}")).text, typed


@story()
async def test_a_cap_is_set_by_buttons_and_holds(party):
    menu = await party.say(party.anna, "/settings rebuys")
    await party.tap(party.anna, "1 a night", menu)
    await party.say(party.anna, "/rules")
    assert party.group.find(lambda message: "Rebuys: 1 a night." in message.text)
    await party.deal(3, {"Boris": 15}, Anna=GOOD, Boris=POOR)
    await party.play("Anna Bet 10, Boris All-in 5, Chary Fold")
    await party.tap(party.boris, "Rebuy")
    await party.fix_dealer(3, {"Boris": 0})
    assert "no more rebuys tonight" in (await party.say(party.boris, "/rebuy")).text
    await party.say(party.anna, "/settings rebuys always")
    await party.say(party.boris, "/rebuy")
    assert "1,000" in await party.balance(party.boris)


@pytest.mark.parametrize(
    ("name", "typed", "bets"),
    [
        ("Boris", "10 unlimited", "10–500"),
        ("Boris", "20", "10–500"),
        ("Boris", "5 100", "5–100"),
        ("Anna", "20 1000", "20–1,000"),
    ],
)
@story()
async def test_only_an_admin_opens_a_table_above_the_house(party, name, typed, bets):
    await party.say(party.anna, "/settings higher limits reserved")
    await party.say(party.people[name], f"/seka {typed}")
    assert f"bets {bets}" in party.table.text
    assert bool(party.group.find(lambda message: RESERVED in message.text)) == (bets == "10–500")


@pytest.mark.parametrize("way", ["button", "typed", "page"])
@app_story()
async def test_a_rematch_is_no_way_round_it(party, way):
    await party.say(party.anna, "/settings higher limits reserved")
    await party.say(party.anna, "/seka 10 unlimited")
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    page = await Page.open(party, party.boris)
    summary = await party.say(party.anna, "/stop")
    if way == "page":
        await page.do("open")
        assert page.last("done")["note"] == RESERVED
    else:
        await (
            party.tap(party.boris, "Rematch", summary)
            if way == "button"
            else party.say(party.boris, "/rematch")
        )
        assert party.group.find(lambda message: RESERVED in message.text)
    assert (await party.game()).tables[0].limits is None


@story()
async def test_in_a_club_they_are_the_founders(party):
    people = party.anna, party.boris
    await write(party, party.anna, "/invite")
    await write(party, party.anna, "/settings higher limits founder")
    await write(party, party.anna, "/stop")
    await club(party, *people, command="/invite 10 2000")
    assert "10–2,000" in copy_of(party.boris).text
    await tap(party, party.anna, "Deal")
    for kind in ("Skip", "Fold"):
        await move(party, people, kind)
    await write(party, party.anna, "/stop")
    await tap(party, party.boris, "Rematch", party.boris.private.last_from_bot)
    assert "10–500" in copy_of(party.boris).text
    assert party.boris.private.find(lambda message: "for the founder to set" in message.text)
