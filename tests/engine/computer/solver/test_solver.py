"""These compile the solver, which takes about half a minute."""

import random

import numpy as np
import pytest

from engine.computer.holdings import holdings
from engine.computer.level import Level
from engine.computer.solver.__main__ import main
from engine.computer.solver.forest import BEATEN, MET, new_forest
from engine.computer.solver.recipe import RECIPES
from engine.computer.solver.selfplay import train
from engine.computer.solver.showdown import settle
from engine.computer.trained.betting import play
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.network import CROWD, HEADS_UP, load, shipped
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33
from engine.hand import betting
from engine.hand.pots import outcome
from tests.bench.arena.duplicate import DEFAULT, Result, duplicate_gains
from tests.bench.arena.rivals import Computer
from tests.bench.attack.best_response import exploitability
from tests.bench.attack.retrained import Retrained
from tests.engine.computer.test_player import any_hand
from tests.engine.computer.trained.test_betting import LADDERS, any_move, first_spot, is_over

pytestmark = pytest.mark.slow


def test_the_solver_pays_a_hand_as_the_engine_does():
    rng, forest, side_pots = random.Random(1), new_forest(seats=11, turns=3), 0
    forest.meetings[:, MET], forest.holders[0] = 1, range(11)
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
        forest.spots[0, : len(spot)] = spot
        for seat in (seat for seat, player in enumerate(hand.players) if not player.folded):
            for rival, theirs in enumerate(worth):
                forest.meetings[rival, BEATEN] = worth[seat] > theirs
            settle(forest, 0, seat, np.empty((2, GRADES), np.float32))
            assert forest.worths[0, seat, 0] == pytest.approx(result.won(seat), rel=1e-5)
    assert side_pots > 100


def test_grades_keep_the_strength_and_the_chance_of_their_hands():
    classes, graded = holdings(SEKA33), grades().by_class[Ranking.CLASS]
    worth = classes.strengths[Ranking.CLASS]
    is_poorest = worth == worth.min()
    assert (grades().strengths[graded] == worth)[~is_poorest].all()
    assert not graded[is_poorest].any()
    assert np.bincount(graded, classes.shares) == pytest.approx(grades().shares)


def test_self_play_repeats_itself_and_grows_harder_to_beat():
    recipe = RECIPES[HEADS_UP]._replace(turns=400)
    early, again, late = (train(HEADS_UP, recipe._replace(steps=n)) for n in (20, 20, 1000))
    assert all(map(np.array_equal, early, again))
    assert exploitability(late, faint=0.01) < exploitability(early, faint=0.01) / 2


def test_the_command_writes_a_network_of_the_shipped_shape(tmp_path):
    main(["--only", CROWD, "--effort", "0.001", "--into", str(tmp_path)])
    with (tmp_path / f"{CROWD}.npz").open("rb") as file:
        network = load(file)
    assert [layer.shape for layer in network] == [layer.shape for layer in shipped(CROWD)]
    assert network[-1].any()


def test_a_retrained_copy_robs_a_network_that_has_learnt_little(monkeypatch):
    novice, hard = train(HEADS_UP, RECIPES[HEADS_UP]._replace(steps=20)), Computer(Level.HARD)
    monkeypatch.setattr("engine.computer.trained.play.shipped", lambda _: novice)
    attacker = Retrained(hard, novice, 2, DEFAULT, steps=200)
    result = Result.of(duplicate_gains(attacker, hard, 2, 1000, "test"))
    assert result.mean - result.margin > 2


def test_the_shipped_network_is_as_hard_to_beat_as_the_manual_says():
    assert exploitability(shipped(HEADS_UP)) == pytest.approx(0.63, abs=0.02)
