"""Try the solver's sampling with each setting halved and doubled.

Run as `python -m tests.bench.tune_recipe`, and copy what is clearly better into
`engine/computer/solver/recipe.py`. Each trial gets the same CPU time, and is judged by the exact
best response at the default heads-up table. Short trials are noisy.
"""

import argparse
import time
from dataclasses import replace

from engine.computer.book.pages import HEADS_UP
from engine.computer.solver.binding import bind, pages_of
from engine.computer.solver.recipe import RECIPES
from engine.computer.solver.selfplay import SelfPlay
from tests.bench.attack.best_response import exploitability


def trial(course, seconds, **binding):
    play, started = SelfPlay(course), time.process_time()
    while time.process_time() - started < seconds:
        play.play(1)
    return exploitability(bind(pages_of(play.memory, course.pages, **binding)), faint=1e-3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30, help="for each trial")
    seconds, course = parser.parse_args().seconds, RECIPES[HEADS_UP][0]
    SelfPlay(course).play(1)  # compiles
    print(f"as it is: {trial(course, seconds):.2f}", flush=True)
    for noise in (0, 0.15, 0.5):
        print(f"noise={noise}: {trial(course, seconds, noise=noise):.2f}", flush=True)
    for name, value in course.sampling._asdict().items():
        for tried in (value / 2, value * 2):
            changed = replace(course, sampling=course.sampling._replace(**{name: tried}))
            print(f"{name}={tried:g}: {trial(changed, seconds):.2f}", flush=True)


if __name__ == "__main__":
    main()
