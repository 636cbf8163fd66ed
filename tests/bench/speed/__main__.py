"""What a move costs: `python -m tests.bench.speed`. docs/performance.md explains the method."""

import argparse
import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from tests.bench.speed import gauges
from tests.bench.speed.past import give_past
from tests.bench.speed.players import PATIENCE, BaselineGroup, SekaGroup, Tally, at_once
from tests.support.bot_process import TOKEN, UNHURRIED, BotProcess
from tests.support.redis_server import RedisServer
from tgbot.simulator import Telegram, serve

BUSY = 20  # tables that are being played at the same instant
ROUNDS = 5
BASELINE = [sys.executable, str(Path(__file__).with_name("baseline.py"))]


class Rig:
    """A bot process with a simulator, and for ours a Redis, to itself."""

    async def start(self, stack, folder, program=None):
        self.telegram = Telegram(
            TOKEN, group_rate=10**6, global_rate=10**6, calls_kept=0, messages_kept=4
        )
        await stack.enter_async_context(self.telegram)
        url = await stack.enter_async_context(serve(self.telegram))
        settings = UNHURRIED | {"turn_seconds": 86400}
        if program is None:
            self.redis = stack.enter_context(RedisServer(folder / "redis"))
            settings["redis_url"] = self.redis.url
        self.bot = BotProcess(folder, url, webhook=True, program=program, **settings)
        await stack.enter_async_context(self.bot)
        await self.telegram.until(lambda: self.telegram.webhook)
        return self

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
        [(await load.play(hands, busy))[1] for load in (one, other)] for _ in range(ROUNDS + 1)
    ][1:]
    first, second = (1000 * statistics.median(column) for column in zip(*costs, strict=True))
    ratios = sorted(a / b for a, b in costs)
    print(
        f"{title}: {first:.2f} ms / {second:.2f} ms = {statistics.median(ratios):.2f} "
        f"(rounds {ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


async def report_answer_times(load, hands):
    _, _, full = await load.play(hands, BUSY)
    tally, _, rate = await load.play(hands, BUSY, rate=full / 2)
    cuts = statistics.quantiles(tally.answer_seconds, n=100)
    print(
        f"Press to answer at {rate:.0f} moves a second (full load is {full:.0f}): "
        f"median {1000 * cuts[49]:.1f} ms, 99th percentile {1000 * cuts[98]:.1f} ms"
    )


def report_redis(title, rig, tables):
    sizes, counts = gauges.redis_bytes(rig.redis)
    print(
        f"Redis, {title}: {(sizes.total() - sizes['receipt']) / tables:,.0f} bytes a table, "
        f"and {counts['receipt'] / tables:,.0f} receipts of "
        f"{sizes['receipt'] / counts['receipt']:.0f} bytes"
    )


async def main(large):
    print(f"{gauges.hardware()}; Python {sys.version.split()[0]}. CPU is the bot's, for each move.")
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours, big, full = [await Rig().start(stack, folder / name) for name in "abc"]
        stock = await Rig().start(stack, folder / "stock", BASELINE)
        print(f"Idle, no tables: {await ours.idle_share(10):.2%} of a core")
        await full.open([SekaGroup(full.telegram, seats=11) for _ in range(20)])
        report_redis("11 seats, first hand", full, 20)
        full.bot.kill()

        hundred = await ours.open([SekaGroup(ours.telegram) for _ in range(100)])
        baseline = await stock.open([BaselineGroup(stock.telegram) for _ in range(100)])
        await compare(f"Ours / baseline, {BUSY} tables at once", hundred, baseline, 200, BUSY)
        await compare("Ours / baseline, one table at a time", hundred, baseline, 50, 1)
        await report_answer_times(hundred, 800)
        report_redis("3 seats, with full history", ours, 100)
        if large == 0:
            return

        pair = [SekaGroup(ours.telegram) for _ in range(2)]
        for group, count in zip(pair, (large, 10), strict=True):
            await give_past(ours.redis.url, group.chat, count)
        old, young = [await ours.open([group]) for group in pair]
        await compare(f"{large:,} / 10 past players and hands", old, young, 50, 1)

        many = await big.open([SekaGroup(big.telegram) for _ in range(large)])
        report_redis("3 seats, first hand", big, large)
        # Each table is posted again after a minute without a move. Let that pass unmeasured.
        for group in many.groups:
            await group.chat.until(lambda group=group: group.chat.deletes, PATIENCE)
        print(f"Idle, {large:,} tables: {await big.idle_share(10):.2%} of a core")
        await compare(f"{large:,} / 100 open tables", many, hundred, 200, BUSY)

        print(f"Peak memory, {large:,} tables: {gauges.peak_megabytes(big.bot.pid):.0f} MB")
        anna = big.telegram.user("Anna")
        for text in ("/addbot hard", "/addbot hard", "/rules"):
            anna.say(anna.private, text)
        await anna.private.until(lambda: anna.private.find(lambda m: m.photo), PATIENCE)
        table = anna.private.find(lambda message: message.button("Deal"))
        await anna.press(table, "Deal")
        await anna.press(await anna.private.until(lambda: table.button("Auto") and table), "Auto")
        await anna.private.until(lambda: "result" in table.text, PATIENCE)
        print(f"  with computers and pictures too: {gauges.peak_megabytes(big.bot.pid):.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", type=int, default=10_000, help="the large size; 0 skips it")
    sys.stdout.reconfigure(line_buffering=True)
    uvloop.run(main(parser.parse_args().large))
