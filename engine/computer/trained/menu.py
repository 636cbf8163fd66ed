"""The moves that a network chooses among: fold, stay, and a ladder each of lifts and openings.

A ladder's end rungs are the least and the most that is allowed. The rungs between are ranges that
cover every other amount, and self-play draws from all over them.
"""

from math import exp, log

from engine.computer.trained import spot as s
from engine.computer.trained.spot import Spot

RUNGS = 7
FIRST_LIFT, FIRST_OPEN, MOVES = 2, 2 + RUNGS, 2 + 2 * RUNGS
# In banks. The best hand comes 1 time in 546, so it alone is enough to answer a larger wager.
_LARGEST = 546
# An amount's *height* is the log of the bank once it has been called. The lowest ranges are no
# taller than this, so that deep stacks leave the usual amounts as finely told apart.
_LOW_RANGE, _LOW_RANGES = 0.45, 3
_THRIFT = 1.5  # untrained, a move's chance falls by this power of its size


def leaning(spot: Spot, cost: int) -> float:
    """What a move's liking starts from, before a network has its say: the dearer, the less."""
    if spot[s.BLINDS_OPEN]:
        return -2 * _THRIFT * log(1 + 4 * cost / spot[s.FIRST_BANK])
    return -_THRIFT * log(max(1.0, (spot[s.BANK] + 4 * cost) / (spot[s.BANK] + 4 * spot[s.STAKE])))


def kind_of(move: int) -> int:
    return move if move < FIRST_LIFT else s.LIFT if move < FIRST_OPEN else s.OPEN


def closing(spot: Spot) -> int:
    """The cheapest move that stays in. It opens where it can."""
    return FIRST_OPEN if spot[s.MOST_OPEN] else s.STAY if spot[s.TO_STAY] >= 0 else FIRST_LIFT


def cost_of(spot: Spot, move: int, within: float) -> int:
    """What a move costs, or -1 if it is not on offer. `within` is from 0 to 1, across its range."""
    if move == s.FOLD:
        return -spot[s.BLINDS_OPEN]
    # `hard` never calls where it could open, so no table of computers calls round for ever. And it
    # makes no blind but a cheap one. Self-play's attacker has every move.
    is_hard = spot[s.TURN] != spot[s.ATTACKER]
    if move == s.STAY:
        return -1 if is_hard and spot[s.MOST_OPEN] > 0 else spot[s.TO_STAY]
    if is_hard and spot[s.BLINDS_OPEN]:
        is_cheap = move == FIRST_LIFT and 2 * spot[s.LEAST_LIFT] <= spot[s.BANK]
        return spot[s.LEAST_LIFT] if is_cheap else -1
    if move < FIRST_OPEN:
        rung, least, most = move - FIRST_LIFT, spot[s.LEAST_LIFT], spot[s.MOST_LIFT]
    else:
        rung, least, most = move - FIRST_OPEN, spot[s.STAKE], spot[s.MOST_OPEN]
    if most == 0:
        return -1
    if rung == 0:
        return least
    bank = spot[s.BANK]
    most = min(most, _LARGEST * bank)
    if most <= least:
        return -1
    if rung == RUNGS - 1:
        return most
    span, place = log((bank + 2 * most) / (bank + 2 * least)), rung - 1 + within
    low = min(_LOW_RANGE, span / (RUNGS - 2))
    high = (span - _LOW_RANGES * low) / (RUNGS - 2 - _LOW_RANGES)
    height = low * min(place, _LOW_RANGES) + high * max(0.0, place - _LOW_RANGES)
    return int(((bank + 2 * least) * exp(height) - bank) / 2 + 0.5)
