"""What each move of one turn is worth to its player: the chips won from then, less those paid."""

from collections import Counter

import numpy as np

from engine.coach.playouts import estimated_worth
from engine.coach.verdict import Advice
from engine.computer.grading import grading
from engine.computer.headsup.blinds import best_blind, blind_worths
from engine.computer.headsup.ordering import faces_a_large_wager
from engine.computer.headsup.solving import solution
from engine.computer.holdings import Floats
from engine.computer.moves import open_up, option, push, tidy
from engine.computer.reading import habits, ranges_after, rivals_of
from engine.games.cards import Cards
from engine.hand.betting import play
from engine.hand.legal import is_decided
from engine.hand.moves import Kind, Move
from engine.hand.replay import Past, Step, is_heads_up, looking, play_unseen
from engine.hand.state import Hand
from engine.hand.views import public_view

Worths = dict[Move, float]

_FOLD = Move(Kind.FOLD)
# A hand with less chance than this could only be bluffing. That is advised if it gains more than
# so much of the bank.
_BEHIND, _TRIFLE = 0.25, 0.05
_CHEAP = 2  # minimums
_REPEATED = 0.75  # at 0 each of a seat's payments is fresh evidence, and at 1 they are all one


def weigh(
    past: Past, hand: Hand, cards: Cards, also: Move | None, effort: float
) -> tuple[Advice, Worths]:
    """The cards count only once the blinds are over."""
    grades, (price, prize) = grading(hand.rules), _showdown(hand)
    grade = None if hand.blinds_open else grades.grade_of(cards)
    held = grades.shares if grade is None else np.eye(len(grades.shares))[grade]
    weighing = _of_two if is_heads_up(hand) else _in_a_crowd
    worths, best, chance = weighing(past, hand, held, also, effort)

    is_estimate = not is_heads_up(hand) or faces_a_large_wager(hand)
    # A hand that is not worth its price can still pay, if rivals give up as often as they should.
    # People seldom do. So in an estimate, or for a dear move, that wins back half its loss at most.
    if chance is not None and (plain := chance * prize - price) < 0:
        cheap = 0 if is_estimate else _CHEAP * hand.rules.minimum
        for move in (move for move in worths if move.amount > cheap):
            worths[move] = min(worths[move], max(plain, -move.amount) / 2)
            is_estimate |= move == also
        best = best if worths[best] > 0 else _FOLD
    return Advice(best, is_estimate, chance, price, prize), worths


def _of_two(
    past: Past, hand: Hand, held: Floats, also: Move | None, effort: float
) -> tuple[Worths, Move, float | None]:
    if hand.blinds_open:
        worths = blind_worths(hand, effort, also)
        best, chance = best_blind(hand, worths), None
    else:
        solved = solution(past, hand, effort, also)
        worths = dict(zip(solved.moves, (solved.worths @ held).tolist(), strict=True))
        chance = float(grading(hand.rules).equities(solved.rivals) @ held)
        # The usual move. A rare one can seem worth more only as its answer was little practised.
        best = solved.moves[(solved.chances @ held).argmax()]
        if chance < _BEHIND and worths[best] < _TRIFLE * hand.bank:
            best = _FOLD
    # For the same reason, a large wager is judged by the answer that it would really get.
    if also and faces_a_large_wager(after := play(hand, also)) and not is_decided(after):
        answer = solution((*past, Step(hand, after.log[-1])), after, effort)
        worths[also] = min(worths[also], float(answer.conceded @ held) - also.amount)
    return worths, best, chance


def _in_a_crowd(
    past: Past, hand: Hand, held: Floats, also: Move | None, effort: float
) -> tuple[Worths, Move, float | None]:
    view, ranges, rivals = public_view(hand), _ranges(past, hand), rivals_of(hand, hand.turn)
    if blind := option(view, Kind.BLIND):
        usual, chances = habits(hand, ranges)
        chance, moves = None, [usual[chances[:, 0].argmax()]]
        # No estimate is fine enough to choose between these two.
        if also is None or also in (Move(Kind.SKIP), Move(Kind.BLIND, blind.low)):
            return {also or moves[0]: 0.0}, also or moves[0], None
    else:
        moves, staying = [_FOLD], open_up(view)
        chance = float(grading(hand.rules).equities(ranges[rivals]).prod(0) @ held)
        # A bluff's worth rests wholly on guesses at the rivals, so the coach suggests none here.
        if chance * hand.bank > _BEHIND * staying.amount:
            moves.append(staying)
        if chance > 1 / (len(rivals) + 1):
            moves.append(push(view, tidy(view, hand.bank / 4)))
    worths = {
        move: 0.0 if move == _FOLD else estimated_worth(hand, ranges, held, move, effort)
        for move in dict.fromkeys([*moves, also] if also else moves)
    }
    return worths, max(moves, key=worths.__getitem__), chance


def _ranges(past: Past, hand: Hand) -> Floats:
    """A sound player's every payment tells of better cards. Others just go on as they began."""
    paid = Counter(s.played.seat for s in past if s.move.amount and s.move.kind is not Kind.BLIND)
    ranges = ranges_after(past, hand)
    for seat, times in paid.items():
        ranges[seat] = grading(hand.rules).scaled(ranges[seat] ** times**-_REPEATED)
    return ranges


def _showdown(hand: Hand) -> tuple[int, int]:
    """What the mover pays to get there if everyone just stays in, and what they can then win."""
    seat, end = hand.turn, looking(hand)
    assert seat is not None
    while not is_decided(end) and not end.players[seat].folded:
        view = public_view(end)
        duel = option(view, Kind.COMPARE)
        end = play_unseen(end, open_up(view), duel.against if duel and end.turn == seat else None)
    me = end.players[seat]
    prize = end.carried + sum(min(p.paid, me.paid) if me.all_in else p.paid for p in end.players)
    return me.paid - hand.players[seat].paid, prize
