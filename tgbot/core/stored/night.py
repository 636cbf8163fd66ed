"""The running score of one table, kept to a fixed size however long it plays."""

from engine.group.events import BankPaid
from engine.hand.moves import PlayerId
from tgbot.core.stored.formats import Editable, Format, only_adds_fields

_MOST_POINTS = 64
_MOST_PLAYERS = 40


class Night(Editable):
    hands: int = 0
    biggest_bank: int = 0
    biggest_hand: int = 0
    nets: dict[PlayerId, int] = {}
    others: int = 0  # the net of players dropped to keep the size
    marks: list[int] = []  # the hands after which `chips` was noted
    chips: dict[PlayerId, list[int | None]] = {}
    stride: int = 1
    earlier_hands: int = 0  # that the table dealt in a past season
    is_past: bool = False  # its season has ended, and no hand of the new one has been paid

    def note(self, paid: BankPaid, onlookers: dict[PlayerId, int]) -> None:
        """Add a paid bank. `onlookers` are the chips of those seated but not dealt in."""
        self.hands = paid.number - self.earlier_hands
        if paid.bank > self.biggest_bank:
            self.biggest_bank, self.biggest_hand = paid.bank, paid.serial
        self._add_mark(self.hands)
        for player, net in paid.nets.items():
            self.nets[player] = self.nets.get(player, 0) + net
            line = self.chips.setdefault(player, [None] * len(self.marks))
            if line[-2] is None:
                line[-2] = max(0, paid.chips[player] - net)
        for player, chips in (onlookers | paid.chips).items():
            if player in self.chips:
                self.chips[player][-1] = chips
        while len(self.nets) > _MOST_PLAYERS:
            absent = (player for player in self.nets if player not in paid.nets)
            dropped = min(absent, key=lambda player: abs(self.nets[player]))
            self.others += self.nets.pop(dropped)
            del self.chips[dropped]

    def _add_mark(self, number: int) -> None:
        keep = list(range(len(self.marks)))
        if len(keep) > 1 and self.marks[-1] - self.marks[-2] < self.stride:
            keep.pop()  # The last mark only held the place of the newest figure.
        if len(keep) >= _MOST_POINTS:
            keep, self.stride = keep[::2], 2 * self.stride
        self.marks = [*([self.marks[at] for at in keep] or [0]), number]
        self.chips = {p: [*(line[at] for at in keep), None] for p, line in self.chips.items()}


NIGHT = Format("night record", Night, [only_adds_fields])
