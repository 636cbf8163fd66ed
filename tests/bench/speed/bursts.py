"""Memory when many chats want slow work at once: `python -m tests.bench.speed.bursts`."""

import argparse
import asyncio
import sys
import tempfile
import time
from itertools import cycle, product
from pathlib import Path

from engine.games import GAMES
from tests.bench.speed import gauges
from tests.support.bot_process import PATIENCE_SECONDS, TOKEN, UNHURRIED, BotProcess
from tests.support.friends import Friends
from tgbot.languages.language import NAMES
from tgbot.simulator import Fault, Telegram, serve

GROUPS = 39
_LAUNCH = "import os, runpy; os.cpu_count = lambda: {}; runpy.run_module('tgbot', None, '__main__')"
_ARENAS_FOR_A_CORE = 8  # glibc's rule


class Crowd:
    def __init__(self, telegram, bot):
        self.telegram, self._bot = telegram, bot
        self.parties = [Friends(telegram, 2, seed) for seed in range(GROUPS)]

    async def each(self, action):
        await asyncio.gather(*map(action, self.parties))

    def say(self, text):
        for party in self.parties:
            party.host.say(party.chat, text)

    async def greet(self):
        for party in self.parties:
            party.host.add_bot(party.chat)
        await self.falls_quiet()

    async def falls_quiet(self):
        """Wait until the bot neither calls nor works. Returns when it last did."""
        before, last = None, time.monotonic()
        while time.monotonic() < last + 3:
            calls = sum(party.calls for party in self.parties)
            cpu = gauges.cpu_seconds(self._bot.pid)
            if before is None or calls > before[0] or cpu > before[1] + 0.02:
                last = time.monotonic()
            before = calls, cpu
            await asyncio.sleep(0.2)
        return last


async def _type(party, *moves):
    for move in moves:
        table = await party.turn()
        party.people[table.mover].say(party.chat, move)
        await party.moved_on(table)


async def _play_a_hand(party):
    """The table then stands in its second hand, where one fold ends it."""
    await party.sit_down()
    await _type(party, "/bet 10", "/fold", "/bet 10")


async def _fold(party):
    await _type(party, "/fold")


async def charts_and_rules(crowd):
    await crowd.each(_play_a_hand)
    crowd.say("/stop")
    yield
    await crowd.each(_fold)
    await crowd.each(lambda p: p.until(lambda: "Summary" in p.chat.last_from_bot.text))
    crowd.say("/rules")


async def charts_sent_twice(crowd):
    await crowd.each(_play_a_hand)
    crowd.say("/stop")
    for party in crowd.parties:
        crowd.telegram.inject(Fault.bad_gateway(), method="sendPhoto", chat=party.chat)
    yield
    await crowd.each(_fold)


async def every_ranking(crowd):
    await crowd.greet()
    wishes = list(zip(crowd.parties, product(NAMES, GAMES), strict=False))
    for party, (code, _game) in wishes:
        party.host.say(party.chat, f"/language {NAMES[code]}")
    yield
    for party, (_code, game) in wishes:
        party.host.say(party.chat, f"/rules {game}")


async def showdowns(crowd):
    await crowd.each(lambda party: party.sit_down())
    await crowd.each(lambda party: _type(party, "/bet 150", "/call", "/open 150", "/call"))
    yield
    await crowd.each(lambda party: _type(party, "/open"))


async def computers(crowd):
    await crowd.greet()
    for party, game in zip(crowd.parties, cycle(GAMES)):
        for text in (f"/seka {game}", "/addbot hard", "/addbot hard", "/addbot normal"):
            party.host.say(party.chat, text)
    yield
    for party in crowd.parties:
        party.host.press(party.chat.find(lambda message: message.button("Deal")), "Deal")
    await crowd.each(lambda p: p.until(lambda: p.chat.find(lambda m: "Bank" in m.text)))
    crowd.say("/leave")


async def standings(crowd):
    await crowd.each(_play_a_hand)
    yield
    crowd.say("/top")
    crowd.say("/stats")


BURSTS = {
    burst.__name__: burst
    for burst in (
        charts_and_rules,
        charts_sent_twice,
        every_ranking,
        showdowns,
        computers,
        standings,
    )
}


async def measure(name, cores):
    """A burst sets its scene, yields, and then lets everything happen at once."""
    arenas = f"MALLOC_ARENA_MAX={_ARENAS_FOR_A_CORE * cores}"
    program = ["env", arenas, sys.executable, "-c", _LAUNCH.format(cores)]
    rates = {name: UNHURRIED[name] for name in ("group_rate", "global_rate")}
    with tempfile.TemporaryDirectory() as folder:
        async with (
            asyncio.timeout(5 * PATIENCE_SECONDS),
            Telegram(TOKEN, **rates) as telegram,
            serve(telegram) as url,
            BotProcess(folder, url, webhook=True, program=program, **UNHURRIED) as bot,
        ):
            crowd = Crowd(telegram, bot)
            burst = BURSTS[name](crowd)
            await anext(burst)
            await crowd.falls_quiet()
            before, cpu = gauges.megabytes(bot.pid), gauges.cpu_seconds(bot.pid)
            began = time.monotonic()
            await anext(burst, None)
            seconds = await crowd.falls_quiet() - began
            photos = sum(bool(m.photo) for party in crowd.parties for m in party.chat.bot_messages)
            print(
                f"{name}, {cores} cores: {before:.0f} MB, then {gauges.megabytes(bot.pid):.0f} MB "
                f"(peak {gauges.peak_megabytes(bot.pid):.0f}); {photos} pictures "
                f"in {seconds:.1f} s, {gauges.cpu_seconds(bot.pid) - cpu:.1f} s of CPU, "
                f"{len(list(Path(f'/proc/{bot.pid}/task').iterdir()))} threads",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=BURSTS, default=list(BURSTS))
    parser.add_argument("--cores", nargs="+", type=int, default=[2, 16], help="as reported")
    options = parser.parse_args()
    print(gauges.hardware())
    for name, cores in product(options.only, options.cores):
        asyncio.run(measure(name, cores))
