"""What an attacker makes of a hand, using the public library alone."""

from functools import cache
from itertools import combinations
from math import log2

import numpy as np

from engine import score
from tests.bench.arena.duplicate import ANTE

DECK = [rank + suit for rank in ["7", "8", "9", "10", "J", "Q", "K", "A"] for suit in "♠♥♦♣"]
DECK.append("6♣")
HANDS = list(combinations(DECK, 3))
_STEP_BY_SCORE = {worth: step for step, worth in enumerate(sorted(set(map(score, HANDS))))}
STEPS = len(_STEP_BY_SCORE)
_BITS = {card: 1 << place for place, card in enumerate(DECK)}
_MASKS = np.array([sum(map(_BITS.get, hand)) for hand in HANDS])
# Multiples of the least amount: a third of a doubling apart at first, then wider.
_MULTIPLES = (*(2 ** (third / 3) for third in range(7)), 6, 10, 20, 10**9)


def step_of(cards):
    """The place of a hand's score among all scores, weakest first."""
    return _STEP_BY_SCORE[score(cards)]


HAND_STEPS = np.array([step_of(hand) for hand in HANDS])


def steps_without(cards):
    """The chance of each step for a hand dealt from the other cards."""
    counts = np.bincount(HAND_STEPS[_MASKS & sum(map(_BITS.get, cards)) == 0], minlength=STEPS)
    return counts / counts.sum()


def live_seats(hand):
    folded = {seat for seat, kind, _ in hand.log if kind == "fold"}
    return [seat for seat in range(len(hand.chips)) if seat not in folded]


def moves_of(hand):
    """Each kind on offer, at amounts from its least to its most, by a name that any hand knows."""
    moves = {}
    for kind, (low, high) in hand.options.items():
        if kind != "bet" or hand.cards is not None:  # Skip leads to the same bets, with cards seen
            moves.update({(kind, place): (kind, cost) for place, cost in _amounts(low, high)})
    return moves


@cache
def _amounts(low, high):
    costs = [min(high, round(low * multiple)) for multiple in _MULTIPLES]
    return [(place, cost) for place, cost in enumerate(costs) if cost not in costs[:place]]


def situation(hand):
    """A coarse picture of the mover's turn, so that what was learnt in one hand serves another."""
    live, stake = live_seats(hand), ANTE
    seen, lifts = set(), [0, 0]
    for seat, kind, cost in hand.log:
        if kind == "blind":
            stake = 2 * cost
        elif cost:
            seen.add(seat)
            lifts[seat == hand.turn] += cost > stake and seat in live
            stake = max(stake, cost)
    return (
        tuple(hand.options),
        len(live),
        len(seen.intersection(live) - {hand.turn}),
        hand.turn in seen,
        *(min(2, count) for count in lifts),
        round(2 * log2(hand.stake / ANTE)),
        round(1.5 * log2(hand.bank / hand.stake)),
    )
