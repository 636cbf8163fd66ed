import asyncio

import pytest

from tests.support.party import story
from tgbot.store.protocol import StoreDown
from tgbot.upkeep.leader_election import LeaderElection


@pytest.mark.parametrize("outage", [3, 7, 12, 12.3, 30.9])
@story()
async def test_an_outage_of_the_store_gives_the_role_to_no_second_copy(party, outage):
    store, starts = party.stage.store, []
    await party.stage.kill_copies()

    async def work(name):
        starts.append(name)
        await asyncio.Event().wait()

    async def fail(key):
        raise StoreDown

    copies = []
    for name in "ab":
        leading = LeaderElection("polling", 6, store).run(
            lambda name=name: work(name), lambda: False
        )
        copies.append(asyncio.create_task(leading))
        await party.wait(1)
    store.load = fail
    await party.wait(outage)
    del store.load
    await party.wait(20)
    assert starts == ["a"]
    copies[0].cancel()
    await party.wait(1)
    assert starts == ["a", "b"]
    copies[1].cancel()
    await party.wait(1)
