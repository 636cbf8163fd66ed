"""The goals of tables that are played in private, and their figures as tables."""

from statistics import mean

from tests.bench.evening.figures import MOST_SECONDS_BEHIND
from tests.bench.evening.private_tables import Run
from tests.bench.evening.report import side_by_side
from tests.bench.evening.waits import percentile

FORUM_TABLES, LEAST_QUIET_PACE = 6, 0.95
CLUBS = 100
MOST_COMMITS = 2  # for a move, while the token has calls to spare


def slowest_pace(lone: Run, forum: Run) -> float:
    """In moves: the luck of the cards changes an evening's hands by more than the goal allows."""
    return min(t.moves for t in forum.tables) / forum.hours / (lone.total("moves") / lone.hours)


def missed_in_forum(lone: Run, forum: Run) -> list[str]:
    share = slowest_pace(lone, forum)
    missed = [f"a quiet table kept {share:.1%} of a lone one's pace"] * (share < LEAST_QUIET_PACE)
    return missed + _faults(lone, "a lone quiet table") + _faults(forum, "quiet tables")


def missed_in_clubs(run: Run) -> list[str]:
    name, late = f"{len(run.tables)} private tables", percentile(run.seconds("turns"), 99)
    is_late = len(run.tables) <= CLUBS and late > MOST_SECONDS_BEHIND
    return [f"{name}: a turn took {late:.2f} s to show"] * is_late + _faults(run, name)


def _faults(run: Run, name: str) -> list[str]:
    checks = [
        (not all(table.moves for table in run.tables), "a table stood still"),
        (run.violations, f"Telegram objected: {run.violations[:3]}"),
    ]
    return [f"{name}: {text}" for is_missed, text in checks if is_missed]


def forum_report(lone: Run, forum: Run) -> str:
    goal = f"Slowest table's share of a lone one's moves (goal {LEAST_QUIET_PACE:.0%})"
    return side_by_side(
        [
            _column(run, "Quiet tables of six in a forum")
            | {goal: "-" if run is lone else f"{slowest_pace(lone, run):.1%}"}
            for run in (lone, forum)
        ]
    )


def clubs_report(runs: list[Run]) -> str:
    def column(run: Run) -> dict[str, str]:
        goal, moves = f"goal {MOST_COMMITS} with calls to spare", max(1, run.total("moves"))
        return _column(run, "Private tables of four on a token") | {
            f"Commits for a move ({goal})": f"{run.total('move_commits') / moves:.2f}",
            "  with deals and looks": f"{run.total('commits') / moves:.2f}",
        }

    return side_by_side([column(run) for run in runs])


def _column(run: Run, title: str) -> dict[str, str]:
    def late(kind: str) -> str:
        seconds = run.seconds(kind)
        return f"{percentile(seconds, 50):.1f}, {percentile(seconds, 99):.2f}"

    def hourly(count: str) -> str:
        return f"{run.total(count) / len(run.tables) / run.hours:.1f}"

    skipped = run.total("skipped_results")
    return {
        title: str(len(run.tables)),
        "Hands an hour, each table": hourly("hands"),
        "Moves an hour, each table": hourly("moves"),
        "Seconds between hands": f"{mean(run.seconds('pauses') or [0]):.1f}",
        "Sends and edits a second": f"{run.calls / run.hours / 3600:.1f}",
        "Seconds until shown: median, 99th percentile": "",
        f"  a turn after a move (goal {MOST_SECONDS_BEHIND})": late("turns"),
        "  a turn after a deal": late("first_turns"),
        "  a result": late("results"),
        "  a move, to the others": late("copies"),
        "Results never shown to a player": f"{skipped} of {skipped + len(run.seconds('results'))}",
        "Turns lost to the clock": str(run.total("lost_turns")),
    }
