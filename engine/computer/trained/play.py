"""One move from a network."""

import random

import numpy as np

from engine.computer.holdings import holdings
from engine.computer.moves import nearest, option
from engine.computer.trained import spot as s
from engine.computer.trained.betting import count_with_chips
from engine.computer.trained.chances import chances_of, most_folds
from engine.computer.trained.depth import make_shallow
from engine.computer.trained.features import describe
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.menu import LARGEST, MOVES, cost_of, kind_of, leaning
from engine.computer.trained.network import Network, name_for, run, shipped
from engine.computer.trained.replay import replay
from engine.computer.trained.spot import Spot
from engine.hand.moves import Kind, Move
from engine.hand.views import OwnView

_TRIFLE = 20  # to one
_KINDS = {
    s.FOLD: (Kind.FOLD,),
    s.STAY: (Kind.SKIP, Kind.CALL, Kind.ALL_IN),
    s.LIFT: (Kind.BLIND, Kind.BET, Kind.RAISE),
    s.OPEN: (Kind.DECLARE,),
}


def trained_move(view: OwnView, rng: random.Random) -> Move:
    spot = replay(view.hand)
    make_shallow(spot)
    return move_by(shipped(name_for(len(view.hand.players))), spot, view, rng)


def move_by(network: Network, spot: Spot, view: OwnView, rng: random.Random) -> Move:
    hand, grade = view.hand, 0  # a blind turn is the first grade's
    costs = {move: cost for move in range(MOVES) if (cost := cost_of(spot, move, 0.5)) >= 0}
    if view.cards:
        held = holdings(hand.rules.game).class_of(view.cards)
        grade = grades().by_class[hand.rules.ranking][held]
    cannot_lose = grades().strengths[grade] == grades().strengths[-1]
    if view.cards and (cannot_lose or _ends_for_a_trifle(view, spot)):
        del costs[s.FOLD]
    elif spot[s.TO_STAY] > LARGEST * (spot[s.FIRST_BANK] + hand.players[view.seat].paid):
        return Move(Kind.FOLD)

    row = [0.0] * (len(network[0]) - 1)
    describe(spot, row)
    likings = run(network, np.array(row, np.float32)).reshape(MOVES, -1)
    logs = np.full((MOVES, GRADES), -1e9)
    for move, cost in costs.items():
        logs[move] = likings[move] + leaning(spot, cost)
    chances = chances_of(logs, most_folds(spot), len(hand.players))
    [move] = rng.choices(range(MOVES), chances[:, grade].tolist())
    offer = option(hand, *_KINDS[kind_of(move)])
    assert offer is not None
    if costs[move] in (offer.low, offer.high):
        return nearest(offer, costs[move])
    unit = max(1, hand.rules.minimum // 10)
    return nearest(offer, unit * round(costs[move] / unit))


def _ends_for_a_trifle(view: OwnView, spot: Spot) -> bool:
    """Self-play hardly meets such turns, and cares little for the few chips that they cost."""
    hand, me, to_stay = view.hand, view.hand.players[view.seat], spot[s.TO_STAY]
    is_last_wager = to_stay == me.chips or count_with_chips(spot) == 1
    to_win = hand.carried + sum(min(player.paid, me.paid + me.chips) for player in hand.players)
    return is_last_wager and _TRIFLE * to_stay <= to_win
