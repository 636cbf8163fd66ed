"""The solver on toy games whose answers are known."""

import numpy as np
import pytest

from engine.computer.headsup.cfr import Ending, Solver, Turn
from engine.computer.headsup.coming import Coming

SIGNS = np.sign(np.arange(3)[:, None] - np.arange(3)).astype(np.float32)
ANY = np.ones(3, np.float32)
KUHN_DEALS = ((1 - np.eye(3)) / 6).astype(np.float32)


def kuhn():
    """Kuhn's poker: a jack, a queen and a king, antes of 1 and one bet of 1. First moves pass."""
    after_a_check = Turn(1, [Ending(-1, 1), Turn(0, [Ending(-1, -1), Ending(-2, 2)])])
    return Turn(0, [after_a_check, Turn(1, [Ending(1, 1), Ending(-2, 2)])])


def test_kuhns_poker_is_worth_minus_an_eighteenth_and_is_played_as_he_found():
    root = kuhn()
    solver = Solver(root, KUHN_DEALS, SIGNS)
    solver.solve(ANY, ANY, rounds=600)

    [best] = solver.worths([root], at_best=True)
    assert best.max(0).mean() == pytest.approx(-1 / 18, abs=5e-4)
    jack, queen, king = solver.chances(root)[1]
    assert (queen, king) == pytest.approx((0, 3 * jack), abs=0.01)
    assert solver.chances(root.after[0])[1] == pytest.approx([1 / 3, 0, 1], abs=0.01)
    assert solver.chances(root.after[1])[1] == pytest.approx([0, 1 / 3, 1], abs=0.01)


@pytest.mark.parametrize("bet", [0.5, 2, 20])
def test_the_best_or_the_worst_hand_bluffs_and_is_called_at_the_known_rates(bet):
    """Player 0 has the worst grade or, seldom, the best. Player 1 has the middle one."""
    answer = Turn(1, [Ending(1, 1), Ending(-1 - bet, 1 + bet)])
    root = Turn(0, [Ending(-1, 1), answer])
    solver = Solver(root, np.full((3, 3), 1 / 9, np.float32), SIGNS)
    solver.solve(np.float32([2, 1e-9, 1]), np.float32([1e-9, 3, 1e-9]), rounds=1500)

    bluffs, _, values = solver.chances(root)[1]
    assert (2 * bluffs, values) == pytest.approx((bet / (2 + bet), 1), abs=0.01)
    assert solver.chances(answer)[1, 1] == pytest.approx(2 / (2 + bet), abs=0.01)


def test_solving_again_concedes_nothing_even_when_the_rival_is_misread():
    """In Kuhn's poker the second player faces a bet, and thinks that only a king would make it."""
    root = Turn(0, [Ending(-1, -1), Ending(-2, 2)])

    kings = np.float32([1e-3, 1e-3, 1])

    def calls_with_a_queen(rivals):
        solver = Solver(root, KUHN_DEALS, SIGNS)
        solver.solve(ANY, rivals, rounds=600)
        return solver.chances(root)[1, 1]

    assert calls_with_a_queen(kings) == pytest.approx(0, abs=0.01)
    coming = Coming(np.array([-1, -1 / 3, 7 / 6]), kings, ANY / 3, before=2 / 3)
    assert calls_with_a_queen(coming) == pytest.approx(1 / 3, abs=0.02)
