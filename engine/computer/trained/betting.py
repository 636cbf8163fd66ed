"""The betting of `seka33` on a spot, in place.

It repeats `engine.hand`, which is far too slow to solve with. A test plays the two side by side.
The opener's last, free move is left out.
"""

from engine.computer.trained import spot as s
from engine.computer.trained.spot import Spot, at, count_live, left_of, takes_turns


def new_spot(
    chips: list[int], minimum: int, maximum: int | None, carried: int, dealer: int
) -> Spot:
    """The start of a hand, with the antes taken out of `chips`."""
    spot = [0] * at(len(chips))
    for seat, stack in enumerate(chips):
        ante = 0 if carried else min(stack, minimum)
        spot[at(seat) + s.CHIPS], spot[at(seat) + s.PAID] = stack - ante, ante
        spot[s.BANK] += ante
    spot[s.BANK] = spot[s.FIRST_BANK] = spot[s.BANK] + carried
    spot[s.SEATS], spot[s.MAXIMUM] = len(chips), maximum or 2 * (sum(chips) + minimum)
    spot[s.MINIMUM] = spot[s.STAKE] = minimum
    spot[s.TURN], spot[s.OPENER], spot[s.BLINDS_OPEN] = dealer, -1, 1
    spot[s.ATTACKER] = -1
    pass_turn(spot)
    return spot


def play(spot: Spot, kind: int, cost: int) -> None:
    seat, was_last = spot[s.TURN], count_with_chips(spot) == 1
    me = at(seat)
    if spot[s.BLINDS_OPEN] and kind == s.STAY:
        end_blinds(spot)
        return
    if kind == s.FOLD:
        spot[me + s.FOLDED] = 1
    else:
        if spot[s.BLINDS_OPEN]:
            spot[s.BLIND], spot[s.STAKE] = cost, 2 * cost
        else:
            note_wager(spot, kind, cost)
            if kind >= s.LIFT:
                spot[s.STAKE], spot[s.FULL_BET] = cost, 1
                spot[s.OPENER] = seat if kind == s.OPEN else -1
        spot[me + s.CHIPS] -= cost
        spot[me + s.PAID] += cost
        spot[me + s.WAGERED] = 1
        spot[s.BANK] += cost
    if was_last:
        spot[s.TURN] = -1
    else:
        pass_turn(spot)


def note_wager(spot: Spot, kind: int, cost: int) -> None:
    me = at(spot[s.TURN])
    last = me + s.LAST
    for field in range(s.LIVE_MET + 1):
        spot[me + s.LAST_BUT_ONE + field] = spot[last + field]
    spot[last + s.KIND], spot[last + s.COST] = kind, cost
    spot[last + s.BANK_MET], spot[last + s.STAKE_MET] = spot[s.BANK], spot[s.STAKE]
    spot[last + s.LIVE_MET] = count_live(spot)
    if spot[me + s.WAGERS] == 0:
        for field in range(s.LIVE_MET + 1):
            spot[me + s.FIRST + field] = spot[last + field]
    spot[me + s.SPENT] += cost
    spot[me + s.WAGERS] += 1
    spot[me + s.LIFTS] += kind == s.LIFT and spot[s.FULL_BET]


def end_blinds(spot: Spot) -> None:
    spot[s.BLINDS_OPEN] = 0
    make_offers(spot)


def pass_turn(spot: Spot) -> None:
    seat, following, meets_opener, live = spot[s.TURN], -1, False, 0
    for _ in range(spot[s.SEATS]):
        seat = left_of(spot, seat)
        live += 1 - spot[at(seat) + s.FOLDED]
        if following < 0:
            meets_opener = meets_opener or seat == spot[s.OPENER]
            following = seat if takes_turns(spot, seat) else -1
    spot[s.TURN] = following
    if following < 0 or live == 1:
        spot[s.TURN] = -1
    elif count_with_chips(spot) == 1:
        spot[s.BLINDS_OPEN] = 0
        spot[s.TURN] = following if shortfall(spot) else -1
    elif meets_opener:
        spot[s.TURN] = -1
    if spot[s.TURN] >= 0:
        make_offers(spot)


def make_offers(spot: Spot) -> None:
    me, stake, maximum = at(spot[s.TURN]), spot[s.STAKE], spot[s.MAXIMUM]
    chips = spot[me + s.CHIPS]
    spot[s.LEAST_LIFT] = spot[s.MOST_LIFT] = spot[s.MOST_OPEN] = spot[s.TO_STAY] = 0
    if spot[s.BLINDS_OPEN]:
        least = ((3 * spot[s.BLIND] if spot[s.BLIND] else spot[s.MINIMUM]) + 1) // 2
        most = min(chips, maximum // 2)
        if least <= most and not spot[me + s.WAGERED]:
            spot[s.LEAST_LIFT], spot[s.MOST_LIFT] = least, most
            return
        spot[s.BLINDS_OPEN] = 0
    if count_with_chips(spot) == 1:
        spot[s.TO_STAY] = min(chips, stake, shortfall(spot))
    elif chips < stake:
        spot[s.TO_STAY] = chips
    else:
        most, least = min(chips, maximum), min(2 * stake, maximum) if spot[s.FULL_BET] else stake
        spot[s.TO_STAY] = stake if spot[s.FULL_BET] else -1
        if least <= most and (least > stake or not spot[s.FULL_BET]):
            spot[s.LEAST_LIFT], spot[s.MOST_LIFT] = least, most
        if spot[me + s.WAGERED] and spot[s.OPENER] < 0:
            spot[s.MOST_OPEN] = most


def count_with_chips(spot: Spot) -> int:
    count = 0
    for seat in range(spot[s.SEATS]):
        count += takes_turns(spot, seat)
    return count


def shortfall(spot: Spot) -> int:
    most = 0
    for seat in range(spot[s.SEATS]):
        if not spot[at(seat) + s.FOLDED]:
            most = max(most, spot[at(seat) + s.PAID])
    return most - spot[at(spot[s.TURN]) + s.PAID]
