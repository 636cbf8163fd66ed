"""From what self-play has learnt to the bytes of a book."""

import numpy as np

from engine.computer.book.grades import grades
from engine.computer.book.keys import KEYS
from engine.computer.book.pages import Book
from engine.computer.solver.memory import KEY, PARENT, PLAYED, VISITS, Array, Memory

Pages = dict[int, Array]  # by key: the weights by move and grade

# What a chance is rounded to. Sampled play is too noisy to deserve the bytes of finer steps.
_FINE, _COARSE = 100, 40
_RARE = 0.015  # beside the likeliest move, a chance below this is only noise
_NOISE = 0.3  # and the same for sampled play, which keeps trying moves that are a little worse
_ALIKE = 0.001  # a page that changes less of the play than this says nothing new


def pages_of(memory: Memory, most: int, fullest_only: bool = False, noise: float = _NOISE) -> Pages:
    """Keep the `most` pages that were played from oftenest, if they say something new.

    A page stands for all the play at and under it. So a turn that has no page of its own is played
    as the turns like it were.
    """
    count, shares = memory.used[0], grades().shares
    keys, parents, visits = memory.pages[:count, [KEY, PARENT, VISITS]].T.copy()
    played = memory.sums[:count, PLAYED, :, : len(shares)].copy()
    for page in range(count - 1, 0, -1):  # a parent comes before its children
        if visits[page]:
            played[parents[page]] += played[page]
            visits[parents[page]] += visits[page]

    levels = np.zeros(count, int)
    for page in range(1, count):
        levels[page] = levels[parents[page]] + 1

    steps = _FINE if fullest_only else _COARSE
    kept: Pages = {}
    stands_in: Pages = {}
    fewest = max(1, np.sort(visits)[-most:][0] + (count > most))
    for page in np.flatnonzero(visits >= fewest).tolist():
        sums = played[page]
        chances = sums * (sums >= _RARE * sums.max(0))
        weights = np.rint(steps * chances / chances.sum(0))
        if fullest_only:
            if levels[page] < KEYS - 1:
                continue
        elif page:
            held = np.sqrt(shares) * sums.sum(0)
            change = np.abs(weights - stands_in[parents[page]]).sum(0) @ held / held.sum()
            if change < 2 * steps * _ALIKE:
                stands_in[page] = stands_in[parents[page]]
                continue
        stands_in[page] = weights = weights.astype(np.uint8)
        kept[keys[page]] = (
            weights if fullest_only else weights * (weights >= noise * weights.max(0))
        )
    return kept


def bind(kept: Pages) -> Book:
    pages = np.array([kept[key] for key in sorted(kept)])
    is_line: Array = pages.max(2) > 0
    return Book(
        keys=np.array(sorted(kept)),
        starts=np.r_[0, is_line.sum(1).cumsum()].astype(np.int32),
        moves=is_line.nonzero()[1].astype(np.uint8),
        weights=pages[is_line],
    )
