"""A hand in play."""

from engine.hand.deck import MOST_CUTS
from tests.conformance.tour import scene


@scene()
async def blinds_and_raises(tour):
    await tour.deal(Anna="6♣ A♠ K♠")
    await tour.play("Anna Blind 5, Boris Skip, Boris Bet 10, Chary Raise 20")
    await tour.tap(tour.anna, "My cards")
    await tour.play("Anna Fold")
    await tour.tap(tour.anna, "Auto-fold")


@scene()
async def skipping_the_blind(tour):
    await tour.deal()
    await tour.play("Anna Skip")


@scene()
async def moves_that_cannot_count(tour):
    await tour.deal()
    old = tour.find("Bet 10")
    await tour.tap(tour.boris, old)
    await tour.say(tour.anna, "/open 10", "/bet x")
    await tour.play("Anna Bet 10")
    await tour.tap(tour.anna, old)


@scene()
async def typed_amounts(tour):
    await tour.deal(2)
    await tour.play("Anna Bet 10, Boris Call 10")
    await tour.tap(tour.anna, "Amount")
    await tour.say(tour.anna, "3", reply_to=tour.party.last)
    await tour.say(tour.anna, "75", reply_to=tour.party.last)


@scene()
async def typed_words_that_play_nothing(tour):
    await tour.deal(2)
    await tour.say(
        tour.anna, "/check", "/allin", "/cards", "/show", "/leave soon", "/ladder", "/top"
    )
    tour.anna.promote(tour.party.group, tour.party.telegram.bot)
    await tour.say(tour.anna, "/ы")
    tour.anna.edit(tour.anna.say(tour.party.group, "/fodl"), "/fold")
    await tour.wait(1)


@scene()
async def a_large_blind(tour):
    await tour.deal(2, chips={"Anna": 30})
    await tour.play("Anna Blind 5")


@scene()
async def a_raise_cancels_an_opening(tour):
    await tour.deal()
    await tour.play("Anna Bet 10, Boris Call 10, Chary Call 10, Anna Open 10, Boris Raise 20")


@scene(tap_seconds=0.8)
async def a_double_tap(tour):
    await tour.say(tour.anna, "/seka")
    await tour.tap(tour.boris, "Join", "Join")


@scene()
async def auto_fold(tour):
    await tour.deal()
    await tour.play("Anna Bet 10")
    await tour.tap(tour.chary, "Auto-fold")
    await tour.wait(3)
    await tour.tap(tour.chary, "Auto-fold")
    await tour.tap(tour.boris, "Auto-fold")


@scene()
async def all_in_by_the_ante(tour):
    await tour.deal(chips={"Chary": 10})


@scene()
async def nobody_moves(tour):
    await tour.deal(2)
    await tour.wait(10 * 60)
    await tour.tap(tour.dina, "Join")


@scene()
async def cutting_the_deck(tour):
    await tour.say(tour.anna, "/seka", "/cut")
    odd = ("<i>&", "https://example.com/a", "tg://resolve", "@admin", "$USD", "/ban")
    for word in (*odd, *(f"{'&' * 30}{number}" for number in range(MOST_CUTS - len(odd)))):
        guest = tour.guest("Guest")
        await tour.tap(guest, "Join")
        await tour.say(guest, f"/cut {word}", "/cut twice", "/leave")
    await tour.say(tour.anna, "/cut late")


@scene()
async def a_rebuy_in_a_tournament(tour):
    await tour.say(tour.anna, "/tournament", "/rebuy")
