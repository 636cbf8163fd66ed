"""From how much each grade likes each move to how often `hard` makes it."""

import numpy as np

from engine.computer.trained import spot as s
from engine.computer.trained.grades import grades
from engine.computer.trained.network import Array
from engine.computer.trained.spot import Spot, at

# Beside the likeliest move, a chance below this is left over from training.
RARE = 0.1
# Self-play mixes in moves that are a little worse, and there are many ways to stay but one to fold.
# So heads-up the odds of folding are raised to a power and multiplied. In a crowd that does harm.
# `python -m tests.bench.tune_recipe --chances` tries other values of all three.
FIRMNESS, CAUTION = 1.25, 1.5
_SURE = 0.001  # a grade that wavers less than this is of one mind
_MOST_SWAY = 3  # times its wavering, that a grade's folds may be lessened by
_NEVER = -30  # the log of a chance that counts as none


def most_folds(spot: Spot) -> float:
    """The share of hands beyond which folding lets a heads-up hand's first bet pay with any cards.

    Later in a hand there is no such bound, as the hands that `hard` may hold are no longer all.
    """
    mover, cost = spot[s.TURN], spot[s.TO_STAY]
    if spot[s.SEATS] > 2 or not spot[s.FULL_BET] or spot[at(mover) + s.WAGERS]:
        return 1.0
    return float(cost / (spot[s.BANK] - spot[s.STAKE] + cost))


def chances_of(logs: Array, most: Array | float, seats: int) -> Array:
    """By move and grade, without the rare moves. It works on one turn or on many."""
    chances: Array = np.exp(np.maximum(logs - logs.max(-2, keepdims=True), _NEVER))
    folds, others = chances[..., s.FOLD, :], chances[..., s.STAY :, :]
    stays = others.sum(-2)
    wavering = folds * stays / (folds + stays) ** 2
    folds *= folds >= RARE * stays
    stays *= stays >= RARE * folds
    if seats == 2:
        folds, stays = CAUTION * folds**FIRMNESS, stays**FIRMNESS
    folds /= folds + stays

    # Folds that are too many are taken from the grades that are of two minds.
    wavering *= (folds > 0) & (wavering > _SURE)
    excess = (folds - np.expand_dims(most, -1)) @ grades().shares
    excess /= wavering @ grades().shares + 1e-9
    folds = np.maximum(0, folds - wavering * np.clip(excess, 0, _MOST_SWAY)[..., None])
    chances[..., s.FOLD, :] = folds

    others *= others >= RARE * others.max(-2, keepdims=True)
    others *= ((1 - folds) / others.sum(-2))[..., None, :]
    return chances
