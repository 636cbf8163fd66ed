"""Matches on duplicate deals, played through the public library."""

import random
import statistics
from dataclasses import dataclass

from engine import deal_hand
from engine.games import USUAL

ANTE, CHIPS = 10, 1000


@dataclass(frozen=True)
class Stakes:
    """How every hand of a match starts."""

    chips: int = CHIPS
    maximum: int | None = 500
    carried: int = 0  # with a bank, the hand is a svara
    hero_chips: int | None = None  # if the player who is measured starts with another number

    def stacks(self, seats, hero):
        return [(self.hero_chips if seat == hero else None) or self.chips for seat in range(seats)]


DEFAULT = Stakes()
OTHER_STAKES = {
    "short": Stakes(chips=120),
    "svara": Stakes(carried=400),
    "unlimited": Stakes(chips=3000, maximum=None),
}


@dataclass(frozen=True)
class Result:
    """Antes won a hand, with half the width of the 95% interval."""

    mean: float
    margin: float

    @classmethod
    def of(cls, samples):
        return cls(
            statistics.fmean(samples), 1.96 * statistics.stdev(samples) / len(samples) ** 0.5
        )

    def __str__(self):
        return f"{self.mean:+.3f} ± {self.margin:.3f}"


def duplicate_gains(hero, rival, seats, deals, seed, game=USUAL, stakes=DEFAULT):
    """For each deal, `hero`'s mean gain in antes over playing it once from every seat.

    The deal is the sample: its replays share their cards, so they are not independent.
    """
    gains = []
    for number in range(deals):
        total = 0
        for place in range(seats):
            players = [hero if seat == place else rival for seat in range(seats)]
            total += play_out(players, f"{seed}/{number}", game, stakes, place)[place]
        gains.append(total / seats / ANTE)
    return gains


def play_out(players, seed, game=USUAL, stakes=DEFAULT, hero=0):
    """Each seat's gain from one hand and its svaras, beyond an even share of a carried bank.

    The seed fixes each seat's cards and luck.
    """
    count = len(players)
    shuffler = random.Random(seed)
    luck = [random.Random(shuffler.getrandbits(64)) for _ in players]
    before = stakes.stacks(count, hero)
    chips = before.copy()
    seats, dealer, carried = list(range(count)), count - 1, stakes.carried
    while True:
        deck = shuffler.sample(game.deck, 3 * count)
        cards = [deck[3 * seat : 3 * seat + 3] for seat in seats]
        stacks = [chips[seat] for seat in seats]
        button = seats.index(dealer)
        hand = deal_hand(cards, stacks, button, game.key, ANTE, stakes.maximum, carried=carried)
        while hand.turn is not None:
            seat = seats[hand.turn]
            hand = hand.play(*players[seat].move(hand, luck[seat]))
        for seat, stack in zip(seats, hand.chips, strict=True):
            chips[seat] = stack
        if not hand.tied:
            return [chips[seat] - before[seat] - stakes.carried / count for seat in range(count)]

        price, carried, staying = hand.svara_price, hand.bank, []
        for place, seat in enumerate(seats):
            if place in hand.tied:
                staying.append(seat)
            elif chips[seat] > price and players[seat].buys(hand, place, price, luck[seat], game):
                chips[seat] -= price
                carried += price
                staying.append(seat)
        seats = staying
        dealer = next((seat for seat in seats if seat > dealer), seats[0])
