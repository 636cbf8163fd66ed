"""*Overbets*: wagers that take a hand past the stakes that self-play has practised.

A network's answer to one is a guess. So `hard` stays in with the best of the hands that it may
hold, and with enough of them that a bluff loses. Only three aces raise one. It trusts the other
callers to share the defence, so among loose ones it folds hands as good as 30 points.
"""

from engine.computer.grading import best_first
from engine.computer.trained import spot as s
from engine.computer.trained.grades import grades
from engine.computer.trained.network import Array
from engine.computer.trained.spot import Spot, at

PRACTISED = 100  # antes, paid in one hand
# Antes that the bank is taken to hold beyond its own. With none, a wild rival would lose little.
SPARE = 8
RAISING = 0.75  # how often three aces raise: not always, so that a call may be them too


def share_to_stay(spot: Spot, practised: int = PRACTISED, spare: int = SPARE) -> float:
    """The share of its hands that the mover stays in with, or 0 if it faces no overbet."""
    cost, paid = spot[s.TO_STAY], spot[at(spot[s.TURN]) + s.PAID]
    ante = max(spot[s.MINIMUM], spot[s.FIRST_BANK] // spot[s.SEATS])  # a svara's is larger
    if cost <= 0 or paid + cost <= practised * ante:
        return 0.0
    is_informed, matching, unseen = False, 0, 0
    for seat in range(spot[s.SEATS]):
        here = at(seat)
        unseen += spot[here + s.PAID] - spot[here + s.SPENT]  # its ante and its blind
        if seat != spot[s.TURN] and not spot[here + s.FOLDED]:
            is_informed = is_informed or spot[here + s.LAST + s.COST] >= cost
            matching += spot[here + s.PAID] + spot[here + s.CHIPS] >= paid + cost
    if not is_informed:  # a blind, which any cards may have made
        return 0.0
    # What rivals have staked against each other, having looked, is theirs to defend.
    prize = min(spot[s.BANK] - cost, max(spot[s.FIRST_BANK], unseen) + 2 * paid)
    breaks_even = cost / (cost + max(0, prize) + spare * ante)
    # Those who can match the mover share the defence, with the mover in place of the bluffer.
    return float(1 - breaks_even ** (1 / max(1, matching)))


def best_of(held: Array, share: float) -> Array:
    """By grade, the chance to stay. `held` weighs the mover's grades."""
    stays: Array = best_first(held / held.sum() + 1e-9, share)
    stays[grades().best] = 1
    return stays
