"""The tables that self-play is dealt: often the default one, but any may come."""

import random

from engine.computer.trained.betting import new_spot
from engine.computer.trained.spot import Spot
from engine.rules import Rules

_RULES = Rules()


def any_table(rng: random.Random, seats: int) -> Spot:
    def spread(low: float, high: float) -> float:
        """Chips between two numbers of antes, with every doubling as likely."""
        return float(_RULES.minimum * low * (high / low) ** rng.random())

    maximum, chips, carried = _RULES.maximum, [_RULES.starting_chips] * seats, 0
    if rng.random() < 0.3:
        carried = round(spread(4, 20) if rng.random() < 0.65 else spread(20, 250))
        chips = [stack - round(min(800, carried / seats * rng.random())) for stack in chips]
    if rng.random() < 0.4:
        depth = spread(3, 200) if rng.random() < 0.9 else spread(200, 2000)
        gap = rng.choice([1, 2, 2, 8])
        chips = [1 + round(depth * gap ** rng.uniform(-1, 1)) for _ in chips]
        maximum = rng.choice([maximum, maximum, None, None, round(spread(1, 100))])
    return new_spot(chips, _RULES.minimum, maximum, carried, seats - 1)
