"""One move from a book."""

import random

from engine.computer.book import spot as s
from engine.computer.book.grades import grades
from engine.computer.book.menu import FOLD, LARGEST, OPEN, STAY, cost_of
from engine.computer.book.pages import name_for, shipped
from engine.computer.book.replay import replay
from engine.computer.book.translation import playable
from engine.computer.holdings import holdings
from engine.computer.moves import nearest, option
from engine.hand.moves import Kind, Move
from engine.hand.views import OwnView


def book_move(view: OwnView, rng: random.Random) -> Move:
    hand, grade = view.hand, 0  # a blind turn reads the same for every grade
    if view.cards:
        held = holdings(hand.rules.game).class_of(view.cards)
        grade = grades().by_class[hand.rules.ranking][held]
    real, read = replay(hand, rng)
    moves, weights = shipped(name_for(len(hand.players))).page(read)
    move = playable(real, rng.choices(moves.tolist(), weights[:, grade].tolist())[0])
    if view.cards and grades().strengths[grade] == grades().strengths[-1]:
        move = playable(real, OPEN) if move == FOLD else move  # it cannot lose
    elif real[s.TO_STAY] > LARGEST * (real[s.FIRST_BANK] + hand.players[view.seat].paid):
        move = FOLD
    if move == FOLD:
        return Move(Kind.FOLD)
    if move == STAY:
        offer = option(hand, Kind.SKIP, Kind.CALL, Kind.ALL_IN)
    elif move < OPEN:
        offer = option(hand, Kind.BLIND, Kind.BET, Kind.RAISE)
    else:
        offer = option(hand, Kind.DECLARE)
    assert offer is not None
    return nearest(offer, cost_of(real, move))
