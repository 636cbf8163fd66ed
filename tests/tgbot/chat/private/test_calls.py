"""At a group's table, whoever can be reached is called in private, and the group is left alone."""

import pytest

from tests.simulation.fleet import Fleet
from tests.support.party import story
from tests.support.private import copy_of, follow, reach, sounds, tables_of, tap, write
from tests.support.table_reader import CARD

CALL_ME = "https://t.me/seka_bot?start=calls"


@story()
async def test_a_slow_player_is_called_by_the_table_itself_and_plays_there(party):
    await reach(party, party.anna)
    await party.deal(Anna="A♠ K♠ 7♥")
    assert copy_of(party.anna) is None
    await party.wait(21)
    call = copy_of(party.anna)
    assert call.text.startswith("Seka · Friday · hand 1") and call.message.buzzes(party.anna)
    assert not CARD.search(call.text)
    await tap(party, party.anna, "Skip")
    assert "\nYour cards: A♠ K♠ 7♥ · 21\n" in copy_of(party.anna).text
    await tap(party, party.anna, "Bet 10")
    assert (party.table.mover, copy_of(party.anna).mover) == ("Boris", "Boris")
    assert copy_of(party.anna).moves == ()
    assert (party.mentions(party.anna), sounds(party, party.group)) == (0, [])


@story()
async def test_a_slow_player_is_called_again_however_soon_their_turn_comes_back(party):
    await reach(party, party.anna)
    await party.deal(2)
    await party.wait(21)
    await tap(party, party.anna, "Skip")
    await tap(party, party.anna, "Bet 10")
    await party.play("Boris Call 10")
    assert copy_of(party.anna).moves
    assert len(sounds(party, party.anna.private)) == 2


@story()
async def test_spent_calls_leave_no_trail(party):
    await reach(party, party.anna)
    await party.deal(2)
    for _ in range(4):
        await party.telegram.until(lambda: (t := copy_of(party.anna)) and t.moves, 100)
        assert len(tables_of(party.anna)) == 1
        if copy_of(party.anna).button("Skip"):
            await tap(party, party.anna, "Skip")
        await tap(party, party.anna, "Fold")
        assert copy_of(party.anna).winners == ("Boris",)
        await party.group.until(lambda: party.table.mover, 100)
        await party.wait(9)
        if party.table.mover == "Boris":
            await party.play("Boris Bet 10")
    assert len(sounds(party, party.anna.private)) == 5
    assert sounds(party, party.group) == []


@pytest.mark.parametrize("way", ["lobby", "call", "page", "talk"])
@story()
async def test_each_way_of_becoming_reachable(party, way):
    await party.seat(2)
    assert party.table.message.links == [CALL_ME]
    if way == "lobby":
        assert "I will call you here" in (await follow(party, party.anna, CALL_ME)).text
    await party.tap(party.anna, "Deal")
    if way == "page":
        party.anna.allow_writing()
    elif way == "talk":
        await write(party, party.anna, "hello")
    await party.wait(21)
    if way == "call":
        assert party.mentions(party.anna) == 1 and CALL_ME in party.table.message.links
        await follow(party, party.anna, CALL_ME)
    assert copy_of(party.anna).moves
    assert party.mentions(party.anna) == (way == "call")


@story()
async def test_one_tap_stops_the_calls_and_one_brings_them_back(party):
    await reach(party, party.anna)
    await party.say(party.anna, "/settings mentions always")
    await party.seat(2)
    await party.tap(party.boris, "Deal")
    assert "I will not call you here" in (await tap(party, party.anna, "Mute")).text
    await party.play("Anna Bet 10, Boris Raise 20")
    assert (party.mentions(party.anna), len(sounds(party, party.anna.private))) == (1, 1)
    await write(party, party.anna, "/start")  # Writing does not take that back.
    await party.play("Anna Raise 40, Boris Raise 80")
    assert party.mentions(party.anna) == 2
    await tap(party, party.anna, "Unmute")
    await party.play("Anna Raise 160, Boris Call 160")
    assert (party.mentions(party.anna), len(sounds(party, party.anna.private))) == (2, 2)


