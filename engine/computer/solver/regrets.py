"""From a page's regrets to its chances, and from what the moves were worth to new regrets."""

import numpy as np

from engine.computer.book import spot as s
from engine.computer.book.menu import LIFT, MOVES, OPEN, RUNGS, STAY, cost_of, is_choice, ladder_of
from engine.computer.book.spot import Spot
from engine.computer.solver.compiling import compiled
from engine.computer.solver.desk import OWN, SEEN, SPARE, WORTH, Desk
from engine.computer.solver.memory import LESSONS, REGRETS, WIDTH, Array, Memory

_F = np.float32
# Beside the least of each kind, `hard` may lift by 0.3 of the bank, and open for 0.75 or 1.6 of it.
_SIZES = (LIFT + 1, OPEN + 2, OPEN + 3)


@compiled
def match_regrets(regrets: Array, spot: Spot, attacks: bool, choices: Array, chances: Array) -> int:
    """List the turn's choices with their chances, and count them."""
    count, total = 0, chances[MOVES]
    for grade in range(WIDTH):
        total[grade] = 0
    for move in range(MOVES):
        if (attacks or _is_for_hard(spot, move)) and is_choice(spot, move):
            # A grade that regrets nothing yet keeps to the cheap moves.
            floor = _F(1e-12 if move == ladder_of(move) else 0)
            for grade in range(WIDTH):
                chances[count, grade] = max(regrets[move, grade], floor)
                total[grade] += chances[count, grade]
            choices[count] = move
            count += 1
    for grade in range(WIDTH):
        total[grade] = _F(1) / total[grade]
    for place in range(count):
        for grade in range(WIDTH):
            chances[place, grade] *= total[grade]
    return count


@compiled
def _is_for_hard(spot: Spot, move: int) -> bool:
    if move == STAY:
        # It never calls where it could open, so no table of computers calls round for ever.
        return bool(spot[s.MOST_OPEN] == 0)
    if spot[s.BLINDS_OPEN]:
        return bool(move == LIFT and 2 * spot[s.LEAST_LIFT] <= spot[s.BANK])
    if move == ladder_of(move):
        return True
    if move == ladder_of(move) + RUNGS - 1:
        for size in _SIZES:
            if ladder_of(size) == ladder_of(move) and cost_of(spot, size) == cost_of(spot, move):
                return True
    return move in _SIZES


@compiled
def learn(memory: Memory, desk: Desk, depth: int, page: int, count: int) -> None:
    """Value the learner's turn by the moves that it tried, and learn from them."""
    spot, rows, tries = desk.spots[depth], desk.rows[depth], desk.tries[depth]
    chances, worths = desk.chances[depth], desk.worths[depth]
    for grade in range(WIDTH):
        rows[WORTH, grade], rows[SPARE, grade] = 0, 1e-20
    for place in range(count):
        if tries[place]:
            scale = _F(1 / tries[place])
            for grade in range(WIDTH):
                rows[WORTH, grade] += scale * chances[place, grade] * worths[place, grade]
                rows[SPARE, grade] += scale * chances[place, grade]
    scale = _F(1 / (spot[s.BANK] + spot[s.STAKE]))  # a page serves banks of many sizes
    for grade in range(WIDTH):
        rows[WORTH, grade] /= rows[SPARE, grade]
        rows[SPARE, grade] = scale * rows[SEEN, grade] * rows[OWN, grade]

    memory.pages[page, LESSONS] += 1
    kept = _F(1 - 1 / (memory.pages[page, LESSONS] + 1))  # early lessons were against poor play
    for place in range(count):
        if tries[place]:
            regrets, gains = memory.sums[page, REGRETS, desk.choices[depth, place]], worths[place]
            for grade in range(WIDTH):
                gains[grade] = rows[SPARE, grade] * (gains[grade] - rows[WORTH, grade])
            if spot[s.BLINDS_OPEN]:
                unseen = _F(0)
                for grade in range(WIDTH):
                    unseen += desk.shares[grade] * gains[grade]
                for grade in range(WIDTH):
                    gains[grade] = unseen
            for grade in range(WIDTH):
                regrets[grade] = max(_F(0), kept * regrets[grade] + gains[grade])
