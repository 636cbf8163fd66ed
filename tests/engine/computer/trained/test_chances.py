import numpy as np
import pytest

from engine.computer.trained.chances import chances_of


def made(*chances):
    return chances_of(np.log(np.array(chances))[:, None])[:, 0]


def test_a_rare_move_gives_its_chance_to_the_other_ways_of_staying_in():
    assert made(0.5, 0.48, 0.02) == pytest.approx([0.5, 0.5, 0])
    assert made(0.95, 0.03, 0.02) == pytest.approx([1, 0, 0])
    assert made(0.05, 0.57, 0.38) == pytest.approx([0, 0.6, 0.4])
