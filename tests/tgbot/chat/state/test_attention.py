"""Who is called to their turn, and where in the chat the table stands."""

import pytest

from tests.support.party import TIED, story

TIE = "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"


@story()
async def test_a_player_who_needed_a_reminder_is_called_until_they_tap_uncalled(party):
    await party.deal()
    await party.play("Anna Bet 10")
    await party.wait(21)
    await party.play("Boris Call 10, Chary Call 10, Anna Call 10")
    table = party.table.message
    assert (party.mentions(party.boris), table.buzzes(party.boris)) == (2, True)
    assert "⏰ Boris, your move: 60 s left" in table.text
    await party.play("Boris Call 10")
    for turn in ("Chary Call 10", "Anna Call 10"):
        await party.wait(16)
        if turn.startswith("Anna"):
            await party.tap(party.boris, "My cards")
        await party.play(turn)
    await party.play("Boris Call 10, Chary Call 10, Anna Call 10, Boris Call 10")
    assert [party.mentions(person) for person in (party.anna, party.boris, party.chary)] == [
        0,
        2,
        0,
    ]
    sends = [call for call in party.telegram.calls if call.method == "sendMessage"]
    assert sum(not call.params.get("disable_notification") for call in sends) == 2


@story()
async def test_one_slow_turn_is_forgiven_after_a_few_more(party):
    await party.deal(2)
    await party.wait(21)
    await party.play("Anna Bet 10" + ", Boris Call 10, Anna Call 10" * 9)
    assert party.mentions(party.anna) == 1 + 5


@pytest.mark.parametrize(("choice", "anna", "boris"), [("always", 2, 1), ("never", 0, 0)])
@story()
async def test_an_admin_can_choose_always_or_never(party, choice, anna, boris):
    await party.say(party.anna, f"/settings mentions {choice}")
    await party.deal(2)
    await party.play("Anna Skip, Anna Bet 10, Boris Call 10")
    await party.wait(41)
    assert (party.mentions(party.anna), party.mentions(party.boris)) == (anna, boris)


@story()
async def test_a_svara_calls_the_absent_at_once_and_the_rest_in_time(party):
    await party.deal(4, **TIED)
    await party.play("Anna Bet 10, Boris Call 10")
    await party.wait(21)
    await party.play("Chary Fold, Dina Fold, Anna Open 10, Boris Call 10, Anna Open")
    assert (party.mentions(party.chary), party.mentions(party.dina)) == (2, 0)
    await party.tap(party.chary, "Pass")
    await party.wait(21)
    assert (party.mentions(party.chary), party.mentions(party.dina)) == (2, 1)


@story()
async def test_a_player_whose_rebuy_the_table_waits_for_is_called_once(party):
    await party.deal(2, {"Boris": 15}, Anna="K♠ Q♠ 7♥", Boris="7♠ 8♥ 9♦")
    await party.play("Anna Bet 10, Boris All-in 5")
    await party.wait(300)
    assert (party.mentions(party.boris), "Boris: Out of chips?" in party.table.text) == (1, True)


@story()
async def test_more_than_five_are_called_in_two_posts(party):
    await party.seat(2)
    guests = [party.telegram.user(f"Guest {letter}") for letter in "EFGHIJK"]
    for guest in guests:
        await party.tap(guest, "Join")
        party.people[guest.first_name] = guest
    await party.tap(party.anna, "Deal")
    await party.rig(**TIED)
    for guest in guests:
        await party.tap(guest, "Auto-fold")
    await party.play("Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10, Anna Open")
    sends = party.group.sends
    await party.wait(21)
    assert ({party.mentions(guest) for guest in guests}, party.group.sends) == ({1}, sends + 2)


@story()
async def test_the_last_open_gets_a_sixth_of_the_clock_and_is_no_lost_turn(party):
    await party.deal(2, Anna="K♠ Q♠ 7♥", Boris="7♠ 8♥ 9♦")
    await party.play("Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10")
    assert "Anna to move, 10 s" in party.table.text
    await party.wait(10.5)
    assert party.table.winners == ("Anna",)
    await party.play("Boris Bet 10")
    assert ("Anna to move, 60 s" in party.table.text, party.mentions(party.anna)) == (True, 0)


@pytest.mark.parametrize(("taps", "seconds"), [(False, 20), (True, 60)])
@story()
async def test_after_a_lost_turn_the_clock_is_a_third_until_any_tap(party, taps, seconds):
    await party.deal(2)
    await party.wait(61)
    if taps:
        await party.tap(party.anna, "Join")
    await party.play("Boris Bet 10")
    await party.wait(seconds - 1)
    assert party.table.mover == "Anna"
    await party.wait(2)
    assert party.table.winners == ("Boris",)


@pytest.mark.parametrize("supergroup", [True, False])
@story()
async def test_a_turn_and_a_result_come_down_below_the_talk(party, supergroup):
    party.use_group(
        party.telegram.group("Talk", *party.people.values(), with_bot=True, supergroup=supergroup)
    )
    await party.deal(2)
    for turn in ("Anna Bet 10", "Boris Call 10", "Anna Call 10", "Boris Call 10", "Anna Fold"):
        for _ in range(2):
            await party.wait(9)
            party.dina.say(party.group, "ha")
        await party.play(turn)
        assert party.table.message.messages_below <= 2
    assert (party.table.message.messages_below, len(party.group.bot_messages)) == (0, 1)


@story()
async def test_a_quiet_supergroups_table_stays_where_it_is(party):
    await party.fall_quiet()
    await party.deal(2)
    sends = party.group.sends
    for turn in ("Anna Bet 10", *["Boris Call 10", "Anna Call 10"] * 3):
        await party.wait(8)
        await party.play(turn)
    assert party.group.sends == sends
