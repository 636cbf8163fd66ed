"""About the most that can be won from `hard` by a rival who knows how it plays every hand of two.

Each turn of `hard`'s is really solved, so the search is as wide as time allows. It tries the least
of each kind of move, and in likely lines amounts all the way up, which the solver does not use.
Where little is at stake it stops, and takes what `hard` itself expects to lose there. That is
usually too little, so a wider search wins more.
"""

from math import ceil, log

import numpy as np

from engine.computer.headsup.solving import outlook
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move
from tests.bench.arena.duplicate import DEFAULT
from tests.bench.arena.walking import Walk

_APART = 2.6  # times, from one amount to the next. The first is a fifth above the least.
_LEAST, _OTHER = 0.5, 0.2  # how much of a line's interest such a move keeps


def exploitability(stakes=DEFAULT, faint=0.04, **hard):
    """In antes a hand, as the mean of the two seats."""
    return sum(_Search(stakes, seat, **hard).gain(1 / faint) for seat in (0, 1)) / 2


class _Search(Walk):
    """Its luggage is its interest in a line, which ends where that comes to less than 1."""

    def own_turn(self, past, hand, reach, interest):
        stake = interest * float(reach @ self.grades.shares) * hand.bank / self.start.bank
        if stake < 1 and not hand.blinds_open:
            kept = outlook(past, hand, 1 - self.seat, self.effort).kept[self.grades.by_class]
            first = self.start.players[self.seat]
            return (kept - first.chips - first.paid) * (self.met @ reach)
        worths = [
            self.after(past, hand, move, reach, interest * share)
            for move, share in _moves(hand, is_wide=stake * _OTHER >= 1)
        ]
        return max(worths, key=np.sum) if hand.blinds_open else np.max(worths, 0)


def _moves(hand, is_wide):
    for offer in legal_moves(hand):
        if hand.blinds_open and offer.kind is Kind.BET:  # Skip leads to the same bets
            continue
        yield Move(offer.kind, offer.low), 1 if hand.blinds_open else _LEAST
        first = ceil(1.2 * offer.low)
        if is_wide and 0 < first <= offer.high:
            steps = ceil(log(offer.high / first) / log(_APART))
            for step in range(steps + 1):
                amount = round(first * (offer.high / first) ** (step / max(1, steps)))
                yield Move(offer.kind, amount), _OTHER * hand.bank / (hand.bank + amount)
