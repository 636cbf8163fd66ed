"""A local best response (Lisý and Bowling, 2017) to a player that can only be asked for moves.

It keeps each rival's range by Bayes' rule, and takes the move that is best if nobody raises again.
It learns how a rival plays a turn by dealing the same hand again with other cards in that seat.
"""

import random

import numpy as np

from engine import deal_hand
from tests.bench.arena.duplicate import ANTE
from tests.bench.attack.reading import (
    DECK,
    HAND_STEPS,
    HANDS,
    STEPS,
    live_seats,
    moves_of,
    situation,
    step_of,
    steps_without,
)

_FOLDS, _STAYS, _LIFTS = range(3)
_BY_STEP = [[HANDS[at] for at in np.flatnonzero(step == HAND_STEPS)] for step in range(STEPS)]
_ASKS = 3  # for each step, in each situation
_UNSEEN = 0.01  # the chance left for an answer that no asking brought


class LocalBestResponse:
    def __init__(self, rival, maximum):
        self.rival, self.buys, self._maximum = rival, rival.buys, maximum
        self._answers, self._rng = {}, random.Random("asking")

    def move(self, hand, rng):
        if hand.cards is None or len(hand.options) == 1:
            return self.rival.move(hand, rng)
        ranges = self._ranges(hand)
        return max(moves_of(hand).values(), key=lambda move: self._worth(hand, move, ranges))

    def _ranges(self, hand):
        live, dealt = live_seats(hand), steps_without(hand.cards)
        ranges = {seat: dealt for seat in live if seat != hand.turn}
        before = self._dealt_again(hand, 0, DECK[:3])
        for seat, kind, cost in hand.log:
            if seat in ranges and before.cards is not None:
                weights = ranges[seat] * self._answer(before)[_sort(before, kind, cost)]
                ranges[seat] = weights / weights.sum()
            before = before.play(kind, cost)
        return ranges

    def _worth(self, hand, move, ranges):
        kind, cost = move
        if kind == "fold":
            return 0
        mine, after = step_of(hand.cards), hand.play(kind, cost)
        beaten = (np.sign(mine - np.arange(STEPS)) + 1) / 2
        # Unless this move opens or answers an opening, the showdown costs everyone a stake more.
        has_wagered = any(seat == hand.turn and paid for seat, _, paid in hand.log)
        answers = kind == "call" and has_wagered and "open" not in hand.options
        is_last = answers or kind in ("open", "all-in")
        again = 0 if is_last or after.turn is None else min(after.stake, after.chips[hand.turn])
        folds, price = {}, after.stake
        while after.turn in ranges and after.turn not in folds and "fold" in after.options:
            folds[after.turn] = self._answer(after)[_FOLDS]
            after = after.play("fold")

        wins = 1
        takings = hand.bank + cost + again
        for seat, weights in ranges.items():
            gone = weights * folds.get(seat, 0)
            loses = (weights - gone) @ beaten
            out_of_the_way = gone.sum() + loses + 1e-12
            wins *= out_of_the_way
            takings += (
                min(hand.chips[seat], price * (seat in folds) + again) * loses / out_of_the_way
            )
        return wins * takings - cost - again

    def _answer(self, hand):
        """How often the mover folds, stays and lifts the stake, by step."""
        key = situation(hand)
        if key not in self._answers:
            counts = np.full((3, STEPS), _UNSEEN * _ASKS)
            for step, examples in enumerate(_BY_STEP):
                for cards in self._rng.choices(examples, k=_ASKS):
                    asked = self._dealt_again(hand, hand.turn, cards)
                    for _, kind, cost in hand.log:
                        asked = asked.play(kind, cost)
                    counts[_sort(asked, *self.rival.move(asked, self._rng)), step] += 1
            self._answers[key] = counts / counts.sum(0)
        return self._answers[key]

    def _dealt_again(self, hand, seat, cards):
        """The start of the same hand, with `cards` in `seat`."""
        seats, rest = len(hand.chips), [card for card in DECK if card not in cards]
        dealt = [rest[3 * other : 3 * other + 3] for other in range(seats - 1)]
        dealt.insert(seat, cards)
        chips, bank = list(hand.chips), hand.bank
        for mover, _, cost in hand.log:
            chips[mover] += cost
            bank -= cost
        # A seat that the ante left without chips can only be dealt again with an ante.
        ante = ANTE if bank == seats * ANTE or 0 in chips else 0
        dealer = ((hand.log[0][0] if hand.log else hand.turn) - 1) % seats
        stacks, carried = [stack + ante for stack in chips], 0 if ante else bank
        return deal_hand(dealt, stacks, dealer, maximum=self._maximum, carried=carried)


def _sort(hand, kind, cost):
    return _FOLDS if kind == "fold" else _LIFTS if cost > hand.stake else _STAYS
