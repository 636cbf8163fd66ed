"""Write a whole store to one file, while the bot plays on it."""

import asyncio
import errno
import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from tgbot.core.stored import deletions
from tgbot.core.stored.host import is_group, is_passing
from tgbot.store.archive import ArchiveWriter, BadArchive, read_archive
from tgbot.store.batches import batches
from tgbot.store.protocol import Receipt, Snapshot, Store, Unreadable

ORIGIN = "host:origin"
"""A backup's entry for the data folder of its host, where later deletions are noted."""

_AT_ONCE = 32
_KEPT_FREE_BYTES = 64 << 20  # The store may be on the same disk, and a move must still fit.

Entry = Receipt | Snapshot


@dataclass
class Saved:
    groups: int = 0
    left_out: list[str] = field(default_factory=list)  # the keys that could not be read


@contextmanager
def atomic_write(path: Path) -> Iterator[BinaryIO]:
    """A failed run must not cost the last good backup. The new file is its owner's alone."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def require_room(folder: Path) -> None:
    disk = shutil.disk_usage(folder)
    if disk.free < min(_KEPT_FREE_BYTES, disk.total // 10):
        raise OSError(errno.ENOSPC, "The disk is nearly full")


def holds_groups(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            return any(is_group(entry.key) for entry in read_archive(file))
        except BadArchive:
            return False


async def save(
    store: Store,
    file: BinaryIO,
    folder: Path,
    origin: Path | None,
    advance: Callable[[int], None] = lambda entries: None,
) -> Saved:
    """`folder` is the file's. Raises `OSError` before its disk is full."""
    archive, saved = ArchiveWriter(file), Saved()

    def write(entries: list[Entry]) -> None:
        require_room(folder)
        for entry in entries:
            archive.add(entry)
        file.flush()

    def finish() -> None:
        archive.finish()
        file.flush()
        os.fsync(file.fileno())

    if origin:
        archive.add(Snapshot(ORIGIN, os.fsencode(origin.absolute()), {}, None, 0))
    async for entries in _entries(store, saved):
        await asyncio.to_thread(write, entries)
        advance(len(entries))
    await asyncio.to_thread(finish)
    return saved


async def _entries(store: Store, saved: Saved) -> AsyncIterator[list[Entry]]:
    """Deletions and receipts go first, so that none claims what its group's snapshot lacks."""

    async def read(key: str) -> Snapshot | None:
        try:
            return await store.snapshot(key)
        except Unreadable:
            saved.left_out.append(key)
            return None

    entries: list[Entry] = [*filter(None, [await read(deletions.KEY)])]
    async for receipt in store.receipts():
        entries.append(receipt)
        if len(entries) >= 1000:
            yield entries
            entries = []
    yield entries
    stored = store.keys()
    keys = [key async for key in stored if not is_passing(key) and key != deletions.KEY]
    for batch in batches(keys, _AT_ONCE):
        snapshots = [*filter(None, await asyncio.gather(*map(read, batch)))]
        saved.groups += sum(is_group(snapshot.key) for snapshot in snapshots)
        yield [*snapshots]
