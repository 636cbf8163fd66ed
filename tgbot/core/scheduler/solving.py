"""Solve a computer's turn from the moment it begins, while its group stays free to change."""

import asyncio
import logging
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from cachetools import TTLCache

from engine.computer.level import Level, solves
from engine.group.state import Group, Table
from engine.hand.moves import Move
from engine.hand.views import OwnView, own_view
from tgbot.host.tasks import Tasks
from tgbot.host.world import World

log = logging.getLogger(__name__)

LONGEST_SECONDS = 1  # after which the network plays the turn
# A solve that began later would likely end too late, and so would each one behind it.
_LATEST_START_SECONDS = 0.4
# A late solve shows that CPU is short, and the next would only take more from every table.
_REST, _LONGEST_REST_SECONDS = 5, 10  # times as long as it was late
_MOST_KEPT, _KEPT_SECONDS = 10_000, 10


@dataclass(slots=True)
class Solve:
    seen: OwnView
    is_over: bool = False
    move: Move | None = None  # None for good, if there was no room for it


def turn_to_solve(group: Group, table: Table) -> OwnView | None:
    hand = table.hand
    if hand is None or hand.turn is None:
        return None
    account = group.accounts[hand.players[hand.turn].id]
    if account.level is not Level.HARD or account.style:
        return None
    seen = own_view(hand, hand.turn)
    return seen if solves(account.level, seen.hand) else None


class Solver:
    def __init__(self, world: World, wake: Callable[[str], None]) -> None:
        self._world = world
        self._wake = wake
        self._solves = TTLCache[tuple[str, int], Solve](_MOST_KEPT, _KEPT_SECONDS, world.steady)
        self._thread = asyncio.Lock()
        self._tasks = Tasks()

    def find(self, key: str, table: Table, seen: OwnView) -> Solve | None:
        solve = self._solves.get((key, table.id))
        return solve if solve and solve.seen == seen else None

    def begin(self, key: str, table: Table, seen: OwnView, not_before: float) -> None:
        """The group is woken when the move may be played, unless its timer comes first."""
        deadline = table.step_began + LONGEST_SECONDS
        if self._world.now() < deadline and not self.find(key, table, seen):
            solve = self._solves[key, table.id] = Solve(seen)
            self._tasks.start(self._run(key, solve, not_before, deadline))

    async def stop(self) -> None:
        await self._tasks.stop()

    async def _run(self, key: str, solve: Solve, not_before: float, deadline: float) -> None:
        world = self._world
        if await self._has_thread_by(deadline - LONGEST_SECONDS + _LATEST_START_SECONDS):
            work = partial(_solved, solve.seen, random.Random(world.entropy(16)), world.effort)
            try:
                solve.move = await world.offload_solving(work)
                if (late := world.now() - deadline) > 0:
                    await asyncio.sleep(min(_REST * late, _LONGEST_REST_SECONDS))
            except Exception:
                log.exception("a turn could not be solved", extra={"chat": key})
            finally:
                self._thread.release()
        solve.is_over = True
        if max(world.now(), not_before) < deadline:
            if (wait := not_before - world.now()) > 0:
                await asyncio.sleep(wait + 0.002)  # It may end a millisecond early.
            self._wake(key)

    async def _has_thread_by(self, time: float) -> bool:
        try:
            async with asyncio.timeout(time - self._world.now()):
                return await self._thread.acquire()
        except TimeoutError:
            return False


def _solved(seen: OwnView, rng: random.Random, effort: float) -> Move:
    from engine.computer.player import choose_move  # It loads NumPy.

    return choose_move(Level.HARD, seen, rng, effort)
