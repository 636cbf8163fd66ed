"""`seka backup` and `seka restore`: all state, from any store into any empty store."""

import os
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tgbot.chat import memberships
from tgbot.cli.progress import Progress
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.store.archive import ArchiveWriter, BadArchive, is_archive, read_archive
from tgbot.store.opening import describe_store, open_store
from tgbot.store.protocol import Commit, Receipt, Snapshot, Store, StoreDown, Unreadable

_RECEIPTS_AT_ONCE = 500
_NOT_EMPTY = "{} is not empty. Restore into a new SEKA_DATA_DIR or an empty Redis."


async def backup(settings: Settings, path: Path) -> None:
    async with open_store(settings, World()) as store:
        try:
            if path.exists() and not (path.is_file() and _may_replace(path)):
                raise BadSetting(f"{path} exists and is not a backup. Choose another name.")
            # A failed run must not cost the last good backup. The new file is its owner's alone.
            handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
            try:
                with os.fdopen(handle, "wb") as file:
                    groups = await _write(store, file)
                    file.flush()
                    os.fsync(handle)
                Path(partial).replace(path)
            finally:
                Path(partial).unlink(missing_ok=True)
        except OSError as error:
            raise Fault(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    print(f"Saved {describe_store(settings)} to {path}. Groups: {groups:,}.")


async def restore(settings: Settings, path: Path) -> None:
    try:
        with path.open("rb") as file:
            progress = Progress("Entries checked")
            for _ in read_archive(file):
                progress.advance()
            file.seek(0)
            async with open_store(settings, World()) as store:
                groups = await _fill(store, file, describe_store(settings))
    except OSError as error:
        raise BadSetting(f"Cannot read {path}: {error.strerror or error}. Check it.") from None
    except BadArchive as error:
        raise Fault(f"Cannot restore {path}: {error}. Use another backup.") from None
    print(f"Restored {path} into {describe_store(settings)}. Groups: {groups:,}.")


def _may_replace(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(100)
    return not start or is_archive(start)


async def _write(store: Store, file: BinaryIO) -> int:
    archive, progress, groups = ArchiveWriter(file), Progress("Entries saved"), 0
    # Receipts go first: on a live bot, none may claim a move that its group's snapshot lacks.
    async for receipt in store.receipts():
        archive.add(receipt)
        progress.advance()
    async for key in store.keys():
        try:
            snapshot = await store.snapshot(key)
        except Unreadable as error:
            print(f"Group {key} is left out: {error}.", file=sys.stderr)
            continue
        if snapshot:
            archive.add(snapshot)
            progress.advance()
            groups += not key.startswith(memberships.PREFIX)
    archive.finish()
    return groups


async def _fill(store: Store, file: BinaryIO, name: str) -> int:
    async for _ in store.keys():
        raise Fault(_NOT_EMPTY.format(name))
    progress = Progress("Entries restored")
    written: list[str] = []
    try:
        for entry in read_archive(file):
            if isinstance(entry, Snapshot):
                if await store.commit(_commit(entry)):
                    raise Fault(_NOT_EMPTY.format(name))  # A running bot got there first.
                written.append(entry.key)
                progress.advance()
        file.seek(0)
        await _put_receipts(store, file, progress)
    except BaseException:
        with suppress(StoreDown):
            for key in written:
                await store.delete(key)
        raise
    return sum(not key.startswith(memberships.PREFIX) for key in written)


def _commit(snapshot: Snapshot) -> Commit:
    key, document, records = snapshot.key, snapshot.document, snapshot.records
    return Commit(key, None, document, snapshot.due, snapshot.tables, records)


async def _put_receipts(store: Store, file: BinaryIO, progress: Progress) -> None:
    batch: list[Receipt] = []
    for entry in read_archive(file):
        if not isinstance(entry, Receipt):
            break
        batch.append(entry)
        progress.advance()
        if len(batch) == _RECEIPTS_AT_ONCE:
            await store.put_receipts(batch)
            batch = []
    await store.put_receipts(batch)
