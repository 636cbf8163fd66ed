"""Short ways to a season's results. They take a `Tour`, so they work in any language."""

from engine.group.events import PointsWon
from engine.group.league import league_points
from tests.conformance.scenes.tournaments import begin
from tests.support.party import BEST, GOOD, POOR
from tgbot.core.screens import player_id
from tgbot.play.text.names import clean_name


async def begin_cup(tour, boris=40, chary=30, dina=20):
    await begin(tour, 4, Anna=4000 - boris - chary - dina, Boris=boris, Chary=chary, Dina=dina)
    await tour.rig(Anna=BEST, Boris=GOOD, Chary=POOR, Dina="7♦ 8♣ 9♠")


async def finish_cup(tour):
    """Anna knocks the others out in one hand, so their stacks place them."""
    all_in = ", ".join(f"{name} All-in {{amount}}" for name in ("Boris", "Chary", "Dina"))
    await tour.play(f"Anna Skip, Anna Bet 50, {all_in}")


async def cup(tour, **stacks):
    await begin_cup(tour, **stacks)
    await finish_cup(tour)


async def pass_chips(tour, chips=400):
    """Boris loses his ante and that many chips to Anna, and the table closes."""
    await tour.deal(2, Anna=BEST, Boris=POOR)
    await tour.play(f"Anna Bet {chips}, Boris Call {chips}, Anna Call {chips}, Boris Fold")
    return await tour.say(tour.anna, "/stop")


async def new_season(tour):
    await tour.say(tour.anna, "/settings new season")
    await tour.tap(tour.anna, "Start a new season")


async def scrutinise(tour, *labels):
    await tour.say(tour.anna, "/settings")
    await tour.tap(tour.anna, "Who won from whom", *labels)


async def enter_result(party, people, table=900):
    """A tournament that is too large to play here has placed these people in this order."""

    async def enter(change):
        for person in people:
            await change.admit(person.id, clean_name(person.first_name))
        places = tuple(enumerate((player_id(party.key, person.id) for person in people), 1))
        change.events.append(PointsWon(table, change.view.season, league_points(places)))

    await party.stage.change(party.key, enter)
