"""A real Redis that is flushed, tampered with, killed or resharded."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest
from redis.crc import key_slot

from tests.support.bot_process import eventually
from tests.support.slow_cases import slow
from tgbot.store.protocol import RECEIPT_SECONDS, Commit, Receipt, StoreDown, Unreadable
from tgbot.store.redis import connect

KEYS = [str(-n) for n in range(1, 31)]


@pytest.fixture(params=["redis", "cluster"])
def servers(request):
    """A URL, and the servers behind it."""
    name = "shared_server" if request.param == "redis" else "shared_cluster"
    target = request.getfixturevalue(name)
    nodes = getattr(target, "nodes", [target])
    for node in nodes:
        node.command("FLUSHALL")
    return target.url, nodes


@pytest.fixture
async def store(servers):
    store = connect(servers[0])
    await fill(store)
    yield store
    await store.close()


@asynccontextmanager
async def opened(url):
    store = connect(url)
    try:
        yield store
    finally:
        await store.close()


async def fill(store):
    for key in KEYS:
        await store.commit(Commit(key, None, b"1", 10, 1, receipt=Receipt(key, 1, b"")))


def find(nodes, pattern):
    return next((node, name) for node in nodes for name in node.command("KEYS", pattern))


async def answers(store):
    with suppress(StoreDown):
        await store.ping()
        return True


async def test_scripts_are_sent_again_after_a_flush(store, servers):
    for node in servers[1]:
        node.command("SCRIPT", "FLUSH")
    assert await store.commit(Commit("-1", b"1", b"2", 10)) is None
    assert (await store.snapshot("-1")).document == b"2"
    assert sorted(await store.claim(10, 20)) == sorted(KEYS)


async def test_receipts_outlast_telegrams_retries_and_then_expire(store, servers):
    node, name = find(servers[1], "*receipt*")
    assert 24 * 3600 < node.command("TTL", name) <= RECEIPT_SECONDS


async def test_a_document_of_the_wrong_type_is_set_aside(store, servers):
    node, name = find(servers[1], "*doc:-1")
    node.command("SET", name, "not a hash")
    for call in (store.load("-1"), store.snapshot("-1"), store.commit(Commit("-1", None, b"2"))):
        with pytest.raises(Unreadable):
            await call
    assert node.command("GET", name) == b"not a hash"
    assert await store.commit(Commit("-2", b"1", b"2")) is None


async def test_a_damaged_due_set_leaves_no_half_commit_and_spares_other_shards(store, servers):
    node, name = find(servers[1], "*doc:-1")
    node.command("SET", name.replace(b"doc:-1", b"due"), "junk")
    with pytest.raises(Unreadable):
        await store.commit(Commit("-1", b"1", b"2", 10, 2))
    assert await store.load("-1") == b"1"
    assert "-2" in await store.claim(10, 20)


async def test_a_damaged_count_of_tables_stops_nothing(store, servers):
    node, name = find(servers[1], "*doc:-1")
    node.command("SET", name.replace(b"doc:-1", b"tables"), "junk")
    assert await store.commit(Commit("-1", b"1", b"2", 10, 2)) is None
    assert 0 < await store.open_tables() < len(KEYS)


async def test_every_call_fails_while_redis_is_down_and_nothing_is_lost(redis):
    async with opened(redis.url) as store:
        await fill(store)
        redis.kill()
        calls = [
            store.ping(),
            store.load("-1"),
            store.records("-1", ["a"]),
            store.commit(Commit("-1", b"1", b"2")),
            store.claim(10, 20),
            store.reserve(10, 1),
            store.snapshot("-1"),
            store.delete("-1"),
            store.put_receipts([Receipt("-1", 2, b"")]),
            store.risks(),
            anext(store.keys()),
            anext(store.receipts()),
            *(store.load("-1") for _ in range(150)),
        ]
        outcomes = await asyncio.gather(*calls, return_exceptions=True)
        assert {type(outcome) for outcome in outcomes} == {StoreDown}

        redis.start()
        assert await asyncio.gather(*map(store.load, KEYS)) == [b"1"] * len(KEYS)


@pytest.mark.slow
async def test_a_cluster_serves_the_slots_that_it_has_left(cluster):
    async with opened(cluster.url) as store:
        await fill(store)
        # The node that the URL names, so that the client has to know of the others.
        dead, *living = cluster.nodes
        lost = {name.decode().rpartition(":")[2] for name in dead.command("KEYS", "*doc:*")}
        spared = sorted(set(KEYS) - lost)
        dead.kill()
        for node in living:
            node.command("SCRIPT", "FLUSH")

        assert not await answers(store)
        commits = [store.commit(Commit(key, b"1", b"2", 10)) for key in KEYS]
        outcomes = await asyncio.gather(*commits, return_exceptions=True)
        assert {key: type(outcome) for key, outcome in zip(KEYS, outcomes, strict=True)} == {
            key: StoreDown if key in lost else type(None) for key in KEYS
        }
        assert sorted(await store.claim(10, 20)) == spared

        dead.start()
        await eventually(lambda: answers(store))
        assert sorted(await store.claim(10, 20)) == sorted(lost)


async def test_commits_count_once_while_their_slot_moves(shared_cluster):
    cluster = shared_cluster  # The slot goes round all the nodes, and ends where it began.
    cluster.flush()
    async with opened(cluster.url) as store:
        await fill(store)
        slot = key_slot(find(cluster.nodes, "*doc:-1")[1])
        count = 1
        for _ in cluster.nodes:
            moving = asyncio.create_task(asyncio.to_thread(cluster.move_slot, slot))
            while not moving.done():
                receipt = Receipt("-1", count + 1, b"")
                commit = Commit("-1", b"%d" % count, b"%d" % (count + 1), 10, 1, {}, receipt)
                with suppress(StoreDown):
                    assert await store.commit(commit) is None
                    count += 1
                await asyncio.sleep(0.01)
            await moving
        assert await store.commit(commit) is None
        assert await store.load("-1") == commit.document != b"2"
        assert await store.open_tables() == len(KEYS)


@pytest.mark.parametrize("options", [slow(""), "?protocol=3"])
async def test_a_listener_outlasts_silence_and_reports_a_lost_connection(
    servers, monkeypatch, options
):
    monkeypatch.setattr("tgbot.store.redis.TIMEOUT_SECONDS", 0.3)
    url, nodes = servers
    store, heard = connect(url + options), []
    listening = asyncio.create_task(store.listen("a", heard.append))
    await eventually(lambda: heard)
    await asyncio.sleep(1)
    await store.watch("-1", "a")
    await store.commit(Commit("-1", None, b"1"))
    await eventually(lambda: heard == ["", "-1"])
    for node in nodes:
        node.command("CLIENT", "KILL", "TYPE", "pubsub")
    with pytest.raises(StoreDown):
        await listening
    await store.close()
