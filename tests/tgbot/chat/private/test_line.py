"""What someone who waits for a seat is told, and what the others hear of it."""

import asyncio

import pytest

from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import reach, sounds, write
from tests.support.table_reader import press, read_table
from tests.tgbot.miniapp.pages import Page, app_story

FOLDING = ("Fold", "Skip")


@story()
async def test_someone_in_line_hears_their_place_and_has_no_say_in_the_game(party):
    crowd = await Crowd.gather(party, 13)
    waiter = crowd.people[-1]
    assert (await crowd.tap(waiter, "Deal")).text == "You are number 2 in line."
    assert "you cannot close it" in (await party.say(waiter, "/stop")).text
    await crowd.tap(crowd.people[0], "Deal")
    assert (await crowd.tap(waiter, "My cards")).text.startswith("You are number 2 in line.")
    assert "You are number 2 in line." in (await party.say(waiter, "/rebuy")).text


@story()
async def test_a_groups_line_is_listed_in_private_and_leaving_it_there_is_answered(party):
    crowd = await Crowd.gather(party, 13)
    watcher, leaver = crowd.people[-2:]
    await party.tap(watcher, "Friday", await write(party, watcher, "/start"))
    assert crowd.copy(watcher).button("Leave")
    assert "You have left the line." in (await write(party, leaver, "/leave")).text


@pytest.mark.parametrize("command", ["/leave", "/join"])
@story()
async def test_a_held_seat_is_taken_or_given_up_in_private(party, command):
    crowd = Crowd(party, 3)
    await reach(party, *crowd.people)
    await crowd.sign_up(party.boris, 3)
    answer = await write(party, crowd.people[0], command)
    assert "Friday" in answer.text and "Tap Join" not in answer.text
    assert ("Your seat is no longer held." in answer.text) == (command == "/leave")
    assert "signed up: 2" in crowd.table.text and len(crowd.table.seats) == (command == "/join")


@story()
async def test_whoever_sits_out_too_long_is_warned_and_then_told(party):
    crowd = await Crowd.gather(party, 12)
    idler, waiter = crowd.people[3], crowd.people[-1]
    await crowd.tap(crowd.people[0], "Deal")
    assert "kept for 3 hands" in (await party.say(idler, "/sitout")).text
    await crowd.play_until(lambda: crowd.told(waiter, "seat is free"), *FOLDING, seconds=200)
    notice = idler.private.last_from_bot
    assert "Your seat has gone to someone" in notice.text and notice.is_silent
    await party.tap(idler, "Join", notice)
    assert f"In line: {idler.first_name}" in crowd.table.text


@story()
async def test_the_line_is_told_without_a_sound_that_the_table_has_closed(party):
    crowd = await Crowd.gather(party, 12)
    await party.say(crowd.people[0], "/stop")
    assert crowd.told(crowd.people[-1], "The table closed before a seat was free.")
    assert sounds(party, crowd.people[-1].private) == []


@story()
async def test_an_extra_table_rings_once_and_the_first_takes_whoever_it_cannot_reach(party):
    crowd = await Crowd.gather(party, 14, unreached=14)
    first, second, _third = crowd.people[11:]
    await party.wait(5)
    [call] = sounds(party, party.group)
    assert first.first_name in call and second.first_name in call
    await party.say(crowd.people[1], "/leave")
    await party.wait(5)
    assert "a seat is free" in sounds(party, party.group)[1] and party.mentions(first) == 2
    seat = crowd.table.seats[-1]
    assert seat.name == first.first_name and "sitting out" not in seat.line


@story()
async def test_a_clubs_line_watches_every_hand_and_can_leave_from_it(party):
    crowd = await Crowd.in_a_club(party, 12, "/invite")
    waiter = crowd.people[-1]
    await crowd.play_until(lambda: "hand 3 ·" in crowd.copy(waiter).text, *FOLDING, seconds=100)
    assert not any(message.button("Join") for message in waiter.private.bot_messages)
    assert sounds(party, waiter.private) == []
    answer = await crowd.tap(waiter, "Leave", crowd.copy(waiter).message)
    assert answer.text == "You have left the line."


