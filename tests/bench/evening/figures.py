"""What is counted at an evening, and the goals that it is held to."""

from bisect import bisect_left
from dataclasses import dataclass, field, fields

from tests.bench.evening.cases import NAMES, Calls

BURIED = 5  # messages below a table that push it off a phone's screen

# A table that may not call its distracted players goes on without them, so its pace proves nothing.
LEAST_PACE = {Calls.PRIVATE: 0.88, Calls.ALWAYS: 0.85}
MOST_SOUNDS_IN_AN_HOUR = {Calls.PRIVATE: 0, Calls.RATIONED: 6}
MOST_BURIED_TURNS = 0.10
MOST_SECONDS_BEHIND = 4
# Of their fair share of turns. A table that drops its slow players is fast for the wrong reason.
LEAST_PART = 0.7


@dataclass
class Figures:
    """Counts, which add up over evenings."""

    hours: float = 0
    hands: int = 0  # results shown, a svara's included
    turns: int = 0
    distracted_turns: int = 0
    buried_turns: int = 0
    buried_results: int = 0
    unshown_results: int = 0
    lost_turns: int = 0
    distracted_lost_turns: int = 0
    calls: int = 0  # sends and edits, which Telegram limits
    deletes: int = 0
    watcher_mentions: int = 0
    distracted_mentions: int = 0
    private_calls: int = 0  # messages that sound in a private chat
    # For each evening, when the bot's messages sounded for a member who is not playing, from the
    # first deal to the summary.
    sounds: list[list[float]] = field(default_factory=list, repr=False)
    delays: list[float] = field(default_factory=list, repr=False)  # from a move to its showing
    violations: list[str] = field(default_factory=list)

    def __add__(self, other):
        return Figures(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    @property
    def hands_an_hour(self):
        return self.hands / self.hours

    @property
    def buried_share(self):
        return self.buried_turns / max(1, self.turns)

    @property
    def worst_delay(self):
        return max(self.delays, default=0)

    @property
    def loudest_hour(self) -> int:
        """The most sounds in any 60 minutes."""
        counts = (bisect_left(at, at[n] + 3600) - n for at in self.sounds for n in range(len(at)))
        return max(counts, default=0)


def pace(results, case):
    """A case's hands an hour, as a share of those of the same group when all watch."""
    watching = results.get(case.watching)
    if not (case.distracted and watching and watching.hands):
        return None
    return results[case].hands_an_hour / watching.hands_an_hour


def missed_goals(results):
    """A sentence for each, given the figures by case."""
    missed = []
    for case, figures in results.items():
        share = pace(results, case)
        fair_turns = figures.turns * len(case.distracted) / len(NAMES)
        most_sounds = MOST_SOUNDS_IN_AN_HOUR.get(case.calls, figures.loudest_hour)
        checks = [
            (figures.hands == 0, "no hand was finished"),
            (
                share is not None and share < LEAST_PACE.get(case.calls, 0),
                f"{share or 0:.1%} of the pace of a group that watches",
            ),
            (
                figures.buried_share > MOST_BURIED_TURNS,
                f"{figures.buried_share:.1%} of turns were buried",
            ),
            (
                case.calls in LEAST_PACE and figures.distracted_turns < LEAST_PART * fair_turns,
                f"the distracted dropped out, with {figures.distracted_turns} turns in all",
            ),
            (
                figures.loudest_hour > most_sounds,
                f"other members heard {figures.loudest_hour} sounds in an hour",
            ),
            (figures.buried_results, f"{figures.buried_results} results were buried"),
            (figures.unshown_results, f"{figures.unshown_results} results were never shown"),
            (
                figures.worst_delay > MOST_SECONDS_BEHIND,
                f"a move took {figures.worst_delay:.2f} s to show",
            ),
            (figures.violations, f"Telegram objected: {figures.violations[:3]}"),
        ]
        missed += [f"{case}: {text}" for is_missed, text in checks if is_missed]
    return missed
