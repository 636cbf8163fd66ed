"""Measure the computer players: matches against set rivals, and the cost of a decision.

Run as `python -m tests.bench.strength`. It exits with 1 if a target is missed.
"""

import argparse
import random
import statistics
import sys
import time

from engine import deal_hand
from engine.computer.level import Level
from engine.games import GAMES, USUAL
from tests.bench.arena.duplicate import OTHER_STAKES, Result, duplicate_gains, play_out
from tests.bench.arena.rivals import BOLD, TEAMS, TUNED, AlwaysCall, AlwaysRaise, Computer, Random

EASY, NORMAL, HARD = Computer(Level.EASY), Computer(Level.NORMAL), Computer(Level.HARD)
# Hero, rival's name, rival, seats, deals. A closer match needs more deals.
MATCHES = (
    (HARD, "random", Random(), 2, 4000),
    (HARD, "always-call", AlwaysCall(), 2, 6000),
    (HARD, "always-raise", AlwaysRaise(), 2, 6000),
    (HARD, "threshold", TUNED[2], 2, 40_000),
    (HARD, "bold threshold", BOLD, 2, 80_000),
    (HARD, "normal", NORMAL, 2, 8000),
    (NORMAL, "easy", EASY, 2, 4000),
    (HARD, "random", Random(), 5, 1000),
    (HARD, "always-call", AlwaysCall(), 5, 1000),
    (HARD, "always-raise", AlwaysRaise(), 5, 1000),
    (HARD, "threshold", TUNED[5], 5, 5000),
    (HARD, "normal", NORMAL, 5, 1500),
    (NORMAL, "easy", EASY, 5, 1000),
)
# In each of the other games: its key, hero, rival, seats, deals.
LADDERS = [
    (key, *rung)
    for key in GAMES
    if key != USUAL.key
    for rung in (
        (HARD, NORMAL, 2, 5000),
        (NORMAL, EASY, 2, 5000),
        (HARD, NORMAL, 5, 1200),
        (NORMAL, EASY, 5, 500),
    )
]
SLOWEST_MEAN_MS = 2


class Timed:
    def __init__(self, player):
        self.player, self.buys, self.milliseconds = player, player.buys, []

    def move(self, hand, rng):
        started = time.thread_time()
        move = self.player.move(hand, rng)
        if len(hand.options) > 1:
            self.milliseconds.append(1000 * (time.thread_time() - started))
        return move


def report(line, met):
    print(line if met else f"{line}  MISSED", flush=True)
    return met


def check_matches(seed, scale):
    print("Antes won a hand on duplicate deals, with 95% intervals")
    for hero, name, rival, seats, deals in MATCHES:
        line, result = match(hero, name, rival, seats, deals * scale, seed)
        yield report(line, result.mean > result.margin)
    for name, team in TEAMS.items():
        print(match(HARD, name, team, 5, 2500 * scale, seed)[0], " (no target)", flush=True)


def check_ladders(seed, scale):
    print("The same in the other games")
    for key, hero, rival, seats, deals in LADDERS:
        count, own_seed = deals * scale, f"{seed}/{key}"
        line, result = match(hero, rival.level, rival, seats, count, own_seed, GAMES[key])
        yield report(f"  {key:7}{line}", result.mean > result.margin)


def match(hero, name, rival, seats, deals, seed, played=USUAL):
    deals = max(2, round(deals))
    result = Result.of(duplicate_gains(hero, rival, seats, deals, f"{seed}/{name}/{seats}", played))
    return f"  {hero.level:6} v {name:14} {seats} seats {deals:8,} deals  {result}", result


def check_stakes(seed, scale):
    print("The same at other tables")
    for name, stakes in OTHER_STAKES.items():
        for seats, deals in ((2, 3000), (5, 600)):
            more = 1 if stakes.maximum else 8  # a few huge banks make for more noise
            count = max(2, round(deals * more * scale))
            gains = duplicate_gains(HARD, NORMAL, seats, count, seed, stakes=stakes)
            result = Result.of(gains)
            yield report(
                f"  hard v normal, {name:10} {seats} seats  {result}", result.mean > result.margin
            )


def check_speed(seed):
    print("CPU for a decision by hard, at a table of its own kind")
    for seats in (2, 5, 11):
        play_out([HARD] * seats, "loads the network")
        timed = Timed(HARD)
        for number in range(1000):
            play_out([timed] * seats, f"{seed}/speed/{number}")
        mean, cuts = (
            statistics.fmean(timed.milliseconds),
            statistics.quantiles(timed.milliseconds, n=100),
        )
        line = (
            f"  {seats:2} seats: mean {mean:.2f} ms, 99th percentile {cuts[98]:.2f} ms, "
            f"{len(timed.milliseconds) / 1000:.1f} decisions a deal"
        )
        yield report(line, mean < SLOWEST_MEAN_MS)
    deck, timed = USUAL.deck, Timed(HARD)
    hand = deal_hand([deck[at : at + 3] for at in range(0, 33, 3)], [10**6] * 11).play("bet")
    for number in range(200):
        hand = hand.play("call")
        timed.move(hand, random.Random(number))
    print(f"  11 seats, in a hand of 200 moves: at most {max(timed.milliseconds):.2f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--other-games", action="store_true", help=f"leave {USUAL.key} out")
    arguments = parser.parse_args()
    seed, scale, met = arguments.seed, arguments.scale, []
    if not arguments.other_games:
        met += [*check_speed(seed), *check_matches(seed, scale), *check_stakes(seed, scale)]
    met += check_ladders(seed, scale)
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
