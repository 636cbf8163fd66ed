"""Discounted CFR (Brown and Sandholm, 2019) for two players who each hold one hidden *grade*.

It knows no card game. Each of a player's moves is a row of their arrays, with a column for each
grade, and all their turns at one depth are worked on at once. A *range* says how likely a player
is to hold each grade, as a multiple of the chance of being dealt it.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from engine.computer.headsup.coming import Coming
from engine.computer.holdings import Floats, Ints

_F = np.float32
_NEVER = -1e9  # what a row that stands for no move is worth
_TINY = 1e-20


class Ending(NamedTuple):
    """What player 0 gains with the worse grade and with the better. A tie pays half of each."""

    losing: float
    winning: float


@dataclass(eq=False)
class Turn:
    player: int
    after: "list[Turn | Ending]"  # by move


class _Level(NamedTuple):
    """A player's turns at one depth. The first four are views by move, turn and grade."""

    regrets: Floats
    chances: Floats
    reach: Floats
    worths: Floats
    sums: Floats  # by turn: what it is worth
    before: Ints  # by turn: the row of the player's previous move
    above: Floats  # the worths of the level before
    leads: Floats  # 1 where a row of that level leads to a turn of this one


class _Player:
    """Row 0 stands before any move. A turn with fewer moves than its level has rows to spare."""

    def __init__(self, levels: list[list[Turn]], grades: int) -> None:
        self.rows: dict[Turn, range] = {}
        self._turns, self._starts, owners = levels, [0, 1], [0]
        for turns in levels:
            start, count, first = len(owners), len(turns), len(self.rows) + 1
            for place, turn in enumerate(turns, start):
                self.rows[turn] = range(place, start + len(turn.after) * count, count)
            owners += [*range(first, first + count)] * max(len(turn.after) for turn in turns)
            self._starts.append(len(owners))
        arrays = np.zeros((6, len(owners), grades), _F)
        self.regrets, self.chances, self.reach, self.worths, self.average, self._floor = arrays
        self.regrets[[row for rows in self.rows.values() for row in rows]] = 1e-9
        self._floor[[rows[0] for rows in self.rows.values()]] = _TINY  # some move is always made
        self._owners, self._sums = np.array(owners), np.zeros((len(self.rows) + 1, grades), _F)
        self._levels: list[_Level] = []

    def link(self, previous: dict[Turn, int]) -> None:
        for depth, turns in enumerate(self._turns):
            top, start, end = self._starts[depth : depth + 3]
            regrets, chances, reach, worths = (
                array[start:end].reshape(-1, len(turns), array.shape[1])
                for array in (self.regrets, self.chances, self.reach, self.worths)
            )
            sums, above = self._sums[self._owners[start] :][: len(turns)], self.worths[top:start]
            before = np.array([previous[turn] for turn in turns])
            leads = (np.arange(top, start)[:, None] == before).astype(_F)
            self._levels.append(_Level(regrets, chances, reach, worths, sums, before, above, leads))

    def play(self, held: Floats) -> None:
        """Make each move in proportion to its regret, and follow the range down every line."""
        np.maximum(self.regrets, self._floor, out=self.regrets)
        self.reach[0] = held
        for regrets, chances, reach, _, _, before, _, _ in self._levels:
            np.divide(regrets, np.add.reduce(regrets), out=chances)
            np.multiply(chances, self.reach.take(before, 0), out=reach)

    def add_up(self, *, at_best: bool = False) -> None:
        """Add to each move's worth that of the player's later turns."""
        for _, chances, _, worths, sums, _, above, leads in reversed(self._levels):
            if at_best:
                np.maximum.reduce(worths, out=sums)
            else:
                np.add.reduce(chances * worths, out=sums)
            above += leads.dot(sums)

    def learn(self) -> None:
        self.add_up()
        self.regrets += self.worths - self._sums.take(self._owners, 0)


