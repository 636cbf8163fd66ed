"""From a network's answers to the chance of each move, by grade."""

import numpy as np

from engine.computer.solver.compiling import compiled
from engine.computer.solver.forest import Forest
from engine.computer.trained import spot as s
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import Array

_NEVER = np.float32(-25)  # the log of a chance that counts as none


def fill_chances(forest: Forest, turns: Array, logs: Array, chances: Array) -> None:
    """`logs` come as answers, one for each of `turns`, and leave with each grade's best at 0."""
    spare = np.empty(GRADES, np.float32)
    _lean(forest, turns, logs, spare)
    np.exp(logs, out=chances)
    _normalise(chances, spare)


@compiled
def _lean(forest: Forest, turns: Array, answers: Array, top: Array) -> None:
    for place, turn in enumerate(turns):
        logs, is_blind = answers[place], forest.spots[forest.nodes[turn], s.BLINDS_OPEN]
        for grade in range(GRADES):
            top[grade] = -1e9
        for move in range(MOVES):
            start_from, first = forest.leanings[turn, move], logs[move, 0]
            if is_blind:
                for grade in range(GRADES):
                    logs[move, grade] = first
            for grade in range(GRADES):
                logs[move, grade] += start_from
                top[grade] = max(top[grade], logs[move, grade])
        for move in range(MOVES):
            for grade in range(GRADES):
                logs[move, grade] = max(_NEVER, logs[move, grade] - top[grade])


@compiled
def _normalise(turns: Array, total: Array) -> None:
    for place in range(len(turns)):
        chances = turns[place]
        for grade in range(GRADES):
            total[grade] = 0
        for move in range(MOVES):
            for grade in range(GRADES):
                total[grade] += chances[move, grade]
        for grade in range(GRADES):
            total[grade] = np.float32(1) / total[grade]
        for move in range(MOVES):
            for grade in range(GRADES):
                chances[move, grade] *= total[grade]
