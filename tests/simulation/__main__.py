"""Run seed after seed, and print the figures. Exits with 1 if any check objected."""

import argparse
import gc
import sys
from collections import Counter

from tests.simulation.episode import simulate


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--moves", type=int, default=0, help="go on until this many are made")
    parser.add_argument("--minutes", type=int, default=30, help="of faults, in each seed")
    parser.add_argument("--trace", action="store_true", help="print every event")
    options = parser.parse_args()

    gc.set_threshold(100_000)  # The usual 700 costs much of a long run's time.
    figures, faults, allowances = Counter(), Counter(), Counter()
    seed, failed = options.seed, 0
    while seed == options.seed or _moves(figures) < options.moves:
        journal = simulate(seed, options.minutes, print if options.trace else None)
        figures += journal.figures
        faults += journal.faults
        allowances += journal.allowances
        verdict = journal.objections[0] if journal.objections else "ok"
        moves = _moves(journal.figures)
        print(f"seed {seed}: {moves:,} moves, run {journal.fingerprint}, {verdict}", flush=True)
        seed, failed = seed + 1, failed + bool(journal.objections)

    hours = figures.pop("virtual seconds") / 3600
    _print_counts(f"{_moves(figures):,} moves in {hours:,.1f} virtual hours", figures)
    _print_counts(f"{faults.total():,} faults", faults)
    _print_counts(f"{allowances.total():,} unavoidable blemishes", allowances)
    print(f"\nSeeds {options.seed} to {seed - 1}: {failed} failed.")
    if failed:
        print(f"Replay one with --minutes {options.minutes} --trace --seed N.")
    return int(failed > 0)


def _moves(figures):
    return figures["moves by people"] + figures["moves by computers"]


def _print_counts(title, counts):
    print(f"\n{title}")
    for name, count in sorted(counts.items()):
        print(f"{count:>9,}  {name}")


if __name__ == "__main__":
    sys.exit(main())
