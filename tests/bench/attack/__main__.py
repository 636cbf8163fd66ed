"""Attack `hard` at `seka33` with players that adapt to it, in the real engine.

Run as `python -m tests.bench.attack`. It exits with 1 if an attacker may be winning more than the
goal allows.
"""

import argparse
import sys
from math import inf

from engine.computer.level import Level
from engine.computer.trained.network import shipped
from tests.bench.arena.duplicate import DEFAULT, OTHER_STAKES, Result, Stakes, duplicate_gains
from tests.bench.arena.rivals import Computer
from tests.bench.attack.best_response import exploitability
from tests.bench.attack.learner import Learner
from tests.bench.attack.local_best import LocalBestResponse
from tests.bench.attack.retrained import Retrained

HARD = Computer(Level.HARD)
TABLES = {
    "default": DEFAULT,
    **OTHER_STAKES,
    "deep": Stakes(chips=10_000, maximum=None),
    "uneven": Stakes(chips=40, maximum=None, hero_chips=10**5),
}
DEALS = {2: 1000, 3: 800, 5: 500}  # by seats
# By table and seats: the most that may be lost, in antes a hand. A svara's is 2% of its bank.
GOALS = {
    ("default", 2): 0.05,
    ("default", 3): 0.25,
    ("default", 5): 0.25,
    ("deep", 2): 0.2,
    ("unlimited", 2): 0.2,
    ("svara", 2): 0.8,
}


def fits(name, seats, stakes):
    if name == "retrained":  # it knows equal stacks only
        return seats > 2 and not stakes.hero_chips
    return name != "tree" or seats == 2


def attack(name, seats, stakes, practice, scale):
    deals = max(2, round(DEALS[seats] * scale))
    if name == "tree":
        return Result(exploitability(stakes, faint=0.04 / scale), 0)
    if name == "retrained":
        attacker = Retrained(HARD, shipped(), seats, stakes, practice // 2)
    elif name == "learner":
        attacker = Learner(HARD)
        attacker.practise(seats, practice, stakes, "practice")
    else:
        attacker, deals = LocalBestResponse(HARD, stakes.maximum), max(2, deals // 2)
    return Result.of(duplicate_gains(attacker, HARD, seats, deals, "attack", stakes=stakes))


def main():
    names = ["learner", "local", "retrained", "tree"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attackers", nargs="+", choices=names, default=names)
    parser.add_argument("--seats", nargs="+", type=int, choices=DEALS, default=list(DEALS))
    parser.add_argument("--tables", nargs="+", choices=TABLES, default=["default"])
    parser.add_argument(
        "--practice",
        type=int,
        default=6000,
        help="the learner's hands. The retrained copy gets a step for every 2.",
    )
    parser.add_argument(
        "--scale", type=float, default=1, help="multiplies the deals, and the tree search's width"
    )
    asked, missed = parser.parse_args(), False
    print("Antes that the attacker wins a hand, with 95% intervals")
    for table in asked.tables:
        for seats in asked.seats:
            for name in (name for name in asked.attackers if fits(name, seats, TABLES[table])):
                result = attack(name, seats, TABLES[table], asked.practice, asked.scale)
                misses = result.mean + result.margin > GOALS.get((table, seats), inf)
                missed |= misses
                print(
                    f"  {table:9} {seats} seats {name:9} {result}{'  MISSED' * misses}", flush=True
                )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
