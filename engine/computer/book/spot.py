"""All that is public in a hand of `seka33`, as one flat list of whole numbers."""

Spot = list[int]

SEATS, MINIMUM, MAXIMUM, FIRST_BANK = range(4)
TURN, OPENER = 4, 5  # -1 for nobody
BANK, STAKE, BLINDS_OPEN, BLIND, FULL_BET, LIFTS = range(6, 12)
# What the mover may pay. Staying is a skip, a call or an all-in, and -1 where only a bet stays in.
# A *lift* is a blind, a bet or a raise. A most of 0 means that the move is not on offer.
TO_STAY, LEAST_LIFT, MOST_LIFT, MOST_OPEN = range(12, 16)
STORY = 16  # a hash of all the moves so far
# The latest wagers, newest first: who made each, and its place in the menu.
RECALLED = 4
WHO, WHAT = 17, 17 + RECALLED
# Then these for each seat. The last two leave out blinds, which say nothing of the cards.
CHIPS, PAID, FOLDED, WAGERED, SPENT, WAGERS = range(6)

_PRIME = 2**40 - 87


def at(seat: int) -> int:
    """Where a seat's numbers begin. So `at(seats)` is the length of a spot."""
    return WHAT + RECALLED + 6 * seat


def mix(key: int, first: int, second: int, third: int, fourth: int) -> int:
    """A hash that never passes 63 bits on its way, so compiled code gets the same one."""
    key = (key * 4_194_301 + 1 + first + 1024 * second) % _PRIME
    return (key * 2_718_281 + 1 + third + 1024 * fourth) % _PRIME


def takes_turns(spot: Spot, seat: int) -> bool:
    return spot[at(seat) + CHIPS] > 0 and spot[at(seat) + FOLDED] == 0


def left_of(spot: Spot, seat: int) -> int:
    return seat + 1 if seat + 1 < spot[SEATS] else 0
