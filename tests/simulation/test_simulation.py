"""A few seeds of each kind, and their exact replay."""

import asyncio
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.simulation.crowds import Crowd
from tests.simulation.episode import Plan, simulate
from tests.simulation.journal import count_moves
from tests.simulation.trouble import Trouble
from tests.support.slow_cases import slow
from tgbot.simulator import Fault


def test_any_24_seeds_in_a_row_have_every_mix_of_intake_store_and_screen():
    for first in range(24):
        assert len({Plan.of(seed).kinds[:3] for seed in range(first, first + 24)}) == 8
    assert len({Plan.of(seed).kinds for seed in range(120)}) == 16


@pytest.mark.parametrize(
    ("seed", "polls", "on_redis", "has_pages"),
    [
        slow(0, False, False, True),
        slow(1, True, True, True),
        slow(2, False, False, False),
        slow(3, True, False, True),
        slow(4, False, True, True),
        slow(5, True, False, False),
        slow(6, False, True, False),
        slow(7, True, True, False),
    ],
)
def test_every_check_holds_under_faults(seed, polls, on_redis, has_pages):
    kind = {"polls": polls, "on_redis": on_redis, "has_pages": has_pages}
    journal = simulate(seed, 5, **kind, groups=2, has_private=False)
    assert journal.objections == []
    assert journal.figures["moves in the chat"] > 50
    assert (journal.figures["moves on a page"] > 20) == has_pages
    assert journal.faults.total() > 5


def test_every_check_holds_in_a_short_evening_in_the_chat_and_on_pages():
    journal = simulate(
        3, 2, groups=1, polls=False, on_redis=False, has_pages=True, has_private=False
    )
    assert journal.objections == []
    assert journal.figures["moves in the chat"] > 10 < journal.figures["moves on a page"]
    assert journal.faults.total() > 2


@pytest.mark.parametrize(
    ("seed", "minutes", "groups"), [(9, 1, 1), slow(10, 5, 1), slow(11, 5, 2), slow(14, 5, 2)]
)
def test_every_check_holds_in_private_chats(seed, minutes, groups):
    journal = simulate(seed, minutes, groups=groups, has_private=True)
    assert journal.objections == []
    assert journal.figures["moves in private"] > 20 * minutes
    assert journal.faults.total() > minutes


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2, 3], ids=lambda seed: f"{seed} {Crowd.of(seed)}")
def test_every_check_holds_in_a_crowd(seed):
    journal = simulate(seed, 3, crowd=Crowd.of(seed))
    assert journal.objections == []
    assert journal.figures["moves in private"] > 30
    assert journal.figures["tables merged or broken"] > 0
    assert journal.figures["players told of their new table"] > 0
    assert journal.faults.total() > 10


def test_a_run_that_ends_with_calls_still_hanging_replays_exactly(monkeypatch):
    async def hang_every_call(self, seconds, dwells_on):
        self._fleet.telegram.inject(Fault.hang(60), method="sendMessage", times=None)
        await asyncio.sleep(seconds)

    monkeypatch.setattr(Trouble, "run", hang_every_call)
    first, second = (simulate(0, 0.25, heals=False, groups=7, global_rate=30) for _ in range(2))
    assert first.fingerprint == second.fingerprint


def _first_seed(polls, on_redis):
    plans = ((seed, Plan.of(seed)) for seed in range(1, 1000))
    kind = polls, on_redis, True
    return next(seed for seed, plan in plans if plan[:3] == kind and plan.copies > 1 == plan.groups)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [_first_seed(False, False), _first_seed(True, True)])
def test_a_seed_replays_exactly_in_another_process(seed):
    here = simulate(seed, minutes=3)
    assert any(kind.startswith("crash") for kind in here.faults)
    assert count_moves(here.figures) > 50 < here.figures["frames"]
    for hash_seed in ("1", "2"):
        there = subprocess.run(
            [sys.executable, "-m", "tests.simulation", "--seed", str(seed), "--minutes", "3"],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": hash_seed, "SEKA_API_URL": "http://127.0.0.1:9"},
            capture_output=True,
            text=True,
            check=True,
        )
        assert f"run {here.fingerprint}, ok" in there.stdout
