"""The other three games, and choosing one."""

from tests.conformance.odd_names import ODD_NAMES
from tests.conformance.tour import scene


@scene()
async def choosing_a_game(tour):
    await tour.say(tour.anna, "/seka", "/cut banana")
    await tour.tap(tour.anna, tour.label("Seka 33"), tour.label("Seka 36"))
    for name in ODD_NAMES[:7]:
        await tour.tap(tour.guest(name), "Join")
    await tour.say(tour.anna, "/seka seka21")
    await tour.tap(tour.anna, "Deal")
    await tour.say(tour.anna, "/seka svara32")


@scene()
async def level_betting(tour):
    await tour.say(tour.anna, "/settings game svara32", "/settings", "/rules")
    await tour.deal(Anna="7♣ K♥ K♦", Boris="7♠ 7♦ 9♥", Chary="Q♣ Q♥ Q♦")
    await tour.play("Anna Blind 5, Boris Skip, Boris Call 10")
    await tour.tap(tour.anna, "My cards")
    await tour.play("Chary Call 10, Anna Call 5")


@scene()
async def duels(tour):
    await tour.say(tour.anna, "/settings game seka21", "/rules")
    await tour.deal(Anna="A♥ K♥ 10♠", Boris="J♠ J♥ 6♣", Chary="Q♦ 10♦ K♣")
    await tour.play("Anna Blind 5, Boris Bet 10, Chary Raise 20, Anna Compare 20")
    await tour.play("Boris Call 20, Anna Compare 20")
    await tour.say(tour.anna, "/history", "/verify")


@scene()
async def the_long_deck(tour):
    await tour.say(tour.anna, "/settings game seka36", "/rules")
    await tour.deal(2, Anna="6♠ 6♥ 7♣")
    await tour.play("Anna Skip")


@scene()
async def a_minimum_that_looks_like_a_game(tour):
    await tour.say(tour.anna, "/seka 21")
