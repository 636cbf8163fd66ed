"""The players that take part in the benchmark."""

from dataclasses import dataclass
from math import log2

from engine.computer.holdings import holdings
from engine.computer.level import Level
from engine.computer.moves import blind_or_skip, open_up, option, push, stay, tidy
from engine.computer.player import buys_in, choose_move
from engine.hand import Kind, Move
from engine.rules import Ranking
from engine.scoring import strength

# The 26 scores, weakest first: 8 to 11 are steps 0 to 3, 15 to 22 are 4 to 11, and so on.
_STEPS = sorted(set(holdings().strengths[Ranking.CLASS].tolist()))


@dataclass(frozen=True)
class Computer:
    level: Level

    def move(self, view, rng):
        return choose_move(self.level, view, rng)

    def buys(self, view, price, rng):
        return buys_in(self.level, view, price, rng)


class Random:
    """Any kind of move, for up to four times its least amount."""

    def move(self, view, rng):
        offer = rng.choice(view.hand.options)
        return Move(offer.kind, rng.randint(offer.low, min(offer.high, 4 * offer.low)))

    def buys(self, view, price, rng):
        return rng.random() < 0.5


class AlwaysCall:
    """Never folds or raises. It opens when it may, or several would call until they were broke."""

    def move(self, view, rng):
        return open_up(view.hand)

    def buys(self, view, price, rng):
        return True


class AlwaysRaise:
    """Doubles the stake whenever it can, and never folds."""

    def move(self, view, rng):
        return stay(view.hand) if view.cards is None else push(view.hand, 2 * view.hand.stake)

    def buys(self, view, price, rng):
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

    def move(self, view, rng):
        hand = view.hand
        if view.cards is None:
            return blind_or_skip(hand, hand.rules.minimum * self.blinds)
        if option(hand, Kind.SHOW):
            return Move(Kind.SHOW)
        step = _STEPS.index(strength(view.cards, Ranking.CLASS))
        doublings = log2(hand.stake / hand.rules.minimum)
        if step >= self.lift_from + self.lift_rise * doublings:
            amount = tidy(hand, self.size * hand.bank)
            opens = self.lifts_by_opening and option(hand, Kind.DECLARE)
            return open_up(hand, amount) if opens else push(hand, amount)
        stays = step >= self.stay_from + self.stay_rise * doublings
        return open_up(hand) if stays else Move(Kind.FOLD)

    def buys(self, view, price, rng):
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
