"""Friends play in a group, at quiet tables and in clubs. Exits with 1 if a goal is missed."""

import argparse
import sys

from tests.bench.evening.cases import DISTRACTED, NAMES, Calls, Case
from tests.bench.evening.figures import missed_goals
from tests.bench.evening.night import measure, play_evening
from tests.bench.evening.private_report import (
    CLUBS,
    FORUM_TABLES,
    clubs_report,
    forum_report,
    missed_in_clubs,
    missed_in_forum,
)
from tests.bench.evening.private_tables import play_clubs, play_forum
from tests.bench.evening.report import report

_PARTS = ("group", "forum", "clubs")


def main():
    parser = argparse.ArgumentParser("python -m tests.bench.evening", description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="evenings for each case")
    parser.add_argument(
        "--hours", type=float, help="2 in a group, 1 in a forum, 0.05 in clubs, 0.25 with --read"
    )
    parser.add_argument("--only", choices=_PARTS, help="one part of the benchmark")
    parser.add_argument(
        "--clubs", type=int, nargs="+", default=[30, CLUBS], metavar="N", help="tables on a token"
    )
    reading = parser.add_argument_group("reading one evening")
    reading.add_argument(
        "--read",
        choices=NAMES,
        metavar="NAME",
        help=f"print the chat as one of {', '.join(NAMES)} meets it; "
        f"{' and '.join(DISTRACTED)} look only when called",
    )
    reading.add_argument("--seed", type=int, default=0)
    reading.add_argument("--basic", action="store_true", help="in a basic group")
    reading.add_argument("--watching", action="store_true", help="with nobody distracted")
    reading.add_argument(
        "--calls", type=Calls, choices=list(Calls), default=Calls.PRIVATE, help="to the distracted"
    )
    options = parser.parse_args()
    if min(options.seeds, *options.clubs) < 1 or (options.hours is not None and options.hours <= 0):
        parser.error("--seeds, --clubs and --hours must be above 0")

    if options.read:
        case = Case(not options.basic, DISTRACTED, options.calls)
        case = case.watching if options.watching else case
        play_evening(case, options.seed, options.hours or 0.25, options.read)
        return 0
    missed = []
    for part in [options.only] if options.only else _PARTS:
        table, goals = _measure(part, options)
        print(table, end="\n\n", flush=True)
        missed += goals
    for goal in missed:
        print(f"Missed: {goal}")
    return 1 if missed else 0


def _measure(part: str, options: argparse.Namespace) -> tuple[str, list[str]]:
    """Its table of figures, and the goals that it missed."""
    if part == "group":
        results = measure(options.seeds, options.hours or 2)
        return report(results), missed_goals(results)
    if part == "forum":
        lone, forum = (play_forum(tables, options.hours or 1) for tables in (1, FORUM_TABLES))
        return forum_report(lone, forum), missed_in_forum(lone, forum)
    runs = [play_clubs(tables, options.hours or 0.05) for tables in options.clubs]
    return clubs_report(runs), [goal for run in runs for goal in missed_in_clubs(run)]


if __name__ == "__main__":
    sys.exit(main())
