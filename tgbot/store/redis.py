"""The store for hosting: one Redis server, or a Redis Cluster.

Keys carry one of 64 hash tags, so that a commit touches a single cluster slot.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError

from tgbot.store import redis_scripts as scripts
from tgbot.store.protocol import (
    RECEIPT_SECONDS,
    Commit,
    Receipt,
    Rejected,
    Risk,
    Snapshot,
    StoreDown,
    Unreadable,
)
from tgbot.store.redis_line import Line

_SHARDS = [f"seka:{{{number}}}:" for number in range(64)]
_RECORD = "r:"
_TIMEOUT_SECONDS = 2
_PAGE = 1000
# Each setting's value, what happens with any other, and whether that loses more than a moment.
_DURABLE = {
    "appendonly": ("yes", "without the append-only file (AOF), a restart loses chips", True),
    "appendfsync": ("always", "a power cut loses the last moves", False),
    "maxmemory-policy": ("noeviction", "eviction can delete a group's chips", True),
}


def connect(url: str) -> "RedisStore":
    """Raises `ValueError` for a URL that redis-py cannot use. Nothing is sent yet."""
    options: dict[str, Any] = {
        "socket_timeout": _TIMEOUT_SECONDS,
        "socket_connect_timeout": _TIMEOUT_SECONDS,
        # One more try replaces a connection that a restart has broken.
        "retry": Retry(ConstantBackoff(0.05), 1),
        "protocol": 2,
    }
    try:
        if url.startswith("redis+cluster://"):
            url = url.replace("redis+cluster", "redis", 1)
            return RedisStore(RedisCluster.from_url(url, require_full_coverage=False, **options))
        # The ordinary pool raises, rather than waits, when all its connections are busy.
        pool = BlockingConnectionPool.from_url(url, max_connections=64, timeout=None, **options)
        pool.make_connection()  # type: ignore[no-untyped-call]  # This is what checks the options.
    except (TypeError, RedisError, RedisClusterException) as error:
        raise ValueError(str(error)) from error
    return RedisStore(Redis.from_pool(pool))


class RedisStore:
    def __init__(self, client: Redis | RedisCluster) -> None:
        self._client: Any = client
        self._is_cluster = isinstance(client, RedisCluster)
        self._sender: Any = client
        if isinstance(client, Redis):
            pool: Any = client.connection_pool
            self._sender = Line(pool.make_connection(), _TIMEOUT_SECONDS)
        # This bounds a batch. A cluster client would reject the excess, not queue it.
        self._room = asyncio.Semaphore(64)

    async def load(self, key: str) -> bytes | None:
        document: bytes | None = await self._call("HGET", _keys(key)[0], "document")
        return document

    async def records(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        if not names:
            return []
        return list(await self._call("HMGET", _keys(key)[0], *(_RECORD + name for name in names)))

    async def commit(self, commit: Commit) -> Rejected | None:
        keys, receipt = _keys(commit.key), commit.receipt
        if receipt:
            keys.append(_receipt_key(receipt))
        arguments = [
            commit.key,
            commit.expected or b"",
            commit.document,
            b"" if commit.due is None else commit.due,
            commit.tables,
            receipt.answer if receipt else b"",
        ]
        for name, value in commit.records.items():
            arguments += (_RECORD + name, value or b"")
        reply = await self._run(scripts.COMMIT, keys, arguments)
        return None if reply is None else Rejected(reply[0], reply[1] if reply[1:] else None)

    async def has_receipt(self, key: str, update: int) -> bool:
        return bool(await self._call("EXISTS", _receipt_key(Receipt(key, update, b""))))

    async def claim(self, due_by: float, until: float) -> list[str]:
        due_sets = [shard + "due" for shard in _SHARDS]
        if not self._is_cluster:
            claimed = await self._run(scripts.CLAIM, due_sets, [due_by, until])
            return [key.decode() for key in claimed]
        # One cheap look at every shard. It fails as a whole while any node is down.
        with suppress(StoreDown, Unreadable):
            counts = await self._pipeline(("ZCOUNT", due, "-inf", due_by) for due in due_sets)
            due_sets = [due for due, count in zip(due_sets, counts, strict=True) if count]
        claims = await asyncio.gather(
            *(self._run(scripts.CLAIM, [due], [due_by, until]) for due in due_sets),
            return_exceptions=True,
        )
        failures = [claim for claim in claims if isinstance(claim, BaseException)]
        if failures and len(failures) == len(claims):
            raise failures[0]
        return [key.decode() for claim in claims if isinstance(claim, list) for key in claim]

    async def reserve(self, now: float, seconds: float) -> float:
        return float(await self._run(scripts.RESERVE, ["seka:timeline"], [now, seconds]))

    async def open_tables(self) -> int:
        names = [shard + "tables" for shard in _SHARDS]
        if self._is_cluster:
            counts = [count for [count] in await self._pipeline(("MGET", name) for name in names)]
        else:
            counts = await self._call("MGET", *names)
        return sum(int(count) for count in counts if count and count.isdigit())

    async def ping(self) -> None:
        # PING alone would pass on a cluster that has lost some of its slots.
        await self.open_tables()

    async def keys(self) -> AsyncIterator[str]:
        for shard in _SHARDS:
            for key in sorted(await self._call("SMEMBERS", shard + "keys")):
                yield key.decode()

    async def snapshot(self, key: str) -> Snapshot | None:
        flat, due = await self._run(scripts.SNAPSHOT, _keys(key), [key])
        if not flat:
            return None
        fields = dict(
            zip((name.decode(errors="replace") for name in flat[::2]), flat[1::2], strict=True)
        )
        document, tables = fields.pop("document", b""), fields.pop("tables", b"")
        records = {name.removeprefix(_RECORD): value for name, value in fields.items()}
        return Snapshot(
            key, document, records, due and float(due), int(tables) if tables.isdigit() else 0
        )

    async def receipts(self) -> AsyncIterator[Receipt]:
        scan = self._client.scan_iter("seka:{*}:receipt:*", count=_PAGE)
        while True:
            with _translated():
                names = [name for _ in range(_PAGE) if (name := await anext(scan, None))]
            if not names:
                return
            for receipt in await self._read_receipts(names):
                yield receipt

    async def put_receipts(self, receipts: Sequence[Receipt]) -> None:
        await self._pipeline(
            ("SET", _receipt_key(receipt), receipt.answer, "EX", RECEIPT_SECONDS)
            for receipt in receipts
        )

    async def delete(self, key: str) -> None:
        await self._run(scripts.DELETE, _keys(key), [key])

    async def risks(self) -> list[Risk]:
        risks = []
        await self.ping()  # A cluster's nodes are known only after a first command.
        with _translated():
            for node in self._client.get_primaries() if self._is_cluster else [None]:
                target = {"target_nodes": node} if node else {}
                try:
                    config = await self._client.config_get(*_DURABLE, **target)
                except ResponseError:  # Hosted Redis often forbids CONFIG.
                    config = {}
                risks += _config_risks(f"Redis {node.name}" if node else "Redis", config)
        return risks

    async def close(self) -> None:
        if not self._is_cluster:
            await self._sender.close()
        await self._client.aclose()

    async def _read_receipts(self, names: list[bytes]) -> list[Receipt]:
        receipts = []
        answers = await self._pipeline(("MGET", name) for name in names)
        for name, [answer] in zip(names, answers, strict=True):
            key, _, update = name.decode().partition(":receipt:")[2].rpartition(":")
            if answer is not None:  # It may have expired since the scan.
                receipts.append(Receipt(key, int(update), answer))
        return receipts

    async def _run(self, script: scripts.Script, keys: list[str], arguments: list[Any]) -> Any:
        try:
            return await self._call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except StoreDown as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        # redis-py's own reload goes to every primary, and so fails while any one is down.
        return await self._call("EVAL", script.source, len(keys), *keys, *arguments)

    async def _call(self, *command: Any) -> Any:
        async with self._room:
            with _translated():
                return await self._sender.execute_command(*command)

    async def _pipeline(self, commands: Iterable[tuple[Any, ...]]) -> list[Any]:
        async with self._room:
            with _translated():
                pipeline = self._client.pipeline(transaction=False)
                for command in commands:
                    pipeline.execute_command(*command)
                return list(await pipeline.execute())


def _config_risks(server: str, config: dict[str, str]) -> list[Risk]:
    if not config:
        wanted = ", ".join(f"{name} {value}" for name, (value, _, _) in _DURABLE.items())
        return [Risk(f"{server} hides its settings. Ask its provider for {wanted}.", False)]
    return [
        Risk(
            f"{server} has {name} {config.get(name)}: {harm}. Put `{name} {value}` in redis.conf.",
            is_grave,
        )
        for name, (value, harm, is_grave) in _DURABLE.items()
        if config.get(name) != value
    ]


@contextmanager
def _translated() -> Iterator[None]:
    task = asyncio.current_task()
    cancellations = task.cancelling() if task else 0
    try:
        yield
    except (RedisError, RedisClusterException, OSError) as error:
        if "WRONGTYPE" in str(error):
            raise Unreadable("its Redis key has the wrong type") from error
        raise StoreDown(str(error) or type(error).__name__) from error
    finally:
        # redis-py writes under `asyncio.wait_for`, which in Python 3.11 can swallow a cancellation.
        if task and task.cancelling() > cancellations:
            raise asyncio.CancelledError


def _shard(key: str) -> str:
    return _SHARDS[zlib.crc32(key.encode()) % len(_SHARDS)]


def _keys(key: str) -> list[str]:
    shard = _shard(key)
    return [f"{shard}doc:{key}", shard + "due", shard + "keys", shard + "tables"]


def _receipt_key(receipt: Receipt) -> str:
    return f"{_shard(receipt.key)}receipt:{receipt.key}:{receipt.update}"
