"""Replaying a real hand as a spot."""

from itertools import dropwhile
from typing import NamedTuple

from engine.computer.trained import spot as s
from engine.computer.trained.betting import end_blinds, make_offers, new_spot, pass_turn, play
from engine.computer.trained.spot import Spot, at
from engine.hand.moves import Kind, Played
from engine.hand.views import HandView

_WINDOW = 44  # the latest moves that are replayed, which bounds the time that a decision takes
_KINDS = {
    **dict.fromkeys((Kind.CALL, Kind.ALL_IN), s.STAY),
    **dict.fromkeys((Kind.BLIND, Kind.BET, Kind.RAISE), s.LIFT),
    Kind.FOLD: s.FOLD,
    Kind.DECLARE: s.OPEN,
}


class Turn(NamedTuple):
    spot: Spot
    kind: int
    cost: int


def replay(hand: HandView, most: int | None = None) -> tuple[Spot, list[Turn]]:
    """The present spot, and the mover's earlier turns since the blinds.

    A wager above `most` is replayed as that much, or as the least that was allowed.
    """
    (spot, log), turns = _opening(hand), []
    # Blinds can end with no Skip in the log: by an early look, a fold, or a bet made at once.
    # An absent player's fold does not end them, so after any fold the next move tells.
    for played in log:
        if spot[s.BLINDS_OPEN] and played.kind not in (Kind.BLIND, Kind.FOLD):
            end_blinds(spot)
        if played.kind is Kind.SKIP:
            continue
        kind, cost = _KINDS[played.kind], played.amount
        if most is not None:
            cost = min(cost, max(most, spot[s.LEAST_LIFT if kind == s.LIFT else s.STAKE]))
            spot[at(played.seat) + s.CHIPS] -= played.amount - cost  # an all-in stays one
        if played.seat == hand.turn and not spot[s.BLINDS_OPEN]:
            turns.append(Turn(spot.copy(), kind, cost))
        play(spot, kind, cost)
    if spot[s.BLINDS_OPEN] and not hand.blinds_open:
        end_blinds(spot)
    return spot, turns


def _opening(hand: HandView) -> tuple[Spot, tuple[Played, ...]]:
    """A spot, and the moves that lead from it to the present."""
    window, rules = hand.log[-_WINDOW:], hand.rules
    # Absent players fold at the deal, out of turn.
    log = tuple(dropwhile(lambda played: played.kind is Kind.FOLD, window))
    chips = [player.chips + player.paid for player in hand.players]
    spot = new_spot(chips, rules.minimum, rules.maximum, hand.carried, hand.dealer)
    if hand.moves == len(window):
        for fold in window[: len(window) - len(log)]:
            spot[at(fold.seat) + s.FOLDED] = 1
        spot[s.TURN], spot[s.BLINDS_OPEN] = hand.dealer, 1
        pass_turn(spot)
        return spot, log

    for seat, player in enumerate(hand.players):
        since = [played for played in log if played.seat == seat]
        paid = player.paid - sum(played.amount for played in since)
        spot[s.BANK] += paid - spot[at(seat) + s.PAID]
        spot[at(seat) + s.CHIPS], spot[at(seat) + s.PAID] = chips[seat] - paid, paid
        spot[at(seat) + s.FOLDED] = int(player.folded and not since)
        spot[at(seat) + s.WAGERED], spot[at(seat) + s.SPENT] = 1, paid
    stakes = (played.amount for played in log if played.kind not in (Kind.FOLD, Kind.ALL_IN))
    spot[s.STAKE], spot[s.FULL_BET], spot[s.BLINDS_OPEN] = next(stakes), 1, 0
    spot[s.TURN] = log[0].seat
    make_offers(spot)
    return spot, log
