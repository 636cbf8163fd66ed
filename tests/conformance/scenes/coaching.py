"""Reviews and hints."""

from unittest.mock import patch

from engine.coach.verdict import Advice, Mistake, Verdict
from engine.hand.moves import Kind, Move
from engine.values import replace
from tests.conformance.scenes.alone import give_cards, play, sit_down
from tests.conformance.tour import scene
from tests.support.party import BEST, GOOD, POOR


@scene()
async def reviews_in_a_group(tour):
    await tour.say(tour.anna, "/review")
    await tour.deal(Anna=BEST, Boris=POOR, Chary=GOOD)
    await tour.say(tour.anna, "/review", "/review 99", "/hint")
    await tour.play("Anna Skip, Anna Fold, Boris Fold")
    for person in (tour.chary, tour.dina, tour.anna):
        await tour.say(person, "/review")
    await tour.tap(tour.boris, "Review")
    await tour.tap(tour.dina, "Review")
    with patch("tgbot.core.coach._MOST_IN_LINE", 0):
        await tour.tap(tour.anna, "Review")
    tour.anna.say(tour.anna.private, "/start")
    await tour.wait(1)
    await tour.say(tour.anna, "/review", "/stop", "/review")


@scene()
async def hints(tour):
    await sit_down(tour)
    await tour.say(tour.anna, "/hint")
    await tour.tap(tour.anna, tour.label("easy"), "End the guide", "Hint")
    await give_cards(tour, BEST, POOR)
    await play(tour, "Skip")
    await tour.tap(tour.anna, "Hint")
    for cards, best, chance in ((GOOD, Move(Kind.FOLD), 0.4), (POOR, Move(Kind.BET, 10), 0.3)):
        await give_cards(tour, cards, BEST)
        with patch("engine.coach.review.hint", return_value=Advice(best, False, chance, 10, 30)):
            await tour.tap(tour.anna, "Hint")

    def drag_on(game):
        [table] = game.tables
        return replace(game, tables=(replace(table, hand=replace(table.hand, moves=200)),))

    await tour.party.stage.rewrite(tour.party.key, drag_on)
    await tour.say(tour.anna, "/hint")


@scene()
async def every_kind_of_mistake(tour):
    advice = Advice(Move(Kind.BET, 10), is_estimate=True, chance=0.7, price=10, prize=30)
    call = Move(Kind.CALL, 10)
    for days, kind in enumerate(Mistake):
        verdicts = [Verdict(2, call, advice), Verdict(4, call, advice, 11.5, kind)]
        await tour.skip_to(f"01-{16 + days} 08:00")  # Each has a night to itself.
        with patch("engine.coach.review.review", return_value=verdicts):
            await sit_down(tour)
            await tour.tap(tour.anna, tour.label("easy"))
            await tour.say(tour.anna, "/skip", "/fold", "/review", "/leave")
