"""Growing a forest, a move at a time. A line is followed more often the more is at stake in it."""

from collections.abc import Callable

import numpy as np

from engine.computer.solver.chances import fill_chances
from engine.computer.solver.compiling import compiled
from engine.computer.solver.forest import Forest, meeting_matrix
from engine.computer.solver.recipe import Recipe
from engine.computer.trained import spot as s
from engine.computer.trained.betting import play
from engine.computer.trained.features import describe
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import FIRST_LIFT, FIRST_OPEN, MOVES, cost_of, kind_of, leaning
from engine.computer.trained.network import Array
from engine.computer.trained.spot import at

_F = np.float32
_STRAYS = _F(0.3)  # what a grade counts for in a turn that it never comes to
_TEMPER = 0.3  # how far a line is followed for the grades that matter, and not for the likely ones
_LARGEST_BANK = 40  # in first banks, beyond which a line counts for no more
_MEETINGS = meeting_matrix()


def grow(
    forest: Forest, roots: int, recipe: Recipe, answer: Callable[[slice], None], seed: int
) -> tuple[int, int]:
    """Grow from the first `roots` spots, and count the nodes and the turns."""
    forest.holders[:roots], forest.ranges[:roots], forest.weights[:roots] = 0, 1, recipe.breadth
    _seed(seed)
    start, end, turns = 0, roots, 0
    while start < end:
        met = forest.meetings[start:end].reshape(end - start, -1)
        np.matmul(forest.ranges[start:end], _MEETINGS, out=met)
        level = slice(turns, _find_turns(forest, start, end, turns))
        answer(level)
        fill_chances(forest, np.r_[level], forest.logs[level], forest.chances[level])
        start, end = end, _branch(forest, recipe, level.start, level.stop, end)
        turns = level.stop
    return end, turns


@compiled
def _seed(seed: int) -> None:
    np.random.seed(seed)


@compiled
def _find_turns(forest: Forest, start: int, end: int, turn: int) -> int:
    for node in range(start, end):
        spot = forest.spots[node]
        if turn == len(forest.nodes):
            spot[s.TURN] = -1  # out of room, so the cards are shown
        if spot[s.TURN] >= 0:
            forest.nodes[turn], row, within = node, forest.features[turn], np.random.random()
            for place in range(len(row)):
                row[place] = 0
            describe(spot, row)
            for move in range(MOVES):
                cost = forest.costs[turn, move] = cost_of(spot, move, within)
                forest.leanings[turn, move] = leaning(spot, cost) if cost >= 0 else -1e9
            turn += 1
    return turn


@compiled
def _branch(forest: Forest, recipe: Recipe, start: int, end: int, child: int) -> int:
    for turn in range(start, end):
        node = forest.nodes[turn]
        spot, chances = forest.spots[node], forest.chances[turn]
        seat, tempered = spot[s.TURN], forest.worths[node, 0]  # a row that is free until later
        held = forest.ranges[forest.holders[node, seat]]
        total = _F(0)
        for grade in range(GRADES):
            tempered[grade] = attention(forest.shares[grade], held[grade])
            total += tempered[grade]

        forest.children[turn, 0] = child
        draw = np.random.random()  # one for all the moves, so that they are followed evenly
        for move in range(MOVES):
            cost, usage, keen = forest.costs[turn, move], _F(0), _F(0)
            if cost < 0:
                continue
            for grade in range(GRADES):
                usage += forest.shares[grade] * held[grade] * chances[move, grade]
                keen += tempered[grade] * chances[move, grade]
            forest.usage[turn, move] = usage
            if child == len(forest.spots):
                continue
            chance = float((1 - _TEMPER) * usage + _TEMPER * keen / total)
            weight = forest.weights[node] * _interest(spot, recipe, move, cost, chance)
            if move <= s.STAY and _descend(forest, node, child, move, cost):
                weight = max(weight, 1.0)
            if weight < 1:
                draw -= weight
                if draw > 0:
                    continue
                draw += 1
            if move > s.STAY:
                _descend(forest, node, child, move, cost)
            forest.followed[child], forest.weights[child] = min(1.0, weight), max(1.0, weight)
            scale = _F(1) / usage
            for grade in range(GRADES):
                forest.ranges[child, grade] = held[grade] * chances[move, grade] * scale + _F(1e-9)
            child += 1
        forest.children[turn, 1] = child
    return child


@compiled
def _interest(spot: Array, recipe: Recipe, move: int, cost: int, chance: float) -> float:
    if spot[s.TURN] == spot[s.ATTACKER]:
        chance += (
            recipe.insistence if move in (s.STAY, FIRST_LIFT, FIRST_OPEN) else recipe.curiosity
        )
    largest = _LARGEST_BANK * spot[s.FIRST_BANK]
    growth = min(largest, spot[s.BANK] + cost) / min(largest, spot[s.BANK])
    return float(chance * growth**recipe.growth)


@compiled
def attention(share: float, likelihood: float) -> float:
    """How much a grade matters in a turn. Rare ones do too, and those that hardly come here."""
    root: float = np.sqrt(share * (likelihood + _STRAYS))
    return root


@compiled
def _descend(forest: Forest, node: int, child: int, move: int, cost: int) -> bool:
    """Make `child` the node that a move leads to, and say if the hand is then over."""
    spot, after = forest.spots[node], forest.spots[child]
    for place in range(at(spot[s.SEATS])):
        after[place] = spot[place]
    for seat in range(spot[s.SEATS]):
        forest.holders[child, seat] = forest.holders[node, seat]
    forest.holders[child, spot[s.TURN]] = child
    forest.moves[child] = move
    play(after, kind_of(move), cost)
    return bool(after[s.TURN] < 0)