@pytest.mark.parametrize("is_told", [True, False])
@story()
async def test_whoever_blocks_the_bot_is_called_in_the_group_on_a_whole_clock(party, is_told):
    await reach(party, party.anna)
    await party.deal()
    await party.wait(19)
    if is_told:
        await party.wait(30)
        party.anna.block_bot()
    else:
        party.anna.private.members[party.telegram.bot.id] = "kicked"
    await party.wait(2)
    assert party.mentions(party.anna) == 1 and party.table.message.buzzes(party.anna)
    await party.wait(55)
    assert party.table.mover == "Anna"
    await party.wait(6)
    assert party.table.mover == "Boris"


@story()
async def test_blocking_again_and_again_does_not_stop_the_clock(party):
    await reach(party, party.anna)
    await party.deal()
    for _ in range(14):
        await party.wait(5)
        party.anna.block_bot()
        await party.wait(5)
        await follow(party, party.anna, CALL_ME)
        if party.table.mover != "Anna":
            break
    assert party.table.mover == "Boris"


@pytest.mark.slow
@story()
async def test_a_table_rings_in_the_group_six_times_an_hour_and_goes_on_mentioning(party):
    await party.deal(2)
    began = party.stage.world.now()
    while party.stage.world.now() < began + 3500:
        await party.group.until(lambda: party.table.mover and party.table.message.mentioned, 100)
        name = party.table.mover
        await party.play(f"{name} Skip, {name} Fold")
    assert len(sounds(party, party.group)) == 6
    assert party.mentions(party.anna) > 20
    await party.wait(200)
    assert len(sounds(party, party.group)) > 6


@story()
async def test_mentions_never_keeps_the_private_calls(party):
    await reach(party, party.anna)
    await party.say(party.anna, "/settings mentions never")
    await party.deal()
    await party.wait(21)
    assert copy_of(party.anna).message.buzzes(party.anna)


@story()
async def test_notify_calls_in_private_and_its_join_seats(party):
    await reach(party, party.boris)
    await party.say(party.boris, "/notify")
    await party.say(party.chary, "/notify")
    await party.say(party.anna, "/seka")
    await party.wait(1)
    call = party.boris.private.last_from_bot
    assert call.text == "Friday\n🔔 A table is open. Tap Join to play.\nPlaying: Anna"
    assert call.buzzes(party.boris)
    assert (party.mentions(party.boris), party.mentions(party.chary)) == (0, 1)
    await tap(party, party.boris, "Join", call)
    assert list(party.chips) == ["Anna", "Boris"]
    assert call.is_deleted and copy_of(party.boris).button("Deal")


@story()
async def test_a_call_to_a_table_goes_when_the_table_does(party):
    await reach(party, party.boris)
    await party.say(party.boris, "/notify")
    await party.say(party.anna, "/seka")
    call = party.boris.private.last_from_bot
    await party.say(party.anna, "/stop")
    assert call.button("Join") and call.is_deleted


@story()
async def test_a_plan_reminds_in_private_and_falls_back_on_the_group(party):
    await reach(party, party.anna, party.boris)
    await party.say(party.anna, "/schedule zone Paris")
    card = await party.say(party.anna, "/schedule in 2 hours")
    await party.tap(party.boris, "I am in", card)
    party.boris.private.members[party.telegram.bot.id] = "kicked"
    await party.wait(95 * 60)
    assert "within half an hour" in party.anna.private.last_from_bot.text
    assert (party.mentions(party.anna), party.mentions(party.boris)) == (0, 1)
    await party.wait(26 * 60)
    calls = [m.text for m in party.anna.private.bot_messages if "🔔" in m.text]
    assert calls == ["Friday\n🔔 It is time for the game. Tap Join to play."]


