"""What each grade takes from a hand that is over.

Each rival's cards allow for one's own, but not for the other rivals'. A tie counts as a split,
which is what a svara pays on average.
"""

import numpy as np

from engine.computer.solver.compiling import compiled
from engine.computer.solver.forest import BEATEN, MET, TIED, Forest
from engine.computer.trained import spot as s
from engine.computer.trained.grades import GRADES
from engine.computer.trained.network import Array
from engine.computer.trained.spot import at

_F = np.float32
# Ties are as if broken by a number drawn from 0 to 1. These two draws give the exact mean for up to
# three rivals (Gauss quadrature).
_LOW, _HIGH = _F(0.5 - 12**-0.5), _F(0.5 + 12**-0.5)


@compiled
def settle(forest: Forest, node: int, seat: int, spare: Array) -> None:
    """Work out a live seat's worth, pot by pot. `spare` is two rows to work in."""
    spot, worth = forest.spots[node], forest.worths[node, seat]
    for grade in range(GRADES):
        worth[grade] = 0
    mine, cut, below = _reach(spot, seat), -1, 0
    while cut < mine:
        following, top = mine, 0
        for other in range(spot[s.SEATS]):
            top = max(top, _reach(spot, other))
            if cut < _reach(spot, other) < following:
                following = _reach(spot, other)
        cut, total = following, spot[s.BANK]
        if cut < top:
            for other in range(spot[s.SEATS]):
                total -= max(0, spot[at(other) + s.PAID] - cut)
        equity(forest, node, seat, cut, spare)
        for grade in range(GRADES):
            worth[grade] += _F(total - below) * spare[0, grade]
        below = total


@compiled
def equity(forest: Forest, node: int, seat: int, cut: int, spare: Array) -> None:
    """Leave in the first row of `spare` a seat's share against the rivals who reach `cut`."""
    spot, low, high = forest.spots[node], spare[0], spare[1]
    for grade in range(GRADES):
        low[grade] = high[grade] = 0.5
    for rival in range(spot[s.SEATS]):
        if rival != seat and _reach(spot, rival) >= cut:
            meetings = forest.meetings[forest.holders[node, rival]]
            for grade in range(GRADES):
                scale = _F(1) / meetings[MET, grade]
                beaten, tied = scale * meetings[BEATEN, grade], scale * meetings[TIED, grade]
                low[grade] *= beaten + _LOW * tied
                high[grade] *= beaten + _HIGH * tied
    for grade in range(GRADES):
        low[grade] += high[grade]


@compiled
def _reach(spot: Array, seat: int) -> int:
    """The most that a seat can win from any other."""
    if spot[at(seat) + s.FOLDED]:
        return -1
    return int(spot[s.BANK] + 1 if spot[at(seat) + s.CHIPS] else spot[at(seat) + s.PAID])
