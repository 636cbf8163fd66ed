"""The working arrays of one walk, a level for each move made, and the sums that involve cards.

Each rival's cards allow for the learner's, but not for the other rivals'. A tie counts as a split,
which is what a svara pays on average.
"""

from typing import Any, NamedTuple

import numpy as np

from engine.computer.book import spot as s
from engine.computer.book.grades import grades
from engine.computer.book.keys import KEYS
from engine.computer.book.menu import MOVES
from engine.computer.book.spot import at
from engine.computer.solver.compiling import compiled
from engine.computer.solver.memory import WIDTH, Array
from engine.games.seka33 import SEKA33

DEEPEST = 90  # moves, after which the cards are shown
# Rows by grade. Of the rival who moved last: their RANGE, and against each of the learner's grades
# the weight that it has (MET) and the share of it that the grade BEATS. Of the learner: how likely
# the rivals' moves were (SEEN) and its own (OWN), and its gain from here on.
RANGE, MET, BEATS, SEEN, OWN, WORTH, GUESS, SPARE = range(8)
_F = np.float32


class Desk(NamedTuple):
    shares: Array
    meetings: Array  # by a rival's grade: what it adds to MET, and to BEATS
    keys: Any
    # By level.
    spots: Array
    reads: Array  # the spot as the book reads it
    ranges: Array  # by seat: the level that holds its range
    rows: Array
    choices: Array
    chances: Array
    worths: Array
    tries: Array


def new_desk() -> Desk:
    graded, levels, seats = grades(), DEEPEST + 1, SEKA33.most_players
    # The padding plays as the weakest grade, and is never dealt.
    padded = np.r_[np.arange(len(graded.shares)), np.zeros(WIDTH - len(graded.shares), int)]
    is_real = np.arange(WIDTH) < len(graded.shares)
    met, worth = graded.unseen[padded][:, padded] * is_real, graded.strengths[padded]
    beats = met * (np.sign(worth[:, None] - worth) + 1) / 2
    desk = Desk(
        shares=(graded.shares[padded] * is_real).astype(_F),
        meetings=np.ascontiguousarray(np.stack([met.T, beats.T], 1), _F),
        keys=np.zeros(KEYS, np.int64),
        spots=np.zeros((levels, at(seats)), np.int64),
        reads=np.zeros((levels, at(seats)), np.int64),
        ranges=np.zeros((levels, seats), np.int64),
        rows=np.ones((levels, SPARE + 1, WIDTH), _F),
        choices=np.zeros((levels, MOVES), np.int64),
        chances=np.zeros((levels, MOVES + 1, WIDTH), _F),
        worths=np.zeros((levels, MOVES, WIDTH), _F),
        tries=np.zeros((levels, MOVES)),
    )
    desk.rows[0, BEATS] = beats.sum(1)
    return desk


@compiled
def narrow(desk: Desk, rows: Array) -> None:
    """Work out MET and BEATS from RANGE."""
    meetings = desk.meetings
    for grade in range(WIDTH):
        rows[MET, grade], rows[BEATS, grade] = 1e-12, 0
    for held in range(0, WIDTH - 4, 4):  # four at a time, to store less often
        a, b = rows[RANGE, held], rows[RANGE, held + 1]
        c, d = rows[RANGE, held + 2], rows[RANGE, held + 3]
        if a + b + c + d > 0:
            for row in range(2):
                for grade in range(WIDTH):
                    rows[MET + row, grade] += (
                        a * meetings[held, row, grade]
                        + b * meetings[held + 1, row, grade]
                        + c * meetings[held + 2, row, grade]
                        + d * meetings[held + 3, row, grade]
                    )
    for grade in range(WIDTH):
        rows[BEATS, grade] /= rows[MET, grade]


@compiled
def settle(desk: Desk, depth: int, learner: int) -> None:
    """Leave in WORTH what the learner takes from a finished hand, pot by pot."""
    spot, rows = desk.spots[depth], desk.rows[depth]
    for grade in range(WIDTH):
        rows[WORTH, grade] = 0
    mine, cut, below = _reach(spot, learner), -1, 0
    while cut < mine:
        following, top = mine, 0
        for seat in range(spot[s.SEATS]):
            top = max(top, _reach(spot, seat))
            if cut < _reach(spot, seat) < following:
                following = _reach(spot, seat)
        cut, total = following, spot[s.BANK]
        if cut < top:
            for seat in range(spot[s.SEATS]):
                total -= max(0, spot[at(seat) + s.PAID] - cut)
        for grade in range(WIDTH):
            rows[SPARE, grade] = total - below
        for seat in range(spot[s.SEATS]):
            if seat != learner and _reach(spot, seat) >= cut:
                beats = desk.rows[desk.ranges[depth, seat], BEATS]
                for grade in range(WIDTH):
                    rows[SPARE, grade] *= beats[grade]
        for grade in range(WIDTH):
            rows[WORTH, grade] += rows[SPARE, grade]
        below = total


@compiled
def _reach(spot: Array, seat: int) -> int:
    """The most that a seat can win from any other."""
    if spot[at(seat) + s.FOLDED]:
        return -1
    return int(spot[s.BANK] + 1 if spot[at(seat) + s.CHIPS] else spot[at(seat) + s.PAID])
