"""The hands of `seka33` in *grades*: one for each score with the joker, and one without.

The two poorest scores share a grade, which makes 40, a number that suits a processor's vectors.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.computer.holdings import Floats, Ints, holdings
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33

GRADES = 40


@dataclass(frozen=True)
class Grades:
    by_class: dict[Ranking, Ints]  # the grade that each class of hands plays as
    shares: Floats  # the chance of being dealt each grade
    unseen: Floats  # by grade held: the chance that a rival is dealt each grade
    strengths: Ints

    @property
    def best(self) -> NDArray[np.bool_]:
        """The grades of three aces."""
        best: NDArray[np.bool_] = self.strengths == self.strengths[-1]
        return best


@cache
def grades() -> Grades:
    classes = holdings(SEKA33)
    worth = classes.strengths[Ranking.CLASS]
    worth = np.maximum(worth, np.unique(worth)[1])
    keys, graded = np.unique(2 * worth + classes.jokers, return_inverse=True)
    member = np.eye(GRADES)[graded]
    deals = np.einsum("cg,ch->gh", member, np.einsum("cd,dh->ch", classes.deals(), member))
    shares, strengths = deals.sum(1), keys // 2

    # Under another ranking, a hand plays as the grade that beats as many hands as it does.
    by_class: dict[Ranking, Ints] = {Ranking.CLASS: graded}
    by_points = _standing(classes.strengths[Ranking.POINTS], classes.shares)
    gaps = np.abs(np.log(by_points[:, None] / _standing(strengths, shares)))
    by_class[Ranking.POINTS] = (gaps + 1e-9 * (classes.jokers[:, None] != keys % 2)).argmin(1)
    unseen = deals / shares[:, None]
    return Grades(by_class, shares.astype(np.float32), unseen.astype(np.float32), strengths)


def _standing(strengths: Ints, shares: Floats) -> Floats:
    """The share of all hands that are better, with the equal ones counted half."""
    standing: Floats = ((np.sign(strengths - strengths[:, None]) + 1) / 2 * shares).sum(1)
    return standing
