"""What a crowd of watchers costs the moves of the table that they watch."""

import asyncio
import statistics
import time

import aiohttp

from tests.bench.speed.paced import percentile
from tests.bench.speed.sockets import AppGroup, Pace
from tests.tgbot.miniapp.pages import link_in

_WATCHERS, _ROUNDS, _SECONDS = 200, 4, 15


async def watchers(host):
    """Stretches with and without them alternate. Every other crowd is new to the bot."""
    host.telegram.main_app_url = "https://127.0.0.1:9/app/"
    await host.add_copy(redis_url=(await host.relay(round_trip=0.1)).url, pause_seconds=0)
    url, group, pace, tasks = host.bots[0].url, AppGroup(host.telegram), Pace(0.7), []
    await group.open()
    button, alone, watched, arrivals = link_in(group.chat), [], [], []

    async def watch(session, person, arrived):
        data = host.telegram.open_app(person, group.chat, button).init_data
        while True:
            async with session.ws_connect(f"{url}/app/socket") as link:
                await link.send_json({"is": "hello", "session": "bench", "initData": data})
                async for message in link:
                    if message.data.startswith('{"is":"view"'):
                        arrived.setdefault(person, time.monotonic())
            await asyncio.sleep(0.3)  # as the page does when it is told to try again

    async def stretch(lags):
        pace.lags.clear()
        await asyncio.sleep(_SECONDS)
        lags += pace.lags

    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        await group.connect(session, url, tasks)
        tasks.append(asyncio.create_task(group.keep_playing(pace)))
        pace.playing.set()
        for number in range(_ROUNDS):
            await group.keep_alive()
            await stretch(alone)
            if number % 2 == 0:
                people = [host.telegram.user("Watcher") for _ in range(_WATCHERS)]
                group.chat.members |= {person.id: "member" for person in people}
            began, arrived = time.monotonic(), {}
            crowd = [asyncio.create_task(watch(session, person, arrived)) for person in people]
            await stretch(watched)
            assert len(arrived) == _WATCHERS, f"only {len(arrived)} got in"
            arrivals.append(max(arrived.values()) - began)
            for task in crowd:
                task.cancel()
        assert not any(task.done() for task in tasks)
        for task in tasks:
            task.cancel()

    print(f"One table on the page, Redis 100 ms away, with {_WATCHERS} watchers / with none:")
    for name, figure in {
        "mean": statistics.mean,
        "median": statistics.median,
        "95th percentile": lambda lags: percentile(lags, 95),
        "longest": max,
    }.items():
        ours, theirs = figure(watched), figure(alone)
        print(f"  {name}: {ours:.3f} s / {theirs:.3f} s = {ours / theirs:.2f}")
    print(
        f"  {len(watched)} and {len(alone)} moves. A new crowd is in after "
        f"{max(arrivals[::2]):.1f} s, and one that returns after {max(arrivals[1::2]):.1f} s"
    )
