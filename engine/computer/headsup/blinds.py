"""The blind pass. Nobody has looked, so each way that it can end is a hand of its own to solve."""

from engine.computer.grading import grading
from engine.computer.headsup.solving import solution
from engine.computer.headsup.tree import takings
from engine.hand.betting import play
from engine.hand.legal import is_decided, legal_moves
from engine.hand.moves import Kind, Move
from engine.hand.replay import looking
from engine.hand.state import Hand

_EFFORT = 0.2  # only the worth of a whole hand is needed, and that settles early
# In banks. A first blind is about even against a sound answer, and gains against any other.
_LEANING = 0.02


def blind_worths(hand: Hand, effort: float, also: Move | None = None) -> dict[Move, float]:
    """For Skip, the least blind and `also`: the chips won from here on, less those paid."""
    seat, blind = hand.turn, legal_moves(hand)[0]
    assert seat is not None
    worths = {Move(Kind.SKIP): _worth(looking(hand), seat, effort)}
    for move in filter(None, (Move(Kind.BLIND, blind.low), also)):
        if move.kind is Kind.BLIND:
            worths[move] = _worth(play(hand, move), seat, effort) - move.amount
        elif move.kind is Kind.BET:
            solved = solution((), looking(hand), _EFFORT * effort, move)
            worths[move] = float(
                solved.worths[solved.moves.index(move)] @ grading(hand.rules).shares
            )
    return worths


def best_blind(hand: Hand, worths: dict[Move, float]) -> Move:
    blind, skip = Move(Kind.BLIND, legal_moves(hand)[0].low), Move(Kind.SKIP)
    return blind if worths[blind] + _LEANING * hand.bank >= worths[skip] else skip


def _worth(hand: Hand, seat: int, effort: float) -> float:
    if is_decided(hand):
        return sum(takings(hand, seat)) / 2
    if hand.blinds_open:
        movers = max(blind_worths(hand, effort).values())
    else:
        solved = solution((), hand, _EFFORT * effort)
        movers = float((solved.chances * solved.worths).sum(0) @ grading(hand.rules).shares)
    return movers if hand.turn == seat else hand.bank - movers
