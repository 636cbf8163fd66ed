import pytest
from fakeredis import FakeAsyncRedis

from tests.support.fixtures import cluster, redis  # noqa: F401
from tests.support.redis_server import RedisCluster, RedisServer
from tests.support.slow_cases import slow
from tgbot.host.world import World
from tgbot.store.redis import RedisStore, connect
from tgbot.store.sqlite import SqliteStore


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("redis")) as server:
        yield server


@pytest.fixture(scope="session")
def shared_cluster(tmp_path_factory):
    with RedisCluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@pytest.fixture(
    params=[
        "sqlite",
        "redis",
        "cluster",
        *map(slow, ["fakeredis", "redis?protocol=3", "cluster?protocol=3"]),
    ]
)
async def store(request, tmp_path):
    """An empty store of each kind."""
    kind, mark, options = request.param.partition("?")
    match kind:
        case "sqlite":
            store = SqliteStore(tmp_path / "seka.sqlite3", World())
        case "fakeredis":
            store = RedisStore(FakeAsyncRedis())
        case "redis":
            server = request.getfixturevalue("shared_server")
            server.command("FLUSHALL")
            store = connect(server.url + mark + options)
        case "cluster":
            nodes = request.getfixturevalue("shared_cluster")
            nodes.flush()
            store = connect(nodes.url + mark + options)
    yield store
    await store.close()
