"""What `hard` wins from one rival who never draws lots."""

from collections import defaultdict
from itertools import combinations

import numpy as np

from engine import DealtHand
from engine.computer.holdings import holdings
from engine.games import USUAL
from engine.values import replace
from tests.bench.arena.duplicate import DEFAULT
from tests.bench.arena.rivals import as_move
from tests.bench.arena.walking import Walk

_FAINT = 2e-5  # in a line that is rarer than this, the cards are shown at once
_EXAMPLES = {holdings(USUAL).class_of(cards): cards for cards in combinations(USUAL.deck, 3)}


def exact_gain(rival, stakes=DEFAULT, **hard):
    """In antes a hand, as the mean of the two seats."""
    walks = (_SetPlay(rival, stakes, seat, **hard) for seat in (0, 1))
    return -sum(walk.gain(np.ones(len(_EXAMPLES), bool)) for walk in walks) / 2


class _SetPlay(Walk):
    """Its luggage is the classes that come here."""

    def __init__(self, rival, *rest, **hard):
        super().__init__(*rest, **hard)
        self._rival = rival

    def own_turn(self, past, hand, reach, held):
        if held @ self.met @ reach < _FAINT:
            return self.showdown(hand, reach)
        making = defaultdict(lambda: np.zeros_like(held))
        for place in np.flatnonzero(held):
            players = tuple(replace(player, cards=_EXAMPLES[place]) for player in hand.players)
            seen = DealtHand(replace(hand, players=players), ())
            making[as_move(*self._rival.move(seen, None))][place] = True
        return sum(some * self.after(past, hand, m, reach, some) for m, some in making.items())
