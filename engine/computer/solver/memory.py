"""What self-play has learnt: a tree of pages, which grows where the play goes.

A page learns for all the turns that reach it. Once one of its fuller keys has come up often enough,
that key gets a page of its own, which starts as a copy.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.computer.book.keys import KEYS
from engine.computer.book.menu import MOVES
from engine.computer.solver.compiling import compiled

Array = NDArray[Any]

WIDTH = 48  # the grades, padded to suit the processor's vectors
REGRETS, PLAYED = 0, 1
KEY, PARENT, LESSONS, VISITS = range(4)
_SLOTS_A_PAGE = 16
_NEW_AGE = 20  # the lessons that a new page's copied regrets count for


class Memory(NamedTuple):
    slots: Array  # a hash table of pairs: a key, and its page or minus the times that it came up
    pages: Array  # by page: KEY, PARENT, LESSONS and VISITS
    sums: Array  # by page, REGRETS or PLAYED, move and grade
    used: Array  # how many pages, and how many slots


def new_memory(pages: int) -> Memory:
    """Room for `pages`, a power of two. Memory is taken only as they are used."""
    return Memory(
        slots=np.zeros((_SLOTS_A_PAGE * pages, 2), np.int64),
        pages=np.zeros((pages, 4), np.int64),
        sums=np.zeros((pages, 2, MOVES, WIDTH), np.float32),
        used=np.array([1, 0]),
    )


@compiled
def find(memory: Memory, keys: Array, ripe: int) -> int:
    """The fullest page for `keys`. Unless `ripe` is 0, the next key is counted towards its own."""
    slots, page, mask = memory.slots, 0, len(memory.slots) - 1
    for level in range(1, KEYS):
        key = keys[level]
        slot = (key ^ key >> 17) * 40_503 >> 9 & mask
        while slots[slot, 0] != key and slots[slot, 0] != 0:
            slot = slot + 1 & mask
        if slots[slot, 1] > 0:
            page = slots[slot, 1]
            continue
        if ripe and (slots[slot, 0] or 2 * memory.used[1] < mask):
            memory.used[1] += slots[slot, 0] == 0
            slots[slot, 0] = key
            slots[slot, 1] -= 1
            if -slots[slot, 1] >= (ripe if level > 2 else 1) and memory.used[0] < len(memory.pages):
                page = slots[slot, 1] = _branch(memory, page, key)
        break
    return page


@compiled
def _branch(memory: Memory, parent: int, key: int) -> int:
    page: int = memory.used[0]
    memory.used[0] += 1
    lessons = min(_NEW_AGE, memory.pages[parent, LESSONS])
    memory.pages[page, KEY], memory.pages[page, PARENT] = key, parent
    memory.pages[page, LESSONS] = lessons
    # Regrets grow as the root of the lessons, so these are as firm as a page of that age has.
    firmness = (lessons / max(1, memory.pages[parent, LESSONS])) ** 0.5
    for move in range(MOVES):
        for grade in range(WIDTH):
            regret = memory.sums[parent, REGRETS, move, grade]
            memory.sums[page, REGRETS, move, grade] = firmness * regret
    return page
