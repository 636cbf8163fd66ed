import asyncio

import pytest

from tgbot.host.turns import Turns


class Queue:
    """People who wait for the key "a", and note when their turn comes."""

    def __init__(self):
        self.turns, self.served = Turns(), []

    async def join(self, name, is_urgent=False):
        async def wait():
            async with self.turns("a", is_urgent):
                self.served.append(name)
                await asyncio.sleep(0)
                assert self.served[-1] == name

        task = asyncio.create_task(wait())
        await asyncio.sleep(0)
        return task


async def test_the_urgent_go_first_and_each_kind_in_its_order():
    queue = Queue()
    async with queue.turns("a"):
        tasks = [await queue.join(name, name.isupper()) for name in "aBcD"]
        async with queue.turns("another"):
            assert queue.served == []
    await asyncio.gather(*tasks)

    assert queue.served == list("BDac")
    assert "a" not in queue.turns


async def test_the_urgent_cannot_keep_the_others_waiting_for_ever():
    queue = Queue()
    async with queue.turns("a"):
        tasks = [await queue.join(name, name.isupper()) for name in "aBc"]
    tasks.append(await queue.join("D", is_urgent=True))
    await asyncio.gather(*tasks)

    assert queue.served == list("BaDc")


@pytest.mark.parametrize("has_been_called", [False, True])
async def test_one_who_is_cancelled_holds_nobody_up(has_been_called):
    queue = Queue()
    async with queue.turns("a"):
        first, second = await queue.join("first"), await queue.join("second")
        if not has_been_called:
            first.cancel()
    first.cancel()
    await asyncio.wait_for(second, 5)

    assert (queue.served, first.cancelled()) == (["second"], True)
    assert "a" not in queue.turns


async def test_a_failure_ends_its_turn():
    turns = Turns()
    with pytest.raises(ValueError):
        async with turns("a"):
            raise ValueError

    assert "a" not in turns
