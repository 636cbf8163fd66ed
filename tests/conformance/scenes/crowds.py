"""Full tables and crowds, which make the longest messages and take every odd name through them."""

import asyncio

from engine.group.gathering import HANDS_TO_SIT_OUT
from engine.values import replace
from tests.conformance.odd_names import ODD_NAMES
from tests.conformance.scenes.in_private import arrive, invite, say, tap
from tests.conformance.tour import scene

SEATS = 11


def guests_of(tour, count):
    guests = [tour.guest(name) for name in (ODD_NAMES * 4)[:count]]
    for guest in guests:
        guest.join(tour.group)
    return guests


async def all_tap(tour, guests, label):
    """At once, so that the message is drawn a few times and not for each."""
    message, button = tour.find(label)
    await asyncio.gather(*(guest.press(message, button) for guest in guests))
    await tour.wait(1)


async def reach(tour, guests):
    for guest in guests:
        guest.say(guest.private, "/start")
    await tour.wait(1)


async def leave_with(tour, table, chips):
    """Entry has closed. Everyone at this table has so many, but its first, who has the rest."""

    def edit(game):
        tournament = replace(game.tables[0].tournament, hands=4)
        first, *others = (sitter.player for sitter in game.tables[table].seated())
        for player in others:
            rest = tournament.stacks[first] + tournament.stacks[player] - chips
            tournament = tournament.with_stack(first, rest).with_stack(player, chips)
        return replace(game, tables=tuple(replace(t, tournament=tournament) for t in game.tables))

    await tour.party.stage.rewrite(tour.party.key, edit)


@scene()
async def every_odd_name(tour):
    for start in range(0, len(ODD_NAMES), SEATS):
        host, *others = [tour.guest(name) for name in (ODD_NAMES * 2)[start:][:SEATS]]
        await tour.say(host, "/seka")
        for guest in [*others, tour.dina]:
            await tour.tap(guest, "Join")
            await tour.say(guest, "/balance")
        await tour.tap(host, "Deal")
        await tour.say(tour.anna, "/kick", "/stop")
        await tour.wait(SEATS * 61)
        await tour.say(tour.anna, "/top", "/history", "/verify")


@scene()
async def more_players_than_a_summary_lists(tour):
    await tour.deal(2)
    await tour.say(tour.boris, "/leave")
    await tour.tap(tour.anna, "Auto-fold")
    for names in (ODD_NAMES[:7], ODD_NAMES[7:14]):
        guests = [tour.guest(name) for name in names]
        for guest in guests:
            await tour.tap(guest, "Join")
        await tour.wait(15)
        for guest in guests:
            await tour.say(guest, "/leave")
        await tour.wait(61)
    await tour.say(tour.anna, "/stop")


@scene()
async def a_free_seat_is_told_in_the_group(tour):
    first, *others = guests_of(tour, SEATS + 1)
    await tour.say(first, "/seka")
    await all_tap(tour, others, "Join")
    await tour.say(first, "/leave")
    await tour.wait(5)


@scene()
async def a_seat_that_is_not_used_goes_to_the_line(tour):
    *seated, _waiter = guests = guests_of(tour, SEATS + 1)
    await reach(tour, guests)
    await tour.say(seated[0], "/seka")
    await all_tap(tour, guests[1:], "Join")
    for guest in seated[2:]:
        await tour.say(guest, "/sitout")
    await tour.say(tour.anna, "/deal")
    for _ in range(HANDS_TO_SIT_OUT):
        for guest in seated[:2] * 2:
            await tour.say(guest, "/skip", "/fold")
        await tour.wait(10)


@scene()
async def a_block_in_the_line_of_a_quiet_table(tour):
    guests = guests_of(tour, SEATS + 1)
    await reach(tour, guests)
    await tour.say(guests[0], f"/seka {tour.label('quiet')}")
    await all_tap(tour, guests[1:], "Join")
    guests[-1].block_bot()
    await tour.wait(5)


@scene()
async def a_table_that_closes_on_its_line(tour):
    guests = guests_of(tour, SEATS + 2)
    await reach(tour, guests[-1:])
    await tour.say(guests[0], "/seka")
    await all_tap(tour, guests[1:], "Join")
    await tour.say(guests[0], "/stop")
    await tour.wait(5)


@scene()
async def a_line_and_an_extra_table(tour):
    *seated, first, second, third = guests = guests_of(tour, SEATS + 3)
    await reach(tour, guests[:-1])
    await tour.say(seated[0], "/seka")
    await all_tap(tour, seated[1:], "Join")
    await tour.say(seated[0], "/addbot")
    await tour.tap(first, "Join", "Join", "Leave", "Join")
    await tour.tap(seated[-1], "Leave")
    await all_tap(tour, [seated[-1], second, third], "Join")
    await tour.say(tour.anna, "/deal")
    await tour.wait(10)
    await tour.say(tour.anna, "/stop 1")
    for guest in seated[:3]:
        await tour.say(guest, "/leave")
    await tour.say(tour.anna, "/stop cancel")
    await tour.wait(SEATS * 61)


