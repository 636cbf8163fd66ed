"""The store that needs no server: one SQLite file."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from tgbot.host.world import World
from tgbot.store.parts import InParts
from tgbot.store.protocol import (
    LONGEST_BOOKING,
    RECEIPT_SECONDS,
    Commit,
    Receipt,
    Rejected,
    Risk,
    Snapshot,
    StoreDown,
)
from tgbot.store.sqlite_line import SqliteLine

_PAGE = 500
_LISTEN_SECONDS = 0.5
_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS documents (
    key TEXT PRIMARY KEY, document BLOB NOT NULL, due REAL, tables INTEGER NOT NULL);
CREATE INDEX IF NOT EXISTS documents_due ON documents (due) WHERE due IS NOT NULL;
CREATE INDEX IF NOT EXISTS documents_open ON documents (tables) WHERE tables > 0;
CREATE TABLE IF NOT EXISTS records (
    key TEXT, name TEXT, value BLOB NOT NULL, PRIMARY KEY (key, name));
CREATE TABLE IF NOT EXISTS receipts (
    key TEXT, update_id TEXT, answer BLOB NOT NULL, expires REAL NOT NULL,
    PRIMARY KEY (key, update_id));
CREATE INDEX IF NOT EXISTS receipts_expiry ON receipts (expires);
CREATE TABLE IF NOT EXISTS timeline (id INTEGER PRIMARY KEY, booked_until REAL NOT NULL);
"""


