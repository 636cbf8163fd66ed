"""Try the solver's settings, each halved and doubled.

Run as `python -m tests.bench.tune_recipe`, and copy what is clearly better into
`engine/computer/solver/recipe.py`. A trial is a short heads-up training, judged by the tree search
at the default table. Two trials that differ by under 0.2 say nothing.
"""

import argparse
from unittest.mock import patch

from engine.computer.solver.recipe import RECIPES, Recipe
from engine.computer.solver.selfplay import train
from engine.computer.trained import chances, overbets
from engine.computer.trained.network import HEADS_UP, shipped
from tests.bench.arena.duplicate import Stakes
from tests.bench.arena.rivals import BOLD
from tests.bench.attack.best_response import exploitability
from tests.bench.strength import HARD, match

CHANCES = {"RARE": (0.03, 0.1, 0.3), "FIRMNESS": (1, 1.5), "CAUTION": (1, 2.2)}
OVERBETS = {"PRACTISED": (50, 100, 300, 10**9), "SPARE": (0, 4, 16, 32)}


def trial(recipe):
    return exploitability(train(HEADS_UP, recipe), apart=2, faint=0.003)


def try_chances():
    for name, values in CHANCES.items():
        for value in values:
            with patch.object(chances, name, value):
                lost = exploitability(shipped(HEADS_UP))
                _, won = match(HARD, "b", BOLD, 2, 25_000, "tune")
            print(f"{name} {value}: the tree search wins {lost:.2f}, and `BOLD` loses {won}")


def try_overbets():
    for name, values in OVERBETS.items():
        for value in values:
            print(f"{name} {value}: with so many chips and no maximum, the tree search wins")
            for chips in (3000, 10**4, 10**5):
                with patch.object(overbets, name, value):
                    lost = exploitability(shipped(HEADS_UP), Stakes(chips, None), 2, 0.002)
                print(f"{chips:10,} {lost:.2f}", flush=True)


def main():
    names = Recipe._fields[1:]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2000, help="for each trial")
    parser.add_argument("--settings", nargs="+", choices=names, default=names)
    parser.add_argument("--chances", action="store_true", help="try the shipped network's rules")
    parser.add_argument("--overbets", action="store_true", help="try the answer to huge wagers")
    asked = parser.parse_args()
    if asked.overbets:
        try_overbets()
        return
    if asked.chances:
        try_chances()
        return
    recipe = RECIPES[HEADS_UP]._replace(steps=asked.steps)
    print(f"as it is: {trial(recipe):.2f}", flush=True)
    for name in asked.settings:
        value = getattr(recipe, name)
        for tried in (type(value)(value / 2), value * 2):
            print(f"{name}={tried:g}: {trial(recipe._replace(**{name: tried})):.2f}", flush=True)


if __name__ == "__main__":
    main()
