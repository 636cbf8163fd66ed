"""Run seed after seed, and print the figures. Exits with 1 if any check objected."""

import argparse
import gc
import sys
from collections import Counter

from tests.simulation.crowds import Crowd
from tests.simulation.episode import Plan, simulate
from tests.simulation.journal import count_moves


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--moves", type=int, default=0, help="go on until this many are made")
    parser.add_argument("--minutes", type=int, default=30, help="of faults, in each seed")
    parser.add_argument("--crowds", action="store_true", help="play games of several tables")
    parser.add_argument("--trace", action="store_true", help="print every event")
    options = parser.parse_args()

    gc.set_threshold(100_000)  # The usual 700 costs much of a long run's time.
    figures, faults, allowances, seeds = Counter(), Counter(), Counter(), Counter()
    seed, failed = options.seed, 0
    while seed == options.seed or count_moves(figures) < options.moves:
        crowd = Crowd.of(seed) if options.crowds else None
        journal = simulate(seed, options.minutes, print if options.trace else None, crowd=crowd)
        figures += journal.figures
        faults += journal.faults
        allowances += journal.allowances
        verdict = journal.objections[0] if journal.objections else "ok"
        moves, kinds = count_moves(journal.figures), Plan.of(seed, crowd=crowd).kinds
        seeds.update(kinds)
        run = f"run {journal.fingerprint}, {verdict}"
        print(f"seed {seed} {', '.join(kinds)}: {moves:,} moves, {run}", flush=True)
        seed, failed = seed + 1, failed + bool(journal.objections)

    hours = figures.pop("virtual seconds") / 3600
    _print_counts(f"{count_moves(figures):,} moves in {hours:,.1f} virtual hours", figures)
    _print_counts(f"{faults.total():,} faults", faults)
    _print_counts(f"{allowances.total():,} allowances, each charged to a fault", allowances)
    _print_counts(f"Seeds {options.seed} to {seed - 1}: {failed} failed", seeds)
    if failed:
        same = f"--minutes {options.minutes}{' --crowds' * options.crowds}"
        print(f"Replay one with {same} --trace --seed N.")
    return int(failed > 0)


def _print_counts(title, counts):
    print(f"\n{title}")
    for name, count in sorted(counts.items()):
        print(f"{count:>9,}  {name}")


if __name__ == "__main__":
    sys.exit(main())