class SqliteStore(InParts):
    def __init__(self, path: Path | str, world: World) -> None:
        self._world = world
        try:
            self._db = sqlite3.connect(
                path, timeout=2, isolation_level=None, check_same_thread=False
            )
            self._db.executescript(_SCHEMA)
        except sqlite3.Error as error:
            raise StoreDown(str(error)) from error
        self._line = SqliteLine(self._db, world.offload_waiting)
        self._read, self._write = self._line.read, self._line.write
        self._listeners: dict[str, Callable[[str], None]] = {}

    async def _load(self, key: str) -> bytes | None:
        return await self._read(lambda: self._document(key))

    async def records(self, key: str, names: Sequence[str]) -> list[bytes | None]:
        query = "SELECT CAST(value AS BLOB) FROM records WHERE key = ? AND name = ?"
        return await self._read(lambda: [self._one(query, key, name) for name in names])

    async def _commit(self, commit: Commit) -> Rejected | None:
        rejected = await self._write(lambda: self._replace(commit))
        if rejected is None:
            self._tell(commit.key, commit.copy)
        return rejected

    async def answer(self, key: str, update: int) -> bytes | None:
        return await self._read(lambda: self._answer(key, update))

    async def claim(self, due_by: float, until: float) -> list[str]:
        def claim() -> list[str]:
            self._run("DELETE FROM receipts WHERE expires < ?", self._world.now())
            query = "SELECT key FROM documents WHERE due <= ? ORDER BY due LIMIT ?"
            keys = [key for (key,) in self._run(query, due_by, _PAGE)]
            for key in keys:
                self._run("UPDATE documents SET due = ? WHERE key = ?", until, key)
            return keys

        return await self._write(claim)

    async def reserve(self, now: float, seconds: float) -> float:
        def reserve() -> float:
            booked: float = self._one("SELECT booked_until FROM timeline") or now
            start = booked if now <= booked <= now + LONGEST_BOOKING else now
            self._run("REPLACE INTO timeline VALUES (1, ?)", start + seconds)
            return start

        return await self._write(reserve)

    async def time(self) -> float:
        return self._world.now()  # All who share the file are on this machine.

    async def watch(self, key: str, copy: str) -> None:
        pass  # A listener hears of every key.

    async def listen(self, copy: str, hear: Callable[[str], None]) -> None:
        self._listeners[copy], known = hear, None
        try:
            while True:
                # It changes when another process has written to the file.
                version = await self._read(lambda: self._one("PRAGMA data_version"))
                if version != known:
                    hear("")
                known = version
                await asyncio.sleep(_LISTEN_SECONDS)
        finally:
            del self._listeners[copy]

    async def open_tables(self) -> int:
        query = "SELECT sum(tables) FROM documents WHERE tables > 0"
        return await self._read(lambda: int(self._one(query) or 0))

    async def ping(self) -> None:
        await self.load("")

    async def keys(self) -> AsyncIterator[str]:
        query = "SELECT key FROM documents WHERE key > ? ORDER BY key LIMIT ?"
        async for (key,) in self._pages(query, start=""):
            yield key

    async def _snapshot(self, key: str) -> Snapshot | None:
        def snapshot() -> Snapshot | None:
            document = self._document(key)
            if document is None:
                return None
            records = self._run("SELECT name, CAST(value AS BLOB) FROM records WHERE key = ?", key)
            [(due, tables)] = self._run("SELECT due, tables FROM documents WHERE key = ?", key)
            return Snapshot(key, document, dict(records), due, tables)

        return await self._read(snapshot)

    async def receipts(self) -> AsyncIterator[Receipt]:
        query = (
            "SELECT rowid, key, update_id, answer FROM receipts "
            "WHERE rowid > ? ORDER BY rowid LIMIT ?"
        )
        async for _, key, update, answer in self._pages(query, start=0):
            yield Receipt(key, int(update), answer)

    async def put_receipts(self, receipts: Sequence[Receipt]) -> None:
        await self._write(lambda: self._put_receipts(receipts))

    async def drop_receipts(self, keys: Collection[str]) -> None:
        query = "DELETE FROM receipts WHERE key = ?"
        await self._write(lambda: [self._run(query, key) for key in keys])

    async def scrub(self) -> None:
        await self._line.alone(lambda: self._run("PRAGMA wal_checkpoint(TRUNCATE)"))

    async def delete(self, key: str) -> None:
        await self._write(lambda: self._delete(key))
        self._tell(key)

    async def discard(self, key: str, expected: bytes) -> Rejected | None:
        def discard() -> Rejected | None:
            stored = self._document(key)
            if stored not in (expected, None):
                return Rejected(stored, None)
            self._delete(key)
            return None

        return await self._write(discard)

    async def risks(self, holds_chips: bool = True, has_run: bool = False) -> list[Risk]:
        verdict = await self._read(lambda: self._one("PRAGMA quick_check(1)"))
        if verdict == "ok":
            return []
        cure = "Restore a backup into a new folder."
        return [Risk(f"The SQLite file is damaged ({verdict}). {cure}", is_grave=True)]

    async def close(self) -> None:
        await self._line.close()

    def _tell(self, key: str, but: str = "") -> None:
        for copy, hear in self._listeners.items():
            if copy != but:
                hear(key)

    def _delete(self, key: str) -> None:
        self._run("DELETE FROM documents WHERE key = ?", key)
        self._run("DELETE FROM records WHERE key = ?", key)

    def _replace(self, commit: Commit) -> Rejected | None:
        key, receipt = commit.key, commit.receipt
        stored = self._document(key)
        if stored == commit.document:
            return None
        earlier = self._answer(key, receipt.update) if receipt else None
        if earlier is not None or stored != commit.expected:
            return Rejected(stored, earlier)

        row = (key, commit.document, commit.due, commit.tables)
        self._run("REPLACE INTO documents VALUES (?, ?, ?, ?)", *row)
        for name, value in commit.records.items():
            if not value:
                self._run("DELETE FROM records WHERE key = ? AND name = ?", key, name)
            else:
                self._run("REPLACE INTO records VALUES (?, ?, ?)", key, name, value)
        self._put_receipts([receipt] if receipt else [])
        return None

    def _put_receipts(self, receipts: Sequence[Receipt]) -> None:
        expires = self._world.now() + RECEIPT_SECONDS
        rows = ((r.key, str(r.update), r.answer, expires) for r in receipts)
        self._db.executemany("REPLACE INTO receipts VALUES (?, ?, ?, ?)", rows)

    def _answer(self, key: str, update: int) -> bytes | None:
        query = "SELECT answer FROM receipts WHERE key = ? AND update_id = ?"
        answer: bytes | None = self._one(query, key, str(update))
        return answer

    def _document(self, key: str) -> bytes | None:
        query = "SELECT CAST(document AS BLOB) FROM documents WHERE key = ?"
        document: bytes | None = self._one(query, key)
        return document

    async def _pages(self, query: str, start: object) -> AsyncIterator[tuple[Any, ...]]:
        """Rows in the order of their first column, without holding a transaction between pages."""
        cursor = [start]
        while rows := await self._read(lambda: self._run(query, cursor[0], _PAGE)):
            for row in rows:
                yield row
            cursor[0] = rows[-1][0]

    def _run(self, query: str, *values: object) -> list[Any]:
        return self._db.execute(query, values).fetchall()

    def _one(self, query: str, *values: object) -> Any:
        rows = self._run(query, *values)
        return rows[0][0] if rows else None
