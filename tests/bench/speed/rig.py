"""A bot process under measurement, and the load that is put on it.

The bot is pinned to one core; the players, the simulator and Redis share the other. Lifting
Telegram's limits also lets the bot book many calls at once on the overall limit. At the default of
30 a second, it makes up to one more trip to the store for each call.
"""

import asyncio
import itertools
import os
import statistics
import sys
import time
from pathlib import Path

from tests.bench.speed import gauges
from tests.bench.speed.players import Tally, at_once
from tests.support.bot_process import TOKEN, UNHURRIED, BotProcess
from tests.support.redis_server import RedisServer
from tgbot.simulator import Telegram, serve

BUSY = 20  # tables that are being played at the same instant
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
_ROUNDS = 9
_CORES = sorted(os.sched_getaffinity(0))


class Rig:
    """A bot process with a simulator, and for ours a Redis, to itself."""

    async def start(self, stack, folder, program=None, has_store=True, has_app=False):
        # The bot gets a core to itself. The players, the simulator and Redis share the others.
        os.sched_setaffinity(0, _CORES[:-1] or _CORES)
        self.telegram = Telegram(
            TOKEN, group_rate=10**6, global_rate=10**6, calls_kept=0, messages_kept=4
        )
        await stack.enter_async_context(self.telegram)
        url = await stack.enter_async_context(serve(self.telegram))
        settings = UNHURRIED | {"turn_seconds": 86400}
        if has_store:
            self.redis = stack.enter_context(RedisServer(folder / "redis"))
            settings["redis_url"] = self.redis.url
        self.bot = BotProcess(folder, url, webhook=True, program=program, **settings)
        self.telegram.main_app_url = f"{self.bot.url}/app/" if has_app else None
        stack.callback(self.bot.kill)
        await self.start_bot()
        return self

    async def start_bot(self):
        await self.bot.start()
        os.sched_setaffinity(self.bot.pid, _CORES[-1:])
        await self.telegram.until(lambda: self.telegram.webhook)

    async def open(self, groups):
        await at_once(BUSY, groups, lambda group: group.open())
        return Load(self, groups)

    async def idle_share(self, seconds):
        before = gauges.cpu_seconds(self.bot.pid)
        await asyncio.sleep(seconds)
        return (gauges.cpu_seconds(self.bot.pid) - before) / seconds


class Load:
    """Groups of one rig, visited in turn for a hand each."""

    def __init__(self, rig, groups):
        self.rig, self.groups, self._turns = rig, groups, itertools.cycle(groups)

    async def play(self, hands, busy, rate=None):
        """Returns the tally, the bot's CPU seconds for each move, and the moves a second."""
        tally, pid, playing = Tally(rate), self.rig.bot.pid, set()
        free = (group for group in self._turns if group not in playing)

        async def hand(group):
            playing.add(group)
            await group.play(tally)
            playing.remove(group)

        cpu, began = gauges.cpu_seconds(pid), time.monotonic()
        await at_once(busy, itertools.islice(free, hands), hand)
        cpu, seconds = gauges.cpu_seconds(pid) - cpu, time.monotonic() - began
        assert self.rig.telegram.violations == []
        return tally, cpu / tally.moves, tally.moves / seconds


async def compare(title, one, other, hands, busy):
    """Alternate the two, so that a noisy machine slows both alike. The first round warms up."""
    costs = [
        [(await load.play(hands, busy))[1] for load in (one, other)] for _ in range(_ROUNDS + 1)
    ]
    report_ratio(title, costs[1:])


def report_ratio(title, costs):
    first, second = (1000 * statistics.median(column) for column in zip(*costs, strict=True))
    ratios = sorted(a / b for a, b in costs)
    print(
        f"{title}: {first:.2f} ms / {second:.2f} ms = {statistics.median(ratios):.2f} "
        f"(rounds {ratios[0]:.2f} to {ratios[-1]:.2f})"
    )
