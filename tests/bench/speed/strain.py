"""How far tables fall behind on a host under strain: real processes, with the default limits."""

import asyncio
import gc
import itertools
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from tests.bench.speed import gauges
from tests.bench.speed.paced import percentile, play_paced, send_strangers
from tests.bench.speed.watchers import watchers
from tests.support.bot_process import TOKEN, BotProcess
from tests.support.programs import require
from tests.support.redis_relay import RedisRelay
from tests.support.redis_server import RedisServer
from tgbot.simulator import Telegram, serve
from tgbot.simulator.transport import HttpTransport

_SECONDS = 120
_TELEGRAM_ROUND_TRIP = 0.05
_FAST_CLOCK = (
    "import runpy, time; true = time.time; time.time = lambda: true() + 30; "
    "runpy.run_module('tgbot', run_name='__main__')"
)


class Host:
    """Copies of the bot behind a balancer that takes them in turn."""

    async def start(self, stack):
        self._stack, self.bots, self._count = stack, [], itertools.count()
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._http = HttpTransport()
        stack.push_async_callback(self._http.close)
        self.telegram = Telegram(TOKEN, transport=self._deliver, calls_kept=0, messages_kept=4)
        self.telegram.latency = _TELEGRAM_ROUND_TRIP
        await stack.enter_async_context(self.telegram)
        self._api_url = await stack.enter_async_context(serve(self.telegram))
        return self

    def redis(self):
        return self._stack.enter_context(RedisServer(self.folder / "redis"))

    async def relay(self, round_trip):
        return await self._stack.enter_async_context(RedisRelay(self.redis(), round_trip))

    async def add_copy(self, **options):
        if self.bots:
            options["webhook_url"] = self.telegram.webhook.url
        folder = self.folder / f"bot-{len(self.bots)}"
        bot = BotProcess(folder, self._api_url, webhook=True, **options)
        self.bots.append(await self._stack.enter_async_context(bot))

    async def report(self, title, tables, load=None):
        sizes = []

        async def during():
            async with asyncio.TaskGroup() as tasks:
                if load:
                    tasks.create_task(load())
                for step in range(5):
                    await asyncio.sleep(_SECONDS / 4 if step else 0)
                    sizes.append(max(gauges.megabytes(bot.pid) for bot in self.bots))

        lags = await play_paced(self.telegram, tables, during)
        errors = sum([(await bot.metrics())["seka_store_errors_total"] for bot in self.bots])
        print(
            f"{title}: {len(lags):,} moves shown after {percentile(lags, 50):.2f} s at the median, "
            f"{percentile(lags, 99):.2f} s at the 99th percentile, {lags[-1]:.2f} s at most; "
            f"{', '.join(f'{size:.0f}' for size in sizes)} MB at each {_SECONDS // 4} s; "
            f"{len(self.telegram.violations)} breaches of Telegram's limits, "
            f"{errors:.0f} store errors"
        )

    async def _deliver(self, url, headers, body):
        bot = self.bots[next(self._count) % len(self.bots)]
        return await self._http(f"{bot.url}/webhook", headers, body)


async def strangers(host):
    await host.add_copy(redis_url=host.redis().url)
    chats = []

    async def crowd():
        chats.extend(await send_strangers(host.telegram, 50_000, _SECONDS))

    await host.report("20 tables and 50,000 strangers", 20, crowd)
    await host.telegram.delivered()
    samples = await host.bots[0].metrics()
    waiting, dropped = (
        sum(value for sample, value in samples.items() if sample.startswith(name))
        for name in ("seka_waiting_chats", "seka_dropped_replies_total")
    )
    greeted = sum(bool(chat.sends) for chat in chats)
    print(f"  {greeted:,} were greeted, {waiting:,.0f} still wait, {dropped:,.0f} were dropped")


async def disk(host):
    library, source = host.folder / "slow_fsync.so", Path(__file__).with_name("slow_fsync.c")
    subprocess.run([require("cc"), "-shared", "-fPIC", "-o", library, source], check=True)
    slowly = ["env", f"LD_PRELOAD={library}", "SLOW_FSYNC_MS=20"]
    await host.add_copy(program=[*slowly, sys.executable, "-m", "tgbot"])
    await host.report("200 tables on SQLite, 20 ms an fsync", 200)


async def distance(host):
    await host.add_copy(redis_url=(await host.relay(round_trip=0.1)).url)
    await host.report("200 tables, Redis 100 ms away", 200)


async def clocks(host):
    url = host.redis().url
    await host.add_copy(redis_url=url)
    await host.add_copy(redis_url=url, program=[sys.executable, "-c", _FAST_CLOCK])
    await host.report("200 tables, two copies with clocks 30 s apart", 200)


CASES = {case.__name__: case for case in (strangers, disk, distance, clocks, watchers)}


async def strain(names):
    print(f"{gauges.hardware()}; Python {sys.version.split()[0]}.")
    gc.disable()  # A pause of the simulator would count against the bot.
    for name in names or CASES:
        async with AsyncExitStack() as stack:
            await CASES[name](await Host().start(stack))
