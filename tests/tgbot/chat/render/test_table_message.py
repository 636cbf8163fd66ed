"""The table message, as docs/playing.md promises it."""

import random
import textwrap

import pytest

from tests.support.party import BEST, GOOD, POOR, TIED, story
from tests.support.private import copy_of, quiet_table, tap
from tests.support.table_reader import press, read_table


def without_digest(party):
    return party.table.text.rpartition("\n\n")[0]


@story()
async def test_a_hand_is_one_message_that_ends_as_its_result(party):
    await party.deal(Anna="K♥ 9♥ 6♣", Boris="8♠ 8♥ 8♦")
    await party.play("Anna Blind 5, Boris Blind 8, Chary Skip, Chary Bet 16, Anna Call 16")
    await party.play("Boris Raise 32, Chary Fold, Anna Open 32")
    assert without_digest(party) == (
        "Seka · hand 1 · 10–500\nBank: 139 · Stake: 32\n\n"
        "Anna 937 · opens for 32\n▶ Boris 950 · raised 32\nChary 974 · folded · dealer\n\n"
        "Boris to move, 60 s\nUnless someone raises, the cards are opened after this round."
    )
    assert party.rows == [
        ["Fold", "Call 32"],
        ["Raise 64", "Raise 128"],
        ["My cards", "✏️ Amount"],
        ["Join", "Leave", "Auto-fold"],
    ]
    await party.play("Boris Call 32, Anna Open")
    assert without_digest(party) == (
        "Seka · hand 1 · result\nBank: 171\n\n"
        "Anna 937 · K♥ 9♥ 6♣ · 30, three of a suit\n"
        "🏆 Boris 1,089 · 8♠ 8♥ 8♦ · 24, three of a kind · +89\nChary 974 · folded\n\n"
        "Boris wins. Three of a kind beats three of a suit.\n"
        "The seal fixes the next deck. /verify proves that a deal was fair."
    )
    assert (party.group.sends, party.group.edits) == (2, 2 + 1 + 10)  # One send is the picture.

    await party.wait(7.5)
    assert party.table.is_result
    await party.wait(1)
    assert (party.table.mover, party.group.sends, party.group.edits) == ("Boris", 3, 13)
    assert party.last.is_silent


@story()
async def test_skip_is_not_where_fold_comes_next(party):
    await party.deal()
    assert party.rows[0] == ["Blind 5", "Skip"]
    assert party.rows[-2][0] == "My cards (no blind)"
    await party.play("Anna Skip")
    assert party.rows[0] == ["Fold", "Bet 10"]


@story()
async def test_side_pots_are_named_and_get_no_trophy(party):
    await party.deal(chips={"Boris": 25}, Anna=POOR, Boris=BEST, Chary=GOOD)
    await party.play("Anna Skip, Anna Bet 50, Boris All-in 15, Chary Call 50, Anna Open 50")
    await party.play("Chary Call 50, Anna Open")
    assert party.table.winners == ("Boris",)
    assert party.table.seats[2].line.endswith("side pot 170 · +60")


@story()
async def test_returned_chips_are_named(party):
    await party.deal(2, {"Boris": 25}, Anna=POOR, Boris=BEST)
    await party.play("Anna Bet 20, Boris All-in 15")
    assert party.table.seats[0].line.endswith("5 returned")


@story()
async def test_a_tie_shows_the_whole_bank_and_the_svara_is_a_new_message(party):
    await party.deal(**TIED)
    await party.play(
        "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"
    )
    tie = party.table
    assert (tie.bank, tie.winners, party.rows[0]) == (70, (), ["Pass", "Svara 35"])
    assert [len(seat.cards) for seat in tie.seats] == [3, 3, 0]

    await party.tap(party.chary, "Svara 35")
    assert party.table.message is not tie.message
    assert (party.table.bank, party.table.mover, party.chips["Chary"]) == (105, "Boris", 955)
    assert tie.message.button("Svara") is None


@story()
async def test_a_tied_leaver_turns_the_result_into_a_split(party):
    await party.deal(**TIED)
    await party.play(
        "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"
    )
    await party.tap(party.boris, "Leave")
    assert party.table.winners == ("Anna", "Boris")
    assert party.chips == {"Anna": 1005, "Boris": 1005, "Chary": 990}


@story()
async def test_a_tie_decided_at_the_deal_is_split_and_waits_for_no_move(party):
    await party.seat(2, {"Anna": 10, "Boris": 10})
    await party.stack_the_deck(lambda one, other: one == other)
    await party.tap(party.anna, "Deal")
    table = party.table
    assert (table.winners, table.moves) == (("Anna", "Boris"), ())
    assert [(seat.chips, len(seat.cards)) for seat in table.seats] == [(10, 3), (10, 3)]


@story()
async def test_joiners_and_leavers_keep_a_line_until_the_hand_ends(party):
    await party.deal()
    await party.tap(party.dina, "Join")
    await party.say(party.chary, "/leave")
    assert list(party.chips) == ["Anna", "Boris", "Chary", "Dina"]
    await party.play("Anna Bet 10, Boris Fold")
    assert party.chips == {"Anna": 1020, "Boris": 990, "Chary": 990, "Dina": 1000}
    await party.wait(9)
    assert list(party.chips) == ["Anna", "Boris", "Dina"]


