"""Two taps on one spot, 200 ms apart, with a redraw between."""

import pytest

from tests.support.party import GOOD, POOR, TIED, story

TIE = "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"


async def guard(party):
    """Scripted players are quicker than the guard allows, so it comes on after they have set up."""
    await party.stage.kill_copies()
    party.stage.configure(group_rate=10**5, global_rate=10**5, pause_seconds=600)
    await party.stage.start_copy()
    await party.wait(1)


async def double_tap(party, person, label):
    """The second tap hits whatever is there by then. Returns the first answer."""
    [(row, column)] = [
        (row, labels.index(label)) for row, labels in enumerate(party.rows) if label in labels
    ]
    first = await party.tap(person, label)
    await party.wait(0.1)
    game, calls = await party.game(), party.calls
    keyboard = party.table.message.keyboard
    keys = keyboard[min(row, len(keyboard) - 1)]
    second = await party.tap(person, keys[min(column, len(keys) - 1)])
    assert second.text.startswith("Too quick: that second tap changed nothing.")
    assert (await party.game(), party.calls) == (game, calls)
    return first


@story(pause_seconds=600)
async def test_a_move_is_not_followed_by_the_one_that_takes_its_place(party):
    await party.deal(2)
    await guard(party)
    await double_tap(party, party.anna, "Skip")
    assert (party.rows[0], party.table.bank) == (["Fold", "Bet 10"], 20)


@story(pause_seconds=600)
async def test_a_buy_in_is_not_followed_by_a_move(party):
    await party.deal(**TIED)
    await party.play(TIE)
    await guard(party)
    await double_tap(party, party.chary, "Svara 35")
    assert party.table.bank == 105


@story(pause_seconds=600)
async def test_a_rebuy_is_not_followed_by_sitting_out(party):
    await party.deal(2, {"Boris": 15}, Anna=GOOD, Boris=POOR)
    await party.play("Anna Bet 10, Boris All-in 5")
    await guard(party)
    await double_tap(party, party.boris, "Rebuy")


@story(tap_seconds=0.8)
async def test_one_computer_is_seated_and_a_later_tap_seats_another(party):
    await party.seat(1)
    await double_tap(party, party.anna, "🤖 Add computer")
    await party.wait(0.5)
    await party.tap(party.anna, "Add computer")
    assert party.table.text.count("🤖") == 2


@pytest.mark.parametrize("label", ["Leave", "Bet 10"])
@story()
async def test_a_warning_is_not_confirmed_before_it_can_be_read(party, label):
    await party.deal(chips={"Anna": 25})
    await guard(party)
    assert "again" in (await double_tap(party, party.anna, label)).text
    await party.wait(1)
    await party.tap(party.anna, label)
    assert party.table.mover == "Boris"


@story()
async def test_a_look_that_costs_no_blind_needs_no_guard(party):
    await party.deal()
    await party.play("Anna Bet 10")
    await guard(party)
    for label, answer in (("My cards", "point"), ("Call 10", "Call 10"), ("My cards", "point")):
        assert answer in (await party.tap(party.boris, label)).text


@story()
async def test_neither_a_refused_tap_nor_anothers_holds_a_player_up(party):
    await party.deal()
    await guard(party)
    await party.tap(party.boris, "Skip")
    await party.play("Anna Bet 10, Boris Call 10")
    assert party.table.bank == 50
