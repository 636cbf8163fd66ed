"""A page of the books: who won what in one night, at all of a group's tables.

A tournament has a page to itself, since it plays with chips of its own.
"""

from collections.abc import Container, Mapping
from heapq import nlargest

from engine.coach.verdict import Mistake
from engine.computer.names import at_any_table
from engine.group.bank import shared_out
from engine.group.events import BankPaid
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.core.stored.formats import Editable, Format, only_adds_fields
from tgbot.core.stored.upgrades import night_to_3

# A caption holds 1,024 characters, and a chart stays readable up to this many lines.
MOST_SHOWN = 12
_MOST_POINTS = 64
_MOST_LINES = 24
_MOST_PAIRS = 300

Figures = dict[PlayerId, int]


class Night(Editable):
    hands: int = 0
    biggest_bank: int = 0
    biggest_hand: int = 0
    nets: Figures = {}
    scores: Figures = {}  # the part of each person's net that moved between people
    won: dict[PlayerId, Figures] = {}  # the scores by pairs: who is how far ahead of whom
    others: int = 0  # the net of those whom an excerpt leaves out
    marks: list[int] = []  # the hands after which `lines` has the nets
    lines: dict[PlayerId, list[int | None]] = {}
    stride: int = 1
    season: int = 0
    number: int = 0
    tables: list[int] = []  # that have played in it, and are still open
    is_past: bool = False  # its season is over
    at: int = 0  # when its first bank was paid; 0 for a page that only adds to the sums
    is_struck: bool = False
    struck: list[PlayerId] = []  # in an excerpt, those who cannot take the night, or points
    mistakes: dict[Mistake, int] = {}  # that the coach has found, in practice

    def enter(self, paid: BankPaid) -> None:
        self.hands += paid.hands
        if paid.bank > self.biggest_bank:
            self.biggest_bank, self.biggest_hand = paid.bank, paid.hand
        if paid.table not in self.tables:
            self.tables.append(paid.table)
        self.marks = self.marks or [max(0, paid.hand - paid.hands)]
        self._add_mark(paid.hand)
        for player, net in paid.nets.items():
            player = at_any_table(player)
            before = self.nets.get(player, 0)
            if player not in self.lines:
                self.lines[player] = [*[None] * (len(self.marks) - 2), before, None]
            self.nets[player] = self.lines[player][-1] = before + net
        self._enter_scores(paid.scores)
        while len(self.lines) > _MOST_LINES:
            del self.lines[min(self.lines, key=lambda player: abs(self.nets[player]))]

    def counted(self, struck: Container[PlayerId]) -> Figures:
        """What it adds to the standings."""
        return {} if self.is_struck else self.scores_without(struck)

    def scores_without(self, players: Container[PlayerId]) -> Figures:
        return {player: score for player, score in self.scores.items() if player not in players}

    def pairs(self, count: int = MOST_SHOWN) -> list[tuple[PlayerId, PlayerId, int]]:
        """The largest: each a winner, a loser and the chips."""
        pairs = ((p, other, n) for p, losers in self.won.items() for other, n in losers.items())
        return nlargest(count, pairs, key=lambda pair: pair[2])

    def filed(self) -> "Night":
        """What its season keeps of it."""
        page = Night(nets=self.nets, scores=self.scores, won=self.won, number=self.number)
        page.at, page.is_struck = self.at, self.is_struck
        page._keep_pairs(MOST_SHOWN)
        return page

    def excerpt(self) -> "Night":
        """All that a summary or a chart can need, at a fixed size."""
        biggest = sorted(self.nets, key=lambda player: -abs(self.nets[player]))[:MOST_SHOWN]
        scores = self.scores_without(self.struck)
        best = sorted(scores, key=lambda player: -scores[player])[:MOST_SHOWN]
        kept = {*biggest, *best}
        return replace(
            self,
            nets={player: net for player, net in self.nets.items() if player in kept},
            scores={player: score for player, score in self.scores.items() if player in kept},
            lines={player: line for player, line in self.lines.items() if player in kept},
            others=sum(net for player, net in self.nets.items() if player not in kept),
            tables=[],
            won={},
            struck=[player for player in self.struck if player in self.nets],
        )

    def _enter_scores(self, scores: Figures) -> None:
        """Each loser has paid the winners in proportion."""
        owed = {player: score for player, score in scores.items() if score > 0}
        for player, score in scores.items():
            self.scores[player] = self.scores.get(player, 0) + score
            if score < 0:
                for winner, chips in shared_out(-score, owed).items():
                    self._pass(chips, player, winner)
                    owed[winner] -= chips
                    if not owed[winner]:
                        del owed[winner]
        if sum(map(len, self.won.values())) > _MOST_PAIRS:
            self._keep_pairs(_MOST_PAIRS * 2 // 3)

    def _pass(self, chips: int, loser: PlayerId, winner: PlayerId) -> None:
        ahead, behind = self.won.setdefault(winner, {}), self.won.setdefault(loser, {})
        chips += ahead.pop(loser, 0) - behind.pop(winner, 0)
        if chips > 0:
            ahead[loser] = chips
        elif chips < 0:
            behind[winner] = -chips

    def _keep_pairs(self, count: int) -> None:
        pairs, self.won = self.pairs(count), {}
        for winner, loser, chips in pairs:
            self.won.setdefault(winner, {})[loser] = chips

    def _add_mark(self, hand: int) -> None:
        if len(self.marks) > 1 and hand <= self.marks[-1]:
            return  # A slower table's hand goes with the newest.
        end, step = len(self.marks), 1
        if end > 1 and self.marks[-1] - self.marks[-2] < self.stride:
            end -= 1  # The last mark only held the place of the newest figure.
        if end >= _MOST_POINTS:
            step, self.stride = 2, 2 * self.stride
        self.marks = [*self.marks[:end:step], hand]
        self.lines = {player: [*line[:end:step], line[-1]] for player, line in self.lines.items()}


def added(*pages: Mapping[PlayerId, int]) -> Figures:
    total: Figures = {}
    for page in pages:
        for player, figure in page.items():
            total[player] = total.get(player, 0) + figure
    return total


def winners(figures: Figures, names: Mapping[PlayerId, str]) -> list[PlayerId]:
    """All who share the best profit. Whoever has deleted their data is not ranked."""
    ranked = {player: figure for player, figure in figures.items() if names[player]}
    best = max(ranked.values(), default=0)
    return [player for player, figure in ranked.items() if figure == best > 0]


def night_name(table: int) -> str:
    """Of a tournament's record."""
    return f"night:{table}"


NIGHT = Format("night record", Night, [only_adds_fields, night_to_3])
