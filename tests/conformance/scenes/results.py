"""The ways in which a hand ends, and the records of it."""

from tests.conformance.tour import scene
from tests.support.felt import give
from tests.support.party import BEST, GOOD, POOR, TIED


@scene()
async def won_on_points(tour):
    await tour.deal(Anna="A♠ A♥ 9♦", Boris=GOOD, Chary=POOR)
    await tour.show_down("Anna", "Boris", "Chary")


@scene()
async def three_of_a_kind_over_a_suit(tour):
    await tour.deal(2, Anna=BEST, Boris="K♥ Q♥ 9♥")
    await tour.show_down("Anna", "Boris")


@scene()
async def three_of_a_kind_over_the_rest(tour):
    await tour.deal(2, Anna=BEST, Boris=POOR)
    await tour.show_down("Anna", "Boris")


@scene()
async def side_pots(tour):
    await tour.deal(chips={"Boris": 50, "Chary": 80}, Anna=POOR, Boris=BEST, Chary=GOOD)
    await tour.play("Anna Skip, Anna Bet 500, Boris All-in 40, Chary All-in 70")


@scene()
async def svara(tour):
    await tour.deal(4, **TIED, Chary=POOR, Dina="7♦ 8♣ 9♠")
    await tour.show_down("Anna", "Boris", "Chary", "Dina")
    offer = tour.find("Pass")
    await tour.tap(tour.anna, offer)
    await tour.tap(tour.chary, "Svara {amount}")
    await tour.tap(tour.dina, offer)
    await tour.say(tour.anna, "/leave")
    await tour.say(tour.boris, "/leave")
    await tour.say(tour.chary, "/history")


@scene()
async def svara_of_two(tour):
    await tour.deal(2, **TIED)
    await tour.show_down("Anna", "Boris")


@scene()
async def tie_with_a_leaver(tour):
    await tour.deal(2, **TIED)
    await tour.show_down("Anna", "Boris")
    await tour.say(tour.boris, "/leave")


@scene()
async def tie_with_an_all_in(tour):
    await tour.deal(2, chips={"Boris": 50}, **TIED)
    await tour.play("Anna Skip, Anna Bet 50, Boris All-in 40")


@scene()
async def history_and_proof(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10, " + "Boris Call 10, Anna Call 10, " * 23 + "Boris Fold")
    await tour.wait(15)
    await tour.play("Boris Bet 10, Anna Fold")
    await tour.say(tour.anna, "/history 99", "/verify", "/top", "/history")
    await tour.tap(tour.anna, "Earlier", "Later")


@scene()
async def records_and_a_monthly_season(tour):
    await tour.say(tour.anna, "/settings seasons monthly", "/stats")
    await tour.deal(2, Anna=BEST, Boris=POOR)
    await tour.show_down("Anna", "Boris")
    await tour.say(tour.anna, "/stop")
    await tour.skip_to("02-01 00:00")
    await tour.say(tour.anna, "/stats")


@scene()
async def a_night_with_a_computer(tour):
    await tour.say(tour.anna, "/seka", "/addbot easy")
    await tour.tap(tour.boris, "Join")
    await tour.party.fix_dealer(3)
    await tour.tap(tour.anna, "Deal")
    await tour.say(tour.anna, "/stop", "/leave")
    await tour.say(tour.boris, "/leave")
    await tour.wait(15)


@scene()
async def showing_cards(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10, Boris Fold")
    show = tour.find("Show cards")
    await tour.tap(tour.anna, show, show)
    await tour.wait(15)
    await tour.play("Boris Bet 10, Anna Fold")
    await tour.tap(tour.boris, show)


@scene()
async def winning_the_game(tour):
    await tour.say(tour.anna, "/settings rebuy never")
    await tour.deal(2, chips={"Boris": 50}, Anna=BEST, Boris=POOR)
    await tour.play("Anna Skip, Anna Bet 50, Boris All-in 40")


@scene()
async def rebuys_that_the_house_refuses(tour):
    await tour.say(tour.anna, "/settings rebuy daily")
    await tour.deal(chips={"Boris": 50}, Anna=BEST, Boris=POOR)
    await tour.play("Anna Skip, Anna Bet 50, Boris All-in 40, Chary Fold")
    await tour.say(tour.boris, "/rebuy")
    await tour.party.stage.rewrite(tour.party.key, lambda g: give(g, tour.party.player("Boris"), 0))
    await tour.say(tour.boris, "/rebuy")
    await tour.say(tour.anna, "/settings rebuy never")
    await tour.wait(15)
    await tour.say(tour.boris, "/rebuy")
