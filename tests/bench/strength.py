"""Measure the computer players: matches against set rivals, and the cost of a decision.

Run as `python -m tests.bench.strength`. It exits with 1 if a target is missed.
"""

import argparse
import random
import statistics
import sys
import time
from operator import sub

from engine import deal_hand
from engine.computer.level import Level
from engine.games import GAMES, USUAL
from tests.bench.arena.duplicate import OTHER_STAKES, Result, Stakes, duplicate_gains, play_out
from tests.bench.arena.exact import exact_gain
from tests.bench.arena.rivals import BOLD, TEAMS, TUNED, AlwaysCall, AlwaysRaise, Computer, Random

EASY, NORMAL, HARD = Computer(Level.EASY), Computer(Level.NORMAL), Computer(Level.HARD)
NETWORK = Computer(Level.HARD, effort=0)
# These never draw lots, so a hand of two against them is worked out and not played.
SET_RIVALS = {
    "always-call": AlwaysCall(),
    "always-raise": AlwaysRaise(),
    "threshold": TUNED[2],
    "bold threshold": BOLD,
}
# Hero, rival's name, rival, seats, deals. A closer match needs more deals.
MATCHES = (
    (HARD, "random", Random(), 2, 500),
    (HARD, "normal", NORMAL, 2, 4000),
    (NORMAL, "easy", EASY, 2, 4000),
    (HARD, "random", Random(), 5, 400),
    (HARD, "always-call", AlwaysCall(), 5, 1000),
    (HARD, "always-raise", AlwaysRaise(), 5, 1000),
    (NORMAL, "easy", EASY, 5, 1000),
)
# Rival's name, rival, seats, deals. `hard` plays each deal again by its network alone.
CROWDS = (
    ("threshold", TUNED[5], 3, 1500),
    ("normal", NORMAL, 3, 800),
    ("threshold", TUNED[5], 5, 1200),
    ("normal", NORMAL, 5, 800),
    ("big-bet team", TEAMS["big-bet team"], 5, 600),
    ("min-raise team", TEAMS["min-raise team"], 5, 2500),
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
SLOWEST_MEAN_MS, SLOWEST_MS = 100, 1000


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


def check_set_rivals(_seed, _scale):
    print("Antes that hard wins a hand at two seats, with ties as splits")
    for name, rival in SET_RIVALS.items():
        gain = exact_gain(rival)
        yield report(f"  {name:14} {gain:+.3f}", gain > 0)


def check_crowds(seed, scale):
    print("Antes that hard wins a hand in a crowd, and how many of them by solving")
    for name, rival, seats, deals in CROWDS:
        solving, plain = (
            duplicate_gains(hero, rival, seats, max(2, round(deals * scale)), seed)
            for hero in (HARD, NETWORK)
        )
        won, more = Result.of(solving), Result.of(list(map(sub, solving, plain)))
        line = f"  {name:14} {seats} seats  {won}  {more}"
        yield report(line, won.mean > won.margin and more.mean > -more.margin)


def check_matches(seed, scale):
    print("Antes won a hand on duplicate deals, with 95% intervals")
    for hero, name, rival, seats, deals in MATCHES:
        line, result = match(hero, name, rival, seats, deals * scale, seed)
        yield report(line, result.mean > result.margin)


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
        # With no maximum, a few huge banks swamp the small edge that there is at two seats.
        for seats, deals in ((2, 2400 if stakes.maximum else 9600), (5, 800)):
            count = max(2, round(deals * scale))
            gains = duplicate_gains(HARD, NORMAL, seats, count, seed, stakes=stakes)
            result = Result.of(gains)
            yield report(
                f"  hard v normal, {name:10} {seats} seats  {result}", result.mean > result.margin
            )


def check_speed(seed, scale):
    print("CPU for a decision by hard against normal, with other stacks in every hand")
    rng = random.Random(seed)
    play_out([HARD] * 3, "loads the network")
    for seats in (2, 5):
        timed = Timed(HARD)
        for number in range(max(seats, round(150 * scale))):
            players = [timed if seat == number % seats else NORMAL for seat in range(seats)]
            stakes = Stakes(rng.randint(500, 1500), hero_chips=rng.randint(500, 1500))
            play_out(players, f"{seed}/speed/{number}", stakes=stakes)
        mean, most = statistics.fmean(timed.milliseconds), max(timed.milliseconds)
        line = f"  {seats} seats: mean {mean:.0f} ms, at most {most:.0f} ms"
        yield report(line, mean < SLOWEST_MEAN_MS and most < SLOWEST_MS)
    timed = Timed(HARD)
    for calls in (17, 18, 90):
        hand = deal_hand(["As Ks 7h", "8d 9d Jc"], [3000 + calls] * 2).play("bet")
        for _ in range(calls):
            hand = hand.play("call")
        timed.move(hand, rng)
    most = max(timed.milliseconds)
    yield report(f"  late in a long hand, with nothing cached: {most:.0f} ms", most < SLOWEST_MS)


def main():
    checks = {
        "speed": check_speed,
        "set-rivals": check_set_rivals,
        "matches": check_matches,
        "crowds": check_crowds,
        "stakes": check_stakes,
        "other-games": check_ladders,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="benchmark")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    parser.add_argument("--only", nargs="+", choices=checks, default=list(checks))
    asked = parser.parse_args()
    met = [met for name in asked.only for met in checks[name](asked.seed, asked.scale)]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
