"""The Mini App's goals: a move's delay and CPU at many tables, and how many one token carries."""

import asyncio
import gc
import resource
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiohttp

from tests.bench.speed import gauges
from tests.bench.speed.paced import percentile
from tests.bench.speed.players import BaselineGroup, at_once
from tests.bench.speed.rig import BASELINE, BUSY, Load, Rig, compare, report_ratio
from tests.bench.speed.sockets import AppGroup, Pace

_ROUNDS, _ROUND_SECONDS = 5, 12
_TOKEN_SECONDS = 120


@asynccontextmanager
async def tables_in_the_app(stack, folder, count, pace, **settings):
    """They are opened with no limits. The bot is then started again, with `settings`."""
    rig = await Rig().start(stack, folder, has_app=True)
    groups = (await rig.open([AppGroup(rig.telegram) for _ in range(count)])).groups
    await rig.bot.stop()
    rig.bot.settings |= settings
    await rig.start_bot()
    tasks = []

    async def keep_alive():
        while True:
            for group in groups:
                await group.keep_alive()
                await asyncio.sleep(10 / count)

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await at_once(BUSY, groups, lambda group: group.connect(session, rig.bot.url, tasks))
        tasks += map(asyncio.create_task, [keep_alive(), *(g.keep_playing(pace) for g in groups)])
        # A pause of the players' own collector would be counted as the bot's delay.
        gc.collect()
        gc.disable()
        stack.callback(gc.enable)
        yield rig, groups
        failed = [task.exception() for task in tasks if task.done()]
        assert not failed, failed[:3]
        for task in tasks:
            task.cancel()


def _counts(groups):
    calls = sum(g.chat.sends + g.chat.edits + g.chat.deletes for g in groups)
    return calls, sum(group.hands for group in groups)


async def delay_and_cpu(stack, folder, count):
    stock = await Rig().start(stack, folder / "stock", BASELINE, has_store=False)
    baseline = await stock.open([BaselineGroup(stock.telegram) for _ in range(100)])
    pace, lags, costs = Pace(5), [], []
    async with tables_in_the_app(stack, folder / "ours", count, pace) as (rig, groups):
        await Load(rig, groups).play(count, BUSY)
        before = _counts(groups)
        await compare(
            f"App / baseline, {BUSY} tables at once", Load(rig, groups), baseline, 100, BUSY
        )
        for _ in range(_ROUNDS):
            pace.playing.set()
            await asyncio.sleep(1.5 * pace.seconds)
            pace.lags.clear()
            cpu = gauges.cpu_seconds(rig.bot.pid)
            await asyncio.sleep(_ROUND_SECONDS)
            cpu = (gauges.cpu_seconds(rig.bot.pid) - cpu) / len(pace.lags)
            lags += pace.lags
            pace.playing.clear()
            await asyncio.sleep(1)
            costs.append((cpu, (await baseline.play(100, BUSY))[1]))
        calls, hands = (now - then for now, then in zip(_counts(groups), before, strict=True))
        report_ratio("App / baseline, a move every 5 s", costs)
        print(
            f"{count:,} tables of 4 sockets, {len(lags) / _ROUNDS / _ROUND_SECONDS:.0f} moves a "
            f"second: on every screen in {1000 * percentile(lags, 50):.1f} ms at the median and "
            f"{1000 * percentile(lags, 99):.1f} ms at the 99th percentile. Peak memory "
            f"{gauges.peak_megabytes(rig.bot.pid):.0f} MB; {calls / hands:.2f} calls a hand"
        )


async def on_one_token(stack, folder, count):
    """The default limits and pause, and the pace at which the chat alone carries 220 tables."""
    pace, real = Pace(10), {"group_rate": None, "global_rate": None, "pause_seconds": None}
    async with tables_in_the_app(stack, folder, count, pace, **real) as (rig, groups):
        await at_once(BUSY, groups, lambda group: group.scatter())
        # Opening the pages and those first moves have left calls to be made.
        before = None
        while before != (before := _counts(groups)):
            await asyncio.sleep(2)
        pace.playing.set()
        await asyncio.sleep(3 * pace.seconds)
        pace.lags.clear()
        before, old = _counts(groups), await rig.bot.metrics()
        await asyncio.sleep(_TOKEN_SECONDS)
        calls, hands = (now - then for now, then in zip(_counts(groups), before, strict=True))
        new = await rig.bot.metrics()
        seconds, posts = (
            new[name] - old[name]
            for name in (f"seka_table_behind_seconds_{p}" for p in ("sum", "count"))
        )
        print(
            f"{count:,} tables on one token: {calls / _TOKEN_SECONDS:.1f} calls a second for "
            f"{hands / _TOKEN_SECONDS:.1f} hands. A result reaches the chat in "
            f"{seconds / posts:.1f} s on average, and a move every screen in "
            f"{1000 * percentile(pace.lags, 99):.0f} ms at the 99th percentile"
        )


async def live(tables, token_tables):
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 1 << 16), most_files))
    for case, count in ((delay_and_cpu, tables), (on_one_token, token_tables)):
        async with AsyncExitStack() as stack:
            if count:
                await case(stack, Path(stack.enter_context(tempfile.TemporaryDirectory())), count)
