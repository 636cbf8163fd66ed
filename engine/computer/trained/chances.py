"""From how much each grade likes each move to how often `hard` makes it."""

import numpy as np

from engine.computer.trained import spot as s
from engine.computer.trained.network import Array

_RARE = 0.1  # beside the likeliest move, a chance below this is left over from training
_NEVER = -30  # the log of a chance that counts as none


def chances_of(logs: Array) -> Array:
    """By move and grade, without the rare moves. It works on one turn or on many."""
    chances: Array = np.exp(np.maximum(logs - logs.max(-2, keepdims=True), _NEVER))
    folds, others = chances[..., s.FOLD, :], chances[..., s.STAY :, :]
    stays = others.sum(-2)
    folds *= folds >= _RARE * stays
    stays *= stays >= _RARE * folds
    folds /= folds + stays
    others *= (others >= _RARE * others.max(-2, keepdims=True)) & (logs[..., s.STAY :, :] > -1e8)
    others *= ((1 - folds) / others.sum(-2))[..., None, :]
    return chances
