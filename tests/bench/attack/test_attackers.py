"""An attacker that cannot beat a flawed player proves nothing about a sound one."""

import pytest

from engine.computer.level import Level
from tests.bench.arena.duplicate import DEFAULT, Result, duplicate_gains
from tests.bench.arena.rivals import Computer, Threshold
from tests.bench.attack.learner import Learner
from tests.bench.attack.local_best import LocalBestResponse


@pytest.mark.slow
def test_the_learner_finds_what_it_did_not_know_before_practice():
    normal = Computer(Level.NORMAL)
    learner = Learner(normal)
    assert duplicate_gains(learner, normal, 2, 50, "test") == [0] * 50

    learner.practise(2, 6000, DEFAULT, "practice")

    result = Result.of(duplicate_gains(learner, normal, 2, 1000, "test"))
    assert result.mean > result.margin


@pytest.mark.slow
def test_the_local_best_response_robs_a_player_who_folds_too_often():
    timid = Threshold(stay_from=10, stay_rise=2, lift_from=14)
    result = Result.of(duplicate_gains(LocalBestResponse(timid, 500), timid, 2, 300, "test"))
    assert result.mean - result.margin > 0.3
