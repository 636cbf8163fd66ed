"""A turn as a network is shown it: a row of small numbers.

Chips appear only as ratios, and as they are, so no amount has to be rounded to a known one.
"""

from collections.abc import MutableSequence
from math import log

from engine.computer.trained import spot as s
from engine.computer.trained.spot import Spot, at, left_of, takes_turns

Row = MutableSequence[float]

SHOWN = 5  # seats: the mover, and the live rivals who moved last
_TABLE, _SEAT, _WAGER = 40, 26, 6
_SIZES = 9  # of the latest wager, each a number of its own
_FURTHEST = 1000.0  # a ratio beyond this reads as this


def width(seats: int) -> int:
    """The length of a row, at tables of up to so many seats."""
    return _TABLE + _SEAT * min(seats, SHOWN)


def describe(spot: Spot, row: Row) -> None:
    """Fill `row`, which starts as zeros."""
    mover, seats = spot[s.TURN], spot[s.SEATS]
    describe_offers(spot, row)
    describe_rivals(spot, row)
    shown = 0
    for back in range(seats):
        seat = (mover - back) % seats
        if shown < SHOWN and not spot[at(seat) + s.FOLDED]:
            describe_seat(spot, seat, row, width(shown))
            shown += 1


def describe_offers(spot: Spot, row: Row) -> None:
    me, bank, stake = at(spot[s.TURN]), spot[s.BANK], spot[s.STAKE]
    chips, cost = spot[me + s.CHIPS], spot[s.TO_STAY] if spot[s.TO_STAY] > 0 else stake
    most, to_win = min(chips, spot[s.MAXIMUM]), bank
    if cost >= chips:
        for seat in range(spot[s.SEATS]):
            to_win -= max(0, spot[at(seat) + s.PAID] - spot[me + s.PAID] - chips)
    row[0] = spot[s.BLINDS_OPEN]
    row[1] = spot[s.FULL_BET]
    row[2] = spot[s.OPENER] >= 0
    row[3] = spot[s.MOST_LIFT] > 0
    row[4] = spot[s.MOST_LIFT] > spot[s.LEAST_LIFT]
    row[5] = spot[s.MOST_OPEN] > 0
    row[6] = spot[s.MOST_OPEN] > stake
    row[7] = cost >= chips
    row[8] = ratio(cost, to_win)
    row[9] = ratio(max(1, to_win - cost), cost)
    row[10] = ratio(bank, spot[s.FIRST_BANK])
    row[11] = ratio(stake, spot[s.FIRST_BANK])
    row[12] = ratio(spot[s.FIRST_BANK], spot[s.MINIMUM] * spot[s.SEATS])
    row[13] = ratio(spot[s.FIRST_BANK] + 4 * spot[s.BLIND], spot[s.FIRST_BANK])
    row[14] = ratio(most, bank)
    row[15] = min(1.0, bank / most)
    row[16] = min(1.0, stake / most)
    row[17] = min(1.0, 2 * stake / most)
    row[18] = min(1.0, most / chips)


def describe_rivals(spot: Spot, row: Row) -> None:
    seat, stake = spot[s.TURN], spot[s.STAKE]
    rivals = unheard = answering = all_in = richest = lifts = 0
    size, is_past_opener = -100.0, False
    for _ in range(spot[s.SEATS] - 1):
        seat = left_of(spot, seat)
        rival = at(seat)
        is_past_opener = is_past_opener or seat == spot[s.OPENER]
        if not spot[rival + s.FOLDED]:
            rivals += 1
            unheard += spot[rival + s.WAGERS] == 0
            answering += takes_turns(spot, seat) and not is_past_opener
            all_in += spot[rival + s.CHIPS] == 0
            lifts += spot[rival + s.LIFTS]
            richest = max(richest, spot[rival + s.CHIPS])
            if spot[rival + s.LAST + s.KIND] >= s.LIFT and spot[rival + s.LAST + s.COST] == stake:
                size = 3 * ratio(stake, spot[rival + s.LAST + s.BANK_MET])
    depth = 1 + min(richest, spot[at(spot[s.TURN]) + s.CHIPS])
    row[19] = richest == 0
    row[20] = ratio(depth + stake, stake)
    row[21] = stake / (depth + stake)
    row[22] = ratio(spot[s.SEATS], 2)
    row[23] = 2 * ratio(rivals, 1)
    row[24] = 2 * ratio(1 + unheard, 1)
    row[25] = 2 * ratio(1 + answering, 1)
    row[26] = answering == 0
    row[27] = min(all_in, 2)
    row[28] = min(lifts, 4) / 2
    row[29] = spot[s.TURN] == spot[s.ATTACKER]
    row[30] = unheard == 0
    for place in range(_SIZES):
        row[31 + place] = max(0.0, 1 - abs(size / 0.75 + 3 - place))


def describe_seat(spot: Spot, seat: int, row: Row, start: int) -> None:
    me, stake, first_bank = at(seat), spot[s.STAKE], spot[s.FIRST_BANK]
    chips, spent = spot[me + s.CHIPS], spot[me + s.SPENT]
    row[start] = 1
    row[start + 1] = chips <= stake
    row[start + 2] = stake / (chips + stake)
    row[start + 3] = ratio(first_bank + spent, first_bank)
    row[start + 4] = (spot[me + s.PAID] - spent) / spot[s.BANK]
    row[start + 5] = spot[me + s.WAGERED]
    row[start + 6] = ratio(min(spot[me + s.WAGERS], 8) + 1, 1)
    row[start + 7] = min(spot[me + s.LIFTS], 3) / 2
    for place, wager in enumerate((me + s.LAST, me + s.LAST_BUT_ONE, me + s.FIRST)):
        if spot[me + s.WAGERS] > place:
            here, cost = start + 8 + _WAGER * place, spot[wager + s.COST]
            row[here + spot[wager + s.KIND] - s.STAY] = 1
            row[here + 3] = ratio(cost, spot[wager + s.BANK_MET])
            row[here + 4] = ratio(cost, spot[wager + s.STAKE_MET])
            row[here + 5] = ratio(spot[wager + s.LIVE_MET], 2)


def ratio(top: int, bottom: int) -> float:
    return log(max(1 / _FURTHEST, min(_FURTHEST, top / bottom))) / 3
