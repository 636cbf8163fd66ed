"""Remake the books that `hard` plays from. It needs Numba: `pip install '.[solver]'`."""

import argparse
from math import ceil, inf
from pathlib import Path

import numpy as np

from engine.computer import book
from engine.computer.solver.binding import Pages, bind, pages_of
from engine.computer.solver.recipe import RECIPES
from engine.computer.solver.selfplay import SelfPlay

_REPORTS = 10


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m engine.computer.solver", description=__doc__)
    parser.add_argument("--book", choices=RECIPES, help="only this one")
    parser.add_argument("--effort", type=float, default=1, help="multiplies the hands played")
    parser.add_argument("--into", type=Path, default=Path(book.__file__).parent, help="a folder")
    asked = parser.parse_args(arguments)
    if not 0 < asked.effort < inf:
        parser.error("--effort must be a number above 0")
    if not asked.into.is_dir():
        parser.error(f"{asked.into} is no folder")
    for name in [asked.book] if asked.book else RECIPES:
        pages: Pages = {}
        for course in RECIPES[name]:
            play, hands = SelfPlay(course), ceil(asked.effort * course.hands)
            for report in range(1, _REPORTS + 1):
                play.play(ceil(hands * report / _REPORTS) - play.hands)
                print(f"{name}: {play.hands:,} of {hands:,} hands", flush=True)
            pages |= pages_of(play.memory, course.pages, course.thorough)
        path = asked.into / f"{name}.npz"
        np.savez_compressed(path, **vars(bind(pages)))
        print(f"{path}: {path.stat().st_size // 1000:,} kB")


if __name__ == "__main__":
    main()
