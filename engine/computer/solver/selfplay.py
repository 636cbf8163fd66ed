"""Hand after hand between copies of `hard` and one *attacker*, all of them learning.

The attacker has the whole menu and pages of its own, which are thrown away. `hard` has few moves,
which keeps its ranges from splintering and the tree small, and learns to answer them all.
"""

import random

import numpy as np

from engine.computer.book import spot as s
from engine.computer.book.spot import at
from engine.computer.solver.compiling import compiled
from engine.computer.solver.desk import Desk, new_desk
from engine.computer.solver.memory import Array, Memory, new_memory
from engine.computer.solver.recipe import Course, Sampling
from engine.computer.solver.tables import any_table, default_table
from engine.computer.solver.walk import Lesson, walk

_BATCH = 10
_ROOM = 2**18  # pages, of 11 kB each
_USUAL_BET = 50  # the largest at the default table, in antes


class SelfPlay:
    """The same course and the same number of hands always learn the same."""

    def __init__(self, course: Course) -> None:
        self.memory, self.hands = new_memory(_ROOM), 0
        self._course = course
        self._attacker, self._desk = new_memory(_ROOM), new_desk()
        self._defaults = {seats: default_table(seats) for seats in course.seats}

    def play(self, hands: int) -> None:
        course = self._course
        for _ in range(0, hands, _BATCH):
            rng, ripe = random.Random(self.hands), np.empty(_BATCH, np.int64)
            spots = np.zeros((_BATCH, self._desk.spots.shape[1]), np.int64)
            for row in range(_BATCH):
                seats = rng.choice(course.seats)
                spot = self._defaults[seats] if course.thorough else any_table(rng, seats)
                spots[row, : len(spot)] = spot
                ripe[row] = course.ripe[spot != self._defaults[seats]]
            self.hands += _BATCH
            memories = self.memory, self._attacker
            _walk_all(memories, self._desk, course.sampling, spots, ripe, self.hands)


@compiled
def _walk_all(
    memories: tuple[Memory, Memory],
    desk: Desk,
    sampling: Sampling,
    spots: Array,
    ripe: Array,
    hands: int,
) -> None:
    np.random.seed(hands)
    weight = (hands / 1e4) ** 3  # early play is poor, so it counts little in the average
    for row in range(len(spots)):
        spot, seats = spots[row], spots[row, s.SEATS]
        for place in range(len(spot)):
            desk.spots[0, place] = desk.reads[0, place] = spot[place]
        # Deep stacks make a far larger tree, so less of it is followed.
        largest = min(spot[s.MAXIMUM], spot[at(0) + s.CHIPS], spot[at(1) + s.CHIPS])
        likely = _USUAL_BET / max(_USUAL_BET, largest / spot[s.MINIMUM])
        attacker = (hands + row) % seats
        for learner in range(seats):
            lesson = Lesson(learner, attacker, ripe[row], sampling)
            # The attacker's walks are the longer, so a lone `hard` gets three where they differ.
            is_short = seats == 2 and learner != attacker and sampling.thrift > 1
            for _ in range(3 if is_short else 1):
                walk(memories, desk, lesson, 0, likely, weight)
