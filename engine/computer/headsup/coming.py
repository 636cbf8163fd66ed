"""Which grades the rival comes to a turn with, when it is solved again after a move of theirs.

Each grade may come, or keep what the last solve gave it. So the new solve concedes no grade more
than it had (Burch, Johanson and Bowling, 2014), whatever the rival really holds.

A poor move gains nothing with any grade, and then nobody would come, and any answer would do. So
some must come: those that lose least by it, and a few of every grade.
"""

import numpy as np

from engine.computer.holdings import Floats

_F = np.float32
_FEWEST = 0.1  # the share of all hands that must come, if the wager is small
_RAREST, _ANY_CARDS = 0.025, 0.1  # of that share: a grade's lowest odds, and what each grade adds
_SUREST = 20  # to one
_PACE, _LONGEST_STEP = 8, 0.5  # of the log of the odds, for a gain of one bank


class Coming:
    """`likely` is a first guess at the range. `before` is the part of the bank under the wager."""

    def __init__(self, kept: Floats, likely: Floats, shares: Floats, before: float) -> None:
        self._kept, self._shares = kept.astype(_F), shares
        self._fewest, self._pace = _FEWEST * before, _PACE / before**0.5
        self._odds = likely / likely.max() / 2

    def held(self) -> Floats:
        return self._chances() + _F(_ANY_CARDS * self._fewest)

    def learn(self, worths: Floats) -> None:
        """From what each grade now gains by coming."""
        steps = (self._pace * (worths - self._kept)).clip(-_LONGEST_STEP, _LONGEST_STEP)
        self._odds = np.minimum(self._odds * np.exp(steps), _SUREST)
        np.maximum(self._odds, _RAREST * self._fewest, out=self._odds)
        self._odds *= max(1, self._fewest / float(self._chances() @ self._shares))

    def _chances(self) -> Floats:
        chances: Floats = self._odds / (1 + self._odds)
        return chances
