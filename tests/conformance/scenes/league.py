"""The league, past seasons, and what an admin can strike from them."""

from tests.conformance.odd_names import ODD_NAMES
from tests.conformance.tour import scene
from tests.support import league


async def tap_first(tour):
    message = tour.group.find(lambda message: message.buttons)
    await tour.tap(tour.anna, (message, message.buttons[0]))


@scene()
async def a_league_from_its_points_to_its_podium(tour):
    await league.cup(tour)
    await league.enter_result(tour.party, [tour.guest(name) for name in ODD_NAMES[:18]])
    await tour.say(tour.anna, "/top")
    await tour.tap(tour.boris, "More places", "Back")
    await league.new_season(tour)
    await tour.say(tour.boris, "/stats", "/top")
    await tour.tap(tour.boris, "Past seasons")


@scene()
async def striking_and_putting_back(tour):
    await league.cup(tour)
    await league.scrutinise(tour, "Strike this tournament")
    await league.pass_chips(tour)
    await league.scrutinise(tour, "Strike this night", "Other nights", "Back", "Strike a player")
    await tap_first(tour)
    await tour.tap(tour.anna, "Strike this player")
    await tour.say(tour.boris, "/top")
    await tour.tap(tour.anna, "Undo the strike")
    old = tour.find("Strike this player")
    for _ in range(2):
        await league.new_season(tour)
        await league.pass_chips(tour)
    await tour.tap(tour.anna, old)
