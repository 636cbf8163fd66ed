"""The network that is kept: it learns to play as `hard` has on average, over all of self-play.

Self-play circles round a balance and never rests on it. The average is much nearer than any step.
"""

import numpy as np

from engine.computer.solver.chances import fill_chances
from engine.computer.solver.compiling import compiled
from engine.computer.solver.forest import Forest
from engine.computer.solver.pupil import Pupil
from engine.computer.trained import spot as s
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import Array, Network

_F = np.float32
_MOST, _LEAST = _F(20), _F(0.003)  # what a grade's place in a range counts for
_EASING = 20  # steps, before the pace is full


class Average:
    def __init__(self, start: Network, room: int) -> None:
        self.network = [layer.copy() for layer in start]
        self._pupil, self._steps = Pupil(start, room), 0

    def learn(self, forest: Forest, turns: Array, pace: float) -> None:
        logs, pulls = np.empty((2, len(turns), MOVES, GRADES), _F)
        self._pupil.answer(slice(len(turns)), forest.features[turns], logs)
        fill_chances(forest, turns, logs, pulls)
        _compare(forest, turns, pulls, np.empty(GRADES, _F))
        self._steps += 1
        self._pupil.learn(pulls, pace * min(1, self._steps / _EASING))
        for mean, layer in zip(self.network, self._pupil.network, strict=True):
            mean += (layer - mean) * _F(2 / (self._steps + 1))  # later steps count for more


@compiled
def _compare(forest: Forest, turns: Array, pulls: Array, heed: Array) -> None:
    """Replace the pupil's chances with how far they are from those that were played."""
    for place, turn in enumerate(turns):
        node, pull, played = forest.nodes[turn], pulls[place], forest.chances[turn]
        held = forest.ranges[forest.holders[node, forest.spots[node, s.TURN]]]
        for grade in range(GRADES):
            weight = _F(forest.weights[node]) * np.sqrt(forest.shares[grade])
            heed[grade] = weight * (min(held[grade], _MOST) + _LEAST)
        if forest.spots[node, s.BLINDS_OPEN]:
            for grade in range(1, GRADES):
                heed[grade] = 0
        for move in range(MOVES):
            for grade in range(GRADES):
                pull[move, grade] = heed[grade] * (played[move, grade] - pull[move, grade])
