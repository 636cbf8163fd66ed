"""All that is public in a hand of `seka33`, as one flat list of whole numbers."""

Spot = list[int]

# The kinds of move. Staying is a skip, a call or an all-in. A *lift* is a blind, a bet or a raise.
FOLD, STAY, LIFT, OPEN = range(4)

SEATS, MINIMUM, MAXIMUM, FIRST_BANK = range(4)
TURN, OPENER, ATTACKER = range(4, 7)  # -1 for nobody. Only self-play has an attacker.
BANK, STAKE, BLINDS_OPEN, BLIND, FULL_BET = range(7, 12)
# What the mover may pay. TO_STAY is -1 where only a bet stays in, and a most of 0 is not on offer.
TO_STAY, LEAST_LIFT, MOST_LIFT, MOST_OPEN = range(12, 16)
# Then these for each seat. The last three leave out blinds, which say nothing of the cards.
CHIPS, PAID, FOLDED, WAGERED, SPENT, WAGERS, LIFTS = range(7)
# And three of the seat's wagers, each with the bank, the stake and the live seats that it met.
KIND, COST, BANK_MET, STAKE_MET, LIVE_MET = range(5)
LAST, LAST_BUT_ONE, FIRST, _SEAT = range(7, 23, 5)


def at(seat: int) -> int:
    """Where a seat's numbers begin. So `at(seats)` is the length of a spot."""
    return MOST_OPEN + 1 + _SEAT * seat


def takes_turns(spot: Spot, seat: int) -> bool:
    return spot[at(seat) + CHIPS] > 0 and spot[at(seat) + FOLDED] == 0


def left_of(spot: Spot, seat: int) -> int:
    return seat + 1 if seat + 1 < spot[SEATS] else 0


def count_live(spot: Spot) -> int:
    count = 0
    for seat in range(spot[SEATS]):
        count += 1 - spot[at(seat) + FOLDED]
    return count
