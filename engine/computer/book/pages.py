"""A book, in the compact form that ships with the package."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from engine.computer.book.keys import KEYS, describe
from engine.computer.book.spot import Spot
from engine.computer.holdings import Ints

HEADS_UP, CROWD = "heads-up", "crowd"


@dataclass(frozen=True)
class Book:
    """A page has a line for each move that some grade makes there."""

    keys: Ints  # by page, in rising order
    starts: Ints  # page n's lines run from starts[n] to starts[n + 1]
    moves: Ints  # by line
    weights: Ints  # by line and grade

    def page(self, spot: Spot) -> tuple[Ints, Ints]:
        """The moves and the weights of the page that describes a turn best."""
        keys = [0] * KEYS
        describe(spot, keys)
        places = self.keys.searchsorted(keys, "right") - 1
        page = places[self.keys[places] == keys][-1]
        lines = slice(self.starts[page], self.starts[page + 1])
        return self.moves[lines], self.weights[lines]


def name_for(seats: int) -> str:
    return HEADS_UP if seats == 2 else CROWD


@cache
def shipped(name: str) -> Book:
    path = files("engine.computer.book") / f"{name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return Book(**arrays)
