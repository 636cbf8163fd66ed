"""What the coach says of one turn. It tells of the player's own cards, so only they may see it."""

from enum import StrEnum

from msgspec import Struct

from engine.hand.moves import Move


class Mistake(StrEnum):
    FOLDED = "folded"  # a hand whose chance was worth the price
    OVERPAID = "overpaid"  # stayed in with less chance than the price needs
    OUTMATCHED = "outmatched"  # stayed in at a fair price, which better hands would keep raising
    BLUFFED = "bluffed"  # lifted the stake with a hand that was probably behind
    OVERBET = "overbet"  # lifted it so far that only better hands would stay
    HELD_BACK = "held-back"  # made too little of a strong hand
    LINGERED = "lingered"  # kept the betting going with a hand that should ask for the cards
    BLIND = "blind"  # paid too much without looking
    LOOKED = "looked"  # passed up a cheap blind


class Advice(Struct, frozen=True):
    best: Move
    is_estimate: bool  # it rests on guesses at the rivals, and not on a solve alone
    chance: float | None  # of holding the best cards, against what rivals seem to; None unseen
    price: int  # of staying to the showdown, if nobody lifts the stake or folds
    prize: int  # the bank then, as far as the player can win it

    @property
    def needed(self) -> float:
        """The chance at which staying breaks even."""
        return self.price / self.prize


class Verdict(Struct, frozen=True):
    number: int  # which of the hand's moves it was, counted from 1
    played: Move
    advice: Advice
    loss: float = 0.0  # the chips that it gave up on average
    mistake: Mistake | None = None  # None for a move that was nearly as good as the best


def costliest(verdicts: list[Verdict]) -> Verdict | None:
    """Of the mistakes, if there are any."""
    return max((v for v in verdicts if v.mistake), key=lambda v: v.loss, default=None)
