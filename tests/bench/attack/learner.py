"""An attacker that learns by practice what each move is worth, at any amount.

Its rivals cannot see its cards, so one practice hand shows what the same moves would have won with
every other score too. That makes a hand worth about twenty.
"""

import random
from collections import defaultdict

import numpy as np

from engine import deal_hand
from tests.bench.arena.duplicate import ANTE
from tests.bench.attack.reading import (
    DECK,
    STEPS,
    live_seats,
    moves_of,
    situation,
    step_of,
    steps_without,
)

_CURIOSITY = 0.3  # how often a practice move is drawn at random
_DOUBT = 0.6  # in play, a move's worth is marked down by this many rough standard errors
_FAMILIAR = 30  # visits, below which it plays a situation as its rival would
_EVERY_STEP = np.arange(STEPS)
_DEALT = steps_without([])


class Learner:
    def __init__(self, rival):
        self.rival, self.buys = rival, rival.buys
        # By situation and move: the worth by step, and the weight of evidence for it.
        self._known = defaultdict(lambda: defaultdict(lambda: np.zeros((2, STEPS))))

    def move(self, hand, rng):
        known = self._known.get(situation(hand), {})
        if sum(weight @ _DEALT for _, weight in known.values()) < _FAMILIAR:
            return self.rival.move(hand, rng)
        moves = moves_of(hand)
        best = self._best(hand, moves, _DOUBT)[0]
        return list(moves.values())[best[step_of(hand.cards) if hand.cards else 0]]

    def practise(self, seats, hands, stakes, seed):
        rng = random.Random(seed)
        for number in range(hands):
            deck, me = rng.sample(DECK, 3 * seats), number % seats
            cards = [deck[at : at + 3] for at in range(0, len(deck), 3)]
            chips = stakes.stacks(seats, me)
            hand = deal_hand(
                cards, chips, None, "seka33", ANTE, stakes.maximum, carried=stakes.carried
            )
            # Practising a strong hand more often than it is dealt fills in the costly lines.
            step = rng.choice([step_of(cards[me]), rng.randrange(STEPS)])
            turns = []
            while hand.turn is not None and me in live_seats(hand):
                if hand.turn == me:
                    hand = self._try(hand, step, turns, rng)
                else:
                    hand = hand.play(*self.rival.move(hand, rng))
            others = [card for seat in range(seats) if seat != me for card in cards[seat]]
            self._learn(turns, _takings(hand, me, cards), steps_without(others) / _DEALT)

    def _try(self, hand, step, turns, rng):
        moves = moves_of(hand)
        best, worth = self._best(hand, moves, _DOUBT / 2)
        choice = rng.randrange(len(moves)) if rng.random() < _CURIOSITY else best[step]
        name, move = list(moves.items())[choice]
        turns.append((self._known[situation(hand)][name], move[1], best == choice, worth))
        return hand.play(*move)

    def _best(self, hand, moves, doubt):
        """By step, the place of the best move and its worth."""
        known = self._known[situation(hand)]
        worth, weight = np.stack([known[name] for name in moves], axis=1)
        risks = np.array(
            [[kind != "fold" and hand.bank + 2 * cost] for kind, cost in moves.values()]
        )
        marked = worth - doubt * risks / np.sqrt(weight + 0.1)
        if hand.cards is None:
            best = np.full(STEPS, (marked @ _DEALT).argmax())
        else:
            best = marked.argmax(0)
        return best, worth[best, _EVERY_STEP]

    @staticmethod
    def _learn(turns, gains, likelihood):
        for (worth, weight), cost, was_best, best_worth in reversed(turns):
            gains = gains - cost
            weight += likelihood
            # Twice a plain mean's step, so that the early, clumsy play fades.
            worth += (gains - worth) * 2 * likelihood / (weight + likelihood + 1e-9)
            gains = np.where(was_best, gains, best_worth)


def _takings(hand, me, cards):
    """What each step would have taken of the bank. A tie counts as a split."""
    live = live_seats(hand)
    if me not in live:
        return np.zeros(STEPS)
    rivals = [step_of(cards[seat]) for seat in live if seat != me]
    top = max(rivals, default=-1)
    return hand.bank * ((top < _EVERY_STEP) + (top == _EVERY_STEP) / (1 + rivals.count(top)))
