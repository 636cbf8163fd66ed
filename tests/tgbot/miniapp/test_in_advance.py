"""A move in advance is the server's, and is tied to its hand, its turn and its price."""

import pytest

from tests.tgbot.miniapp.pages import app_story, open_all


async def after_a_bet(party, game="seka33"):
    """Anna has bet 10, and Boris is to move."""
    await party.say(party.anna, f"/settings game {game}")
    await party.deal(3)
    pages = await open_all(party, 3)
    await pages[0].move("bet")
    return pages


@pytest.mark.parametrize("game", ["seka33", "seka21"])
@app_story()
async def test_a_call_is_played_once_with_the_page_closed(party, game):
    anna, boris, chary = await after_a_bet(party, game)
    seen = len(boris.frames)
    assert await chary.do("auto_call", amount=10) is None
    assert (chary.ticks["calls"], len(boris.frames)) == (True, seen)
    chary.close()
    for page in (boris, anna, boris):
        await page.move("call")
    assert (anna.seat("Chary")["paid"], anna.seat("Chary")["isAwaited"]) == (20, True)


@app_story()
async def test_a_call_that_ends_the_hand_is_not_carried_into_the_next(party):
    anna, boris, chary = await after_a_bet(party, "svara32")
    await chary.do("auto_call", amount=10)
    await boris.move("call")
    assert (anna.table["isResult"], anna.table["bank"]) == (True, 60)
    assert [sitter.auto_call for sitter in (await party.game()).tables[0].sitters] == [None] * 3


@app_story()
async def test_a_raise_takes_the_call_off(party):
    _anna, boris, chary = await after_a_bet(party)
    await chary.do("auto_call", amount=10)
    await boris.move("raise")
    assert (["call", 20, 20] in chary.moves, chary.seat("Chary")["paid"]) == (True, 10)


@app_story()
async def test_a_tick_that_a_raise_overtakes_is_refused(party):
    _anna, boris, chary = await after_a_bet(party)
    tick = chary.tap("auto_call", amount=10)
    await boris.move("raise")
    await chary.send(tick)
    assert chary.last("done")["refusal"]
    assert chary.seat("Chary")["paid"] == 10


@app_story()
async def test_a_tick_that_comes_as_the_turn_begins_is_played_and_its_repeat_is_not(party):
    anna, boris, chary = await after_a_bet(party)
    tick = chary.tap("auto_call", amount=10)
    await boris.move("call")
    await chary.send(tick)
    await anna.move("call")
    await chary.send(tick)
    await boris.move("call")
    assert (anna.seat("Chary")["paid"], anna.seat("Chary")["isAwaited"]) == (20, True)


@pytest.mark.parametrize("action", ["auto_call", "auto"])
@app_story()
async def test_a_tick_that_was_held_up_does_not_reach_a_later_turn(party, action):
    anna, boris, chary = await after_a_bet(party)
    tick = chary.tap(action, amount=10)
    chary.close()
    await boris.move("call")
    await party.play("Chary Call 10")
    chary.connect(next(iter(party.stage.copies)))
    await chary.send(tick)
    assert chary.last("done")["refusal"]
    for page in (anna, boris):
        await page.move("call")
    assert (anna.seat("Chary")["paid"], anna.seat("Chary")["isAwaited"]) == (20, True)


@app_story()
async def test_each_tick_replaces_the_other_and_can_be_taken_back(party):
    _anna, boris, chary = await after_a_bet(party)
    for action in ("auto_call", "auto", "auto_call"):
        await chary.do(action, amount=10)
        ticks = chary.ticks
        assert (ticks["calls"], ticks["folds"]) == (action == "auto_call", action == "auto")
    await chary.do("auto_call", value="off")
    await boris.move("call")
    assert chary.me["isAwaited"]
