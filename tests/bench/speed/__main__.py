"""What a move costs: `python -m tests.bench.speed`. docs/performance.md explains the method."""

import argparse
import asyncio
import statistics
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from tests.bench.speed import gauges
from tests.bench.speed.live import live
from tests.bench.speed.past import give_past
from tests.bench.speed.players import PATIENCE, BaselineGroup, SekaGroup
from tests.bench.speed.rig import BASELINE, BUSY, Rig, compare
from tests.bench.speed.strain import CASES, strain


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


async def report_extras(rig):
    """What a process grows by when it first needs the computers and a picture."""
    before, anna = gauges.megabytes(rig.bot.pid), rig.telegram.user("Anna")
    chat = anna.private
    for text in ("/addbot hard", "/addbot hard", "/rules"):
        anna.say(chat, text)
    await chat.until(lambda: chat.find(lambda message: message.photo), PATIENCE)
    await anna.press(chat.find(lambda message: message.button("Deal")), "Deal")
    await chat.until(lambda: chat.find(lambda message: "Bank" in message.text), PATIENCE)
    anna.say(chat, "/leave")
    await chat.until(lambda: chat.find(lambda message: "result" in message.text), PATIENCE)
    after = gauges.megabytes(rig.bot.pid)
    print(f"Memory: {before:.0f} MB at the start, {after:.0f} MB with computers and pictures")


async def against(program):
    """This code beside another installation of the bot, such as the last release."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        rigs = [
            await Rig().start(stack, folder / "a"),
            await Rig().start(stack, folder / "b", [program]),
        ]
        loads = [await rig.open([SekaGroup(rig.telegram) for _ in range(100)]) for rig in rigs]
        await compare(f"Ours / the other, {BUSY} tables at once", *loads, 100, BUSY)
        await compare("Ours / the other, one table at a time", *loads, 25, 1)


async def main(large):
    print(f"{gauges.hardware()}; Python {sys.version.split()[0]}. CPU is the bot's, for each move.")
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours, big, full = [await Rig().start(stack, folder / name) for name in "abc"]
        stock = await Rig().start(stack, folder / "stock", BASELINE, has_store=False)
        print(f"Idle, no tables: {await ours.idle_share(10):.2%} of a core")
        await full.open([SekaGroup(full.telegram, seats=11) for _ in range(20)])
        report_redis("11 seats, first hand", full, 20)
        await report_extras(full)
        full.bot.kill()

        hundred = await ours.open([SekaGroup(ours.telegram) for _ in range(100)])
        baseline = await stock.open([BaselineGroup(stock.telegram) for _ in range(100)])
        await compare(f"Ours / baseline, {BUSY} tables at once", hundred, baseline, 100, BUSY)
        await compare("Ours / baseline, one table at a time", hundred, baseline, 25, 1)
        await report_answer_times(hundred, 600)
        report_redis("3 seats, with full history", ours, 100)
        if large == 0:
            return

        pair = [SekaGroup(ours.telegram) for _ in range(2)]
        for group, count in zip(pair, (large, 10), strict=True):
            await give_past(ours.redis.url, group.chat, count)
        old, young = [await ours.open([group]) for group in pair]
        await compare(f"{large:,} / 10 past players and hands", old, young, 25, 1)

        many = await big.open([SekaGroup(big.telegram) for _ in range(large)])
        report_redis("3 seats, first hand", big, large)
        # Each table is posted again after a minute without a move. Let that pass unmeasured.
        for group in many.groups:
            await group.chat.until(lambda group=group: group.chat.deletes, PATIENCE)
        await asyncio.sleep(5)
        print(f"Idle, {large:,} tables: {await big.idle_share(20):.2%} of a core")
        await compare(f"{large:,} / 100 open tables", many, hundred, 100, BUSY)

        print(f"Peak memory, {large:,} tables: {gauges.peak_megabytes(big.bot.pid):.0f} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--large", type=int, default=10_000, help="the large size; 0 skips it")
    parser.add_argument("--against", metavar="SEKA", help="only compare with this `seka` command")
    parser.add_argument(
        "--strain", nargs="*", choices=CASES, help="only these cases of strain, or all"
    )
    parser.add_argument(
        "--app",
        nargs=2,
        type=int,
        metavar=("TABLES", "ON_ONE_TOKEN"),
        help="only the Mini App, at these two sizes; 0 skips one",
    )
    sys.stdout.reconfigure(line_buffering=True)
    options = parser.parse_args()
    if options.app:
        uvloop.run(live(*options.app))
    elif options.strain is not None:
        uvloop.run(strain(options.strain))
    else:
        uvloop.run(against(options.against) if options.against else main(options.large))
