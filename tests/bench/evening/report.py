"""The figures as a table, with a column for each case."""

from tests.bench.evening.cases import NAMES
from tests.bench.evening.figures import (
    BURIED,
    LEAST_PACE,
    MOST_BURIED_TURNS,
    MOST_SECONDS_BEHIND,
    MOST_SOUNDS_IN_AN_HOUR,
    pace,
)


def report(results):
    """A table for each kind of group."""
    kinds = dict.fromkeys(case.supergroup for case in results)
    return "\n\n".join(
        side_by_side([_column(results, case) for case in results if case.supergroup is kind])
        for kind in kinds
    )


def side_by_side(columns: list[dict[str, str]]) -> str:
    width = max(map(len, columns[0]))
    return "\n".join(
        label.ljust(width) + "".join(column[label].rjust(14) for column in columns)
        for label in columns[0]
    )


def _column(results, case):
    figures, share = results[case], pace(results, case)
    distracted = len(case.distracted)
    watchers = len(NAMES) - distracted
    group, who, *calls = str(case).split(", ")
    least_pace = LEAST_PACE.get(case.calls)

    def hourly(count, people=1):
        return f"{count / people / figures.hours:.1f}" if people else "-"

    return {
        "": group,
        " ": who,
        "  ": "".join(calls),
        "Hands an hour": hourly(figures.hands),
        "  of the watching pace": "-" if share is None else f"{share:.1%}",
        "  goal": f"{least_pace:.0%}" if least_pace else "-",
        "Turns an hour": hourly(figures.turns),
        "Sounds in the loudest hour, anyone else": str(figures.loudest_hour),
        "  goal ": str(MOST_SOUNDS_IN_AN_HOUR.get(case.calls, "-")),
        f"Turns {BURIED}+ messages up (goal {MOST_BURIED_TURNS:.0%})": (
            f"{figures.buried_share:.1%}"
        ),
        f"Results {BURIED}+ messages up (goal 0)": f"{figures.buried_results} of {figures.hands}",
        f"Worst wait for a move to show (goal {MOST_SECONDS_BEHIND} s)": (
            f"{figures.worst_delay:.2f} s"
        ),
        "Sends and edits a minute": hourly(figures.calls / 60),
        "Deletes a minute": hourly(figures.deletes / 60),
        "Mentions an hour, each watcher": hourly(figures.watcher_mentions, watchers),
        "Mentions an hour, each distracted": hourly(figures.distracted_mentions, distracted),
        "Private calls an hour, each distracted": hourly(figures.private_calls, distracted),
        "Turns an hour, each watcher": hourly(figures.turns - figures.distracted_turns, watchers),
        "Turns an hour, each distracted": hourly(figures.distracted_turns, distracted),
        "Turns lost to the clock": f"{figures.lost_turns} of {figures.turns}",
        "  by the distracted": f"{figures.distracted_lost_turns} of {figures.distracted_turns}",
    }
