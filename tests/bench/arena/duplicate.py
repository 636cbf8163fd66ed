"""Matches on duplicate deals, in the real engine."""

import random
import statistics
from dataclasses import dataclass

from engine.betting import deal, play
from engine.cards import DECK
from engine.hand_view import view
from engine.pots import outcome
from engine.rules import Rules

DEFAULT_RULES = Rules()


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


def duplicate_gains(hero, rival, seats, deals, seed, rules=DEFAULT_RULES):
    """For each deal, `hero`'s mean gain in antes over playing it once from every seat.

    The deal is the sample: its replays share their cards, so they are not independent.
    """
    gains = []
    for number in range(deals):
        total = 0
        for place in range(seats):
            players = [hero if seat == place else rival for seat in range(seats)]
            total += play_out(players, rules, f"{seed}/{number}")[place]
        gains.append(total / seats / rules.minimum)
    return gains


def play_out(players, rules, seed):
    """Each seat's gain from one hand and its svaras. The seed fixes each seat's cards and luck."""
    count = len(players)
    shuffler = random.Random(seed)
    luck = [random.Random(shuffler.getrandbits(64)) for _ in players]
    chips = [rules.starting_chips] * count
    seats, dealer, carried = list(range(count)), count - 1, 0
    while True:
        deck = shuffler.sample(DECK, 3 * count)
        stacks = [(str(seat), chips[seat], tuple(deck[3 * seat : 3 * seat + 3])) for seat in seats]
        hand = deal(rules, stacks, seats.index(dealer), carried)
        while hand.turn is not None:
            seat = seats[hand.turn]
            hand = play(hand, players[seat].move(view(hand, hand.turn), luck[seat]))
        result = outcome(hand)
        for place, seat in enumerate(seats):
            chips[seat] = hand.players[place].chips + result.won(place)
        if not result.tied:
            return [stack - rules.starting_chips for stack in chips]

        price, carried, staying = -(-hand.bank // 2), hand.bank, []
        for place, seat in enumerate(seats):
            if place in result.tied:
                staying.append(seat)
            elif chips[seat] > price and players[seat].buys(view(hand, place), price, luck[seat]):
                chips[seat] -= price
                carried += price
                staying.append(seat)
        seats = staying
        dealer = next((seat for seat in seats if seat > dealer), seats[0])
