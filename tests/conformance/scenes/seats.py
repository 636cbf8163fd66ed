"""Opening and closing a table, and coming and going."""

from tests.conformance.tour import scene
from tests.support.party import BEST, POOR


@scene()
async def lobby(tour):
    await tour.say(tour.anna, "/leave", "/seka x", "/seka", "/seka 20", "/bet 10")
    await tour.tap(tour.boris, "Leave", "Join", "Join")
    deal = tour.find("Deal")
    await tour.tap(tour.boris, "Leave")
    await tour.tap(tour.anna, deal)
    await tour.say(tour.boris, "/stop", "/kick")
    await tour.say(tour.anna, "/stop")


@scene()
async def coming_and_going_in_a_hand(tour):
    await tour.deal()
    await tour.tap(tour.dina, "Join", "Auto-fold")
    await tour.say(tour.chary, "/sitout", "/sitout")
    await tour.tap(tour.boris, "Leave", "Leave", "Join")
    await tour.say(tour.anna, "/stop")
    await tour.tap(tour.guest("Late"), "Join")


@scene()
async def computers_and_kicking(tour):
    await tour.say(tour.anna, "/addbot x", "/addbot 23", "/addbot easy", "/addbot hard")
    await tour.tap(tour.anna, "Add computer")
    await tour.say(tour.anna, "/kick nobody")
    await tour.tap(tour.anna, "Cancel")
    await tour.say(tour.anna, "/kick")
    await tour.tap(tour.anna, "Amber")


@scene({"forum": True})
async def too_many_tables(tour):
    await tour.say(tour.anna, "/seka")
    for number in range(4):
        topic = tour.anna.create_topic(tour.group, f"Table {number}")
        await tour.say(tour.guest("Host"), "/seka", topic=topic)
    await tour.tap(tour.anna, "Join")


@scene()
async def idle_table(tour):
    await tour.say(tour.anna, "/seka")
    await tour.wait(16 * 60)


@scene()
async def stopping_later(tour):
    await tour.deal(2)
    await tour.say(tour.boris, "/stop cancel", "/stop soon", "/stop 1000", "/stop 30m")
    await tour.say(tour.anna, "/stop 5")
    play_on = tour.find("Play on")
    await tour.tap(tour.boris, play_on)
    await tour.tap(tour.anna, play_on)
    await tour.say(tour.anna, "/stop")
    await tour.play("Anna Skip, Anna Fold")
    await tour.tap(tour.anna, play_on)


@scene()
async def rebuy(tour):
    await tour.deal(2, chips={"Boris": 50}, Anna=BEST, Boris=POOR)
    await tour.play("Anna Skip, Anna Bet 50, Boris All-in 40")
    await tour.tap(tour.anna, "Rebuy")
    await tour.tap(tour.boris, "Rebuy")


@scene()
async def rebuy_during_a_hand(tour):
    await tour.deal(4, chips={"Chary": 5, "Dina": 0})
    await tour.tap(tour.chary, "Rebuy")


@scene()
async def sitting_out_after_a_hand(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10, Boris Fold")
    await tour.tap(tour.boris, "Sit out")


@scene()
async def kicking_a_player_in_a_hand(tour):
    await tour.deal(2)
    menu = await tour.say(tour.anna, "/kick")
    await tour.tap(tour.anna, (menu, menu.buttons[1]))
