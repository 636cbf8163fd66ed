"""Hand after hand between copies of `hard` and one *attacker*, by policy gradient.

One network plays them all, and is told when it is the attacker. That seat has more moves than
`hard`, and is followed down lines that it would hardly take. So `hard` learns to answer those too.

The shipped network has not converged, and with three or more seats self-play has no guarantee.
"""

import random
from collections.abc import Callable

import numpy as np

from engine.computer.solver.average import Average
from engine.computer.solver.forest import new_forest
from engine.computer.solver.growing import grow
from engine.computer.solver.pulls import fill_pulls
from engine.computer.solver.pupil import Pupil, new_network
from engine.computer.solver.recipe import SEATS, Recipe
from engine.computer.solver.tables import any_table
from engine.computer.solver.worths import CURVES, TERMS, new_desk, work_back
from engine.computer.trained import spot as s
from engine.computer.trained.features import width
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import Array, Network
from engine.computer.trained.spot import Spot

_CRITIC, _CRITICS_PACE = 64, 0.002  # its hidden units, and how fast it learns
_ROOM = 10  # times the turns of a usual step
_EASING = 100  # steps, before the pace is full


class SelfPlay:
    """On one machine, the same recipe always learns the same."""

    def __init__(
        self, recipe: Recipe, start: Network, seats: int, deal: Callable[[random.Random], Spot]
    ) -> None:
        room = _ROOM * recipe.turns
        self.recipe, self.steps, self.forest = recipe, 0, new_forest(seats, room)
        self.player = Pupil(start, room)
        self._critic = Pupil(new_network(width(seats), _CRITIC, CURVES * TERMS), room)
        self._deal, self._desk, self._rng = deal, new_desk(), random.Random(1)
        self._turns_a_hand = 200.0

    def step(self) -> int:
        """Play a few hands, learn from them, and count their turns."""
        recipe, forest = self.recipe, self.forest
        hands = max(1, round(recipe.turns / self._turns_a_hand))
        for root in range(hands):
            spot = self._deal(self._rng)
            spot[s.ATTACKER] = self._rng.randrange(spot[s.SEATS])
            forest.spots[root, : len(spot)] = spot
        nodes, turns = grow(forest, hands, recipe, self.answer, self.steps)
        self._turns_a_hand += (turns / hands - self._turns_a_hand) / 20

        curves, corrections = np.zeros((2, turns, CURVES, TERMS), np.float32)
        self._critic.answer(slice(turns), forest.features[:turns], curves)
        work_back(forest, self._desk, nodes, curves, corrections, recipe.trust)
        left = recipe.fade ** (self.steps / recipe.steps)
        fill_pulls(forest, self._desk.rows, turns, recipe, left)
        self._critic.learn(corrections, _CRITICS_PACE * left)
        self.learn(forest.logs[:turns], recipe.pace * left * min(1, self.steps / _EASING))
        self.steps += 1
        return turns

    def answer(self, turns: slice) -> None:
        self.player.answer(turns, self.forest.features[turns], self.forest.logs[turns])

    def learn(self, pulls: Array, pace: float) -> None:
        self.player.learn(pulls, pace)

    def are_hards(self, turns: slice) -> Array:
        nodes, spots = self.forest.nodes[turns], self.forest.spots
        marks: Array = spots[nodes, s.TURN] != spots[nodes, s.ATTACKER]
        return marks


def train(recipe: Recipe, report: Callable[[int], None] = lambda _: None) -> Network:
    """Make a network from nothing. `report` hears the number of each step."""
    start = new_network(width(max(SEATS)), recipe.hidden, recipe.hidden // 2, MOVES * GRADES)
    play = SelfPlay(recipe, start, max(SEATS), lambda rng: any_table(rng, rng.choice(SEATS)))
    while play.steps < recipe.warm_up * recipe.steps:
        play.step()
        report(play.steps)
    average = Average(play.player.network, len(play.forest.nodes))
    while play.steps < recipe.steps:
        turns = np.flatnonzero(play.are_hards(slice(play.step())))
        average.learn(play.forest, turns, recipe.copying)
        report(play.steps)
    return average.network
