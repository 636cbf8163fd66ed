"""Solve each of a player's turns in order, so that no solve gives away what the last had kept.

A solve depends only on what is public, and answers for every grade. So it is cached by the moves
that led to it, and one that is missing is simply made again.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from threadpoolctl import ThreadpoolController

from engine.computer.grading import grading
from engine.computer.headsup.cfr import Solver
from engine.computer.headsup.coming import Coming
from engine.computer.headsup.ordering import faces_a_large_wager, in_order
from engine.computer.headsup.tree import Node, Tree, other_of, usual_moves
from engine.computer.holdings import Floats
from engine.computer.moves import closest
from engine.computer.reading import ranges_after
from engine.hand.moves import Kind, Move
from engine.hand.replay import Past, is_heads_up, looking
from engine.hand.state import Hand

_ROOM, _ROUNDS = 650, 150  # moves in a tree, and passes over it
# The moves after which solving starts afresh. It bounds the time of a decision with nothing cached.
# A fresh start can be exploited, so it is as late as that time allows.
_LONGEST_CHAIN = 20
_UNSOUND = 0.1  # how much of any cards goes into a first guess at the rival's range
_MISREAD = 0.15  # and into the range that a fresh start trusts, which has nothing kept to go by
_SLIP = 1e-5  # how often the hero is taken to make a move that they never should
_KEPT = 1024  # solves, of about 15 KB


class _Belief(NamedTuple):
    own: Floats
    rivals: Floats
    kept: Floats | None = None  # by grade: the chips that the rival expects to end the hand with


class Outlook(NamedTuple):
    """The rival's turn, as the hero expects it to go."""

    own: Floats
    kept: Floats
    moves: list[Move]
    rivals: Floats  # by move


@dataclass(frozen=True)
class Solution:
    """The hero's turn."""

    moves: list[Move]
    chances: Floats  # by move and grade
    worths: Floats  # the same: the chips won from here on, less those paid
    rivals: Floats  # the range that they hold
    conceded: Floats  # by their grade: what they win from here on
    outlooks: dict[Move, Outlook]  # for the moves that leave the rival a choice


def solution(past: Past, hand: Hand, effort: float, also: Move | None = None) -> Solution:
    """For the mover, who has looked. With `also`, it weighs that move too."""
    return _solution(past, hand, effort, None if also in usual_moves(hand) else also)


@lru_cache(_KEPT)
def _solution(past: Past, hand: Hand, effort: float, also: Move | None) -> Solution:
    hero = hand.turn
    assert hero is not None
    belief = _belief(past, hand, hero, effort)
    root, solver = _solve(hand, hero, belief, effort, also)
    chances = solver.chances(root)
    if faces_a_large_wager(hand):
        chances = in_order(root.moves, chances, belief.own, grading(hand.rules))
    turns = {place: turn for place, turn in enumerate(root.after) if isinstance(turn, Node)}
    outlooks = {
        root.moves[place]: _outlook(root, solver, hero, turn, belief.own * chances[place], worths)
        for (place, turn), worths in zip(
            turns.items(), solver.worths([*turns.values()]), strict=True
        )
    }
    [own] = solver.worths([root], at_best=True)
    own, conceded = ((worths + 0.5) * hand.bank for worths in (own, solver.rivals_worths()))
    return Solution(root.moves, chances, own, solver.range_at(root, 1), conceded, outlooks)


@lru_cache(_KEPT)
def outlook(past: Past, hand: Hand, hero: int, effort: float) -> Outlook:
    if _starts_afresh(past):
        belief = _belief(past, hand, hero, effort)
        root, solver = _solve(hand, hero, belief, effort)
        return _outlook(root, solver, hero, root, belief.own, *solver.worths([root]))
    last = past[-1]
    return solution(past[:-1], looking(last.before), effort, last.move).outlooks[last.move]


def _starts_afresh(past: Past) -> bool:
    solved = [
        is_heads_up(step.before) and step.played.kind not in (Kind.BLIND, Kind.SKIP)
        for step in past
    ]
    return solved.count(True) % _LONGEST_CHAIN == 0


def _belief(past: Past, hand: Hand, hero: int, effort: float) -> _Belief:
    if _starts_afresh(past):
        ranges = ranges_after(past, hand)
        return _Belief(ranges[hero], (1 - _MISREAD) * ranges[other_of(hand, hero)] + _MISREAD)
    grades, last = grading(hand.rules), past[-1]
    own, kept, moves, rivals = outlook(past[:-1], looking(last.before), hero, effort)
    sound = grades.scaled(rivals[closest(moves, last.move)] + _SLIP)
    return _Belief(own, grades.scaled(sound + _UNSOUND), kept)


def _solve(
    hand: Hand, hero: int, belief: _Belief, effort: float, also: Move | None = None
) -> tuple[Node, Solver]:
    grades, root = grading(hand.rules), Tree(hand, hero, _ROOM * effort, also).root
    solver = Solver(root, grades.met, grades.signs)
    rivals: Floats | Coming = belief.rivals
    if belief.kept is not None:
        kept = (belief.kept - hand.players[other_of(hand, hero)].chips) / hand.bank - 0.5
        rivals = Coming(kept, belief.rivals, grades.shares, 1 - hand.log[-1].amount / hand.bank)
    # On arrays this small, more threads would only spin beside the bot.
    with _threads().limit(limits=1):
        solver.solve(belief.own, rivals, round(_ROUNDS * effort**0.5))
    return root, solver


def _outlook(
    root: Node, solver: Solver, hero: int, turn: Node, own: Floats, worths: Floats
) -> Outlook:
    grades, hand = grading(root.hand.rules), root.hand
    chips = hand.players[other_of(hand, hero)].chips
    return Outlook(
        own=grades.scaled(grades.scaled(own + _SLIP**3) + _SLIP),
        kept=chips + (worths.max(0).astype(float) + 0.5) * hand.bank,
        moves=turn.moves,
        rivals=solver.range_at(turn, 1) * solver.chances(turn),
    )


_threads = cache(ThreadpoolController)
