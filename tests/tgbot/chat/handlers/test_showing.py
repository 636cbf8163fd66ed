"""Show cards, and the picture of a great hand."""

import json

import pytest

from engine.proof import verify
from tests.support.party import BEST, GOOD, POOR, story
from tests.support.private import copy_of, move, quiet_table, tap
from tests.support.table_reader import CARD, read_table

SHOWDOWN = "Anna Bet {0}, Boris Call {0}, Anna Open {0}, Boris Call {0}, Anna Open"


@pytest.mark.parametrize("seconds", [0, 9])
@story()
async def test_a_player_shows_their_cards_on_the_result_and_in_the_proof(party, seconds):
    await party.deal()
    cards = CARD.findall((await party.tap(party.boris, "My cards")).text)
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    result, chips = party.table.message, party.chips
    await party.wait(seconds)
    calls = party.calls
    await party.tap(party.boris, "Show cards", result)
    seats = read_table(result, party.people).seats
    assert [list(seat.cards) for seat in seats] == [[], cards, []]
    assert ({seat.name: seat.chips for seat in seats}, party.calls) == (chips, calls + 1)
    assert "on show already" in (await party.tap(party.boris, "Show cards", result)).text
    assert "not dealt" in (await party.tap(party.dina, "Show cards", result)).text

    proof = json.loads((await party.say(party.anna, "/verify 1")).document.content)
    verify(proof)
    assert [[c["card"] for c in seat["cards"]] for seat in proof["seats"]] == [[], cards, []]
    assert CARD.findall((await party.say(party.anna, "/history 1")).text) == cards


@story()
async def test_it_is_too_late_once_the_next_hand_has_ended_and_never_shows_that_ones(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    first, show = party.table.message, party.table.button("Show cards")
    await party.play("Boris Bet 10, Anna Fold")
    assert (first.buttons, "Next hand" in first.text) == ([], False)
    assert "only until the next hand ends" in (await party.tap(party.anna, show, first)).text
    assert not any(CARD.search(message.text) for message in party.group.messages)


@story()
async def test_each_button_that_a_result_keeps_works_and_none_outlasts_its_table(party):
    await party.deal()
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    result = party.table.message
    await party.wait(9)
    assert [button.text for button in result.buttons] == ["Show cards", "Join", "Leave", "Sit out"]
    assert "from the next hand" in (await party.tap(party.dina, "Join", result)).text
    assert "Tap Leave again" in (await party.tap(party.anna, "Leave", result)).text
    assert "You sit out" in (await party.tap(party.chary, "Sit out", result)).text
    await party.say(party.anna, "/stop")
    await party.play("Boris Bet 10, Chary Fold, Anna Fold")
    await party.wait(10)
    assert [b.text for m in party.group.bot_messages for b in m.buttons] == ["🔁 Rematch"]


@story()
async def test_a_private_copy_loses_show_cards_when_that_stops_working(party):
    people, results = (party.anna, party.boris), []
    await quiet_table(party, *people)
    await tap(party, party.anna, "Deal")
    for _hand in range(3):
        await move(party, people, "Skip")
        await move(party, people, "Fold")
        results.append(copy_of(party.anna).message)
    await party.wait(9)
    assert [bool(result.button("Show cards")) for result in results] == [False, False, True]


@pytest.mark.parametrize(
    ("cards", "stake", "caption"),
    [(BEST, 10, "✨ Anna: 33, three of a kind"), (GOOD, 150, "✨ Anna: 20, two of a suit")],
)
@story()
async def test_a_great_hand_or_a_big_bank_gets_a_picture_within_the_budget(
    party, cards, stake, caption
):
    await party.deal(2, Anna=cards, Boris=POOR)
    calls = party.calls
    await party.play(SHOWDOWN.format(stake))
    assert (party.last.text, party.last.is_silent) == (caption, True)
    assert party.last.photo.picture_size()[0] > 500
    await party.wait(9)
    assert (party.table.mover, party.calls - calls) == ("Boris", 5 + 2)
    assert not any("Next hand" in message.text for message in party.group.messages)


@story()
async def test_an_ordinary_hand_and_an_unshown_one_get_no_picture(party):
    await party.deal(2, Anna=GOOD, Boris=POOR)
    await party.play(SHOWDOWN.format(10))
    await party.wait(9)
    await party.rig(Boris=BEST)
    await party.play("Boris Bet 500, Anna Fold")
    assert not party.group.find(lambda message: message.photo)
