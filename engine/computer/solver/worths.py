"""What every node and move of a grown forest is worth, working back from the ends of its lines.

The *critic* guesses what each move is worth to each seat, as a curve over that seat's equity. The
lines that were followed correct the guess, so it mostly serves to lessen the noise.
"""

from typing import NamedTuple

import numpy as np

from engine.computer.solver.compiling import compiled
from engine.computer.solver.forest import MET, Forest
from engine.computer.solver.growing import attention
from engine.computer.solver.showdown import equity, settle
from engine.computer.trained import spot as s
from engine.computer.trained.features import SHOWN
from engine.computer.trained.grades import GRADES
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import Array
from engine.computer.trained.spot import at

_F = np.float32
# A curve is a sum of these terms. There is one for each of the mover's moves, and for each other
# seat shown, one each for the mover folding, staying and doing anything else.
TERMS, CURVES = 6, MOVES + 3 * (SHOWN - 1)


class Desk(NamedTuple):
    """Rows by grade to work in."""

    terms: Array
    heed: Array
    rows: Array


def new_desk() -> Desk:
    return Desk(np.ones((TERMS, GRADES), _F), np.ones(GRADES, _F), np.ones((2, GRADES), _F))


@compiled
def work_back(
    forest: Forest, desk: Desk, nodes: int, curves: Array, corrections: Array, trust: float
) -> None:
    """Fill in the worths, the gains and the critic's `corrections`."""
    turn = len(curves)
    for node in range(nodes - 1, -1, -1):
        spot = forest.spots[node]
        turn -= spot[s.TURN] >= 0
        shown = 0
        for back in range(spot[s.SEATS]):
            seat = (spot[s.TURN] - back) % spot[s.SEATS]
            if spot[at(seat) + s.FOLDED]:
                continue
            if spot[s.TURN] < 0:
                settle(forest, node, seat, desk.rows)
                continue
            _prepare(forest, desk, node, seat)
            if shown:
                first = MOVES + 3 * (min(shown, SHOWN - 1) - 1)
                _watch(forest, desk, turn, seat, curves[turn, first:], corrections[turn, first:])
            else:
                _choose(forest, desk, turn, curves[turn], corrections[turn], trust)
            shown += 1


@compiled
def _prepare(forest: Forest, desk: Desk, node: int, seat: int) -> None:
    """Work out the terms of a seat's curves, and the heed that each of its grades gets."""
    equity(forest, node, seat, 0, desk.rows)
    terms, heed, held = desk.terms, desk.heed, forest.ranges[forest.holders[node, seat]]
    for grade in range(GRADES):
        terms[1, grade] = desk.rows[0, grade]
    for term in range(2, TERMS):
        for grade in range(GRADES):
            lower = terms[term - 1, grade]
            terms[term, grade] = lower * lower * lower if lower > _F(1e-4) else _F(0)
    weight = _F(forest.weights[node])
    for grade in range(GRADES):
        heed[grade] = weight * attention(forest.shares[grade], held[grade])
    for rival in range(forest.spots[node, s.SEATS]):
        if rival != seat and forest.holders[node, rival]:
            met = forest.meetings[forest.holders[node, rival], MET]
            for grade in range(GRADES):
                heed[grade] *= met[grade]


@compiled
def _guess(desk: Desk, curve: Array, scale: float, worth: Array) -> None:
    terms = desk.terms
    for grade in range(GRADES):
        total = curve[0]
        for term in range(1, TERMS):
            total += curve[term] * terms[term, grade]
        worth[grade] = _F(scale) * total


@compiled
def _correct(desk: Desk, correction: Array, scale: float, surprise: Array) -> None:
    terms, heed = desk.terms, desk.heed
    for term in range(TERMS):
        total = _F(0)
        for grade in range(GRADES):
            total += heed[grade] * terms[term, grade] * surprise[grade]
        correction[term] += total / scale


@compiled
def _choose(
    forest: Forest, desk: Desk, turn: int, curves: Array, corrections: Array, trust: float
) -> None:
    """Work out what each move is worth to the mover, and the turn as a whole."""
    node, surprise, chances = forest.nodes[turn], desk.rows[0], forest.chances[turn]
    seat, bank = forest.spots[node, s.TURN], forest.spots[node, s.BANK]
    worth, child = forest.worths[node, seat], forest.children[turn, 0]
    for grade in range(GRADES):
        worth[grade], forest.heeds[turn, grade] = 0, desk.heed[grade]
    for move in range(MOVES):
        cost, gains = forest.costs[turn, move], forest.gains[turn, move]
        is_followed = child < forest.children[turn, 1] and forest.moves[child] == move
        child += is_followed
        if cost < 0 or move == s.FOLD:
            for grade in range(GRADES):
                gains[grade] = 0
            continue
        _guess(desk, curves[move], bank + cost, gains)
        for grade in range(GRADES):
            worth[grade] += chances[move, grade] * gains[grade]
        if is_followed:
            after, stands_for = forest.worths[child - 1, seat], _F(1 / forest.followed[child - 1])
            for grade in range(GRADES):
                surprise[grade] = after[grade] - _F(cost) - gains[grade]
            _correct(desk, corrections[move], bank + cost, surprise)
            for grade in range(GRADES):
                gains[grade] += stands_for * surprise[grade]
                worth[grade] += min(_F(trust), stands_for * chances[move, grade]) * surprise[grade]


@compiled
def _watch(
    forest: Forest, desk: Desk, turn: int, seat: int, curves: Array, corrections: Array
) -> None:
    """Work out what a turn is worth to a seat that waits."""
    node, surprise, guess = forest.nodes[turn], desk.rows[0], desk.rows[1]
    spot, worth = forest.spots[node], forest.worths[node, seat]
    met = forest.meetings[forest.holders[node, spot[s.TURN]], MET]
    folds, stays, lifts = 0.0, 0.0, 0.0
    for move in range(MOVES):
        if forest.costs[turn, move] >= 0:
            chips = forest.usage[turn, move] * (spot[s.BANK] + forest.costs[turn, move])
            folds += chips * (move == s.FOLD)
            stays += chips * (move == s.STAY)
            lifts += chips * (move > s.STAY)
    for grade in range(GRADES):
        worth[grade] = 0
    for curve, chips in enumerate((folds, stays, lifts)):
        _guess(desk, curves[curve], chips, guess)
        for grade in range(GRADES):
            worth[grade] += guess[grade]

    for child in range(forest.children[turn, 0], forest.children[turn, 1]):
        move, after = forest.moves[child], forest.worths[child, seat]
        curve, scale = min(move, s.LIFT), spot[s.BANK] + forest.costs[turn, move]
        now, usage = (
            forest.meetings[child, MET],
            _F(forest.usage[turn, move] / forest.followed[child]),
        )
        _guess(desk, curves[curve], scale, guess)
        for grade in range(GRADES):
            surprise[grade] = usage * (now[grade] / met[grade] * after[grade] - guess[grade])
        _correct(desk, corrections[curve], scale, surprise)
        for grade in range(GRADES):
            worth[grade] += surprise[grade]
