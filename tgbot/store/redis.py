"""The store for hosting: one Redis server, or a Redis Cluster.

Keys carry one of 64 hash tags, so that a commit touches a single cluster slot.
"""

import asyncio
import zlib
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from redis.asyncio import Redis, RedisCluster
from redis.exceptions import NoScriptError, RedisClusterException, RedisError, ResponseError

from tgbot.store import redis_scripts as scripts
from tgbot.store.parts import InParts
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
from tgbot.store.redis_client import TIMEOUT_SECONDS, client_for
from tgbot.store.redis_line import Line
from tgbot.store.redis_risks import server_risks

_SHARDS = [f"seka:{{{number}}}:" for number in range(64)]
_DUE_SETS = [shard + "due" for shard in _SHARDS]
_TIMELINE = "seka:timeline"
_RECORD = "r:"
_PAGE = 1000
_FAILURES = (RedisError, RedisClusterException, OSError)


def connect(url: str) -> "RedisStore":
    """Raises `ValueError` for a URL that redis-py cannot use. Nothing is sent yet."""
    return RedisStore(client_for(url))


class RedisStore(InParts):
    def __init__(self, client: Redis | RedisCluster) -> None:
        self._client: Any = client
        self._is_cluster = isinstance(client, RedisCluster)
        self._scripts_span_slots = not self._is_cluster
        self._line: Line | None = None
        if isinstance(client, Redis):
            pool: Any = client.connection_pool
            self._line = Line(pool.make_connection(), TIMEOUT_SECONDS)
        # A cluster client would reject calls beyond its connections, not queue them.
        self._room = asyncio.Semaphore(64)

    async def _load(self, key: str) -> bytes | None:
        document: bytes | None = await self._call("HGET", _keys(key)[0], "document")
        return document

    async def records(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        if not names:
            return []
        return list(await self._call("HMGET", _keys(key)[0], *(_RECORD + name for name in names)))

    async def _commit(self, commit: Commit) -> Rejected | None:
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
            commit.copy,
        ]
        for name, value in commit.records.items():
            arguments += (_RECORD + name, value or b"")
        reply = await self._run(scripts.COMMIT, keys, arguments)
        return None if reply is None else Rejected(reply[0], reply[1] if reply[1:] else None)

    async def answer(self, key: str, update: int) -> bytes | None:
        answer: bytes | None = await self._call("GET", _receipt_key(Receipt(key, update, b"")))
        return answer

    async def claim(self, due_by: float, until: float) -> list[str]:
        if self._scripts_span_slots:
            try:
                claimed = await self._run(scripts.CLAIM, _DUE_SETS, [due_by, until])
                return [key.decode() for key in claimed]
            except StoreDown as error:
                # Some hosted clusters pass for one server in everything but scripts.
                if not _is_about_slots(error):
                    raise
                self._scripts_span_slots = False
        due_sets = _DUE_SETS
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
        return float(await self._run(scripts.RESERVE, [_TIMELINE], [now, seconds]))

    async def time(self) -> float:
        seconds, microseconds = await self._run(scripts.TIME, [_TIMELINE], [])
        return int(seconds) + int(microseconds) / 1e6

    async def watch(self, key: str, copy: str) -> None:
        await self._run(scripts.WATCH, _keys(key)[-1:], [copy])

    async def listen(self, copy: str, hear: Callable[[str], None]) -> None:
        with _translated():
            connection = await self._own_connection()
            try:
                await connection.send_command("SUBSCRIBE", scripts.CHANNEL + copy)
                is_answer_due = True
                while True:
                    # With `?protocol=3` in the URL, all but the answer to PING comes as a push.
                    reply = await connection.read_response(
                        timeout=TIMEOUT_SECONDS, push_request=True
                    )
                    if reply is None and is_answer_due:
                        raise StoreDown("Timeout waiting for an answer")
                    if is_answer_due := reply is None:
                        await connection.send_command("PING")
                    elif reply[0] in (b"subscribe", b"message"):
                        hear(reply[2].decode() if reply[0] == b"message" else "")
            finally:
                await connection.disconnect(nowait=True)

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

    async def _snapshot(self, key: str) -> Snapshot | None:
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
        async for names in self._receipt_names():
            for receipt in await self._read_receipts(names):
                yield receipt

    async def put_receipts(self, receipts: Sequence[Receipt]) -> None:
        await self._pipeline(
            ("SET", _receipt_key(receipt), receipt.answer, "EX", RECEIPT_SECONDS)
            for receipt in receipts
        )

    async def drop_receipts(self, keys: Collection[str]) -> None:
        async for names in self._receipt_names():
            await self._pipeline(("UNLINK", name) for name in names if _receipt_of(name)[0] in keys)

    async def scrub(self) -> None:
        nodes = {"target_nodes": RedisCluster.PRIMARIES} if self._is_cluster else {}
        # A provider may forbid it, and rewrites the file when it sees fit.
        with _translated(), suppress(ResponseError):
            await self._client.execute_command("BGREWRITEAOF", **nodes)

    async def delete(self, key: str) -> None:
        await self._run(scripts.DELETE, _keys(key), [key])

    async def discard(self, key: str, expected: bytes) -> Rejected | None:
        stored = await self._run(scripts.DELETE, _keys(key), [key, expected])
        return None if stored is None else Rejected(stored, None)

    async def risks(self, holds_chips: bool = True, has_run: bool = False) -> list[Risk]:
        await self.ping()  # A cluster's nodes are known only after a first command.
        with _translated():
            nodes = self._client.get_primaries() if self._is_cluster else [None]
            return [
                risk
                for node in nodes
                for risk in await server_risks(self._client, holds_chips, has_run, node)
            ]

    async def close(self) -> None:
        if self._line:
            await self._line.close()
        await self._client.aclose()

    async def _own_connection(self) -> Any:
        if not self._is_cluster:
            return self._client.connection_pool.make_connection()
        await self._client.initialize()
        node = self._client.get_random_node()
        return node.connection_class(**node.connection_kwargs)

    async def _receipt_names(self) -> AsyncIterator[list[bytes]]:
        scan = self._client.scan_iter("seka:{*}:receipt:*", count=_PAGE)
        while True:
            with _translated():
                names = [name for _ in range(_PAGE) if (name := await anext(scan, None))]
            if not names:
                return
            yield names

    async def _read_receipts(self, names: list[bytes]) -> list[Receipt]:
        answers = await self._pipeline(("MGET", name) for name in names)
        return [
            Receipt(*_receipt_of(name), answer)
            for name, [answer] in zip(names, answers, strict=True)
            if answer is not None  # It may have expired since the scan.
        ]

    async def _run(self, script: scripts.Script, keys: list[str], arguments: list[Any]) -> Any:
        try:
            return await self._call("EVALSHA", script.sha, len(keys), *keys, *arguments)
        except StoreDown as error:
            if not isinstance(error.__cause__, NoScriptError):
                raise
        # redis-py's own reload goes to every primary, and so fails while any one is down.
        return await self._call("EVAL", script.source, len(keys), *keys, *arguments)

    async def _call(self, *command: Any) -> Any:
        if self._line:
            try:
                return await self._line.send(command)
            except _FAILURES as error:
                raise _ours(error) from error
        async with self._room:
            with _translated():
                return await self._client.execute_command(*command)

    async def _pipeline(self, commands: Iterable[tuple[Any, ...]]) -> list[Any]:
        if self._line:
            return await asyncio.gather(*(self._call(*command) for command in commands))
        async with self._room:
            with _translated():
                pipeline = self._client.pipeline(transaction=False)
                for command in commands:
                    pipeline.execute_command(*command)
                return list(await pipeline.execute())