@pytest.mark.parametrize("commands", [(), ("/top", "/help", "/rules", "/stats", "/history")])
@story(group_rate=20)
async def test_the_call_to_a_seat_passes_a_fast_tables_edits(party, commands):
    crowd = await Crowd.gather(party, 12, unreached=12)
    await party.wait(20)
    await crowd.tap(crowd.people[0], "Deal")
    playing = asyncio.create_task(crowd.play_until(lambda: False, "Call", "Bet", "Skip"))
    await party.wait(30)
    for command in commands:
        party.dina.say(party.group, command)
    crowd.people[1].say(party.group, "/leave")
    await party.wait(20 if commands else 8)
    assert party.mentions(crowd.people[-1]) == 1 and "hand 1 ·" in crowd.table.text
    playing.cancel()


@story()
async def test_a_private_call_to_a_seat_has_no_join_and_goes_with_the_table(party):
    crowd = await Crowd.gather(party, 12)
    await party.say(crowd.people[1], "/leave")
    call = crowd.people[-1].private.last_from_bot
    assert "seat is free" in call.text and [key.text for key in call.buttons] == ["🔕 Mute"]
    await party.say(crowd.people[0], "/stop")
    assert call.is_deleted


@story()
async def test_a_private_call_to_a_seat_stays_until_they_are_dealt_in(party):
    crowd = await Crowd.in_a_club(party, 12, "/invite")
    waiter = crowd.people[-1]
    await write(party, crowd.people[1], "/leave")
    await party.wait(10)
    call = waiter.private.find(lambda message: "seat is free" in message.text)
    assert not call.is_silent and "not in this hand" in crowd.copy(waiter).text
    await crowd.play_until(lambda: call.is_deleted, *FOLDING, seconds=60)
    assert "hand 2 ·" in crowd.copy(waiter).text


@story()
async def test_a_call_to_an_extra_tables_lobby_is_not_taken_back_by_that_lobby(party):
    crowd = await Crowd.gather(party, 14)
    await party.wait(10)
    *_earlier, call, lobby = crowd.people[11].private.bot_messages
    assert "seat is free" in call.text and "Table 2" in lobby.text


@app_story()
async def test_nobody_at_the_page_is_asked_to_tap_join(party):
    crowd = await Crowd.gather(party, 12, unreached=1)
    waiter, asked = crowd.people[-1], f"{crowd.names[-1]}: tap Join"
    page = await Page.open(party, waiter)
    await reach(party, party.boris, party.chary)
    for person in (party.boris, party.chary):
        await crowd.tap(person, "Join")
    await party.wait(20)
    assert page.me["isSeated"] and party.mentions(waiter) == 1
    assert not any(asked in message.text for message in party.group.bot_messages)
    page.close()
    await party.wait(40)
    assert asked in crowd.board.text
    await Page.open(party, waiter)
    await party.wait(20)
    assert asked not in crowd.board.text


@story(group_rate=20, group={"forum": True})
async def test_the_call_to_a_held_seat_passes_a_fast_table_in_another_topic(party):
    crowd = await Crowd.gather(party, 11)
    topic = party.anna.create_topic(party.group, "Friday")
    await party.say(party.anna, "/schedule zone London", topic=topic)
    await party.wait(20)
    await party.say(party.anna, "/schedule in 5 min", topic=topic)
    await party.wait(240)
    await crowd.tap(crowd.people[0], "Deal")
    for _second in range(55):
        table = read_table(party.group.find(lambda message: "Bank:" in message.text), crowd.names)
        move = next(move for move in table.moves if move.kind in ("Call", "Bet", "Skip"))
        await press(crowd.people[crowd.names.index(table.mover)], table, move.button)
        await party.wait(1)
    assert party.group.find(lambda message: "time for the game" in message.text)
