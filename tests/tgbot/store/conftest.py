import pytest
from fakeredis import FakeAsyncRedis

from tests.support.fixtures import cluster, redis  # noqa: F401
from tests.support.redis_server import RedisCluster, RedisServer
from tgbot.host.world import World
from tgbot.store.redis import RedisStore, connect
from tgbot.store.sqlite import SqliteStore


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@pytest.fixture(params=["sqlite", "fakeredis", "redis", "cluster"])
async def store(request, tmp_path):
    """An empty store of each kind."""
    match request.param:
        case "sqlite":
            store = SqliteStore(tmp_path / "seka.sqlite3", World())
        case "fakeredis":
            store = RedisStore(FakeAsyncRedis())
        case "redis":
            server = request.getfixturevalue("shared_server")
            server.command("FLUSHALL")
            store = connect(server.url)
        case "cluster":
            nodes = request.getfixturevalue("shared_cluster")
            nodes.flush()
            store = connect(nodes.url)
    yield store
    await store.close()
