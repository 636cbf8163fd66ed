"""A small neural network: from a turn's features to how much each grade likes each move."""

from functools import cache
from importlib.resources import files
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Network = list[Array]  # a matrix for each layer, whose last row is the biases

FILE = "crowd.npz"


def run(network: Network, rows: Array) -> Array:
    for layer in network[:-1]:
        rows = np.maximum(rows @ layer[:-1] + layer[-1], 0)
    answers: Array = rows @ network[-1][:-1] + network[-1][-1]
    return answers


def load(file: IO[bytes]) -> Network:
    with np.load(file, allow_pickle=False) as layers:
        return list(layers.values())


@cache
def shipped() -> Network:
    with (files("engine.computer.trained") / FILE).open("rb") as file:
        return load(file)
