"""A hand's share of the bank at a showdown.

A *range* weighs each class by how well it fits what a player has done; all ones is a random hand.
Against one rival the share is exact. Against several it is exact for each rival on their own, and
overlooks only that two rivals cannot hold the same card.

Nothing here uses `@`, which would wake the BLAS library's threads to spin beside the bot.
"""

from functools import cache

import numpy as np

from engine.computer.holdings import Floats, holdings
from engine.rules import Ranking

# Sharing a bank among tied hands pays the same as letting each draw a random number, the highest
# to win. These six draws and their weights average over ours exactly, for up to 11 rivals.
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(6)
_DRAWS, _DRAW_WEIGHTS = (_POINTS + 1) / 2, _WEIGHTS / 2


def bank_share(held: int, ranges: Floats, ranking: Ranking) -> float:
    """What class `held` expects of the bank against a rival for each row of `ranges`."""
    worth = holdings().strengths[ranking]
    hands = ranges * holdings().unseen[held]
    weaker = hands[:, worth < worth[held]].sum(1, keepdims=True)
    equal = hands[:, worth == worth[held]].sum(1, keepdims=True)
    beaten = (weaker + equal * _DRAWS) / hands.sum(1, keepdims=True)
    return float((beaten.prod(0) * _DRAW_WEIGHTS).sum())


def shares_against(rival: Floats, ranking: Ranking) -> Floats:
    """Every class's share against one rival's range."""
    won, met = np.einsum("kcd,d->kc", _showdowns(ranking), rival)
    shares: Floats = won / met
    return shares


@cache
def _showdowns(ranking: Ranking) -> Floats:
    unseen = holdings().unseen
    return np.stack([unseen * (holdings().signs(ranking) + 1) / 2, unseen])
