"""Turning what a computer wants into a move that the table allows."""

from math import log

from engine.games.game import Betting
from engine.hand.moves import Kind, Move, Option
from engine.hand.views import HandView


def option(hand: HandView, *kinds: Kind) -> Option | None:
    """The first of `kinds` that is on offer."""
    return next((o for kind in kinds for o in hand.options if o.kind is kind), None)


def nearest(offer: Option, amount: float) -> Move:
    return Move(offer.kind, max(offer.low, min(offer.high, round(amount))))


def closest(moves: list[Move], move: Move) -> int:
    """The place of the one that is most like `move`."""
    gaps = [(m.kind is not move.kind, abs(log((1 + m.amount) / (1 + move.amount)))) for m in moves]
    return gaps.index(min(gaps))


def tidy(hand: HandView, amount: float) -> int:
    """The nearest multiple of the minimum, as a person would bet."""
    return hand.rules.minimum * round(amount / hand.rules.minimum)


def credit(hand: HandView, seat: int) -> int:
    """What a seat has paid that counts toward the stake."""
    if hand.rules.game.betting is not Betting.LEVEL:
        return 0
    return max(0, hand.players[seat].paid - hand.rules.ante(hand.carried))


def stay(hand: HandView) -> Move:
    """The cheapest way to stay in, without opening."""
    offer = option(hand, Kind.SHOW, Kind.SKIP, Kind.CALL, Kind.BET, Kind.ALL_IN)
    assert offer is not None, "a player can always stay in"
    return Move(offer.kind, offer.low)


def open_up(hand: HandView, amount: float = 0) -> Move:
    """Ask for the cards, or stay in where that is not allowed yet."""
    offer = option(hand, Kind.DECLARE, Kind.COMPARE)
    return nearest(offer, amount) if offer else stay(hand)


def push(hand: HandView, amount: float) -> Move:
    """Lift the stake to about `amount`, or head for the showdown where it cannot rise."""
    offer = option(hand, Kind.RAISE, Kind.BET)
    return nearest(offer, amount) if offer else open_up(hand, amount)


def blind_or_skip(hand: HandView, most: float) -> Move:
    """The least blind, if it costs no more than `most`."""
    offer = option(hand, Kind.BLIND)
    return Move(Kind.BLIND, offer.low) if offer and offer.low <= most else Move(Kind.SKIP)
