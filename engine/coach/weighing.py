"""What each move of one turn is worth to its player."""

from typing import NamedTuple

import numpy as np

from engine.coach.playouts import estimated_worth
from engine.computer.grading import grading
from engine.computer.headsup.blinds import best_blind, blind_worths
from engine.computer.headsup.solving import is_heads_up, solution
from engine.computer.moves import open_up, option, push, tidy
from engine.computer.reading import habits, ranges_after, rivals_of
from engine.games.cards import Cards
from engine.hand.moves import Kind, Move
from engine.hand.replay import Past
from engine.hand.state import Hand
from engine.hand.views import public_view

_FOLD = Move(Kind.FOLD)
# A hand with less chance than this could only be bluffing. That is advised if it gains more than
# so much of the bank.
_BEHIND, _TRIFLE = 0.25, 0.05


class Weighed(NamedTuple):
    worths: dict[Move, float]  # the chips won from here on, less those paid
    best: Move
    chance: float | None = None


def weigh(past: Past, hand: Hand, cards: Cards, also: Move | None, effort: float) -> Weighed:
    """The cards count only once the blinds are over."""
    if not is_heads_up(hand):
        return _in_a_crowd(past, hand, cards, also, effort)
    if hand.blinds_open:
        worths = blind_worths(hand, effort, also)
        return Weighed(worths, best_blind(hand, worths))
    grades, solved = grading(hand.rules), solution(past, hand, effort, also)
    grade = grades.grade_of(cards)
    worths = dict(zip(solved.moves, solved.worths[:, grade].tolist(), strict=True))
    chance = float(grades.equities(solved.rivals)[grade])
    # The usual move. A rare one can seem worth more only because its answer was little practised.
    best = solved.moves[solved.chances[:, grade].argmax()]
    is_bluff = chance < _BEHIND and worths[best] < _TRIFLE * hand.bank
    return Weighed(worths, _FOLD if is_bluff else best, chance)


def _in_a_crowd(past: Past, hand: Hand, cards: Cards, also: Move | None, effort: float) -> Weighed:
    view, grades, ranges = public_view(hand), grading(hand.rules), ranges_after(past, hand)
    if blind := option(view, Kind.BLIND):
        usual, chances = habits(hand, ranges)
        held, chance, moves = grades.shares, None, [usual[chances[:, 0].argmax()]]
        # No estimate is fine enough to choose between these two.
        if also is None or also in (Move(Kind.SKIP), Move(Kind.BLIND, blind.low)):
            return Weighed({also or moves[0]: 0.0}, also or moves[0])
    else:
        grade, rivals = grades.grade_of(cards), rivals_of(hand, hand.turn)
        held, moves, staying = np.eye(len(grades.shares))[grade], [_FOLD], open_up(view)
        chance = float(grades.equities(ranges[rivals])[:, grade].prod())
        # A bluff's worth rests wholly on guesses at the rivals, so the coach suggests none here.
        if chance * hand.bank > _BEHIND * staying.amount:
            moves.append(staying)
        if chance > 1 / (len(rivals) + 1):
            moves.append(push(view, tidy(view, hand.bank / 4)))
    worths = {
        move: 0.0 if move == _FOLD else estimated_worth(hand, ranges, held, move, effort)
        for move in dict.fromkeys([*moves, also] if also else moves)
    }
    return Weighed(worths, max(moves, key=worths.__getitem__), chance)
