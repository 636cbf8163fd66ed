"""From how much each grade likes each move to how often `hard` makes it."""

import numpy as np

from engine.computer.trained import spot as s
from engine.computer.trained.grades import grades
from engine.computer.trained.network import Array
from engine.computer.trained.spot import Spot, at

# Beside the likeliest move, a chance below this is left over from training.
# `python -m tests.bench.tune_recipe --cuts` tries others.
RARE = 0.1
_NEVER = -30  # the log of a chance that counts as none


def most_folds(spot: Spot) -> float:
    """The share of hands beyond which folding lets a heads-up hand's first bet pay with any cards.

    Later in a hand there is no such bound, as the hands that `hard` may hold are no longer all.
    """
    mover, cost = spot[s.TURN], spot[s.TO_STAY]
    if spot[s.SEATS] > 2 or not spot[s.FULL_BET] or spot[at(mover) + s.WAGERS]:
        return 1.0
    return float(cost / (spot[s.BANK] - spot[s.STAKE] + cost))


def chances_of(logs: Array, most: Array | float) -> Array:
    """By move and grade, without the rare moves. It works on one turn or on many."""
    chances: Array = np.exp(np.maximum(logs - logs.max(-2, keepdims=True), _NEVER))
    folds, others = chances[..., s.FOLD, :], chances[..., s.STAY :, :]
    stays = others.sum(-2)
    folds *= folds >= RARE * stays
    folds /= folds + stays * (stays >= RARE * folds)

    # Folds that are too many are taken from the grades that are of two minds.
    wavering, excess = folds * (1 - folds), folds @ grades().shares - most
    folds -= wavering * np.clip(excess / (wavering @ grades().shares + 1e-9), 0, 1)[..., None]

    others *= others >= RARE * others.max(-2, keepdims=True)
    others *= ((1 - folds) / others.sum(-2))[..., None, :]
    return chances
