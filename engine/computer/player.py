"""A computer player's decisions. They depend on the view and the given generator alone."""

import random

from engine.computer.level import Level
from engine.computer.moves import open_up, option, push, stay
from engine.hand import Kind, Move
from engine.hand_view import View
from engine.scoring import strength


def choose_move(level: Level, view: View, rng: random.Random) -> Move:
    """A legal move for the player whose turn it is."""
    hand = view.hand
    if view.cards is None or option(hand, Kind.FOLD) is None:
        blind = option(hand, Kind.BLIND)
        if blind and blind.low <= hand.rules.minimum and rng.random() < 0.3:
            return Move(Kind.BLIND, blind.low)
        return stay(hand)
    worth = strength(view.cards, hand.rules.ranking)
    if rng.random() < (0.5 if worth > 21 else 0.05):
        return push(hand, 2 * hand.stake)
    return open_up(hand) if worth > 17 else Move(Kind.FOLD)


def buys_in(level: Level, view: View, price: int, rng: random.Random) -> bool:
    """Whether to pay `price` for a seat in the svara that follows the tied hand in `view`."""
    return 10 * price <= view.hand.players[view.seat].chips and rng.random() < 0.5
