"""Remake the network that `hard` plays by. It needs Numba: `pip install '.[solver]'`.

Another processor rounds differently, and so makes another network of about the same strength.
"""

import argparse
from functools import partial
from math import ceil
from pathlib import Path

import numpy as np

from engine.computer import trained
from engine.computer.solver.recipe import Recipe
from engine.computer.solver.selfplay import train
from engine.computer.trained.network import FILE

_REPORTS, _MOST_EFFORT = 20, 10_000


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m engine.computer.solver", description=__doc__)
    parser.add_argument("--effort", type=float, default=1, help="multiplies the hands played")
    parser.add_argument("--into", type=Path, default=Path(trained.__file__).parent, help="a folder")
    asked = parser.parse_args(arguments)
    if not 0 < asked.effort <= _MOST_EFFORT:
        parser.error(f"--effort must be a number above 0, and at most {_MOST_EFFORT:,}")
    if not asked.into.is_dir():
        parser.error(f"{asked.into} is no folder")
    steps, path = ceil(asked.effort * Recipe().steps), asked.into / FILE
    np.savez_compressed(path, *train(Recipe(steps), partial(_report, steps)))
    print(f"{path}: {path.stat().st_size // 1000:,} kB")


def _report(steps: int, step: int) -> None:
    if step % ceil(steps / _REPORTS) == 0:
        print(f"step {step:,} of {steps:,}", flush=True)


if __name__ == "__main__":
    main()
