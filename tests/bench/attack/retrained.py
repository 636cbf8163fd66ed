"""An attacker that starts as a copy of `hard`, and is trained with every move to beat it.

It practises against `hard`'s own network, so it knows all about its play in a crowd.
"""

import numpy as np

from engine.computer.solver.recipe import Recipe
from engine.computer.solver.selfplay import SelfPlay
from engine.computer.trained import spot as s
from engine.computer.trained.betting import new_spot
from engine.computer.trained.chances import chances_of
from engine.computer.trained.features import SHOWN
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import run
from engine.computer.trained.play import chances_by, drawn
from engine.computer.trained.replay import replay
from tests.bench.arena.duplicate import ANTE
from tests.bench.arena.rivals import in_words, view_of

_RECIPE = Recipe(steps=0, breadth=4, insistence=0.05, doubt=0.005, mischief=0.005, fade=0.1)


class Retrained:
    def __init__(self, rival, network, seats, stakes, steps):
        self.rival, self.buys, self._table = rival, rival.buys, (seats, stakes.carried)
        spot = new_spot([stakes.chips] * seats, ANTE, stakes.maximum, stakes.carried, seats - 1)
        room = max(seats, SHOWN)
        practice = _Practice(_RECIPE._replace(steps=steps), network, room, lambda _: spot.copy())
        practice.hard = network
        for _ in range(steps):
            practice.step()
        self._network = practice.player.network

    def move(self, hand, rng):
        """It has not practised the svaras, so it plays those as its rival would."""
        view = view_of(hand)
        if "show" in hand.options or (len(hand.chips), view.hand.carried) != self._table:
            return self.rival.move(hand, rng)
        spot, _ = replay(view.hand)
        spot[s.ATTACKER] = hand.turn
        return in_words(drawn(view, rng, *chances_by(self._network, spot, view.hand)))


class _Practice(SelfPlay):
    """Only the attacker learns."""

    def answer(self, turns):
        super().answer(turns)
        forest, rows = self.forest, turns.start + np.flatnonzero(self.are_hards(turns))
        answers = run(self.hard, forest.features[rows]).reshape(-1, MOVES, GRADES)
        leanings = forest.leanings[rows, :, None]
        played = np.log(chances_of(answers + leanings) + 1e-12)
        forest.logs[rows] = played - leanings * (forest.costs[rows, :, None] >= 0)

    def learn(self, pulls, pace):
        pulls[self.are_hards(slice(len(pulls)))] = 0
        super().learn(pulls, pace)
