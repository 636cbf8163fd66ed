"""deploy/redis.conf, on a real server and a real cluster."""

import pytest
import redis
from redis.crc import key_slot

from tests.support.redis_server import RedisCluster, RedisServer


def test_a_write_is_synced_and_survives_sigkill(tmp_path):
    with RedisServer(tmp_path) as server:
        with server.client() as client:
            # The kernel's cache outlives a killed process, so the kill cannot show this part.
            assert client.config_get("appendfsync") == {"appendfsync": "always"}
            client.set("chips", 937)

        server.kill()
        with pytest.raises(redis.ConnectionError):
            server.command("PING")
        server.start()

        assert server.command("GET", "chips") == b"937"


def test_a_full_server_refuses_writes_and_evicts_nothing(tmp_path):
    with RedisServer(tmp_path, ["--maxmemory", "3mb"]) as server, server.client() as client:
        kept = []
        with pytest.raises(redis.OutOfMemoryError):
            for number in range(100):
                client.set(f"group:{number}", b"x" * 100_000, ex=3600)
                kept.append(f"group:{number}")

        assert kept
        assert client.exists(*kept) == len(kept)


@pytest.mark.slow
def test_a_slot_takes_its_keys_round_the_cluster(tmp_path):
    keys = {f"{{7}}:{number}": str(number).encode() for number in range(5)}
    slot = key_slot(b"7")
    with (
        RedisCluster(tmp_path) as cluster,
        redis.RedisCluster.from_url(cluster.url.replace("+cluster", "")) as client,
    ):
        client.mset(keys)

        visited = set()
        for _ in range(6):
            owner = cluster.move_slot(slot)
            visited.add(owner)
            assert cluster.owner(slot) is owner
            assert [node.command("DBSIZE") for node in cluster.nodes] == [
                len(keys) if node is owner else 0 for node in cluster.nodes
            ]
            assert client.mget(list(keys)) == list(keys.values())
        assert visited == set(cluster.nodes)

        cluster.flush()
        assert client.exists(*keys) == 0
