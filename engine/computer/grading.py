"""A game's hands in *grades*: one for each score with the joker and one without, weakest first."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.computer.holdings import Floats, Ints, holdings
from engine.games.cards import Cards
from engine.games.game import Game
from engine.games.score import Ranking
from engine.rules import Rules


@dataclass(frozen=True, eq=False)
class Grading:
    game: Game
    by_class: Ints
    examples: Ints  # a class of each grade
    jokers: NDArray[np.bool_]
    met: Floats  # the chance that two players are dealt each pair of grades
    signs: Floats  # 1 where the row's grade beats the column's, 0 for a tie and -1 for a loss
    shares: Floats  # the chance of being dealt each grade

    def grade_of(self, cards: Cards) -> int:
        return int(self.by_class[holdings(self.game).class_of(cards)])

    def anything(self) -> Floats:
        """The range of a player who has given nothing away."""
        return np.ones_like(self.shares)

    def scaled(self, held: Floats) -> Floats:
        """A range as chances that add up to one, each as a multiple of that of the deal."""
        scaled: Floats = (held / (held * self.shares).sum()).astype(np.float32)
        return scaled

    def equities(self, rivals: Floats) -> Floats:
        """By rival and grade: the chance of beating a range, with a tie as half."""
        equities: Floats = rivals @ (self.met * (self.signs.T + 1) / 2) / (rivals @ self.met)
        return equities


def best_first(masses: Floats, wanted: float) -> Floats:
    """How much of each grade's mass is taken, from the strongest down, to make up `wanted`."""
    better = np.cumsum(masses[::-1])[::-1] - masses
    taken: Floats = np.clip((wanted - better) / masses, 0, 1)
    return taken


def grading(rules: Rules) -> Grading:
    return _grading(rules.game, rules.ranking)


@cache
def _grading(game: Game, ranking: Ranking) -> Grading:
    classes = holdings(game)
    keys, examples, graded = np.unique(
        2 * classes.strengths[ranking] + classes.jokers, return_index=True, return_inverse=True
    )
    met = np.zeros((len(keys), len(keys)))
    np.add.at(met, (graded[:, None], graded), classes.deals())
    met = ((met + met.T) / 2).astype(np.float32)
    signs = np.sign(keys[:, None] // 2 - keys // 2).astype(np.float32)
    return Grading(game, graded, examples, keys % 2 == 1, met, signs, met.sum(1))
