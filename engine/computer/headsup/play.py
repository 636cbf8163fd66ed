"""One move from a solve."""

import random

import numpy as np

from engine.computer.grading import grading
from engine.computer.headsup.blinds import best_blind, blind_worths
from engine.computer.headsup.solving import solution
from engine.computer.holdings import Floats
from engine.hand.moves import Move
from engine.hand.replay import Past, replay
from engine.hand.state import Hand
from engine.hand.views import OwnView


def solved_move(view: OwnView, rng: random.Random, effort: float) -> Move:
    moves, chances = solved_chances(*replay(view.hand), effort)
    grade = grading(view.hand.rules).grade_of(view.cards) if view.cards else 0
    return rng.choices(moves, chances[:, grade].tolist())[0]


def solved_chances(past: Past, hand: Hand, effort: float) -> tuple[list[Move], Floats]:
    """By move and grade."""
    if hand.blinds_open:
        move = best_blind(hand, blind_worths(hand, effort))
        return [move], np.array([grading(hand.rules).anything()])
    solved = solution(past, hand, effort)
    return solved.moves, solved.chances
