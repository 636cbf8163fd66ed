"""The real threads: how many there are, and what can wait behind what."""

import asyncio
import threading

import pytest

from tgbot.host.world import World
from tgbot.store.sqlite import SqliteStore

MORE_THAN_ANY_POOL = 40


@pytest.mark.parametrize("kind", ["offload", "offload_drawing"])
async def test_all_work_of_a_kind_shares_one_thread(kind):
    go = threading.Event()

    def work():
        go.wait()
        return threading.get_ident()

    jobs = [asyncio.ensure_future(getattr(World(), kind)(work)) for _ in range(MORE_THAN_ANY_POOL)]
    await asyncio.sleep(0)
    go.set()
    threads = set(await asyncio.gather(*jobs))
    assert len(threads) == 1
    assert threading.get_ident() not in threads


async def test_no_move_waits_for_pictures_and_the_store_waits_for_neither(tmp_path):
    world, go, jobs = World(), threading.Event(), []
    store = SqliteStore(tmp_path / "seka.sqlite3", world)

    async def block(offload):
        jobs.extend(asyncio.ensure_future(offload(go.wait)) for _ in range(MORE_THAN_ANY_POOL))
        await asyncio.sleep(0)

    try:
        async with asyncio.timeout(60):  # Only a failure waits for this.
            await block(world.offload_drawing)
            assert await world.offload(lambda: "a move") == "a move"
            await block(world.offload)
            assert await store.load("1") is None
        assert not any(job.done() for job in jobs)
    finally:
        go.set()
        await asyncio.gather(*jobs)
        await store.close()
