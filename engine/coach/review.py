"""Verdicts on a finished hand, and a hint in one that is being played."""

from engine.coach.verdict import Advice, Mistake, Verdict
from engine.coach.weighing import weigh
from engine.computer.moves import open_up
from engine.computer.reading import rivals_of
from engine.games.cards import Cards
from engine.hand.legal import is_decided
from engine.hand.moves import Kind, Move
from engine.hand.replay import Past, replay
from engine.hand.state import Hand
from engine.hand.views import HandView, public_view
from engine.values import replace

# A mistake loses at least so many minimums and so much of the bank, and beyond that a part of what
# the best move is worth. That part is larger for an estimate.
_MINIMUMS, _BANKS, _SOLVED, _ESTIMATED = 0.5, 0.05, 0.1, 0.35
_AHEAD = 0.5
_STRONG = 0.6  # the chance from which a hand wants more chips in the bank


def review(hand: HandView, seat: int, cards: Cards, effort: float = 1) -> list[Verdict]:
    """One for each move of a seat, in a hand whose log is whole. Shown cards play no part."""
    past, _ = replay(hand)
    return [
        verdict_on(past[: at + 1], cards, effort)
        for at, step in enumerate(past)
        if step.played.seat == seat
    ]


def hint(hand: HandView, cards: Cards, effort: float = 1) -> Advice:
    """For the mover, who holds `cards`. It makes no use of them while they may play blind."""
    past, now = replay(hand)
    if is_decided(now):
        return _forced(now, Move(Kind.SHOW))
    return weigh(past, now, cards, None, effort)[0]


def verdict_on(steps: Past, cards: Cards, effort: float) -> Verdict:
    """On the last of the steps."""
    hand, played = steps[-1].before, steps[-1].move
    if not steps[-1].is_chosen or is_decided(hand):
        return Verdict(len(steps), played, _forced(hand, played))
    advice, worths = weigh(steps[:-1], hand, cards, played, effort)
    loss = worths[advice.best] - worths[played]
    if played.kind is Kind.FOLD and advice.chance and advice.needed < advice.chance < _AHEAD:
        # Much more than its odds give could only be won by a bluff, and nobody has to bluff.
        loss = min(loss, 2 * (advice.chance * advice.prize - advice.price))
    if loss <= 0:
        return Verdict(len(steps), played, replace(advice, best=played))
    doubt = (_ESTIMATED if advice.is_estimate else _SOLVED) * worths[advice.best]
    is_costly = loss - doubt >= max(_MINIMUMS * hand.rules.minimum, _BANKS * hand.bank)
    mistake = _mistake(hand, played, advice) if is_costly else None
    return Verdict(len(steps), played, advice, loss, mistake)


def _forced(hand: Hand, move: Move) -> Advice:
    return Advice(move, is_estimate=False, chance=None, price=0, prize=hand.bank)


def _mistake(hand: Hand, played: Move, advice: Advice) -> Mistake | None:
    best, chance = advice.best, advice.chance
    if chance is None:
        return Mistake.LOOKED if played.kind is Kind.SKIP else Mistake.BLIND
    if played.kind is Kind.FOLD:
        return Mistake.FOLDED if chance > advice.needed else None  # nobody has to bluff
    is_strong = chance >= _STRONG ** len(rivals_of(hand, hand.turn)) ** 0.5
    if played.amount > max(best.amount, open_up(public_view(hand)).amount):
        return Mistake.OVERBET if is_strong else Mistake.BLUFFED
    if best.kind is Kind.FOLD:
        return Mistake.OVERPAID if chance < advice.needed else Mistake.OUTMATCHED
    if best.kind in (Kind.DECLARE, Kind.COMPARE) and best.amount <= played.amount:
        return Mistake.LINGERED
    return Mistake.HELD_BACK if is_strong else None