@scene()
async def the_last_hands_of_several_tables(tour):
    guests = guests_of(tour, SEATS + 3)
    await reach(tour, guests)
    await tour.say(guests[0], "/seka")
    await all_tap(tour, guests[1:], "Join")
    await tour.say(tour.anna, "/deal")
    await tour.wait(10)
    await tour.say(tour.anna, "/stop")
    await tour.wait(130)


@scene()
async def a_tournament_that_outgrows_its_table(tour):
    *guests, late = guests_of(tour, SEATS + 1)
    await reach(tour, [*guests, late])
    await tour.say(guests[0], "/tournament fast")
    await all_tap(tour, guests[1:], "Join")
    await tour.say(late, "/join", "/join", "/leave")
    await tour.tap(guests[0], "Deal")
    await tour.tap(late, "Join")
    await tour.say(tour.anna, "/pause")
    await tour.wait(SEATS * 61)
    await leave_with(tour, 1, chips=5)
    await tour.say(tour.anna, "/resume")
    await tour.wait(200)


@scene()
async def a_tournament_of_a_hundred(tour):
    guests = guests_of(tour, 100)
    await reach(tour, guests[:2])
    await tour.say(tour.anna, "/schedule zone UTC", "/schedule in 10 min fast tournament")
    await tour.tap(tour.anna, "Not me")
    await all_tap(tour, guests, "I am in")
    await tour.wait(11 * 60)
    await all_tap(tour, guests[:-1], "Join")
    await tour.wait(30)
    await tour.tap(tour.anna, "Organiser")
    await tour.tap(guests[-1], "Join")
    await tour.tap(tour.anna, "Start without the late")
    await tour.wait(130)
    menu = await tour.say(tour.anna, "/kick")
    await tour.tap(tour.anna, "›", (menu, menu.buttons[0]))
    await tour.say(tour.anna, "/stop")
    await tour.wait(130)


@scene()
async def an_organiser(tour):
    group = tour.group
    await say(tour, tour.anna, "/pause")
    tour.party.use_group(group)
    await tour.say(tour.anna, "/seka", "/pause")
    await tour.tap(tour.boris, "Join", "Organiser")
    await tour.tap(tour.anna, "Organiser", "Deal")
    await tour.say(tour.anna, "/resume", "/organiser")
    await tour.tap(tour.anna, "Pause")
    await tour.say(tour.anna, "/pause")
    await tour.wait(70)
    await tour.tap(tour.anna, "Resume")


@scene()
async def keeping_a_player_out(tour):
    await tour.say(tour.anna, "/unkick", "/tournament")
    await all_tap(tour, [tour.boris, tour.chary], "Join")
    await tour.tap(tour.anna, "Deal")
    await tour.say(tour.chary, "/rebuy", "/leave")
    await tour.say(tour.anna, "/organiser")
    menu, _button = tour.find("Keep someone out")
    await tour.tap(tour.anna, "Keep someone out")
    await tour.tap(tour.anna, (menu, menu.buttons[2]))
    await tour.tap(tour.chary, "Join")
    await tour.say(tour.anna, "/kick")
    await tour.tap(tour.anna, "Let back in")
    menu = await tour.say(tour.anna, "/kick")
    await tour.tap(tour.anna, (menu, menu.buttons[0]))


@scene()
async def higher_limits_and_a_cap_on_rebuys(tour):
    await tour.say(tour.anna, "/settings rebuys 1", "/settings higher", "/rules")
    await tour.tap(tour.anna, "reserved")
    await tour.say(tour.boris, "/seka 10 unlimited")
    for _ in range(2):
        await tour.party.fix_dealer(1, {"Boris": 0})
        await tour.say(tour.boris, "/rebuy")


@scene()
async def order_in_a_club(tour):
    await arrive(tour, tour.boris, await invite(tour, tour.anna, "/invite 10 unlimited"))
    await tap(tour, tour.boris, "Join", "Deal")
    await say(tour, tour.boris, "/pause")
    await say(tour, tour.anna, "/settings higher")
    await tap(tour, tour.anna, "reserved")
    await say(tour, tour.anna, "/stop")
    await tour.wait(90)
    await tap(tour, tour.boris, "Rematch")
    menu = await say(tour, tour.anna, "/kick")
    await tap(tour, tour.anna, (menu, menu.buttons[0]))


@scene()
async def a_crowd_that_one_player_may_not_stop(tour):
    await tour.say(tour.anna, "/seka seka21")
    guests = [tour.guest(f"Guest {letter}") for letter in "ABCDEFGHI"]
    for guest in guests:
        await tour.say(guest, "/join")
    await tour.say(guests[0], "/stop")


@scene()
async def a_stranger_at_held_seats(tour):
    await tour.say(tour.anna, "/schedule zone UTC", "/schedule in 10 min seka21")
    await all_tap(tour, guests := guests_of(tour, 6), "I am in")
    await tour.wait(11 * 60)
    await tour.tap(tour.boris, "Join")
    await tour.tap(guests[0], "Leave")
