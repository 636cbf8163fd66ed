"""A club's member whose private chat fails, and someone who leaves a group with no word."""

import pytest

from tests.support.party import story
from tests.support.private import club, copy_of, follow, move, mover_among, quiet_table, tap, write
from tgbot.simulator import Fault

FAULTS = pytest.mark.parametrize(
    "fault", [Fault.server_error(), Fault.hang(1000), Fault.flood(40)], ids=["5xx", "hang", "429"]
)


async def dealt_in_a_club(party, *people):
    """Returns them in the order of their turns."""
    await club(party, *people)
    await tap(party, people[0], "Deal")
    first = people.index(mover_among(people))
    return people[first:] + people[:first]


def fail(party, person, fault):
    return party.telegram.inject(fault, chat=person.private, times=None)


@pytest.mark.parametrize("seconds", [20, 280, 330])
@FAULTS
@story(turn_seconds=90)
async def test_a_club_waits_says_why_and_then_gives_a_whole_clock(party, fault, seconds):
    first, second = await dealt_in_a_club(party, party.anna, party.boris)
    failing = fail(party, second, fault)
    await tap(party, first, "Bet 10")
    await party.wait(seconds + 5)
    assert f"I cannot reach {second.first_name}, and will wait up to 5 min" in copy_of(first).text
    failing.stop()
    await party.telegram.until(lambda: copy_of(second).moves, 60)
    await party.wait(85)
    assert copy_of(second).moves and "cannot reach" not in copy_of(first).text


@story(turn_seconds=15)
async def test_an_outage_of_any_length_costs_a_club_no_turn(party):
    first, second = await dealt_in_a_club(party, party.anna, party.boris)
    outage = [fail(party, person, Fault.bad_gateway()) for person in (first, second)]
    await tap(party, first, "Bet 10")
    await party.wait(20 * 60)
    outage[0].stop()
    await party.wait(9)
    outage[1].stop()
    await party.telegram.until(lambda: copy_of(second).moves)
    await party.wait(13)
    assert copy_of(second).moves and "hand 1 ·" in copy_of(second).text


@FAULTS
@story()
async def test_a_chat_that_stays_dead_holds_up_one_hand_and_pays_no_more_antes(party, fault):
    first, second, third = await dealt_in_a_club(party, party.anna, party.boris, party.chary)
    failing = fail(party, second, fault)
    await tap(party, first, "Bet 10")
    await party.telegram.until(lambda: copy_of(third).moves, 450)
    await tap(party, third, "Fold")
    await party.wait(10)
    assert "hand 2 ·" in copy_of(first).text and copy_of(first).bank == 20
    failing.stop()
    await party.wait(45)
    assert "hand 2 ·" in copy_of(second).text and copy_of(second).button("Join")


@pytest.mark.parametrize("fault", [Fault.server_error(), Fault.flood(8)], ids=["5xx", "429"])
@story(turn_seconds=15)
async def test_someone_who_idled_keeps_their_seat_through_a_brief_fault(party, fault):
    first, second, third = await dealt_in_a_club(party, party.anna, party.boris, party.chary)
    await tap(party, first, "Bet 10")
    await party.telegram.until(lambda: copy_of(third).moves, 30)
    await party.wait(2)
    failing = fail(party, second, fault)
    await tap(party, third, "Fold")
    await party.wait(3)
    failing.stop()
    await party.wait(10)
    assert "hand 2 ·" in copy_of(first).text and copy_of(first).bank == 30


@story()
async def test_a_member_who_blocks_the_bot_is_not_dealt_in_again(party):
    first, second, third = await dealt_in_a_club(party, party.anna, party.boris, party.chary)
    await tap(party, first, "Bet 10")
    await tap(party, second, "Fold")
    second.block_bot()
    await tap(party, third, "Fold")
    await party.wait(10)
    assert "hand 2 ·" in copy_of(first).text and copy_of(first).bank == 20


def shown(person):
    return person.private.sends, person.private.edits


@story()
async def test_a_silent_leaver_gets_no_call_however_lately_telegram_was_asked(party):
    await quiet_table(party, party.anna, party.boris)
    await party.fix_dealer(2)
    await party.wait(10)
    await tap(party, party.anna, "Deal")
    before = shown(party.boris)
    party.boris.leave(party.group, silently=True)
    await tap(party, party.anna, "Bet 10")
    await party.wait(30)
    assert shown(party.boris) == before


@story()
async def test_a_silent_leavers_copy_is_edited_for_five_seconds_at_most(party):
    await quiet_table(party, party.anna, party.boris)
    before, board = shown(party.boris), party.last
    party.boris.leave(party.group, silently=True)
    await party.wait(5)
    await follow(party, party.chary, (await party.tap(party.chary, "Join", board)).url)
    assert shown(party.boris) == before and copy_of(party.boris) is None
    assert "Boris" not in copy_of(party.anna).text


@pytest.mark.parametrize(("fault", "questions"), [(Fault.flood(50), 1), (Fault.bad_gateway(), 2)])
@story()
async def test_where_telegram_will_not_say_it_is_left_alone_and_play_goes_on(
    party, fault, questions
):
    people = party.anna, party.boris
    await quiet_table(party, *people)
    await party.wait(10)
    began = len(party.telegram.calls)
    party.telegram.inject(fault, method="getChatMember", times=None)
    await tap(party, party.anna, "Friday", await write(party, party.anna, "/start"))
    await tap(party, party.anna, "Deal")
    for _ in range(3):
        await party.wait(9)
        await move(party, people, "Bet", "Call")
    assert copy_of(party.anna).bank == 50
    assert [c.method for c in [*party.telegram.calls][began:]].count("getChatMember") == questions
