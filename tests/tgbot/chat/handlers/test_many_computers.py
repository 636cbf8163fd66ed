"""Seating many computers at once."""

from collections import Counter

import pytest

from tests.support.party import story
from tests.support.private import reach


async def levels(party):
    accounts = (await party.game()).accounts.values()
    return Counter(account.level.value for account in accounts if account.level)


@pytest.mark.parametrize(
    ("typed", "seated"),
    [
        ("23", {"normal": 23}),
        ("23 easy", {"easy": 23}),
        ("Hard, 2", {"hard": 2}),
        ("３easy", {"easy": 3}),
        ("99", {"normal": 99}),
    ],
)
@story()
async def test_addbot_takes_a_count(party, typed, seated):
    await party.say(party.anna, "/tournament")
    await party.say(party.anna, f"/addbot {typed}")
    assert await levels(party) == seated


@pytest.mark.parametrize(
    ("command", "typed", "answer"),
    [
        ("/seka", "11", "I seated none. Free seats: 10."),
        ("/tournament", "1000000", "I seated none. Free seats: 99."),
        *(("/seka", typed, "/addbot 5 easy") for typed in ("0", "-2", "2 3", "1.5", "9" * 400)),
    ],
    ids=lambda text: text[:12],
)
@story()
async def test_a_count_that_cannot_be_seated_seats_nobody(party, command, typed, answer):
    await party.say(party.anna, command)
    assert answer in (await party.say(party.anna, f"/addbot {typed}")).text
    assert await levels(party) == {}


@story()
async def test_the_button_fills_a_field_too(party):
    lobby = await party.say(party.anna, "/tournament")
    for _ in range(23):
        await party.tap(party.anna, "Add computer", lobby)
    assert await levels(party) == {"normal": 23}


@story()
async def test_ones_own_lobby_becomes_a_tournament_with_its_computers(party):
    await party.say(party.anna, "/addbot 2 hard")
    assert "/stop it first" in (await party.say(party.boris, "/tournament")).text
    await party.say(party.anna, "/tournament")
    assert "Tournament" in party.table.text and await levels(party) == {"hard": 2}


@story()
async def test_tables_of_computers_start_with_the_rest_and_a_rematch_seats_them_all(party):
    for text in ("/tournament", "/addbot 40 easy", "/addbot 2"):
        await party.say(party.anna, text)
    await reach(party, party.anna)
    await party.tap(party.anna, "Deal", party.group.find(lambda m: m.button("Deal")))
    await party.wait(10)
    assert all(table.number == 1 for table in (await party.game()).tables)
    await party.say(party.anna, "/stop")
    await party.say(party.anna, "/leave")
    summary = await party.group.until(lambda: party.group.find(lambda m: m.button("Rematch")), 200)
    await party.tap(party.anna, "Rematch", summary)
    assert await levels(party) == {"easy": 40, "normal": 2}
