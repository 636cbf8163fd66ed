"""Calling the players, and planning a game."""

from tests.conformance.odd_names import ODD_NAMES
from tests.conformance.tour import scene
from tgbot.chat.state.invitations import MOST_INVITED


@scene()
async def calling_a_full_list(tour):
    await tour.say(tour.boris, "/notify", "/notify")
    for name in ODD_NAMES[: MOST_INVITED + 1]:
        await tour.say(tour.guest(name), "/notify")
    await tour.say(tour.anna, "/seka")


@scene()
async def calling_to_a_tournament(tour):
    await tour.say(tour.boris, "/notify")
    await tour.say(tour.anna, "/tournament")


@scene()
async def planning_by_buttons(tour):
    menu = await tour.say(tour.boris, "/schedule")
    await tour.tap(tour.boris, (menu, menu.buttons[0]), tour.label("tomorrow"))
    await tour.tap(tour.boris, (menu, menu.buttons[0]), "Not me", "Every week")
    coming = tour.find("I am in")
    await tour.tap(tour.chary, coming, "Cancel")
    await tour.tap(tour.boris, "Cancel", "Cancel", coming)


@scene()
async def a_plan_moves_and_is_cancelled(tour):
    await tour.say(tour.boris, "/schedule zone UTC", "/schedule fri 20:00")
    await tour.tap(tour.chary, "I am in")
    await tour.say(tour.boris, "/schedule move 21:00", "/schedule", "/schedule tournament fast")
    await tour.say(tour.boris, "/schedule skip", "/schedule cancel", "/schedule cancel")


@scene()
async def several_plans(tour):
    await tour.say(tour.boris, "/schedule zone UTC", "/schedule weekly fri 20:00")
    await tour.tap(tour.boris, "Skip a week", "Skip a week")
    await tour.say(tour.boris, "no", reply_to=await tour.say(tour.chary, "/schedule sun 20:00"))
    await tour.say(tour.boris, "/schedule add 22.01 20:00")
    menu = await tour.say(tour.boris, "/schedule weekly sat 20:00")
    add = menu, menu.buttons[-1]
    await tour.tap(tour.boris, add, add)
    await tour.say(tour.boris, "/schedule", "/schedule skip", "/schedule cancel", "/schedule svara")
    await tour.say(tour.boris, *(f"/schedule add {day}.02 21:00" for day in range(25, 29)))


@scene()
async def plans_refused(tour):
    for words in ("zone Atlantis", "zone UTC", "zone Paris", "soon", "sat <b>", "today 07:00"):
        await tour.say(tour.anna, f"/schedule {words}")
    await tour.say(tour.anna, "/schedule 2029-01-01 20:00")


@scene()
async def a_weekly_game_that_nobody_plays(tour):
    await tour.say(tour.boris, "/schedule zone UTC", "/schedule weekly fri 20:00")
    await tour.tap(tour.chary, "I am in")
    await tour.skip_to("01-15 19:30")
    await tour.skip_to("01-15 20:00")
    await tour.say(tour.anna, "/stop")
    await tour.skip_to("01-22 20:00")
    await tour.say(tour.anna, "/stop")
    await tour.skip_to("01-28 20:00")


@scene()
async def another_table_is_in_a_plans_way(tour):
    await tour.say(tour.boris, "/schedule zone UTC", "/schedule weekly fri 20:00 fast tournament")
    coming = tour.find("I am in")
    await tour.skip_to("01-15 19:55")
    await tour.deal(2)
    await tour.skip_to("01-15 20:00")
    await tour.skip_to("01-15 21:00")
    await tour.tap(tour.chary, coming)


@scene()
async def a_plan_that_an_outage_has_missed(tour):
    await tour.say(tour.boris, "/schedule zone UTC", "/schedule weekly fri 20:00")
    await tour.skip_to("01-15 22:00")


@scene({"forum": True})
async def a_plan_loses_its_topic(tour):
    topic = tour.anna.create_topic(tour.group, "Cards")
    await tour.say(tour.boris, "/schedule zone UTC", "/schedule fri 20:00", topic=topic)
    tour.anna.close_topic(tour.group, topic)
    await tour.say(tour.boris, "/balance")
