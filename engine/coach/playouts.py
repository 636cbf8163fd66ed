"""What a move is worth in a crowd, estimated by playing the hand out among sound players.

No cards are dealt. Each line of play carries every seat's range, so its showdown is known on
average, and only the choice of lines is left to chance.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from engine.computer.equity import pots_up_to
from engine.computer.grading import grading
from engine.computer.holdings import Floats
from engine.computer.reading import after_duel, habits, rivals_of
from engine.hand.duel import rival_of
from engine.hand.legal import is_decided
from engine.hand.moves import Kind, Move
from engine.hand.replay import play_unseen
from engine.hand.state import Hand

_LINES = 32  # that are followed at a time
_LONGEST = 60  # moves, after which the cards are shown
_NEVER = 1e-9


class _Line(NamedTuple):
    hand: Hand
    ranges: Floats
    weights: Floats  # by the hero's grade: the chance of holding it and coming here


def estimated_worth(hand: Hand, ranges: Floats, held: Floats, move: Move, effort: float) -> float:
    """The chips won from here on, less those paid, by a mover with the chances `held` by grade."""
    hero, rng, total = hand.turn, random.Random(0), 0.0
    assert hero is not None
    moves, chances = habits(hand, ranges, like=move)
    if move in moves and (seen := ranges[hero] * chances[moves.index(move)]).any():
        ranges = _with(ranges, hero, grading(hand.rules).scaled(seen + _NEVER))
    lines = list(_after(_Line(hand, ranges, held), hero, move))
    for left in reversed(range(_LONGEST)):
        going = []
        for line in lines:
            if left and not (is_decided(line.hand) or line.hand.players[hero].folded):
                going.append(line)
            else:
                paid = line.hand.players[hero].paid - hand.players[hero].paid
                total += float(line.weights @ (_takings(line, hero) - paid))
        choices = [choice for line in going for choice in _choices(line, hero)]
        kept = _thinned(choices, max(2, round(_LINES * effort**0.5)), rng)
        lines = [after for line, made in kept for after in _after(line, hero, made)]
    return max(total, -float(move.amount))  # one can always fold at the next turn


def _choices(line: _Line, hero: int) -> Iterator[tuple[_Line, Move]]:
    hand, ranges, weights = line
    seat, grades = hand.turn, grading(hand.rules)
    assert seat is not None
    moves, chances = habits(hand, ranges)
    narrowed = ranges[seat] * chances
    if seat != hero:
        chances = narrowed @ grades.met / (ranges[seat] @ grades.met)
    for move, held, chance in zip(moves, narrowed, chances, strict=True):
        if weights @ chance > _NEVER:
            yield _Line(hand, _with(ranges, seat, held + _NEVER), weights * chance), move


def _after(line: _Line, hero: int, move: Move) -> Iterator[_Line]:
    """One line, or the two ways that a duel can go."""
    hand, ranges, weights = line
    asker, grades = hand.turn, grading(hand.rules)
    assert asker is not None
    if move.kind is not Kind.COMPARE or (rival := rival_of(hand, asker)) is None:
        yield _Line(play_unseen(hand, move), ranges, weights)
        return
    first, second = (rival, asker) if hero == rival else (asker, rival)
    wins = grades.equities(ranges[second])
    if hero != first:
        wins = grades.scaled(ranges[first]) * grades.shares @ wins
    for loser, chance in ((second, wins), (first, 1 - wins)):
        after = play_unseen(hand, move, loser)
        yield _Line(after, after_duel(hand, ranges, loser), weights * chance)


def _thinned(
    choices: list[tuple[_Line, Move]], room: int, rng: random.Random
) -> list[tuple[_Line, Move]]:
    """Keep the lines with most at stake, and an even sample of the rest to stand for them all."""
    if len(choices) <= room:
        return choices
    stakes = np.array([line.weights.sum() * (line.hand.bank + 2 * m.amount) for line, m in choices])
    chances = stakes / stakes.sum()
    for _ in range(4):  # each pass shares out what the cap of 1 has left over
        chances = np.minimum(1, chances * room / chances.sum())
    # Folds stand together, so that the sample has its fair share of them.
    order = sorted(range(len(choices)), key=lambda at: choices[at][1].amount)
    kept, draw = [], rng.random()
    for at in order:
        (line, move), draw = choices[at], draw - chances[at]
        if draw <= 0:
            draw += 1
            kept.append((line._replace(weights=line.weights / chances[at]), move))
    return kept


def _takings(line: _Line, hero: int) -> Floats:
    """By grade, pot by pot."""
    hand, players = line.hand, line.hand.players
    takings = np.zeros_like(line.weights)
    if players[hero].folded:
        return takings
    equities = grading(hand.rules).equities(line.ranges)
    top = players[hero].paid if players[hero].all_in else hand.bank
    all_in = {seat: players[seat].all_in for seat in rivals_of(hand, hero)}
    for pot, seats in pots_up_to(top, [player.paid for player in players], hand.carried, all_in):
        takings += pot * equities[seats].prod(0)
    return takings


def _with(ranges: Floats, seat: int, held: Floats) -> Floats:
    ranges = ranges.copy()
    ranges[seat] = held
    return ranges
