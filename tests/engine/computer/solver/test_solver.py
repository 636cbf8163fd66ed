"""These compile the solver, which takes about half a minute."""

import random
from dataclasses import replace

import numpy as np
import pytest

from engine.computer.book.betting import play
from engine.computer.book.grades import grades
from engine.computer.book.pages import CROWD, HEADS_UP, Book, shipped
from engine.computer.holdings import holdings
from engine.computer.solver.__main__ import main
from engine.computer.solver.binding import bind, pages_of
from engine.computer.solver.desk import BEATS, WORTH, new_desk, settle
from engine.computer.solver.recipe import RECIPES
from engine.computer.solver.selfplay import SelfPlay
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33
from engine.hand import betting
from engine.hand.pots import outcome
from tests.bench.attack.best_response import exploitability
from tests.engine.computer.book.test_betting import LADDERS, any_move, first_spot, is_over
from tests.engine.computer.test_player import any_hand

pytestmark = pytest.mark.slow


def test_the_solver_pays_a_hand_as_the_engine_does():
    rng, desk, side_pots = random.Random(1), new_desk(), 0
    for _ in range(2000):
        hand = any_hand(rng)
        worth = [SEKA33.strength(player.cards, hand.rules.ranking) for player in hand.players]
        if len(set(worth)) < len(worth):
            continue
        spot = first_spot(hand)
        while not is_over(hand):
            move = any_move(hand, rng)
            hand = betting.play(hand, move)
            play(spot, LADDERS[move.kind], move.amount)
        result = outcome(hand)
        side_pots += len(result.pots) > 1
        desk.spots[0, : len(spot)] = spot
        for seat in (seat for seat, player in enumerate(hand.players) if not player.folded):
            for rival, theirs in enumerate(worth):
                desk.ranges[0, rival], desk.rows[rival + 1, BEATS] = rival + 1, worth[seat] > theirs
            settle(desk, 0, seat)
            assert desk.rows[0, WORTH, 0] == pytest.approx(result.won(seat), rel=1e-5)
    assert side_pots > 100


def test_grades_keep_the_strength_and_the_chance_of_their_hands():
    classes, graded = holdings(SEKA33), grades().by_class[Ranking.CLASS]
    assert (grades().strengths[graded] == classes.strengths[Ranking.CLASS]).all()
    assert np.bincount(graded, classes.shares) == pytest.approx(grades().shares)


def test_self_play_repeats_itself_and_grows_harder_to_beat():
    course = replace(RECIPES[HEADS_UP][0], ripe=(2, 10))
    first, second = SelfPlay(course), SelfPlay(course)
    first.play(300)
    second.play(300)
    early, again = (bind(pages_of(p.memory, course.pages)) for p in (first, second))
    assert np.array_equal(early.weights, again.weights)

    first.play(15_000)
    late = bind(pages_of(first.memory, course.pages))
    assert exploitability(late, faint=0.01) < exploitability(early, faint=0.01) / 2


def test_the_command_writes_a_book(tmp_path):
    main(["--book", CROWD, "--effort", "0.0005", "--into", str(tmp_path)])
    with np.load(tmp_path / f"{CROWD}.npz") as arrays:
        assert len(Book(**arrays).keys) > 100


def test_the_shipped_book_is_as_hard_to_beat_as_the_manual_says():
    assert exploitability(shipped(HEADS_UP)) == pytest.approx(1.0, abs=0.02)
