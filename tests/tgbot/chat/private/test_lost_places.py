"""No place is kept for someone who has blocked the bot, and whoever loses one hears why."""

import pytest

from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import club, copy_of, follow, link_of, quiet_table, sounds, tap, write
from tgbot.simulator import Fault

FOLDING = ("Fold", "Skip")
NOT_KEPT, GONE = "I did not keep your place", "Your seat has gone to someone"
PRIVATE_GAMES = pytest.mark.parametrize("kind", ["club", "quiet"])


async def dealt(party, kind, count):
    if kind == "club":
        return await Crowd.in_a_club(party, count, "/invite")
    crowd = Crowd(party, count)
    await quiet_table(party, *crowd.people)
    await crowd.tap(crowd.people[0], "Deal", crowd.copy(crowd.people[0]).message)
    return crowd


def seen(crowd):
    return crowd.copy(crowd.people[0]).text


def said(chat, words):
    return [message for message in chat.bot_messages if words in message.text]


async def come_back(party, person):
    person.unblock_bot()
    await write(party, person, "/start")
    await party.wait(3)


@PRIVATE_GAMES
@story()
async def test_a_freed_seat_passes_over_whoever_blocked_the_bot_in_line(party, kind):
    crowd = await dealt(party, kind, 13)
    blocker, waiter = crowd.people[-2:]
    blocker.block_bot()
    await party.wait(3)
    assert f"In line: {waiter.first_name}\n" in seen(crowd)
    await write(party, crowd.people[1], "/leave")
    await party.wait(3)
    assert crowd.told(waiter, "seat is free") and blocker.first_name not in seen(crowd)
    await come_back(party, blocker)
    [notice] = said(blocker.private if kind == "club" else party.group, NOT_KEPT)
    assert notice.is_silent and sounds(party, party.group) == []
    if kind == "club":
        assert "number 1 in line" in (await party.tap(blocker, "Join", notice)).text
    else:
        assert party.mentions(blocker) == 1


@PRIVATE_GAMES
@story()
async def test_they_take_no_idlers_seat_and_open_no_table(party, kind):
    crowd = await dealt(party, kind, 13)
    await write(party, crowd.people[3], "/sitout")
    for person in crowd.people[-2:]:
        person.block_bot()
    await crowd.play_until(lambda: "hand 6 ·" in seen(crowd), *FOLDING, seconds=200)
    assert not crowd.told(crowd.people[3], GONE) and "In line" not in seen(crowd)
    if kind == "club":
        await crowd.enter_late(party.boris)
    else:
        await follow(party, party.boris, (await party.tap(party.boris, "Join", board(party))).url)
    await party.wait(3)
    assert "Table" not in seen(crowd) and "Boris" in seen(crowd)


def board(party):
    return party.group.find(lambda message: message.button("Join"))


@story()
async def test_a_block_that_only_a_refused_message_tells_of_counts_too(party):
    crowd = await dealt(party, "club", 12)
    refusal = Fault.error(403, "Forbidden: bot was blocked by the user")
    party.telegram.inject(refusal, chat=crowd.people[-1].private, times=None)
    await crowd.play_until(lambda: "In line" not in seen(crowd), *FOLDING, seconds=5)


@story()
async def test_at_a_table_in_the_group_a_block_costs_no_place(party):
    crowd = await Crowd.gather(party, 12)
    crowd.people[-1].block_bot()
    await party.wait(3)
    await party.say(crowd.people[1], "/leave")
    assert party.mentions(crowd.people[-1]) == 1 and not said(party.group, NOT_KEPT)
    assert crowd.table.seats[-1].name == crowd.names[-1]


