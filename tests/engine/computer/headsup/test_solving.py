import random

import numpy as np
import pytest

from engine.computer.grading import grading
from engine.computer.headsup import solving
from engine.computer.headsup.play import solved_chances
from engine.computer.level import Level, solves
from engine.computer.player import choose_move
from engine.hand.moves import Kind, Move
from engine.hand.replay import replay
from engine.rules import Rules
from tests.bench.arena.duplicate import Stakes
from tests.bench.arena.exact import exact_gain
from tests.bench.attack.best_response import exploitability
from tests.bench.strength import SET_RIVALS
from tests.engine.computer.test_hard import choices, facing

pytestmark = pytest.mark.filterwarnings("error")
DEEP = [10**4] * 2, Rules(maximum=None)


def folds(moves, *table):
    """The share of all hands that fold."""
    view = facing("As Ks 7h", moves, *table).hand
    moves, chances = solved_chances(*replay(view), 1)
    return chances[moves.index(Move(Kind.FOLD))] @ grading(view.rules).shares


def test_only_hard_solves_and_only_a_choice_between_the_last_two_of_seka33():
    def solved(moves, stacks=(1000, 1000), key="seka33", level=Level.HARD):
        return solves(level, facing("As Ks Qh", moves, stacks, Rules(game_key=key)).hand)

    assert solved("bet 10")
    assert solved("bet 10, fold", [1000] * 3)
    assert not solved("bet 10", [1000] * 3)
    assert not solved("bet 10, call 10, declare 10, call 10")
    assert not solved("bet 10", key="seka36")
    assert not solved("bet 10", level=Level.NORMAL)
    assert not solved("bet 10" + ", call 10" * 100, [10**4] * 2)


@pytest.mark.parametrize("amount", [10, 13, 47, 170, 499])
def test_no_first_bet_wins_a_tenth_of_an_ante_as_a_pure_bluff(amount):
    share = folds(f"bet {amount}")
    assert share * 20 - (1 - share) * amount < 1


@pytest.mark.parametrize("moves", ["bet 300", "bet 10, raise 200", "bet 10, call 10, declare 400"])
def test_a_wild_wager_is_not_answered_wildly(moves):
    """No cards gain by it, so that almost any answer would be safe."""
    assert choices(facing("7s 8h 9d", moves))[Kind.FOLD] > 95
    assert choices(facing("Ks Kh Kd", moves))[Kind.FOLD] < 5


def test_three_aces_raise_an_overbet():
    assert choices(facing("As Ah Ad", "bet 1500", *DEEP))[Kind.RAISE] > 20


def test_an_all_in_made_unseen_is_called_by_the_price_alone():
    """Any cards can have made it, and 990 to win 1,010 needs just under half of the deals."""
    moves, table = "blind 990", ([1000] * 2, Rules(maximum=None))
    assert choices(facing("Ts 7s Kh", moves, *table)) == {Kind.FOLD: 100}
    assert choices(facing("Ts 9s Kh", moves, *table)) == {Kind.CALL: 100}


def test_the_second_player_answers_a_cheap_blind_with_one_and_looks_at_a_ruinous_price():
    assert choices(facing("Ks 9s 7h", "blind 5")) == {Kind.BLIND: 100}
    assert choices(facing("Ks 9s 7h", "blind 30", [1000, 56])) == {Kind.SKIP: 100}


def test_a_solve_that_has_left_the_cache_is_made_again_the_same():
    past, hand = replay(facing("As Ks 7h", "bet 13, call 13, raise 31", [777, 888]).hand)
    before = solving.solution(past, hand, 0.2)
    for cached in vars(solving).values():
        getattr(cached, "cache_clear", list)()

    again = solving.solution(past, hand, 0.2)

    assert again is not before
    assert np.array_equal(again.chances, before.chances)


def test_a_long_hand_with_nothing_cached_takes_a_bounded_number_of_solves(monkeypatch):
    solved, solve = [], solving.Solver.solve
    monkeypatch.setattr(solving.Solver, "solve", lambda *given: solved.append(solve(*given)))
    counts = []
    for calls in (18, 19, 59, 78):
        solved.clear()
        view = facing("As Ks 7h", "bet 10" + ", call 10" * calls, [5000 + calls] * 2)
        choose_move(Level.HARD, view, random.Random(1), effort=0.002)
        counts.append(len(solved))
    assert (min(counts), max(counts)) == (1, 11)


@pytest.mark.slow
@pytest.mark.parametrize("name", SET_RIVALS)
def test_it_beats_each_set_rival(name):
    assert exact_gain(SET_RIVALS[name]) > 0.03


@pytest.mark.slow
def test_the_tree_search_wins_little_and_would_notice_a_poor_solve():
    table = Stakes(chips=200)
    assert exploitability(table, faint=0.1) < 0.12
    assert exploitability(table, faint=0.1, effort=0.02) > 0.3
