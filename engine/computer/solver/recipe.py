"""How the network is trained."""

from typing import NamedTuple


class Recipe(NamedTuple):
    steps: int = 28_000
    turns: int = 1200  # about how many go into a step
    hidden: int = 160  # units in the first layer. The second has half as many.

    # Which lines of a hand are followed.
    breadth: float = 1.5  # a line that is played once in this many hands is always followed
    growth: float = 0.7  # and a line counts for more by this power of its bank
    insistence: float = 0.25  # the attacker is followed as if it made each least move this often
    curiosity: float = 0.02  # and each other move this often
    trust: float = 10.0  # the most that one line may count for, in place of those not followed

    # How fast the players learn, and what keeps them from going round in circles, in banks.
    pace: float = 0.005
    doubt: float = 0.05  # moves whose worths are this near are mixed
    tremble: float = 0.001  # `hard` makes a move about this often, divided by what it loses
    mischief: float = 0.015  # and the attacker about the fourth power of that
    fade: float = 0.35  # what is left of the pace, the doubt and the tremble by the last step

    # The network that is kept copies the habits of the one that plays.
    warm_up: float = 0.2  # the share of the steps before it starts to
    copying: float = 0.0005  # its pace


# Each hand is dealt to one of these numbers of seats.
SEATS = (*[3] * 16, *[4] * 7, *[5] * 14, 6, 6, 6, 7, 8, 9, 10, 11)
