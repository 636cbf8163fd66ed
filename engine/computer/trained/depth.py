"""Very deep stacks, cut down to a depth that self-play has practised."""

from engine.computer.trained import spot as s
from engine.computer.trained.spot import Spot, at

# `hard` sees no stack as more than so many antes, or so many banks if that is more.
ANTES, BANKS = 100, 10


def make_shallow(spot: Spot) -> None:
    """In place. Every kind of move stays on offer, as the least of each is within four banks."""
    deepest = max(ANTES * spot[s.MINIMUM], BANKS * spot[s.BANK])
    for seat in range(spot[s.SEATS]):
        spot[at(seat) + s.CHIPS] = min(spot[at(seat) + s.CHIPS], deepest)
    spot[s.MOST_LIFT] = min(spot[s.MOST_LIFT], deepest)
    spot[s.MOST_OPEN] = min(spot[s.MOST_OPEN], deepest)
