"""A tournament in a group."""

from engine.values import replace
from tests.conformance.tour import scene
from tests.support.party import BEST, POOR


async def begin(tour, count=3, hands=0, **stacks):
    """Anna is first. `hands` count as played, and the stacks must keep their total."""
    await tour.say(tour.anna, "/tournament")
    for person in list(tour.party.people.values())[1:count]:
        await tour.tap(person, "Join")

    def arrange(game):
        [table] = game.tables
        chips = table.tournament.stacks | {tour.party.player(n): c for n, c in stacks.items()}
        tournament = replace(table.tournament, stacks=chips, hands=hands)
        table = replace(table, dealer_order=count - 1, tournament=tournament)
        return replace(game, tables=(table,))

    await tour.party.stage.rewrite(tour.party.key, arrange)
    await tour.tap(tour.anna, "Deal")


@scene()
async def a_tournaments_lobby(tour):
    await tour.say(tour.anna, "/seka")
    await tour.say(tour.boris, "/tournament", "/tournament x")
    await tour.say(tour.anna, "/tournament")
    await tour.tap(tour.anna, tour.label("fast"), "Rules")
    await tour.say(tour.anna, "/settings minimum 20")


@scene()
async def a_tournament_is_won(tour):
    await begin(tour, 2, Anna=1950, Boris=50)
    await tour.rig(Anna=BEST, Boris=POOR)
    await tour.play("Anna Skip, Anna Bet 50, Boris All-in 40")
    await tour.say(tour.anna, "/stats", f"/stats {tour.boris.first_name}", "/top")
    await tour.tap(tour.boris, "Rematch")


@scene()
async def knocked_out_and_then_deserted(tour):
    await begin(tour, Anna=1950, Boris=50)
    await tour.rig(Anna=BEST, Boris=POOR)
    await tour.play("Anna Skip, Anna Bet 50, Boris All-in 40, Chary Fold")
    await tour.tap(tour.boris, "Join")
    await tour.say(tour.chary, "/stop")
    for person in (tour.chary, tour.anna):
        await tour.tap(person, "Sit out")
    await tour.wait(15)
    await tour.say(tour.anna, "/stop")


@scene()
async def too_late_to_enter(tour):
    await begin(tour, 2, hands=10)
    await tour.tap(tour.chary, "Join")
