import numpy as np
import pytest

from engine.computer.trained.betting import new_spot, play
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.overbets import best_of, share_to_stay
from engine.computer.trained.spot import FOLD, LIFT, STAY


def after_a_bet(bet, seats=2, carried=0):
    spot = new_spot([10**7] * seats, 10, None, carried, dealer=seats - 1)
    play(spot, STAY, 0)
    play(spot, LIFT, bet)
    return spot


def test_an_overbet_starts_past_a_hundred_antes_or_shares_of_a_svaras_bank():
    assert share_to_stay(after_a_bet(990)) == 0
    assert share_to_stay(after_a_bet(991)) > 0
    assert share_to_stay(after_a_bet(20_000, carried=400)) == 0
    assert share_to_stay(after_a_bet(20_001, carried=400)) > 0


@pytest.mark.parametrize("seats", [2, 3, 11])
@pytest.mark.parametrize("bet", [1000, 5000, 10**6])
def test_a_table_stays_in_often_enough_that_a_pure_bluff_loses(seats, bet):
    spot, all_fold = after_a_bet(bet, seats), 1
    for _ in range(seats - 1):
        all_fold *= 1 - share_to_stay(spot)
        play(spot, FOLD, 0)
    assert all_fold * 10 * seats < (1 - all_fold) * bet


def test_only_a_seat_that_can_meet_the_wager_shares_the_defence():
    def share_with(third):
        spot = new_spot([10**4, 10**4, third], 10, None, 0, dealer=2)
        play(spot, STAY, 0)
        play(spot, LIFT, 2000)
        return share_to_stay(spot)

    assert share_with(10) == share_with(2009) == pytest.approx(110 / 2110)
    assert share_with(2010) == pytest.approx(1 - (2000 / 2110) ** 0.5)


def test_the_share_is_of_the_hands_that_may_be_held_and_the_best_of_them():
    held = np.zeros(GRADES)
    held[[3, 20, 30]] = 2, 1, 1
    assert best_of(held, 0.375)[[3, 20, 30]] == pytest.approx([0, 0.5, 1], abs=1e-6)


def test_three_aces_stay_in_however_small_the_share():
    assert best_of(grades().shares, 1e-6).tolist() == [0] * (GRADES - 2) + [1, 1]
