import random
import subprocess
import sys
from importlib.resources import files

import numpy as np

from engine.computer.trained.features import describe, width
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.menu import MOVES
from engine.computer.trained.network import FILE, run, shipped
from engine.computer.trained.replay import replay
from engine.hand import betting
from engine.hand.views import public_view
from tests.engine.computer.test_player import any_hand
from tests.engine.computer.trained.test_betting import any_move, is_over


def test_any_turn_is_shown_in_small_numbers_and_gets_an_answer_for_every_move_and_grade():
    rng, seats_met = random.Random(1), set()
    assert len(grades().shares) == GRADES
    for _ in range(300):
        hand = any_hand(rng)
        seats_met.add(len(hand.players))
        network = shipped()
        while not is_over(hand):
            row = [0.0] * width(11)
            describe(replay(public_view(hand))[0], row)
            assert np.abs(row).max() < 3
            answers = run(network, np.array(row, np.float32))
            assert answers.shape == (MOVES * GRADES,)
            assert np.isfinite(answers).all()
            hand = betting.play(hand, any_move(hand, rng))
    assert {2, 3, 11} <= seats_met


def test_the_network_takes_at_most_ten_megabytes():
    assert len((files("engine.computer.trained") / FILE).read_bytes()) <= 10_000_000


def test_a_decision_loads_the_network_and_not_its_trainer():
    code = """
import random, sys
from engine import computer_move, deal_hand
from engine.computer.trained.network import shipped
hand = deal_hand(["As Ks Qs", "7h 8h 9h", "7d 8d 9d"])
for level in ("normal", "hard"):
    computer_move(hand, level, random.Random(1))
    print(shipped.cache_info().currsize, "numba" in sys.modules)
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert lines == ["0 False", "1 False"]