@pytest.mark.parametrize("silently", [False, True])
@story()
async def test_someone_who_has_left_the_group_is_neither_called_nor_shown(party, silently):
    await reach(party, party.anna, party.dina)
    await party.say(party.dina, "/notify")
    party.dina.leave(party.group, silently=silently)
    await party.deal()
    party.anna.leave(party.group, silently=silently)
    await party.wait(25)
    assert [person.private.sends for person in (party.anna, party.dina)] == [1, 1]
    assert party.table.mover == "Boris"


@story()
async def test_a_leavers_copy_is_deleted_and_its_buttons_seat_nobody(party):
    await reach(party, party.anna, party.dina)
    await party.say(party.dina, "/notify")
    await party.deal()
    await party.wait(21)
    copy, call = copy_of(party.anna), party.dina.private.last_from_bot
    party.anna.leave(party.group)
    party.dina.leave(party.group, silently=True)
    await party.wait(1)
    assert copy.message.is_deleted
    for person, message, label in (
        (party.anna, copy.message, "My cards"),
        (party.dina, call, "Join"),
    ):
        assert "did not confirm" in (await tap(party, person, label, message)).text
    assert "Dina" not in party.table.text


@story()
async def test_a_private_button_works_for_nobody_else_and_nowhere_else(party):
    await reach(party, party.anna, party.boris)
    await party.deal()
    await party.wait(21)
    copy, before = copy_of(party.anna), await party.game()
    forwarded = party.anna.forward(copy.message, party.group)
    assert forwarded.buttons == []
    elsewhere = (
        (party.boris, party.boris.private.last_from_bot),
        (party.boris, party.table.message),
        (party.anna, party.table.message),
    )
    for person, message in elsewhere:
        for button in copy.buttons:
            answer = await person.press_data(message, button.data)
            assert answer.text.startswith("That button is out of date.")
    assert await party.game() == before


@story()
async def test_a_copy_is_in_its_readers_language(party):
    await reach(party, party.anna)
    await party.deal()
    await party.wait(21)
    await write(party, party.anna, "/language ru")
    assert party.anna.private.find(lambda m: "Friday" in m.text and "Банк: 30" in m.text)
    assert "Bank: 30" in party.table.text


@story(allowed_chats="-1002000000001")
async def test_a_member_of_an_allowed_group_needs_no_leave_of_their_own(party):
    await party.deal()
    await follow(party, party.anna, CALL_ME)
    assert copy_of(party.anna).moves
    assert (await write(party, party.anna, "/start")).text.startswith("Your tables\nFriday")
    await write(party, party.anna, "/bet 10")
    assert party.table.mover == "Boris"


@story()
async def test_someone_who_plays_in_a_group_stays_reachable_for_months(party):
    await reach(party, party.anna)
    await party.say(party.anna, "/notify")
    await party.stage.kill_copies()
    await party.wait(70 * 24 * 3600)
    await party.stage.start_copy()
    await party.wait(5)
    await party.deal()
    await party.wait(21)
    assert copy_of(party.anna).moves and party.mentions(party.anna) == 0


@story()
async def test_a_telegram_id_is_not_kept_after_its_seat(party):
    await reach(party, party.anna)
    await party.deal(2)
    await party.wait(21)
    await party.say(party.anna, "/stop")
    await party.play("Anna Skip, Anna Fold")
    await party.wait(5)
    assert copy_of(party.anna).winners == ("Boris",)
    assert str(party.anna.id).encode() not in await party.stage.store.load(party.key)


@pytest.mark.parametrize("gap", [step / 20 for step in range(-8, 9)])
@story(on=Fleet)
async def test_writing_at_the_moment_of_a_first_seat_makes_one_reachable(party, gap):
    party.stage.store_round_trip = 0.1
    first, second = (party.anna.private, "/start"), (party.group, "/seka")
    party.anna.say(*(first if gap > 0 else second))
    await party.wait(abs(gap))
    party.anna.say(*(second if gap > 0 else first))
    await party.wait(3)
    assert party.player("Anna") in (await party.stage.document(party.group)).chat.people
