"""Walking every line of a hand of two against `hard`, with no cards dealt and no sampling error.

The other player tells all 143 classes of hands apart. Ties are splits.
"""

import numpy as np

from engine.computer.grading import grading
from engine.computer.headsup.play import solved_chances
from engine.computer.headsup.tree import takings
from engine.computer.holdings import holdings
from engine.hand.betting import play, start_hand
from engine.hand.legal import is_decided
from engine.hand.replay import Step
from engine.rules import Rules
from tests.bench.arena.duplicate import ANTE


class Walk:
    """A subclass moves for `seat`. Worths are by its class, times the chance of class and line."""

    def __init__(self, stakes, seat, policy=solved_chances, effort=1):
        rules = Rules(ANTE, stakes.maximum)
        seats = [("", chips, ()) for chips in stakes.stacks(2, seat)]
        self.seat, self.policy, self.effort = seat, policy, effort
        self.start, self.grades = start_hand(rules, seats, 1, stakes.carried), grading(rules)
        classes, member = holdings(rules.game), np.eye(len(self.grades.met))[self.grades.by_class]
        self.met = classes.deals() @ member
        self._signs = (classes.deals() * classes.signs(rules.ranking)) @ member

    def gain(self, luggage):
        """In antes a hand, beyond an even share of a carried bank."""
        worths = self._worths((), self.start, self.grades.anything(), luggage)
        return (float(worths.sum()) - self.start.carried / 2) / ANTE

    def own_turn(self, past, hand, reach, luggage):
        raise NotImplementedError

    def after(self, past, hand, move, reach, luggage):
        """`reach` is how often `hard` comes here with each grade. `luggage` is the subclass's."""
        after = play(hand, move)
        return self._worths((*past, Step(hand, after.log[-1])), after, reach, luggage)

    def showdown(self, hand, reach):
        me, hard = hand.players[self.seat], hand.players[1 - self.seat]
        is_folded = me.folded or hard.folded
        losing, winning = [hand.bank * hard.folded] * 2 if is_folded else takings(hand, self.seat)
        sure, at_stake = (winning + losing) / 2 - me.paid, (winning - losing) / 2
        return sure * (self.met @ reach) + at_stake * (self._signs @ reach)

    def _worths(self, past, hand, reach, luggage):
        if is_decided(hand):
            return self.showdown(hand, reach)
        if hand.turn == self.seat:
            return self.own_turn(past, hand, reach, luggage)
        moves, chances = self.policy(past, hand, self.effort)
        return sum(
            self.after(past, hand, move, reach * chance, luggage)
            for move, chance in zip(moves, chances, strict=True)
        )
