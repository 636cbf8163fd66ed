"""Against a wager that is larger than the bank, fold the worst hands first.

A sound rival makes one only with the best cards or as a bluff. All hands between are then alike,
so a solve stays in with any of them. People bet so on middling cards too, and then it matters.
"""

from engine.computer.grading import Grading, best_first
from engine.computer.holdings import Floats
from engine.hand.moves import Kind, Move
from engine.hand.state import Hand

_HELD = 1e-3  # a grade that is less likely than this keeps what the solve gave it


def faces_a_large_wager(hand: Hand) -> bool:
    """From a rival who had looked."""
    last = next((played for played in reversed(hand.log) if played.amount), None)
    return last is not None and last.kind is not Kind.BLIND and 2 * last.amount > hand.bank


def in_order(moves: list[Move], chances: Floats, own: Floats, grades: Grading) -> Floats:
    """The same shares of the range fold and pay the least, with the joker and without."""
    least = min(move.amount for move in moves[1:])
    cheap = [place for place, move in enumerate(moves) if place and move.amount == least]
    masses, stays = own * grades.shares, chances[cheap].sum(0)
    either = chances[0] + stays
    for group in (grades.jokers & (own > _HELD), ~grades.jokers & (own > _HELD)):
        staying = best_first((masses * either)[group] + 1e-12, (masses * stays)[group].sum())
        stays[group] = either[group] * staying
    ways, ordered = chances[cheap] + _HELD, chances.copy()
    ordered[0], ordered[cheap] = either - stays, stays * ways / ways.sum(0)
    return ordered
