"""Between real amounts and those on the menu, which are all that self-play has met.

Any other amount is *read* as one of the two beside it. Every amount in every turn has a reading, so
none leads out of the book.
"""

from engine.computer.book import spot as s
from engine.computer.book.betting import play
from engine.computer.book.menu import LIFT, OPEN, RUNGS, STAY, cost_of, is_choice, ladder_of
from engine.computer.book.spot import Spot, at


def readings(spot: Spot, ladder: int, amount: int) -> tuple[int, int, float]:
    """The likelier move that an amount is read as, the other, and the chance of the first.

    The split is pseudo-harmonic: unlike rounding, it leaves no amount just short of a boundary
    for an opponent to pick on.
    """
    below, low, bank = ladder, cost_of(spot, ladder), spot[s.BANK]
    if ladder >= LIFT:
        for move in range(ladder + 1, ladder + RUNGS):
            if amount > low and is_choice(spot, move):
                high = cost_of(spot, move)
                if amount < high:
                    chance = (high - amount) * (bank + low) / ((high - low) * (bank + amount))
                    return (below, move, chance) if chance > 0.5 else (move, below, 1 - chance)
                below, low = move, high
    return below, below, 1.0


def follow(read: Spot, move: int, real: Spot) -> None:
    """Make `move` in the read spot. If that parts it from the real one, it becomes the real one."""
    cost, agrees = cost_of(read, move), False
    if cost >= 0:
        if move >= LIFT:
            move = readings(read, ladder_of(move), cost)[0]
        play(read, move, cost)
        agrees = True
        for field in (s.TURN, s.OPENER, s.BLINDS_OPEN):
            agrees = agrees and read[field] == real[field]
    if not agrees:
        for place in range(at(real[s.SEATS])):
            read[place] = real[place]


def playable(real: Spot, move: int) -> int:
    """A page's move, or the nearest to it if the real turn does not offer it."""
    if cost_of(real, move) >= 0:
        return move
    return OPEN if is_choice(real, OPEN) else STAY if is_choice(real, STAY) else LIFT
