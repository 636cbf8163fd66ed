"""The players that take part in the benchmark."""

from dataclasses import dataclass
from itertools import combinations
from math import log2

from engine import score
from engine.computer.level import Level
from engine.computer.player import buys_in, choose_move
from engine.games.seka33 import DECK
from engine.hand.moves import Kind, Move
from engine.hand.views import own_view
from tests.bench.arena.duplicate import ANTE

# The 26 scores, weakest first: 8 to 11 are steps 0 to 3, 15 to 22 are 4 to 11, and so on.
_STEPS = {s: step for step, s in enumerate(sorted(set(map(score, combinations(DECK, 3)))))}


def view_of(hand):
    return own_view(hand._hand, hand.turn)


def as_move(kind, amount):
    return Move(Kind.DECLARE if kind == "open" else Kind(kind), amount)


def in_words(move):
    return "open" if move.kind is Kind.DECLARE else move.kind.value, move.amount


def first_of(hand, kinds, amount=0):
    """The first of `kinds` that is on offer, as near to `amount` as it allows."""
    kind = next(kind for kind in kinds if kind in hand.options)
    low, high = hand.options[kind]
    return kind, max(low, min(high, amount))


def stay(hand):
    return first_of(hand, ("show", "skip", "call", "bet", "all-in"))


def open_up(hand, amount=0):
    may_ask = "open" in hand.options or "compare" in hand.options
    return first_of(hand, ("open", "compare"), amount) if may_ask else stay(hand)


def push(hand, amount):
    can_lift = "raise" in hand.options or "bet" in hand.options
    return first_of(hand, ("raise", "bet"), amount) if can_lift else open_up(hand, amount)


@dataclass(frozen=True)
class Computer:
    level: Level
    effort: float = 1  # with 0, `hard` plays by its network alone, as it does under load

    def move(self, hand, rng):
        return in_words(choose_move(self.level, view_of(hand), rng, self.effort))

    def buys(self, hand, seat, price, rng, game):
        return buys_in(self.level, hand.chips[seat], price, len(hand.tied), rng, game)


class Random:
    """Any kind of move, for up to four times its least amount."""

    def move(self, hand, rng):
        kind, (low, high) = rng.choice(list(hand.options.items()))
        return kind, rng.randint(low, min(high, 4 * low))

    def buys(self, hand, seat, price, rng, game):
        return rng.random() < 0.5


class AlwaysCall:
    """Never folds or raises. It asks for the cards when it may, or several would call for ever."""

    def move(self, hand, rng):
        return open_up(hand)

    def buys(self, hand, seat, price, rng, game):
        return True


class AlwaysRaise:
    """Doubles the stake whenever it can, and never folds."""

    def move(self, hand, rng):
        return stay(hand) if hand.cards is None else push(hand, 2 * hand.stake)

    def buys(self, hand, seat, price, rng, game):
        return True


@dataclass(frozen=True)
class Threshold:
    """Folds below one score and lifts the stake from another. Both rise as the stake doubles."""

    stay_from: float = 8
    stay_rise: float = 1
    lift_from: float = 11
    lift_rise: float = 2
    size: float = 0.5  # of the bank
    lifts_by_opening: bool = False
    blinds: bool = True
    buys_in: bool = False

    def move(self, hand, rng):
        if hand.cards is None:
            least, _most = hand.options["blind"]
            return ("blind", least) if self.blinds and least <= ANTE else ("skip", 0)
        if "show" in hand.options:
            return "show", 0
        step, doublings = _STEPS[score(hand.cards)], log2(hand.stake / ANTE)
        if step >= self.lift_from + self.lift_rise * doublings:
            amount = ANTE * round(self.size * hand.bank / ANTE)
            opens = self.lifts_by_opening and "open" in hand.options
            return open_up(hand, amount) if opens else push(hand, amount)
        stays = step >= self.stay_from + self.stay_rise * doublings
        return open_up(hand) if stays else ("fold", 0)

    def buys(self, hand, seat, price, rng, game):
        return self.buys_in


# From `python -m tests.bench.tune_threshold`, by the number of seats.
TUNED = {
    2: Threshold(7.51, 0.49, 11.16, 2.6, 0.22, blinds=False),
    5: Threshold(8.59, 2.42, 11.52, 2.77, 0.05, lifts_by_opening=True, blinds=False),
}
# A second peak of the heads-up search, reached from looser settings. It loses less than the first.
BOLD = Threshold(7, 0.57, 9.46, 1.35, 0.66)
# Four copies tuned for what they take from `hard` between them, which amounts to collusion.
# The search has two peaks: `--team` ends on the first, and the second lies at looser settings.
TEAMS = {
    "big-bet team": Threshold(5.83, 2.07, 12.81, 1.94, 0.97, blinds=False, buys_in=True),
    "min-raise team": Threshold(
        6.35, 2.15, 5.64, 1.85, 0.01, lifts_by_opening=True, blinds=False, buys_in=True
    ),
}
