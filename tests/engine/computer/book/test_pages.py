import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest

from engine.computer.book.grades import grades
from engine.computer.book.keys import KEYS, describe
from engine.computer.book.menu import MOVES
from engine.computer.book.pages import CROWD, HEADS_UP, name_for, shipped
from engine.computer.solver.tables import default_table


@pytest.mark.parametrize("name", [HEADS_UP, CROWD])
def test_every_page_has_a_move_for_every_grade(name):
    book = shipped(name)
    assert book.keys[0] == 0
    assert (np.diff(book.keys) > 0).all()
    assert book.moves.max() < MOVES
    assert book.weights.shape[1] == len(grades().shares)
    assert np.maximum.reduceat(book.weights, book.starts[:-1]).all()


@pytest.mark.parametrize("seats", [2, 3, 5, 11])
def test_the_books_were_made_with_todays_keys(seats):
    keys = [0] * KEYS
    describe(default_table(seats), keys)
    assert np.isin(keys[2:], shipped(name_for(seats)).keys).any()


def test_the_books_take_at_most_ten_megabytes():
    books = [path for path in files("engine.computer.book").iterdir() if path.suffix == ".npz"]
    assert len(books) == 2
    assert sum(path.stat().st_size for path in books) <= 10_000_000


def test_a_decision_loads_one_book_and_not_the_solver():
    code = """
import random, sys
from engine import computer_move, deal_hand
from engine.computer.book.pages import shipped
hand = deal_hand(["As Ks Qs", "7h 8h 9h"])
for level in ("normal", "hard"):
    computer_move(hand, level, random.Random(1))
    print(shipped.cache_info().currsize, "numba" in sys.modules)
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert lines == ["0 False", "1 False"]
