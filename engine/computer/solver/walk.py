"""One hand of Monte Carlo CFR+, with every grade played at once.

No cards are dealt. Each rival has a *range*, which narrows by Bayes' rule with every move, and a
line is followed with a chance that grows with how likely it is and how much is at stake in it. The
*learner* tries many moves in each of its turns, and regrets those that would have done better.
"""

from typing import NamedTuple

import numpy as np

from engine.computer.book import spot as s
from engine.computer.book.betting import play
from engine.computer.book.keys import describe
from engine.computer.book.menu import FOLD, STAY, cost_of, is_choice, ladder_of
from engine.computer.book.spot import at
from engine.computer.book.translation import follow, playable, readings
from engine.computer.solver.compiling import compiled
from engine.computer.solver.desk import (
    DEEPEST,
    GUESS,
    MET,
    OWN,
    RANGE,
    SEEN,
    SPARE,
    WORTH,
    Desk,
    narrow,
    settle,
)
from engine.computer.solver.memory import PLAYED, REGRETS, VISITS, WIDTH, Memory, find
from engine.computer.solver.recipe import Sampling
from engine.computer.solver.regrets import learn, match_regrets

_F = np.float32
_HIGHEST_STAKE = 25  # in first banks: the default table's, beyond which a line gets no more time


class Lesson(NamedTuple):
    learner: int
    attacker: int
    ripe: int
    sampling: Sampling


@compiled
def walk(
    memories: tuple[Memory, Memory],
    desk: Desk,
    lesson: Lesson,
    depth: int,
    likely: float,
    weight: float,
) -> None:
    """Leave in WORTH what the learner gains from here on, by grade.

    `likely` steers the sampling, and `weight` is what this visit counts for in the average.
    Numba cannot compile functions that call each other, so both kinds of turn are here.
    """
    spot, rows, sampling = desk.spots[depth], desk.rows[depth], lesson.sampling
    if spot[s.TURN] < 0 or depth == DEEPEST:
        settle(desk, depth, lesson.learner)
        return
    seat, read, below = spot[s.TURN], desk.reads[depth], desk.rows[depth + 1]
    learns, attacks = seat == lesson.learner, seat == lesson.attacker
    memory = memories[1] if attacks else memories[0]
    describe(read, desk.keys)
    page = find(memory, desk.keys, lesson.ripe * learns)
    choices, chances = desk.choices[depth], desk.chances[depth]
    count = match_regrets(memory.sums[page, REGRETS], read, attacks, choices, chances)
    slip = np.random.random() if attacks and np.random.random() < sampling.odd else 0.0

    if learns:
        worths, tries, stray = desk.worths[depth], desk.tries[depth], _F(sampling.stray)
        for place in range(count):
            move, chance, keenest = choices[place], chances[place], _F(0)
            for grade in range(WIDTH):
                keenest, worths[place, grade] = max(keenest, chance[grade]), 0
            tries[place] = 1 if move <= STAY else min(1, sampling.curiosity + 2 * keenest)
            if np.random.random() >= tries[place]:
                tries[place] = 0
            elif move != FOLD:
                cost = _F(_descend(desk, depth, move, slip))
                for grade in range(WIDTH):
                    below[SEEN, grade] = rows[SEEN, grade]
                    below[OWN, grade] = rows[OWN, grade] * (stray + (1 - stray) * chance[grade])
                walk(memories, desk, lesson, depth + 1, likely, weight / tries[place])
                for grade in range(WIDTH):
                    worths[place, grade] = below[WORTH, grade] - cost
        learn(memory, desk, depth, page, count)
        return

    held = desk.rows[desk.ranges[depth, seat]]
    if attacks:
        _tremble(desk, depth, count, sampling.tremble)
    else:
        _note_play(memory, desk, depth, page, count, weight)
    _guess(desk, depth, lesson.learner)
    draw = np.random.random()  # one for all the moves, so that they are followed evenly
    for place in range(count):
        move, chance, share = choices[place], chances[place], _F(0)
        for grade in range(WIDTH):
            share += desk.shares[grade] * held[RANGE, grade] * chance[grade]
        if share < 1e-7:
            continue
        keen = max(float(share), sampling.attention) if attacks else float(share)
        stake = min(_HIGHEST_STAKE, max(spot[s.STAKE], cost_of(spot, move)) / spot[s.FIRST_BANK])
        followed = likely * keen * (1 + stake) ** sampling.growth / sampling.thrift
        if move <= STAY:
            _descend(desk, depth, move, slip)
        if followed >= 1 or (move <= STAY and desk.spots[depth + 1, s.TURN] < 0):
            followed = 1.0
        else:
            draw -= followed
            if draw > 0:
                continue
            draw += 1
        if move > STAY:
            _descend(desk, depth, move, slip)
        desk.ranges[depth + 1, seat] = depth + 1
        for grade in range(WIDTH):
            below[RANGE, grade] = held[RANGE, grade] * chance[grade] / share
        narrow(desk, below)
        scale = _F(share / followed)
        for grade in range(WIDTH):
            rows[SPARE, grade] = scale * below[MET, grade] / held[MET, grade]
            below[SEEN, grade] = rows[SEEN, grade] * rows[SPARE, grade]
            below[OWN, grade] = rows[OWN, grade]
        walk(memories, desk, lesson, depth + 1, likely * keen / followed, weight * float(scale))
        for grade in range(WIDTH):
            rows[WORTH, grade] += rows[SPARE, grade] * (below[WORTH, grade] - rows[GUESS, grade])


