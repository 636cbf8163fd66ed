"""These compile the solver, which takes about half a minute."""

import random

import numpy as np
import pytest

from engine.computer.holdings import holdings
from engine.computer.solver.__main__ import main
from engine.computer.solver.forest import BEATEN, MET, new_forest
from engine.computer.solver.recipe import Recipe
from engine.computer.solver.selfplay import train
from engine.computer.solver.showdown import settle
from engine.computer.trained.betting import play
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.network import FILE, load, shipped
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33
from engine.hand import betting
from engine.hand.pots import outcome
from tests.bench.arena.duplicate import DEFAULT, Result, duplicate_gains
from tests.bench.arena.rivals import TUNED
from tests.bench.attack.retrained import Retrained
from tests.bench.strength import NETWORK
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


def test_self_play_repeats_itself_and_grows_stronger(monkeypatch):
    def gains_of(network):
        monkeypatch.setattr("engine.computer.trained.play.shipped", lambda: network)
        return Result.of(duplicate_gains(NETWORK, TUNED[5], 3, 1500, "test"))

    early, again, late = (train(Recipe(steps, turns=400)) for steps in (20, 20, 1000))
    assert all(map(np.array_equal, early, again))
    before, after = gains_of(early), gains_of(late)
    assert after.mean - after.margin > before.mean + before.margin


def test_the_command_writes_a_network_of_the_shipped_shape(tmp_path):
    main(["--effort", "0.001", "--into", str(tmp_path)])
    with (tmp_path / FILE).open("rb") as file:
        network = load(file)
    assert [layer.shape for layer in network] == [layer.shape for layer in shipped()]
    assert network[-1].any()


def test_a_retrained_copy_robs_a_network_that_has_learnt_little(monkeypatch):
    novice = train(Recipe(steps=20))
    monkeypatch.setattr("engine.computer.trained.play.shipped", lambda: novice)
    attacker = Retrained(NETWORK, novice, 3, DEFAULT, steps=200)
    result = Result.of(duplicate_gains(attacker, NETWORK, 3, 1000, "test"))
    assert result.mean - result.margin > 2
