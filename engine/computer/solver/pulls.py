"""From what each move was worth to the way that the network's liking for it should move."""

import numpy as np

from engine.computer.solver.compiling import compiled
from engine.computer.solver.forest import Forest
from engine.computer.solver.recipe import Recipe
from engine.computer.trained import spot as s
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import Array

_F = np.float32
_SELDOM = _F(0.001)  # a move of `hard`'s that is rarer than this learns ever more slowly


@compiled
def fill_pulls(forest: Forest, rows: Array, turns: int, recipe: Recipe, left: float) -> None:
    """Replace each turn's logs with their pulls. `left` is what has not faded yet.

    Plain policy gradient pulls in proportion to a move's chance, so a move that has been given up
    never comes back. A root of the chance lets it, and the attacker's lets it soonest.
    """
    mean, total = rows[0], rows[1]
    tremble, mischief = _F(recipe.tremble * left), _F(recipe.mischief)
    for turn in range(turns):
        spot, pulls, chances = (
            forest.spots[forest.nodes[turn]],
            forest.logs[turn],
            forest.chances[turn],
        )
        gains, heed = forest.gains[turn], forest.heeds[turn]
        offered = _F(_temper(forest, turn, _F(recipe.doubt * left), mean))
        for grade in range(GRADES):
            total[grade] = 0
        for move in range(MOVES):
            if forest.costs[turn, move] < 0:
                for grade in range(GRADES):
                    pulls[move, grade] = 0
            elif spot[s.TURN] == spot[s.ATTACKER]:
                for grade in range(GRADES):
                    root, edge = (
                        np.sqrt(np.sqrt(chances[move, grade])),
                        gains[move, grade] - mean[grade],
                    )
                    pulls[move, grade] = heed[grade] * (root * edge + mischief)
            else:
                for grade in range(GRADES):
                    chance, edge = chances[move, grade], gains[move, grade] - mean[grade]
                    pull = chance * (edge - offered * tremble) + tremble
                    pulls[move, grade] = heed[grade] * pull / np.sqrt(chance + _SELDOM)
            for grade in range(GRADES):
                total[grade] += pulls[move, grade]
        for move in range(MOVES):
            for grade in range(GRADES):
                pulls[move, grade] -= chances[move, grade] * total[grade]


@compiled
def _temper(forest: Forest, turn: int, doubt: np.float32, mean: Array) -> int:
    """Put the gains in banks, less `doubt` for straying from a move's leaning. Count the moves."""
    node, gains, logs = forest.nodes[turn], forest.gains[turn], forest.logs[turn]
    is_blind, scale = forest.spots[node, s.BLINDS_OPEN], _F(1 / forest.spots[node, s.BANK])
    offered, chances = 0, forest.chances[turn]
    for grade in range(GRADES):
        mean[grade] = 0
        if is_blind:  # the first grade stands for them all
            forest.heeds[turn, grade] = 0 if grade else forest.weights[node]
    for move in range(MOVES):
        if forest.costs[turn, move] < 0:
            continue
        offered += 1
        if is_blind:
            unseen = _F(0)
            for grade in range(GRADES):
                unseen += forest.shares[grade] * gains[move, grade]
            gains[move, 0] = unseen
        start_from = forest.leanings[turn, move]
        for grade in range(GRADES):
            strayed = logs[move, grade] - start_from
            gains[move, grade] = scale * gains[move, grade] - doubt * strayed
            mean[grade] += chances[move, grade] * gains[move, grade]
    return offered
