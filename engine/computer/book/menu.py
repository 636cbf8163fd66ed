"""The moves that a book knows in any turn: fold, stay, and a ladder each of lifts and openings."""

from engine.computer.book import spot as s
from engine.computer.book.spot import Spot

# Between the least and the most, in banks. A small rung costs the solver far more than a large one.
_SHARES = (0.3, 0.75, 1.6, 2.7, 4.3, 6.7, 10.0, 14.0, 19.0, 40.0, 120.0)
_APART = 1.2  # a rung that is nearer than this to the least or the most is the same move
# In banks. The best hand comes 1 time in 546, so it alone is enough to answer a larger wager.
LARGEST = 546

RUNGS = len(_SHARES) + 2
FOLD, STAY, LIFT, OPEN, MOVES = 0, 1, 2, 2 + RUNGS, 2 + 2 * RUNGS


def ladder_of(move: int) -> int:
    """The least move of the same kind."""
    return move if move < LIFT else LIFT if move < OPEN else OPEN


def cost_of(spot: Spot, move: int) -> int:
    """What a move costs, or -1 if it is not on offer. Rungs out of range cost what the ends do."""
    if move == FOLD:
        return -spot[s.BLINDS_OPEN]
    if move == STAY:
        return spot[s.TO_STAY]
    if move < OPEN:
        rung, least, most = move - LIFT, spot[s.LEAST_LIFT], spot[s.MOST_LIFT]
    else:
        rung, least, most = move - OPEN, spot[s.STAKE], spot[s.MOST_OPEN]
    if most == 0:
        return -1
    most = max(least, min(most, LARGEST * spot[s.BANK]))
    if rung == 0 or rung == RUNGS - 1:
        return most if rung else least
    cost = int(_SHARES[rung - 1] * spot[s.BANK] + 0.5)
    if cost < _APART * least:
        return least
    return most if _APART * cost > most else cost


def is_choice(spot: Spot, move: int) -> bool:
    """Whether a book chooses among this move and the others. No two choices are the same move."""
    cost = cost_of(spot, move)
    if cost < 0 or move <= LIFT or move == OPEN:
        return cost >= 0
    least = ladder_of(move)
    most = least + RUNGS - 1
    return cost > cost_of(spot, least) and (move == most or cost < cost_of(spot, most))
