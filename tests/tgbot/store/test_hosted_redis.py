"""Redis as providers run it: behind proxies, with TLS, failing over, and hiding its settings."""

import asyncio
import re
from contextlib import asynccontextmanager, suppress

import pytest

from tests.support.bot_process import eventually
from tests.support.redis_relay import RedisRelay
from tests.support.redis_server import HOST, RedisCluster, RedisServer, make_certificate
from tgbot.store.protocol import Commit, StoreDown
from tgbot.store.redis import connect
from tgbot.store.redis_client import client_for

KEYS = [str(-n) for n in range(1, 31)]
AT_ONCE = ["--repl-diskless-sync-delay", 0]


@asynccontextmanager
async def filled(url):
    store = connect(url)
    try:
        for key in KEYS:
            assert await store.commit(Commit(key, None, b"1", 10, 1)) is None
        yield store
    finally:
        await store.close()


async def test_a_failover_that_leaves_the_old_primary_read_only_costs_no_commit(tmp_path):
    with RedisServer(tmp_path / "a", AT_ONCE) as old, RedisServer(tmp_path / "b", AT_ONCE) as new:
        async with RedisRelay(old) as name, filled(name.url) as store:
            new.command("REPLICAOF", HOST, old.port)
            new.wait_until_in_step()
            new.command("REPLICAOF", "NO", "ONE")
            old.command("REPLICAOF", HOST, new.port)
            old.wait_until_in_step()
            with pytest.raises(StoreDown, match="read only"):  # The name has not moved yet.
                await store.commit(Commit("-1", b"1", b"2"))
            assert await store.load("-1") == b"1"

            name.server = new
            commits = [store.commit(Commit(key, b"1", b"2")) for key in KEYS]
            assert await asyncio.gather(*commits) == [None] * len(KEYS)
            assert new.command("HGET", new.command("KEYS", "*doc:-1")[0], "document") == b"2"


def scripts_across_slots(command):
    if command[0].startswith(b"EVAL"):
        keys = b" ".join(command[3 : 3 + int(command[2])])
        if len(set(re.findall(rb"{\d+}", keys))) > 1:
            return "CROSSSLOT Keys in request don't hash to the same slot"
    return None


async def test_timers_are_found_where_mget_may_span_slots_and_a_script_may_not(redis):
    async with RedisRelay(redis, refuses=scripts_across_slots) as proxy, filled(proxy.url) as store:
        assert await store.open_tables() == len(KEYS)
        assert sorted(await store.claim(10, 20)) == sorted(KEYS)
        assert await store.claim(19, 30) == []
        assert sorted(await store.claim(20, 30)) == sorted(KEYS)


def as_redis_6(command):
    is_refused = command[0] == b"CONFIG" and len(command) > 3
    return "ERR Unknown subcommand or wrong number of arguments for 'GET'" if is_refused else None


def without(*names):
    return lambda command: "ERR unknown command" if command[0] in names else None


@pytest.mark.parametrize(
    ("refuses", "expected"),
    [
        (as_redis_6, {"has appendonly no": True, "has appendfsync everysec": False}),
        (
            without(b"CONFIG"),
            {"has appendonly no": True, "provider for appendfsync always.": False},
        ),
        (without(b"CONFIG", b"INFO"), {"provider for appendonly yes, appendfsync": False}),
    ],
)
async def test_a_redis_that_forgets_is_found_out_however_little_it_tells(
    tmp_path, refuses, expected
):
    with RedisServer(tmp_path, ["--appendonly", "no", "--appendfsync", "everysec"]) as server:
        async with RedisRelay(server, refuses=refuses) as proxy, filled(proxy.url) as store:
            risks = await store.risks()
    for risk, (words, is_grave) in zip(risks, expected.items(), strict=True):
        assert words in risk.text
        assert risk.is_grave == is_grave


async def test_one_server_over_tls(tmp_path):
    with RedisServer(tmp_path, certificate=make_certificate(tmp_path)) as server:
        async with filled(server.url) as store:
            assert (await store.open_tables(), await store.risks()) == (len(KEYS), [])
        await refused_without_its_certificate(server.url)


@pytest.mark.slow
async def test_a_cluster_over_tls(tmp_path):
    with RedisCluster(tmp_path, certificate=make_certificate(tmp_path)) as cluster:
        async with filled(cluster.url_of(*cluster.nodes)) as store:
            assert sorted(await store.claim(10, 20)) == sorted(KEYS)
            assert await store.risks() == []
        assert all(node.command("KEYS", "*doc:*") for node in cluster.nodes)
        await refused_without_its_certificate(cluster.url)


async def refused_without_its_certificate(url):
    store = connect(url.partition("?")[0])
    with pytest.raises(StoreDown, match="certificate verify failed"):
        await store.ping()
    await store.close()


@pytest.mark.slow
async def test_a_cluster_fails_over_and_a_url_that_names_the_dead_node_still_opens(tmp_path):
    with RedisCluster(tmp_path, [*AT_ONCE, "--cluster-node-timeout", 1500]) as cluster:
        dead, living, _ = cluster.nodes
        replica = cluster.add_replica(dead)
        async with filled(cluster.url) as store:
            await eventually(lambda: replica.command("DBSIZE") == dead.command("DBSIZE") > 0)
            dead.kill()

            async def all_commit():
                with suppress(StoreDown):
                    return {await store.commit(Commit(key, b"1", b"2", 10, 1)) for key in KEYS}

            assert await eventually(all_commit) == {None}
            assert sorted(await store.claim(10, 20)) == sorted(KEYS)

        late = connect(cluster.url_of(dead, living))
        assert await late.open_tables() == len(KEYS)
        assert await asyncio.gather(*map(late.load, KEYS)) == [b"2"] * len(KEYS)
        await late.close()


async def test_every_node_of_a_clusters_url_gets_its_password_and_tls():
    url = "rediss+cluster://me:a%2Cb,c@127.0.0.1:7001,[::1]:7002,127.0.0.3"
    client = client_for(url)
    nodes = list(client.nodes_manager.startup_nodes.values())
    assert [(node.host, node.port) for node in nodes] == [
        ("127.0.0.1", 7001),
        ("::1", 7002),
        ("127.0.0.3", 6379),
    ]
    assert {node.connection_kwargs["password"] for node in nodes} == {"a,b,c"}
    assert {node.connection_class.__name__ for node in nodes} == {"SSLConnection"}
    await client.aclose()


@pytest.mark.parametrize("nodes", ["127.0.0.1:1,", ",127.0.0.1:1", "127.0.0.1:1,127.0.0.1:x"])
def test_a_clusters_url_with_a_bad_node_is_refused(nodes):
    with pytest.raises(ValueError, match=r"no host|Port"):
        connect(f"redis+cluster://{nodes}")
