"""Calls in private, quiet tables and clubs."""

from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit

from tests.conformance.odd_names import ODD_NAMES
from tests.conformance.tour import scene
from tests.support.private import follow
from tgbot.chat.state.barred import close_tables
from tgbot.simulator import Fault
from tgbot.upkeep.moderation import read_target


def in_private(tour, person):
    """From here on, the tour reads and writes in this person's private chat."""
    tour.party.use_group(person.private)
    return person


async def say(tour, person, *texts):
    return await tour.say(in_private(tour, person), *texts)


async def tap(tour, person, *labels):
    await tour.tap(in_private(tour, person), *labels)


async def arrive(tour, person, url):
    await follow(tour.party, in_private(tour, person), url)


async def invite(tour, founder, command="/invite"):
    """Returns the club's link."""
    await say(tour, founder, command)
    share = urlsplit(tour.find("Invite friends")[1].url)
    return dict(parse_qsl(share.query))["url"]


async def open_card(tour, person):
    """A club's row ends with its card's button, which is alone while one has no seat."""
    greeting = await say(tour, person, "/start")
    await tap(tour, person, (greeting, greeting.keyboard[0][-1]))


async def quiet_table(tour, group, *people):
    tour.party.use_group(group)
    await tour.speak(tour.code)
    await tour.say(people[0], f"/seka {tour.label('quiet')}")
    board, join = tour.find("Join")
    for person in people:
        await arrive(tour, person, (await tour.party.tap(person, join, board)).url)


@scene()
async def called_in_private(tour):
    group = tour.group
    await tour.say(tour.anna, "/invite", "/seka", "/seka quiet")
    await tour.tap(tour.boris, "Join")
    await arrive(tour, tour.boris, tour.find("Call me in private")[1].url)
    await tap(tour, tour.boris, "Mute", "Unmute")
    tour.party.use_group(group)
    await tour.tap(tour.anna, "Deal")
    await tour.wait(130)


@scene()
async def a_quiet_table(tour):
    await tour.say(tour.anna, "/settings")
    await tour.tap(tour.anna, "Quiet tables", "on request")
    await quiet_table(tour, tour.group, tour.anna, tour.boris)
    await tap(tour, tour.anna, "Deal")
    await say(tour, tour.anna, "/stop")
    for person in (tour.anna, tour.boris, tour.anna):
        await say(tour, person, "/skip", "/fold")
    await tour.wait(30)


@scene()
async def tables_of_groups_with_odd_titles(tour):
    for title in ODD_NAMES[:8]:
        group = tour.telegram.group(title, tour.anna, with_bot=True)
        await quiet_table(tour, group, tour.anna)
    await say(tour, tour.anna, "/start", "/fold", "/balance")
    question = tour.party.last
    await tap(tour, tour.anna, (question, question.buttons[0]))


@scene()
async def a_group_whose_title_is_unknown(tour):
    await quiet_table(tour, tour.telegram.group("", tour.anna, with_bot=True), tour.anna)


@scene()
async def the_way_from_a_board_after_leaving_the_group(tour):
    await tour.say(tour.anna, "/seka quiet")
    board, join = tour.find("Join")
    answer = await tour.party.tap(tour.boris, join, board)
    tour.boris.leave(tour.group)
    await tour.wait(1)
    await arrive(tour, tour.boris, answer.url)


@scene()
async def a_club_from_its_link_to_a_hand(tour):
    await say(tour, tour.anna, "/invite new", "/notify")
    link = await invite(tour, tour.anna)
    await say(tour, tour.anna, "/notify")
    await say(tour, tour.anna, "/stop", "/kick", "/invite")
    await arrive(tour, tour.boris, link)
    await tap(tour, tour.boris, "Join")
    await arrive(tour, tour.chary, link)
    await say(tour, tour.boris, "/kick", "/invite new", "/settings game seka21")
    deal = tour.find("Deal")
    await tap(tour, tour.anna, "Deal")
    await say(tour, tour.anna, "/stop")
    for person in (tour.anna, tour.boris, tour.anna):
        await say(tour, person, "/skip", "/fold")
    await tour.wait(30)
    await tap(tour, tour.boris, deal)
    await open_card(tour, tour.boris)
    await tap(tour, tour.boris, "Standings", "Plan a game")
    await say(tour, tour.anna, "/schedule zone UTC", "/schedule sat 20:00")
    await say(tour, tour.boris, "/schedule cancel")


@scene()
async def a_club_waits_for_a_chat_that_fails(tour):
    await arrive(tour, tour.boris, await invite(tour, tour.anna))
    await tap(tour, tour.boris, "Join")
    failing = tour.telegram.inject(Fault.server_error(), chat=tour.boris.private, times=None)
    await tap(tour, tour.anna, "Deal")
    await say(tour, tour.anna, "/bet 10")
    await tour.wait(10)
    failing.stop()


@scene()
async def leaving_a_club_and_being_removed(tour):
    link = await invite(tour, tour.anna)
    for person in (tour.boris, tour.chary):
        await arrive(tour, person, link)
        await tap(tour, person, "Join")
    await open_card(tour, tour.chary)
    standings = tour.find("Standings")
    await tap(tour, tour.chary, "Leave the club", "Leave the club", standings)
    menu = await say(tour, tour.anna, "/kick")
    await tap(tour, tour.anna, (menu, menu.buttons[1]), *["Remove from the club"] * 2)
    await arrive(tour, tour.boris, link)
    await open_card(tour, tour.anna)
    await tap(tour, tour.anna, "New link", "New link")
    await arrive(tour, tour.dina, link)


@scene()
async def what_only_a_founder_can_stop(tour):
    await arrive(tour, tour.boris, await invite(tour, tour.anna, "/invite tournament"))
    await tap(tour, tour.boris, "Join", "Deal")
    await say(tour, tour.boris, "/addbot")
    await say(tour, tour.anna, "/stop 5")
    await say(tour, tour.boris, "/stop cancel")


@scene()
async def a_clubs_lobby_that_is_full(tour):
    link = await invite(tour, tour.anna, "/invite seka21")
    await say(tour, tour.anna, *["/addbot"] * 6)
    await arrive(tour, tour.boris, link)


@scene()
async def a_club_that_is_full_and_then_banned(tour):
    async def close(change):
        close_tables(change)

    link = await invite(tour, tour.anna)
    with patch("tgbot.chat.handlers.clubs.MOST_MEMBERS", 1):
        await arrive(tour, tour.boris, link)
    await tour.party.stage.change(str(read_target(link)), close)
    await tour.wait(5)


@scene()
async def one_club_too_many(tour):
    with patch("tgbot.chat.handlers.clubs.MOST_CLUBS", 2):
        for founder in (tour.anna, tour.boris, tour.chary):
            await arrive(tour, tour.dina, await invite(tour, founder))