@story()
async def test_a_club_holds_no_seat_for_a_blocker_while_someone_waits(party):
    crowd = Crowd(party, 12)
    founder, *friends, blocker, waiter = crowd.people
    await write(party, founder, "/invite")
    for person in crowd.people[1:]:
        await follow(party, person, link_of(founder))
    for text in ("/stop", "/schedule zone London", "/schedule in 10 min"):
        await write(party, founder, text)
    for person in (*friends, blocker):
        await party.tap(person, "I am in", person.private.find(lambda m: m.button("I am in")))
    await party.wait(11 * 60)
    blocker.block_bot()
    await write(party, waiter, "/join")
    await party.wait(3)
    assert [seat.name for seat in crowd.copy(waiter).seats] == [waiter.first_name]
    await come_back(party, blocker)
    assert said(blocker.private, NOT_KEPT)


@story()
async def test_whoever_blocks_the_bot_in_a_clubs_lobby_is_not_dealt_in(party):
    await club(party, party.anna, party.boris, party.chary)
    party.boris.block_bot()
    await party.wait(60)
    await tap(party, party.anna, "Deal")
    assert copy_of(party.anna).bank == 20
    await come_back(party, party.boris)
    assert (await tap(party, party.boris, "Join")).text == "You play from the next hand."


@pytest.mark.parametrize("mentions", ["automatic", "never"])
@pytest.mark.parametrize("why", ["never wrote", "blocked", "failing"])
@story()
async def test_the_group_tells_whoever_private_news_of_a_lost_seat_cannot_reach(
    party, why, mentions
):
    await party.say(party.anna, f"/settings mentions {mentions}")
    crowd = await Crowd.gather(party, 12, unreached=2 * (why == "never wrote"))
    idler = crowd.people[10]
    await party.say(idler, "/sitout")
    if why == "blocked":
        idler.block_bot()
    elif why == "failing":
        party.telegram.inject(Fault.server_error(), chat=idler.private, times=None)
    await crowd.tap(crowd.people[0], "Deal")
    await crowd.play_until(lambda: said(party.group, GONE), *FOLDING, seconds=200)
    [notice] = said(party.group, GONE)
    assert notice.text.startswith(f"{idler.first_name}: ") and notice.is_silent
    assert party.mentions(idler) == (mentions != "never")


@story()
async def test_someone_who_has_muted_the_bot_is_told_in_private(party):
    crowd = await Crowd.gather(party, 12)
    await write(party, crowd.people[-1], "/mute")
    await party.say(crowd.people[0], "/stop")
    assert crowd.told(crowd.people[-1], "closed before") and not said(party.group, "closed before")


@story()
async def test_a_line_that_cannot_be_reached_hears_in_one_message_that_the_table_closed(party):
    crowd = await Crowd.gather(party, 13, unreached=2)
    await party.say(crowd.people[0], "/stop")
    [notice] = said(party.group, "closed before a seat was free")
    assert [party.mentions(person) for person in crowd.people[-2:]] == [1, 1] and notice.is_silent


@pytest.mark.parametrize("is_over", [False, True])
@story()
async def test_a_club_tells_of_a_lost_seat_when_its_member_is_back(party, is_over):
    crowd = await dealt(party, "club", 12)
    idler = crowd.people[3]
    await write(party, idler, "/sitout")
    idler.block_bot()
    await crowd.play_until(lambda: crowd.told(crowd.people[-1], "seat is free"), *FOLDING)
    if is_over:
        await write(party, crowd.people[0], "/stop")
        await party.wait(3600)
    await come_back(party, idler)
    [notice] = said(idler.private, GONE)
    assert [button.text for button in notice.buttons] == ["Join"] * (not is_over)


@story(turn_seconds=15)
async def test_a_seat_that_the_clock_gives_to_the_line_is_told_of_too(party):
    crowd = await Crowd.gather(party, 12, unreached=12)
    await crowd.tap(crowd.people[0], "Deal")
    await party.group.until(lambda: said(party.group, GONE), 600)
    await party.wait(60)
    assert len(said(party.group, GONE)) == 1  # Nobody waited for the others' seats.
