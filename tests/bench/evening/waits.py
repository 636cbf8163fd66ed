"""How long the people at a table that is played in private wait for the bot."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from engine.group.phase import Phase
from engine.group.state import Table
from tests.bench.evening.screen import Screen, Turn
from tests.support import table_reader
from tests.support.stage import Stage
from tgbot.core.stored.document import DOCUMENT
from tgbot.store.protocol import Commit, Rejected

_ROUNDING = 1e-3


@dataclass
class Waits:
    """Lists of seconds, and counts. What is still not shown at the end has waited until then."""

    hours: float = 0
    hands: int = 0
    moves: int = 0
    turns: list[float] = field(default_factory=list)  # from the previous move's tap
    first_turns: list[float] = field(default_factory=list)  # from a deal, or the clock's move
    results: list[float] = field(default_factory=list)  # for each player, from the last tap
    copies: list[float] = field(default_factory=list)  # until the others see that move or a later
    pauses: list[float] = field(default_factory=list)  # from a hand's end to the next deal
    skipped_results: int = 0  # a later hand was shown first, and the result never
    lost_turns: int = 0
    commits: int = 0  # all of them, those of deals and looks included
    move_commits: int = 0  # a move's own, and those until the next tap or deal


def percentile(seconds: Sequence[float], percent: int) -> float:
    return sorted(seconds)[len(seconds) * percent // 100] if seconds else 0


class Stopwatch:
    """The store says when the table began to wait for something, and the chats when they knew."""

    def __init__(self, screens: dict[str, Screen], travel: float) -> None:
        """`screens` are the players' private chats. A call takes `travel` to reach Telegram."""
        self.waits = Waits()
        self._screens, self._travel = screens, travel
        self._now = next(iter(screens.values())).now
        self._table: Table | None = None
        self._turn: Turn | None = None  # the last that its mover was shown
        self._unshown: tuple[float, list[float]] | None = None  # since when, and where it counts
        self._is_after_move = False
        self._results: dict[str, dict[int, float]] = {name: {} for name in screens}  # by hand
        self._moves: dict[str, list[tuple[float, float]]] = {name: [] for name in screens}
        for name, screen in screens.items():
            screen.on_turn.append(partial(self._turn_shown, name))
            screen.on_draw.append(partial(self._drawn, name))

    def start(self, hours: float) -> None:
        """Count afresh. The commits of an earlier move belong to no move that is counted."""
        self.waits, self._is_after_move = Waits(hours), False

    def close(self) -> Waits:
        now, waits = self._now(), self.waits
        self._end_wait_for_turn()
        for name, screen in self._screens.items():
            waits.copies += [now - tapped for tapped, _ in self._moves[name]]
            for hand, since in self._results[name].items():
                if hand < screen.hand:
                    waits.skipped_results += 1
                else:
                    waits.results.append(now - since)
        self.waits = Waits()
        return waits

    def committed(self, table: Table, is_tap: bool) -> None:
        old, self._table = self._table, table
        if old and old.step != table.step:
            self._stepped(old, table, is_tap)
        elif is_tap:
            self._is_after_move = False
        self.waits.commits += 1
        self.waits.move_commits += self._is_after_move

    def _stepped(self, old: Table, table: Table, is_tap: bool) -> None:
        now, waits, turn = self._now(), self.waits, self._turn
        was_betting = old.phase is Phase.BETTING
        tapped = turn.pressed_at if turn and is_tap and was_betting else None
        since = now if tapped is None else tapped
        self._is_after_move, self._turn = tapped is not None, None
        self._end_wait_for_turn()
        waits.moves += tapped is not None
        # The opener's free last move is made for them.
        waits.lost_turns += was_betting and not is_tap and not (turn and turn.kinds == {"Open"})
        if table.number != old.number and old.hand:
            waits.pauses.append(now - old.step_began)
        if table.phase is Phase.BETTING:
            self._unshown = since, waits.first_turns if tapped is None else waits.turns
            for moves in self._moves.values():
                moves.append((since, now))
        elif was_betting:
            waits.hands += 1
            for results in self._results.values():
                results[table.serial] = since

    def _end_wait_for_turn(self) -> None:
        if self._unshown:
            (since, seconds), self._unshown = self._unshown, None
            seconds.append(self._now() - since)

    def _turn_shown(self, name: str, turn: Turn) -> None:
        if turn.mover == name:
            self._turn = turn
            self._end_wait_for_turn()

    def _drawn(self, name: str, hand: int, shown: table_reader.Table) -> None:
        now, moves = self._now(), self._moves[name]
        if shown.is_result and hand in self._results[name]:
            self.waits.results.append(now - self._results[name].pop(hand))
        if self._table and hand == self._table.serial:
            # A call draws the table as it stood when the call left the bot.
            seen = [move for move in moves if move[1] <= now - self._travel + _ROUNDING]
            del moves[: len(seen)]
            others = seen[:-1] if shown.mover == name else seen
            self.waits.copies += [now - tapped for tapped, _ in others]


def follow_commits(stage: Stage, stopwatches: dict[tuple[str, int | None], Stopwatch]) -> None:
    """`stopwatches` are by a group's key and a topic. A commit counts for each of its tables."""
    commit = stage.store.commit

    async def followed(what: Commit) -> Rejected | None:
        rejected = await commit(what)
        if rejected is None and what.tables:
            for table in DOCUMENT.decode(what.document).group.tables:
                if stopwatch := stopwatches.get((what.key, table.place)):
                    stopwatch.committed(table, what.receipt is not None)
        return rejected

    stage.store.commit = followed
