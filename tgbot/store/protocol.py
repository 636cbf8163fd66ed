"""What every store does.

A key holds one document and any number of named records. They change together, by
compare-and-set on the document, so a writer must change the document in every commit.
"""

from collections.abc import AsyncIterator, Callable, Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

RECEIPT_SECONDS = 25 * 60 * 60  # Telegram retries an update for 24 hours
WATCH_SECONDS = 90


class StoreDown(Exception):
    """The store did not answer. A commit may or may not have happened."""


class Unreadable(Exception):
    """What is stored under one key is damaged, or is from a newer release."""


class Newer(Unreadable):
    """It is whole, and a newer release can read it."""


class Receipt(Struct, frozen=True):
    """Proof that an update has been handled, with the answer it got."""

    key: str
    update: int
    answer: bytes


class Commit(Struct, frozen=True):
    key: str
    expected: bytes | None
    document: bytes
    due: float | None = None  # when the key next needs the scheduler
    tables: int = 0  # how many are open, for the metrics
    records: Mapping[str, bytes | None] = {}  # None, or no bytes, deletes one
    receipt: Receipt | None = None
    copy: str = ""  # the one that makes it, and so need not hear of it


class Rejected(NamedTuple):
    """Nothing was written: the document was not as expected, or the receipt was there."""

    document: bytes | None
    answer: bytes | None  # from the earlier receipt


class Snapshot(Struct, frozen=True):
    """Everything under one key at one instant."""

    key: str
    document: bytes
    records: dict[str, bytes]
    due: float | None
    tables: int


class Risk(NamedTuple):
    """A way in which a store could lose commits."""

    text: str  # with the cure
    is_grave: bool


class Store(Protocol):
    async def load(self, key: str) -> bytes | None: ...

    async def records(self, key: str, names: Sequence[str]) -> list[bytes | None]: ...

    async def commit(self, commit: Commit) -> Rejected | None:
        """Write all of it or none. Sending the same commit twice is safe."""

    async def answer(self, key: str, update: int) -> bytes | None:
        """From its receipt, if it has one."""

    async def claim(self, due_by: float, until: float) -> list[str]:
        """Take some due keys by making them due at `until`, so a dead taker's come back."""

    async def reserve(self, now: float, seconds: float) -> float:
        """Book the next free stretch of a timeline that all copies share. Returns its start."""

    async def time(self) -> float:
        """Seconds since 1970, by one clock for all copies."""

    async def watch(self, key: str, copy: str) -> None:
        """Have `copy` hear of each change to a key, for the next `WATCH_SECONDS` at least."""

    async def listen(self, copy: str, hear: Callable[[str], None]) -> None:
        """Runs until it is cancelled or raises `StoreDown`.

        It hears the key of each change, or "" when any may have changed, as when it has begun.
        """

    async def open_tables(self) -> int: ...

    async def ping(self) -> None: ...

    def keys(self) -> AsyncIterator[str]: ...

    async def snapshot(self, key: str) -> Snapshot | None: ...

    def receipts(self) -> AsyncIterator[Receipt]: ...

    async def put_receipts(self, receipts: Sequence[Receipt]) -> None: ...

    async def drop_receipts(self, keys: Collection[str]) -> None:
        """It may look through every receipt."""

    async def scrub(self) -> None:
        """Have what was deleted taken out of the store's own log too."""

    async def delete(self, key: str) -> None: ...

    async def discard(self, key: str, expected: bytes) -> Rejected | None:
        """Delete a key, unless its document is another than expected."""

    async def risks(self, holds_chips: bool = True, has_run: bool = False) -> list[Risk]:
        """The safe cure depends on whether it `holds_chips` that must be kept.

        If this release `has_run` on it, newer ones may lie in a log that it has not loaded.
        """

    async def close(self) -> None: ...


# No copy books this far ahead, so a timeline that ends later was set by a clock that has jumped.
LONGEST_BOOKING = 60
