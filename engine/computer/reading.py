"""How a sound player moves in a crowd with each grade, and so what each seat is likely to hold."""

from functools import lru_cache

import numpy as np

from engine.computer.grading import grading
from engine.computer.holdings import Floats
from engine.computer.moves import closest, open_up, option, push, tidy
from engine.computer.ranges import Wager
from engine.computer.trained.grades import grades as network_grades
from engine.computer.trained.play import trained_chances
from engine.games.seka33 import SEKA33
from engine.hand.moves import Kind, Move
from engine.hand.replay import Past, looking
from engine.hand.state import Hand
from engine.hand.views import public_view

_UNSOUND = 0.04  # how often a move is taken to be made with any cards
_SLIP = 1e-3  # a move that no sound player makes shows only that they stayed in
_SLOW_PLAY = 0.4  # how often a hand that could lift the stake does not


def ranges_after(past: Past, hand: Hand) -> Floats:
    """By seat."""
    grades = grading(hand.rules)
    ranges = np.tile(grades.anything(), (len(hand.players), 1))
    for step in past:
        seat, move = step.played.seat, step.move
        if not move.amount or move.kind is Kind.BLIND:
            continue
        moves, chances = habits(looking(step.before), ranges, like=move)
        stays = sum(chances[at] for at, other in enumerate(moves) if other.amount)
        made = chances[closest(moves, move)] + _SLIP * (stays + _SLIP)
        ranges[seat] = (1 - _UNSOUND) * grades.scaled(ranges[seat] * made) + _UNSOUND * ranges[seat]
        if step.loser is not None:
            ranges = after_duel(step.before, ranges, step.loser)
    return ranges


def after_duel(before: Hand, ranges: Floats, loser: int) -> Floats:
    compare, grades = option(public_view(before), Kind.COMPARE), grading(before.rules)
    assert compare is not None
    winner, after = compare.against if loser == before.turn else before.turn, ranges.copy()
    after[winner] = grades.scaled(ranges[winner] * grades.equities(ranges[loser]) + _SLIP**2)
    return after


def habits(hand: Hand, ranges: Floats, like: Move | None = None) -> tuple[list[Move], Floats]:
    """The mover's chances, by move and grade. Where it has a say, it lifts the stake `like` so."""
    if hand.rules.game is SEKA33:
        return _by_network(hand)
    view, grades = public_view(hand), grading(hand.rules)
    if hand.blinds_open:
        return [Move(Kind.SKIP)], np.array([grades.anything()])
    seats = rivals_of(hand, hand.turn)
    shares, rivals = grades.equities(ranges[seats]).prod(0), len(seats)
    staying, lifting = open_up(view), push(view, tidy(view, hand.bank / 2))
    if like and like.kind is lifting.kind:
        lifting = like
    stays = Wager(staying.amount, hand.bank, rivals).sound_chances(shares, lifts=False)
    if lifting == staying:
        return [Move(Kind.FOLD), staying], np.array([1 - stays, stays])
    lifts = Wager(lifting.amount, hand.bank, rivals).sound_chances(shares, lifts=True)
    lifts *= stays * (1 - _SLOW_PLAY)
    return [Move(Kind.FOLD), staying, lifting], np.array([1 - stays, stays - lifts, lifts])


def rivals_of(hand: Hand, seat: int | None) -> list[int]:
    return [at for at, player in enumerate(hand.players) if at != seat and not player.folded]


@lru_cache(1024)
def _by_network(hand: Hand) -> tuple[list[Move], Floats]:
    moves, chances = trained_chances(public_view(hand))
    columns = network_grades().by_class[hand.rules.ranking][grading(hand.rules).examples]
    return moves, chances[:, columns]