def _is_about_slots(error: StoreDown) -> bool:
    words = str(error).lower()
    return isinstance(error.__cause__, ResponseError) and ("slot" in words or "shard" in words)


def _ours(error: Exception) -> Exception:
    if "WRONGTYPE" in str(error):
        return Unreadable("its Redis key has the wrong type")
    return StoreDown(str(error) or type(error).__name__)


@contextmanager
def _translated() -> Iterator[None]:
    task = asyncio.current_task()
    cancellations = task.cancelling() if task else 0
    try:
        yield
    except _FAILURES as error:
        raise _ours(error) from error
    finally:
        # redis-py writes under `asyncio.wait_for`, which in Python 3.11 can swallow a cancellation.
        if task and task.cancelling() > cancellations:
            raise asyncio.CancelledError


def _shard(key: str) -> str:
    return _SHARDS[zlib.crc32(key.encode()) % len(_SHARDS)]


def _keys(key: str) -> list[str]:
    shard = _shard(key)
    own, watchers = f"{shard}doc:{key}", f"{shard}watchers:{key}"
    return [own, shard + "due", shard + "keys", shard + "tables", watchers]


def _receipt_key(receipt: Receipt) -> str:
    return f"{_shard(receipt.key)}receipt:{receipt.key}:{receipt.update}"


def _receipt_of(name: bytes) -> tuple[str, int]:
    key, _, update = name.decode().partition(":receipt:")[2].rpartition(":")
    return key, int(update)
