"""Solved heads-up games, in the compact form that ships with the package."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from engine.computer.abstraction import Setting, Tree
from engine.computer.cfr import in_proportion
from engine.computer.holdings import Floats, Ints
from engine.hand import Kind, Move
from engine.rules import Ranking

SETTINGS = (
    Setting(Ranking.CLASS, bank=2, chips=99, maximum=50),
    Setting(Ranking.CLASS, bank=2, chips=19, maximum=50),
    Setting(Ranking.CLASS, bank=2, chips=99, maximum=5),
    Setting(Ranking.CLASS, bank=5, chips=97, maximum=50),
    Setting(Ranking.CLASS, bank=12, chips=94, maximum=50),
    Setting(Ranking.POINTS, bank=2, chips=99, maximum=50),
)

_KINDS = tuple(sorted(Kind))
# A class that seldom comes to a turn loses little by coarser chances there, and they pack better.
_SELDOM, _COARSE_STEP = 0.01, 8


@dataclass(frozen=True)
class Book:
    """A tree and its strategy. Each array but `starts` has a row per node."""

    starts: Ints  # node n's children run from starts[n] to starts[n + 1]
    kinds: Ints
    amounts: Ints
    least: Ints
    roots: Ints  # by class, the square root of the move's weight, so that rare bluffs survive

    def children(self, node: int) -> range:
        return range(self.starts[node], self.starts[node + 1])

    def move(self, node: int) -> Move:
        """The move that leads to `node`."""
        return Move(_KINDS[self.kinds[node]], int(self.amounts[node]))

    def weights(self, node: int, held: int) -> list[int]:
        """How often class `held` makes each move at `node`. All 0 where it never comes."""
        return [root**2 for root in self.roots[self.children(node), held].tolist()]

    def strategy(self) -> Floats:
        """The chances that the book stands for, as `engine.computer.cfr` takes them."""
        chances = self.roots.astype(np.float32) ** 2
        for node in range(len(chances)):
            if children := self.children(node):
                chances[children] = in_proportion(chances[children])
        return chances


def bind(tree: Tree, strategy: Floats, steps: int = 64) -> Book:
    """Round a solution to bytes, and blank the turns that a class never comes to.

    `steps` is a multiple of 8 below 256. More of them make a closer book and a larger file.
    """
    roots = np.zeros(strategy.shape, np.uint8)
    reach = np.ones((2, *strategy.shape))
    for number, node in enumerate(tree.nodes):
        if children := node.children:
            chances, comes = strategy[children], reach[node.player, number]
            step = np.where(comes < _SELDOM, _COARSE_STEP, 1)
            rounded = step * np.rint(np.sqrt(chances / chances.max(0)) * steps / step)
            roots[children] = rounded * (comes > 0)
            reach[:, children] = reach[:, [number]]
            reach[node.player, children] *= in_proportion(rounded**2)
    return Book(
        starts=np.cumsum([1, *(len(node.children) for node in tree.nodes)], dtype=np.int32),
        kinds=np.array([_KINDS.index(move.kind) for move in tree.moves], np.uint8),
        amounts=np.array([move.amount for move in tree.moves], np.uint16),
        least=np.array(tree.least, np.uint8),
        roots=roots,
    )


@cache
def shipped(setting: Setting) -> Book:
    path = files("engine.computer") / "books" / f"{setting.name}.npz"
    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return Book(**arrays)