class Solver:
    """`met` is the chance that each two grades are dealt, and `signs` is 1 where the row's wins."""

    def __init__(self, root: Turn, met: Floats, signs: Floats) -> None:
        self._met, self._meetings = met, np.stack([met.T, (met * signs).T]).astype(_F, order="C")
        self._players = [_Player(levels, len(met)) for levels in _levels_of(root)]
        self._lines: dict[Turn, tuple[int, ...]] = {root: (0, 0)}  # each player's latest row
        endings, turns = [], [root]
        for turn in turns:
            first, second = self._lines[turn]
            for row, after in zip(self._players[turn.player].rows[turn], turn.after, strict=True):
                line = (first, row) if turn.player else (row, second)
                if isinstance(after, Turn):
                    self._lines[after] = line
                    turns.append(after)
                else:
                    endings.append((line, after))
        for me, player in enumerate(self._players):
            player.link({turn: self._lines[turn][me] for turn in player.rows})
        self._terms = [self._terms_of(me, endings) for me in (0, 1)]

    def solve(self, own: Floats, rivals: Floats | Coming, rounds: int) -> None:
        """From the ranges of players 0 and 1, which must leave out no grade wholly."""
        first, second = self._players
        masses, counted = self._met @ own, range(rounds // 3 + 1, rounds + 1)
        held = rivals.held() if isinstance(rivals, Coming) else rivals
        first.play(own)
        second.play(held)
        for done in range(1, rounds + 1):
            self._meet(0).learn()
            first.play(own)
            self._meet(1).learn()
            if isinstance(rivals, Coming):
                rivals.learn(second.worths[0] / masses)
                held = rivals.held()
            second.play(held)
            for player in self._players:
                player.regrets *= _F(1 - 1 / (done**1.5 + 1))
                if done in counted:  # the first rounds are too rough
                    player.average += player.reach * _F(done)
        for player in self._players:
            player.regrets[:] = player.average
        first.play(own)
        second.play(second.average[0] / sum(counted))

    def chances(self, turn: Turn) -> Floats:
        """By move and grade."""
        player = self._players[turn.player]
        return player.chances[player.rows[turn]]

    def range_at(self, turn: Turn, player: int) -> Floats:
        held: Floats = self._players[player].reach[self._lines[turn][player]].copy()
        return held

    def worths(self, turns: Sequence[Turn], *, at_best: bool = False) -> list[Floats]:
        """For some turns of one player: what each move gains them on average, by grade."""
        if not turns:
            return []
        me = turns[0].player
        player = self._meet(me)
        player.add_up(at_best=at_best)
        masses = (self._met @ self.range_at(turn, 1 - me) + _TINY for turn in turns)
        return [player.worths[player.rows[turn]] / next(masses) for turn in turns]

    def rivals_worths(self) -> Floats:
        """What player 1 gains on average from the root, by grade."""
        first, second = self._players
        self._meet(1).add_up()
        worths: Floats = second.worths[0] / (self._met @ first.reach[0])
        return worths

    def _meet(self, me: int) -> _Player:
        """Fill my worths with what my moves' own endings pay against the rival's strategy."""
        sources, amounts = self._terms[me]
        met = self._players[1 - me].reach @ self._meetings
        terms = met.reshape(-1, met.shape[2]).take(sources, 0)
        terms *= amounts
        np.add.reduce(terms, out=self._players[me].worths)
        return self._players[me]

    def _terms_of(
        self, me: int, endings: list[tuple[tuple[int, int], Ending]]
    ) -> tuple[Ints, Floats]:
        """For each of my moves: the rival's rows that end the hand after it, and what they pay."""
        player, showdowns = self._players[me], len(self._players[1 - me].reach)
        sources, amounts = [[0] for _ in player.reach], [[_NEVER] for _ in player.reach]
        for rows in (range(1), *player.rows.values()):
            for row in rows:
                sources[row], amounts[row] = [], []
        for line, (losing, winning) in endings:
            sources[line[me]].append(line[1 - me])
            amounts[line[me]].append((losing + winning) / (-2 if me else 2))
            if winning != losing:
                sources[line[me]].append(showdowns + line[1 - me])
                amounts[line[me]].append((winning - losing) / 2)
        by_grade = _padded(amounts, 0).astype(_F)[..., None].repeat(len(self._met), 2)
        return _padded(sources, 0), by_grade


def _levels_of(root: Turn) -> list[list[list[Turn]]]:
    """Each player's turns, by how many moves they have made before."""
    levels: list[dict[int, list[Turn]]] = [defaultdict(list), defaultdict(list)]
    turns = [(root, [0, 0])]
    for turn, made in turns:
        levels[turn.player][made[turn.player]].append(turn)
        more = [count + (player == turn.player) for player, count in enumerate(made)]
        turns += [(after, more) for after in turn.after if isinstance(after, Turn)]
    return [list(own.values()) for own in levels]


def _padded(lists: Sequence[Sequence[float]], padding: int) -> Any:
    """With a column for each list."""
    longest = max(map(len, lists))
    return np.array([[*each, *[padding] * (longest - len(each))] for each in lists]).T.copy()
