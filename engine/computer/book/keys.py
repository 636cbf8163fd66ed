"""A turn's *keys*: descriptions of it, each telling more than the one before.

A book has a page for a key only if its turns came up often enough in self-play, and `hard` uses the
fullest key that has one. So common turns are known exactly, and any turn is known roughly.
"""

from math import log2

from engine.computer.book import spot as s
from engine.computer.book.menu import MOVES
from engine.computer.book.spot import Spot, at, left_of, mix, takes_turns

KEYS = 11
# The price of staying, as a share of the bank.
_PRICES = (
    0.02,
    0.05,
    0.1,
    0.18,
    0.27,
    0.37,
    0.52,
    0.68,
    0.84,
    0.92,
    0.955,
    0.97,
    0.985,
    0.995,
    1.0,
    1.4,
)


def describe(spot: Spot, keys: list[int]) -> None:
    """Fill `keys`, the roughest first."""
    seat, me, stake = spot[s.TURN], at(spot[s.TURN]), spot[s.STAKE]
    chips, cost = spot[me + s.CHIPS], spot[s.TO_STAY] if spot[s.TO_STAY] > 0 else stake
    rivals = heard = answering = all_in = richest = boldest = 0
    to_win, is_past_opener = spot[s.BANK], False
    for _ in range(spot[s.SEATS] - 1):
        seat = left_of(spot, seat)
        rival = at(seat)
        is_past_opener = is_past_opener or seat == spot[s.OPENER]
        if cost >= chips:
            to_win -= max(0, spot[rival + s.PAID] - spot[me + s.PAID] - chips)
        if not spot[rival + s.FOLDED]:
            rivals += 1
            heard += spot[rival + s.WAGERS] > 0
            answering += takes_turns(spot, seat) and not is_past_opener
            all_in += spot[rival + s.CHIPS] == 0
            richest, boldest = (
                max(richest, spot[rival + s.CHIPS]),
                max(boldest, spot[rival + s.SPENT]),
            )

    if spot[s.BLINDS_OPEN]:
        phase = 0
    elif spot[s.TO_STAY] < 0:
        phase = 1 + (spot[s.MOST_OPEN] > 0)
    elif cost >= chips or richest == 0:
        phase = 3
    elif spot[s.MOST_OPEN]:
        phase = 4
    else:
        phase = 5 + (spot[s.OPENER] >= 0)
    price = 0
    while price < len(_PRICES) and cost > _PRICES[price] * to_win:
        price += 1
    heat = band(1 + boldest / spot[s.FIRST_BANK], 2)
    depth = band(min(chips, richest + stake) / stake, 2)
    room = band(min(spot[s.MAXIMUM], chips) / stake, 2)

    keys[0] = 0
    keys[1] = mix(1, phase, int(spot[s.MOST_LIFT] > 0), price // 3, 0)
    keys[2] = mix(keys[1], min(rivals, 3), price, heat // 2, 0)
    keys[3] = mix(keys[2], rivals, min(heard, 3), min(answering, 2), min(min(depth, room) // 3, 2))
    keys[4] = mix(keys[3], heat, min(spot[me + s.WAGERS], 2), min(spot[s.LIFTS], 3), min(all_in, 1))
    keys[5] = mix(keys[4], heard, answering, min(spot[s.SEATS], 6), min(depth // 2, 2))
    keys[6] = mix(
        keys[5], wager(spot, 0), min(room, 11) // 2, min(depth, 14) // 2, min(spot[s.LIFTS], 9)
    )
    keys[7] = mix(keys[6], wager(spot, 1), band(1 + 8 * cost / to_win, 6), 0, 0)
    keys[8] = mix(keys[7], wager(spot, 2), band(spot[s.FIRST_BANK] / spot[s.MINIMUM], 1), 0, 0)
    keys[9] = mix(keys[8], wager(spot, 3), room, depth, spot[s.SEATS])
    keys[10] = mix(keys[9], spot[s.STORY], 0, 0, 0)


def band(ratio: float, per_doubling: int) -> int:
    """0 up to a ratio of 1, and no more bands beyond 1,024."""
    return int(per_doubling * log2(min(ratio, 1024.0)) + 0.999) if ratio > 1 else 0


def wager(spot: Spot, age: int) -> int:
    """A recent wager, and how far to the mover's left its maker sits, or that they have folded."""
    who = spot[s.WHO + age]
    if spot[s.WHAT + age] == 0 or spot[at(who) + s.FOLDED]:
        return min(spot[s.WHAT + age], 1)
    return spot[s.WHAT + age] + 2 * MOVES * (1 + (who - spot[s.TURN]) % spot[s.SEATS])
