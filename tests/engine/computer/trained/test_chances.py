import numpy as np
import pytest

from engine.computer.trained.betting import new_spot, play
from engine.computer.trained.chances import chances_of, most_folds
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.spot import LIFT, STAY


def logs_of(*chances):
    return np.log(np.array(chances))[:, None].repeat(GRADES, 1)


def test_a_rare_move_gives_its_chance_to_the_other_ways_of_staying_in():
    assert chances_of(logs_of(0.5, 0.48, 0.02), 1.0, 3)[:, 0] == pytest.approx([0.5, 0.5, 0])
    assert chances_of(logs_of(0.95, 0.03, 0.02), 1.0, 3)[:, 0] == pytest.approx([1, 0, 0])
    assert chances_of(logs_of(0.05, 0.57, 0.38), 1.0, 3)[:, 0] == pytest.approx([0, 0.6, 0.4])


def test_only_heads_up_a_liking_is_made_firmer_and_leans_to_folding():
    assert chances_of(logs_of(0.2, 0.8), 1.0, 2)[0, 0] == pytest.approx(0.2096, abs=1e-4)
    assert chances_of(logs_of(0.8, 0.2), 1.0, 2)[0, 0] == pytest.approx(0.8946, abs=1e-4)
    assert chances_of(logs_of(0.8, 0.2), 1.0, 3)[0, 0] == pytest.approx(0.8)


def test_folds_come_down_to_the_bound_and_a_hopeless_hand_still_folds():
    logs = logs_of(0.5, 0.5)
    logs[1, 0] = -20
    folds = chances_of(logs, 0.4, 2)[0]
    assert folds @ grades().shares == pytest.approx(0.4)
    assert folds[0] == 1


def test_only_the_first_bet_of_two_players_bounds_the_folds():
    def after(chips, *bets):
        spot = new_spot(chips, 10, 500, 0, dealer=len(chips) - 1)
        play(spot, STAY, 0)
        for bet in bets:
            play(spot, LIFT, bet)
        return most_folds(spot)

    assert after([1000, 1000], 30) == 30 / 50
    assert after([1000, 30], 500) == 20 / 40
    assert after([1000, 1000]) == after([1000, 1000], 10, 20) == after([1000] * 3, 10) == 1