@pytest.mark.parametrize("seed", range(3))
@story(pause_seconds=1)
async def test_a_hand_in_play_fits_a_phone(party, seed):
    party.boris.rename("Boris Wolfeschlegelstein")
    await party.deal(4, chips={"Chary": 40, "Dina": 0})
    rng, most = random.Random(seed), 0
    for turn in range(150):
        await party.wait(rng.choice([0.1] * 9 + [21]))
        if turn == 140:
            await party.say(party.anna, "/stop")
        if not (table := party.table).mover:
            continue
        seats = {seat.line for seat in table.seats}
        others = [line for line in table.text.splitlines() if line not in seats]
        assert sum(len(textwrap.wrap(line, 40)) for line in others) <= 7, table.text
        assert len(party.rows) <= 4
        most = max(most, len(table.buttons))
        await press(party.people[table.mover], table, table.random_move(rng).button)
    assert most == 10


@story()
async def test_a_cancelled_declaration_is_not_shown_as_standing(party):
    await party.deal()
    await party.play("Anna Bet 10, Boris Call 10, Chary Call 10, Anna Open 20, Boris Raise 40")
    assert party.table.seats[0].line == "Anna 960 · paid 20"


@story()
async def test_a_svaras_winner_is_shown_what_they_gained_over_the_whole_tie(party):
    await party.deal(2, **TIED)
    await party.play("Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10, Anna Open")
    await party.play("Boris Bet 10, Anna Fold")
    assert party.table.seats[1].line == "🏆 Boris 1,030 · 10 returned · +30"


@story()
async def test_a_result_shows_a_rebuy_and_becomes_a_plain_record(party):
    await party.deal(3, {"Boris": 15}, Anna=GOOD, Boris=POOR)
    await party.play("Anna Bet 10, Boris All-in 5, Chary Fold")
    result, chips = party.table.message, party.chips
    assert "Next hand in 8 s." in result.text
    await party.tap(party.boris, "Rebuy")
    chips["Boris"] = 1000
    assert (party.chips, party.table.seats[1].line[-9:]) == (chips, "topped up")
    await party.wait(9)
    assert {seat.name: seat.chips for seat in read_table(result, party.people).seats} == chips
    assert (party.chips["Boris"], "Last hand: Anna won, +25." in party.table.text) == (990, True)
    await party.play("Boris Bet 10, Chary Fold, Anna Fold")
    assert {seat.name: seat.chips for seat in read_table(result, party.people).seats} == chips
    assert ("Next hand" in result.text, result.buttons) == (False, [])


@story()
async def test_each_idea_is_explained_until_the_mover_has_used_it(party):
    async def lesson(script):
        await party.play(script)
        return party.table.text.split("\n\n")[2].partition("\n")[2]

    await party.deal(2)
    assert "If you look or Skip, you play no blind." in party.table.text
    assert (await lesson("Anna Skip, Anna Bet 10")).startswith("Each turn costs the whole stake")
    assert (await lesson("Boris Call 10, Anna Call 10")).startswith("Open asks for the cards")
    assert await lesson("Boris Open 10, Anna Raise 20") == ""


@story()
async def test_a_blind_is_explained_while_anyone_who_is_new_to_it_could_look(party):
    await party.deal(2)
    await party.play("Anna Skip, Anna Fold, Boris Skip, Boris Fold")
    await party.wait(9)
    assert party.table.button("My cards").text.endswith("(no blind)")
    assert "play no blind" not in party.table.text
    await party.tap(party.chary, "Join")
    await party.play("Anna Skip, Anna Fold")
    await party.wait(9)
    assert party.table.mover != "Chary" and "play no blind" in party.table.text


@story()
async def test_a_private_copy_explains_the_blind_before_its_readers_turn(party):
    await quiet_table(party, party.anna, party.boris)
    await tap(party, party.anna, "Deal")
    assert all("play no blind" in copy_of(person).text for person in (party.anna, party.boris))


@story()
async def test_the_seal_is_whole_in_the_text_and_out_of_sight(party):
    await party.deal(2)
    seal = (await party.game()).tables[0].next_deck.digest.hex()[:32]
    assert party.table.text.endswith(f"\n\n🔒 {seal}")  # A phone's line holds no more.
    assert [e.text for e in party.table.message.entities if e.type == "spoiler"] == [seal]
    await party.play("Anna Bet 10, Boris Fold")
    assert party.table.text.endswith(f"\n\nSeal of the next deck:\n🔒 {seal}")


@story()
async def test_a_broke_player_is_told_to_rebuy(party):
    await party.deal(2, {"Boris": 15}, Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris All-in 5")
    assert "Tap Rebuy" in party.table.text


@story()
async def test_rebuy_is_offered_exactly_while_someone_may(party):
    await party.deal(3, {"Boris": 15}, Anna=BEST, Boris=POOR)
    await party.play("Anna Bet 10, Boris All-in 5")
    assert party.table.button("Rebuy") is None
    await party.play("Chary Fold")
    assert party.table.button("Rebuy")
    await party.wait(9)
    assert party.table.mover
    assert (await party.tap(party.boris, "Rebuy")).text == "You have 1,000 chips."
    assert (party.chips["Boris"], party.table.button("Rebuy")) == (1000, None)
