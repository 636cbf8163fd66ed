"""One move from the network.

Two rules come before it: the best hand never folds, and no hand folds when one last wager could win
20 times its cost. Short of an overbet, it may stay in with one hand and fold a better one, and in a
big svara it may fold its poorest sooner than pay the least bet.
"""

import random

import numpy as np

from engine.computer.holdings import holdings
from engine.computer.moves import nearest, option
from engine.computer.trained import spot as s
from engine.computer.trained.betting import count_with_chips
from engine.computer.trained.chances import chances_of
from engine.computer.trained.depth import make_shallow
from engine.computer.trained.features import describe
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.menu import MOVES, closing, cost_of, kind_of, leaning
from engine.computer.trained.network import Array, Network, run, shipped
from engine.computer.trained.overbets import RAISING, best_of, share_to_stay
from engine.computer.trained.replay import Turn, replay
from engine.computer.trained.spot import Spot
from engine.hand.moves import Kind, Move
from engine.hand.views import HandView, OwnView

_TRIFLE = 20  # to one
_UNLIKELY = 1e-6
_KINDS = {
    s.FOLD: (Kind.FOLD,),
    s.STAY: (Kind.SKIP, Kind.CALL, Kind.ALL_IN),
    s.LIFT: (Kind.BLIND, Kind.BET, Kind.RAISE),
    s.OPEN: (Kind.DECLARE,),
}


def trained_move(view: OwnView, rng: random.Random) -> Move:
    return drawn(view, rng, *trained_chances(view.hand, is_own=True))


def drawn(view: OwnView, rng: random.Random, moves: list[Move], chances: Array) -> Move:
    rules, grade = view.hand.rules, 0
    if view.cards:
        grade = grades().by_class[rules.ranking][holdings(rules.game).class_of(view.cards)]
    return rng.choices(moves, chances[:, grade].tolist())[0]


def trained_chances(hand: HandView, is_own: bool = False) -> tuple[list[Move], Array]:
    """By move and grade: `hard`'s own, or those by which it reads a rival.

    They differ after an overbet. It raises one only with three aces, and people do so with less.
    """
    assert hand.turn is not None
    network, me = shipped(), hand.players[hand.turn]
    # Chips that it could never match say no more to it than enough to put it all-in.
    spot, turns = replay(hand, most=me.paid + me.chips + 1)
    make_shallow(spot)
    if not share_to_stay(spot):
        return chances_by(network, spot, hand)
    moves, chances = chances_by(network, spot, hand, _range_after(turns, network))
    offer = option(hand, Kind.RAISE)
    if is_own and offer:
        raises = chances * grades().best * RAISING
        return [*moves, nearest(offer, 0)], np.vstack([chances - raises, raises.sum(0)])
    return moves, chances


def chances_by(
    network: Network, spot: Spot, hand: HandView, held: Array | None = None
) -> tuple[list[Move], Array]:
    """With `held`, the mover's range, it answers an overbet. Without, the network chooses."""
    costs = _costs(spot)
    if s.FOLD in costs and _ends_for_a_trifle(hand, spot):
        del costs[s.FOLD]
    chances = _chances(network, spot, costs, held)
    if hand.blinds_open:  # a blind turn is the first grade's
        chances[:] = chances[:, :1]
    made = np.flatnonzero(chances.any(1))
    return [_move(hand, move, costs[move]) for move in made.tolist()], chances[made]


def _move(hand: HandView, move: int, cost: int) -> Move:
    offer, unit = option(hand, *_KINDS[kind_of(move)]), max(1, hand.rules.minimum // 10)
    assert offer is not None
    return nearest(offer, cost if cost in (offer.low, offer.high) else unit * round(cost / unit))


def _costs(spot: Spot) -> dict[int, int]:
    return {move: cost for move in range(MOVES) if (cost := cost_of(spot, move, 0.5)) >= 0}


def _chances(network: Network, spot: Spot, costs: dict[int, int], held: Array | None) -> Array:
    """By move and grade."""
    if held is not None:
        chances = np.zeros((MOVES, GRADES), np.float32)
        stays = best_of(held, share_to_stay(spot)) if s.FOLD in costs else 1
        chances[s.FOLD], chances[closing(spot)] = 1 - stays, stays
        return chances
    row = [0.0] * (len(network[0]) - 1)
    describe(spot, row)
    likings = run(network, np.array(row, np.float32)).reshape(MOVES, -1)
    logs = np.full((MOVES, GRADES), -1e9)
    for move, cost in costs.items():
        logs[move] = likings[move] + leaning(spot, cost)
    logs[s.FOLD, grades().best] = -1e9
    return chances_of(logs)


def _range_after(turns: list[Turn], network: Network) -> Array:
    """How likely `hard` is to hold each grade, if it made these moves."""
    held: Array = grades().shares.astype(np.float32)
    for spot, kind, paid in turns:
        make_shallow(spot)
        costs = _costs(spot)
        chances = _chances(network, spot, costs, held if share_to_stay(spot) else None)
        gaps = {move: abs(cost - paid) for move, cost in costs.items() if kind_of(move) == kind}
        made = chances[min(gaps, key=gaps.__getitem__)] if gaps else 0
        # A move that `hard` never makes was somebody else's, and shows only that they stayed in.
        held = held * (made + _UNLIKELY * (chances[s.STAY :].sum(0) + _UNLIKELY))
        held /= held.sum()
    return held


def _ends_for_a_trifle(hand: HandView, spot: Spot) -> bool:
    """Self-play hardly meets such turns, and cares little for the few chips that they cost."""
    me, to_stay = hand.players[spot[s.TURN]], spot[s.TO_STAY]
    is_last_wager = to_stay == me.chips or count_with_chips(spot) == 1
    to_win = hand.carried + sum(min(player.paid, me.paid + me.chips) for player in hand.players)
    return is_last_wager and _TRIFLE * to_stay <= to_win