@compiled
def _descend(desk: Desk, depth: int, move: int, slip: float) -> int:
    """Make a move one level down, and give its cost. It may `slip` towards the rung below."""
    spot, after, read = desk.spots[depth], desk.spots[depth + 1], desk.reads[depth + 1]
    for place in range(at(spot[s.SEATS])):
        after[place], read[place] = spot[place], desk.reads[depth, place]
    for seat in range(spot[s.SEATS]):
        desk.ranges[depth + 1, seat] = desk.ranges[depth, seat]
    move = playable(spot, move)
    cost, other, chance = cost_of(spot, move), move, 1.0
    if move > ladder_of(move):
        lower = move - 1
        while slip and not is_choice(spot, lower):
            lower -= 1
        cost = int(cost * (cost_of(spot, lower) / cost) ** slip + 0.5)
        move, other, chance = readings(spot, ladder_of(move), cost)
    play(after, move, cost)
    if after[s.TURN] >= 0:
        follow(read, move if chance == 1 or np.random.random() < chance else other, after)
    return cost


@compiled
def _tremble(desk: Desk, depth: int, count: int, tremble: float) -> None:
    chances, least, scale = desk.chances[depth], _F(tremble), _F(1 / (1 + count * tremble))
    for place in range(count):
        for grade in range(WIDTH):
            chances[place, grade] = (chances[place, grade] + least) * scale


@compiled
def _note_play(
    memory: Memory, desk: Desk, depth: int, page: int, count: int, weight: float
) -> None:
    """Add this turn's chances to the average, which is what a book keeps."""
    held = desk.rows[desk.ranges[depth, desk.spots[depth, s.TURN]], RANGE]
    memory.pages[page, VISITS] += 1
    for place in range(count):
        played = memory.sums[page, PLAYED, desk.choices[depth, place]]
        chance = desk.chances[depth, place]
        for grade in range(WIDTH):
            # A grade that never comes here counts a little, so that it has a move if it does.
            played[grade] += _F(weight) * (held[grade] + _F(1e-3)) * chance[grade]


@compiled
def _guess(desk: Desk, depth: int, learner: int) -> None:
    """Start WORTH at a guess. The lines followed correct it, so it only lessens the noise."""
    rows, scale = desk.rows[depth], _F(1 / desk.spots[depth, s.BANK])
    settle(desk, depth, learner)
    for grade in range(WIDTH):
        rows[WORTH, grade] = rows[GUESS, grade] = scale * rows[WORTH, grade] ** 2
