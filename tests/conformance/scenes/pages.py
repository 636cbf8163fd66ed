"""The pages that explain, and the ways to the first of them."""

from tests.conformance.tour import scene


@scene()
async def greeting(tour):
    await tour.say(tour.anna, "/start")
    await tour.tap(tour.anna, "Language", "Rules", "Play")
    await tour.tap(tour.boris, "Play")


@scene()
async def private_chat(tour):
    tour.party.use_group(tour.anna.private)
    await tour.say(tour.anna, "/start", "hello", "/what", "/privacy", f"/language {tour.code}")
    await tour.say(tour.anna, "/notify", "/seka quiet", "/help")
    await tour.tap(tour.anna, *["Delete my data in every group"] * 2)


@scene()
async def help_and_empty_records(tour):
    await tour.say(tour.anna, "/help", "/top", "/history", "/history x", "/balance", "/top x")
    await tour.say(tour.anna, "/stats x", "/rules x")


@scene()
async def rules_of_other_houses(tour):
    await tour.say(tour.anna, "/settings ties split", "/settings ranking points")
    await tour.say(tour.anna, "/settings rebuy daily", "/rules", "/settings rebuy never", "/rules")


@scene()
async def words_after_a_move(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10")
    await tour.say(tour.boris, "/call now")


@scene()
async def deleting_my_data(tour):
    await tour.deal(2)
    await tour.say(tour.boris, "/privacy")
    await tour.tap(tour.boris, *["Delete my data in this group"] * 2)
    await tour.play("Anna Bet 10")
    await tour.say(tour.anna, "/history")


@scene()
async def standings_with_no_names(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10, Boris Fold")
    await tour.say(tour.anna, "/stop", "/privacy")
    for person in (tour.anna, tour.boris):
        await tour.tap(person, *["Delete my data in this group"] * 2)
    await tour.say(tour.chary, "/top")
