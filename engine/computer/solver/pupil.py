"""A network in training.

It learns by SOAP (Vyas and others, 2024), which is Adam along the axes in which a layer's gradients
vary apart. Rare turns then get as firm a say as common ones.
"""

from itertools import pairwise

import numpy as np

from engine.computer.solver.compiling import compiled
from engine.computer.trained.network import Array, Network

_F = np.float32
_MEMORY = 0.99  # of the gradients' sizes
_NEW_AXES = 40  # steps
_WIDEST = 300  # a side of a layer that is longer keeps its own axes


def new_network(*sizes: int) -> Network:
    """One that answers 0 to everything."""
    rng = np.random.default_rng(sizes)
    layers = [rng.normal(0, (2 / a) ** 0.5, (a + 1, b)).astype(_F) for a, b in pairwise(sizes)]
    for layer in layers:
        layer[-1] = 0
    layers[-1][:] = 0
    return layers


class Pupil:
    def __init__(self, network: Network, turns: int) -> None:
        self.network = [layer.copy() for layer in network]
        self._inputs = [np.ones((turns, len(layer)), _F) for layer in network]
        self._steppers = [_Stepper(layer.shape) for layer in network]

    def answer(self, turns: slice, features: Array, answers: Array) -> None:
        """Fill `answers`, and remember how they came about."""
        self._inputs[0][turns, :-1] = features
        for layer, (rows, hidden) in zip(self.network, pairwise(self._inputs), strict=False):
            np.maximum(rows[turns] @ layer, 0, out=hidden[turns, :-1])
        last = self.network[-1]
        np.matmul(self._inputs[-1][turns], last, out=answers.reshape(-1, last.shape[1]))

    def learn(self, pulls: Array, pace: float) -> None:
        """Move each remembered answer the way that it is pulled."""
        pulls = pulls.reshape(-1, self.network[-1].shape[1])
        for depth in reversed(range(len(self.network))):
            layer, rows = self.network[depth], self._inputs[depth][: len(pulls)]
            gradient = rows.T @ pulls
            if depth:
                pulls = pulls @ layer[:-1].T
                pulls *= rows[:, :-1] > 0
            layer += self._steppers[depth].step(gradient, pace)


class _Stepper:
    def __init__(self, shape: tuple[int, ...]) -> None:
        self._steps, self._squares = 0, np.zeros(shape, _F)
        self._spreads = [np.zeros((side, side), _F) for side in shape if side <= _WIDEST]
        self._axes = [np.eye(len(spread), dtype=_F) for spread in self._spreads]

    def step(self, gradient: Array, pace: float) -> Array:
        if self._steps % 4 == 0:
            for spread, side in zip(self._spreads, (gradient, gradient.T), strict=False):
                spread *= _F(_MEMORY)
                spread += side @ side.T
        if self._steps % _NEW_AXES == 0:
            self._turn_axes()
        self._steps += 1
        left, *right = self._axes
        turned = left.T @ gradient @ right[0] if right else left.T @ gradient
        _scale(turned, self._squares, pace * (1 - _MEMORY**self._steps) ** 0.5)
        change: Array = left @ turned @ right[0].T if right else left @ turned
        return change

    def _turn_axes(self) -> None:
        for side, spread in enumerate(self._spreads):
            axes = np.ascontiguousarray(np.linalg.eigh(spread)[1])
            overlap = (axes.T @ self._axes[side]) ** 2
            self._squares = self._squares @ overlap.T if side else overlap @ self._squares
            self._axes[side] = axes


@compiled
def _scale(gradient: Array, squares: Array, pace: float) -> None:
    for row in range(gradient.shape[0]):
        for column in range(gradient.shape[1]):
            part = gradient[row, column]
            square = _F(_MEMORY) * squares[row, column] + _F(1 - _MEMORY) * part * part + _F(1e-10)
            squares[row, column] = square
            gradient[row, column] = _F(pace) * part / np.sqrt(square)
