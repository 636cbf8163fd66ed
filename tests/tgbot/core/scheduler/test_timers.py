import pytest

from engine.values import replace
from tests.support.party import TIED, story
from tgbot.simulator import Fault


@story()
async def test_one_reminder_at_a_third_of_the_clock_and_the_clock_runs_on(party):
    await party.deal()
    old = party.table.message
    await party.wait(19.5)
    assert party.table.message is old
    await party.wait(1)
    new = party.table.message
    links = [e.text for e in new.entities if e.type in ("text_mention", "text_link")]
    assert (old.is_deleted, new.is_silent, links) == (True, False, ["Anna", "Call me in private"])
    await party.wait(39)
    assert (party.table.mover, party.group.sends) == ("Anna", 2)
    await party.wait(1)
    assert party.table.seats[0].line == "Anna 990 · folded, out of time"


@story(turn_seconds=3600)
async def test_a_long_clock_reminds_after_a_minute(party):
    await party.deal()
    await party.wait(61)
    assert "Anna, your move: 59 min left" in party.table.text


@story()
async def test_seka_brings_the_table_down_and_a_press_on_the_old_copy_still_counts(party):
    await party.deal()
    old = party.table
    await party.wait(10)
    await party.say(party.dina, "/seka")
    assert (old.message.is_deleted, party.last is party.table.message) == (True, True)
    await party.tap(party.anna, old.button("Bet"), old.message)
    await party.wait(50)
    await party.say(party.dina, "/seka")
    await party.wait(11)
    assert (party.table.mover, party.table.bank) == ("Chary", 40)


@story()
async def test_when_everyone_goes_silent_the_bot_stops_dealing_and_posting(party):
    await party.deal()
    await party.wait(6 * 60)
    game, calls = await party.game(), party.calls
    assert len(game.tables[0].seated()) <= 1
    await party.wait(9 * 60)
    assert (party.calls, (await party.game()).hands) == (calls, game.hands)
    await party.wait(3600)
    assert ((await party.game()).tables, party.calls) == ((), calls + 3)  # edit, chart, summary


@story(pause_seconds=1)
async def test_three_hands_with_no_press_wait_for_deal(party):
    await party.deal(2)
    await party.wait(600)
    assert (await party.game()).hands == 3
    result = party.table
    await party.tap(party.anna, "Join")
    assert "Nobody has played for three hands" in party.table.text
    await party.wait(10)
    assert party.table.message is result.message
    await party.tap(party.boris, "Deal")
    assert (party.table.bank, [b.text for b in result.message.buttons]) == (20, ["Show cards"])


@story()
async def test_a_lobby_closes_after_15_minutes_with_one_edit(party):
    lobby = await party.say(party.anna, "/seka")
    await party.wait(15 * 60 - 1)
    assert lobby.buttons
    await party.wait(3600)
    assert (lobby.buttons, party.group.sends, party.group.edits) == ([], 1, 1)
    assert (await party.say(party.anna, "/seka")).button("Deal")


@story()
async def test_an_unanswered_svara_is_dealt_after_one_clock(party):
    await party.deal(**TIED)
    await party.play(
        "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"
    )
    await party.wait(59)
    assert party.table.button("Pass")
    await party.wait(2)
    assert (party.table.bank, party.table.mover) == (70, "Boris")


@pytest.mark.parametrize(("before", "down"), [(10, 300), (59.5, 1), (25, 33)])
@story()
async def test_after_our_outage_the_player_gets_a_fresh_clock(party, before, down):
    await party.deal()
    await party.wait(before)
    await party.stage.kill_copies()
    await party.wait(down)
    await party.stage.start_copy()
    await party.wait(58)
    assert party.table.mover == "Anna"
    await party.wait(6)
    assert party.table.mover == "Boris"


@story()
async def test_after_telegrams_outage_the_player_gets_a_fresh_clock(party):
    await party.deal()
    await party.wait(30)
    outage = party.telegram.inject(Fault.bad_gateway(), times=None)
    await party.wait(200)
    outage.stop()
    await party.wait(58)
    assert party.table.mover == "Anna"
    await party.wait(15)
    assert party.table.mover == "Boris"


@story()
async def test_another_copy_runs_the_timers_of_a_dead_one_on_time(party):
    first = next(iter(party.stage.copies))
    second = await party.stage.start_copy()
    webhook = party.stage.copies.pop(second)
    await party.deal()
    party.stage.copies = {second: webhook}
    await first.stop(grace=0)
    await party.wait(62)
    assert party.table.mover == "Boris"


@story(turn_seconds=3600)
async def test_a_long_clock_comes_back_whole_once_and_then_for_five_minutes(party):
    await party.deal()
    for down, granted in ((57 * 60, 3600), (1, 300)):
        await party.stage.kill_copies()
        await party.wait(down)
        await party.stage.start_copy()
        await party.wait(granted - 30)
        assert party.table.mover == "Anna"
    await party.wait(40)
    assert party.table.mover == "Boris"


@story(turn_seconds=3600)
async def test_a_clock_that_keeps_being_extended_still_gets_past_its_reminder(party):
    await party.deal()
    await party.stage.rewrite(
        party.key, lambda g: replace(g, tables=(replace(g.tables[0], clock_extended=True),))
    )
    await party.stage.kill_copies()
    await party.wait(3400)
    await party.stage.start_copy()
    await party.wait(2)
    assert "Anna, your move" in party.table.text
    assert (await party.stage.store.snapshot(party.key)).due > party.stage.world.now()
