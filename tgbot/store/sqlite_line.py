"""Run work on one SQLite connection, in one transaction for all that is waiting.

The disk is synced once for a whole batch, so a slow disk costs delay and no capacity.
"""

import asyncio
import sqlite3
import threading
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeVar

from tgbot.host.world import Offload
from tgbot.store.protocol import StoreDown

T = TypeVar("T")

_LARGEST_BATCH = 256


class _Job(NamedTuple):
    work: Callable[[], Any]
    answer: asyncio.Future[Any]


class SqliteLine:
    def __init__(self, db: sqlite3.Connection, offload: Offload) -> None:
        self._db = db
        self._offload = offload
        self._lock = threading.Lock()
        self._is_closed = False
        # Reads go apart, so that they work while the disk is full or another program writes.
        self._reads: list[_Job] = []
        self._writes: list[_Job] = []
        self._carrier: asyncio.Task[None] | None = None

    async def read(self, work: Callable[[], T]) -> T:
        return await self._join(self._reads, work)

    async def write(self, work: Callable[[], T]) -> T:
        """Returns once the work is on the disk. If it raises, none of it is."""
        return await self._join(self._writes, work)

    async def alone(self, work: Callable[[], T]) -> T:
        """For what SQLite refuses inside a transaction."""

        def run() -> T:
            with self._lock:
                return work()

        try:
            return await self._offload(run)
        except sqlite3.Error as error:
            raise StoreDown(str(error)) from error

    async def close(self) -> None:
        self._is_closed = True
        with self._lock:
            self._db.close()
        if self._carrier:
            await asyncio.wait([self._carrier])

    def _join(self, jobs: list[_Job], work: Callable[[], T]) -> asyncio.Future[T]:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        jobs.append(_Job(work, answer))
        if self._carrier is None or self._carrier.done():
            self._carrier = asyncio.create_task(self._carry())
        return answer

    async def _carry(self) -> None:
        while self._reads or self._writes:
            await self._carry_batch("BEGIN", self._reads)
            await self._carry_batch("BEGIN IMMEDIATE", self._writes)

    async def _carry_batch(self, begin: str, jobs: list[_Job]) -> None:
        batch = [job for job in jobs[:_LARGEST_BATCH] if not job.answer.cancelled()]
        del jobs[:_LARGEST_BATCH]
        if not batch:
            return
        try:
            outcomes = await self._offload(partial(self._transaction, begin, batch))
        except Exception as error:
            outcomes = [error] * len(batch)
        for (_, answer), outcome in zip(batch, outcomes, strict=True):
            if answer.cancelled():
                continue
            if isinstance(outcome, sqlite3.Error):
                answer.set_exception(StoreDown(str(outcome)))
            elif isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)

    def _transaction(self, begin: str, batch: list[_Job]) -> list[Any]:
        with self._lock:
            if self._is_closed:
                raise StoreDown("the store is closed")
            with self._db:
                self._db.execute(begin)
                if len(batch) == 1:  # Its error undoes the transaction, so it needs no savepoint.
                    return [batch[0].work()]
                return [self._attempt(job.work) for job in batch]

    def _attempt(self, work: Callable[[], Any]) -> Any:
        """The result, or the error. One group's damaged row must not fail the rest of a batch."""
        self._db.execute("SAVEPOINT job")
        try:
            outcome = work()
        except Exception as error:
            if not self._db.in_transaction:  # SQLite has undone the whole batch.
                raise
            self._db.execute("ROLLBACK TO job")
            outcome = error
        self._db.execute("RELEASE job")
        return outcome
