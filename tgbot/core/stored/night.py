"""A page of the books: who won what in one night, at all of a group's tables.

A tournament has a page to itself, since it plays with chips of its own.
"""

from collections.abc import Mapping

from engine.computer.names import at_any_table
from engine.group.events import BankPaid
from engine.hand.moves import PlayerId
from engine.values import replace
from tgbot.core.stored.formats import Editable, Format, only_adds_fields
from tgbot.core.stored.upgrades import night_to_3

# A caption holds 1,024 characters, and a chart stays readable up to this many lines.
MOST_SHOWN = 12
_MOST_POINTS = 64
_MOST_LINES = 24

Figures = dict[PlayerId, int]


class Night(Editable):
    hands: int = 0
    biggest_bank: int = 0
    biggest_hand: int = 0
    nets: Figures = {}
    scores: Figures = {}  # the part of each person's net that moved between people
    others: int = 0  # the net of those whom an excerpt leaves out
    marks: list[int] = []  # the hands after which `lines` has the nets
    lines: dict[PlayerId, list[int | None]] = {}
    stride: int = 1
    season: int = 0
    number: int = 0
    tables: list[int] = []  # that have played in it, and are still open
    is_past: bool = False  # its season is over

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
        self.scores = added(self.scores, paid.scores)
        while len(self.lines) > _MOST_LINES:
            del self.lines[min(self.lines, key=lambda player: abs(self.nets[player]))]

    def excerpt(self) -> "Night":
        """All that a summary or a chart can need, at a fixed size."""
        biggest = sorted(self.nets, key=lambda player: -abs(self.nets[player]))[:MOST_SHOWN]
        best = sorted(self.scores, key=lambda player: -self.scores[player])[:MOST_SHOWN]
        kept = {*biggest, *best}
        return replace(
            self,
            nets={player: net for player, net in self.nets.items() if player in kept},
            scores={player: score for player, score in self.scores.items() if player in kept},
            lines={player: line for player, line in self.lines.items() if player in kept},
            others=sum(net for player, net in self.nets.items() if player not in kept),
            tables=[],
        )

    def _add_mark(self, hand: int) -> None:
        if len(self.marks) > 1 and hand <= self.marks[-1]:
            return  # A slower table's hand goes with the newest.
        keep = list(range(len(self.marks)))
        if len(keep) > 1 and self.marks[-1] - self.marks[-2] < self.stride:
            keep.pop()  # The last mark only held the place of the newest figure.
        if len(keep) >= _MOST_POINTS:
            keep, self.stride = keep[::2], 2 * self.stride
        self.marks = [*(self.marks[at] for at in keep), hand]
        self.lines = {p: [*(line[at] for at in keep), line[-1]] for p, line in self.lines.items()}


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
