"""The lines of play that one step learns from, as arrays.

A *node* is a spot that some line reaches, and a *turn* is a node where somebody has to move. No
cards are dealt. Each seat has a *range*, which narrows by Bayes' rule with each of its moves.
"""

from typing import NamedTuple

import numpy as np

from engine.computer.trained.features import width
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import Array
from engine.computer.trained.spot import at

# Against each grade of another seat: the weight that a range has, is beaten with, and ties with.
MET, BEATEN, TIED = range(3)
_F = np.float32


class Forest(NamedTuple):
    shares: Array
    # By node. Its range is that of the seat who has just moved.
    spots: Array
    holders: Array  # by seat: the node that has its range
    ranges: Array  # by grade: how much likelier it is than when dealt
    meetings: Array  # MET, BEATEN and TIED, by grade
    moves: Array  # the move that led here
    followed: Array  # and the chance that it was followed
    weights: Array  # how many lines it stands for
    worths: Array  # by seat and grade: the chips gained from here on
    # By turn.
    nodes: Array
    children: Array  # the first, and one after the last
    features: Array
    costs: Array  # by move, and -1 for one that is not on offer
    leanings: Array  # by move
    usage: Array  # by move: its chance over the whole range
    logs: Array  # by move and grade: the log of its chance, but for a constant
    chances: Array  # by move and grade
    gains: Array  # by move and grade: what it is worth to the mover
    heeds: Array  # by grade: how much its lesson counts


def new_forest(seats: int, turns: int) -> Forest:
    nodes = 4 * turns
    return Forest(
        shares=grades().shares,
        spots=np.zeros((nodes, at(seats)), np.int64),
        holders=np.zeros((nodes, seats), np.int64),
        ranges=np.ones((nodes, GRADES), _F),
        meetings=np.zeros((nodes, 3, GRADES), _F),
        moves=np.zeros(nodes, np.int64),
        followed=np.zeros(nodes),
        weights=np.zeros(nodes),
        worths=np.zeros((nodes, seats, GRADES), _F),
        nodes=np.zeros(turns, np.int64),
        children=np.zeros((turns, 2), np.int64),
        features=np.zeros((turns, width(seats)), _F),
        costs=np.zeros((turns, MOVES), np.int64),
        logs=np.zeros((turns, MOVES, GRADES), _F),
        chances=np.zeros((turns, MOVES, GRADES), _F),
        leanings=np.zeros((turns, MOVES), _F),
        usage=np.zeros((turns, MOVES), _F),
        gains=np.zeros((turns, MOVES, GRADES), _F),
        heeds=np.zeros((turns, GRADES), _F),
    )


def meeting_matrix() -> Array:
    """A range times this is its meetings."""
    met, worth = grades().unseen, grades().strengths
    parts = met, met * (worth[:, None] > worth), met * (worth[:, None] == worth)
    return np.ascontiguousarray(np.concatenate(parts).T)
