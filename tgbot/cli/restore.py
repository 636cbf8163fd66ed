"""`seka restore`: a backup into any empty store, less what has been deleted since."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tgbot.cli.progress import Progress
from tgbot.core.deletions import DELETED, Deletions
from tgbot.core.stored.deletions import KEY, Entries, entries_in
from tgbot.core.stored.host import is_group, is_passing
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.store.archive import BadArchive, read_archive
from tgbot.store.batches import batches, together
from tgbot.store.opening import describe_store, open_store
from tgbot.store.protocol import Commit, Receipt, Snapshot, Store, StoreDown
from tgbot.upkeep.backup_file import ORIGIN
from tgbot.upkeep.bans import BANS
from tgbot.upkeep.deletions_file import DeletionsFile, read_files
from tgbot.upkeep.lost_store import note_restored
from tgbot.upkeep.restoring import delete_again, refreshed
from tgbot.upkeep.upgrading import bring_up_to_date, note_saved

_NOT_EMPTY = "{} is not empty. Restore into a new SEKA_DATA_DIR or an empty Redis."


async def restore(settings: Settings, path: Path) -> None:
    name = describe_store(settings)
    try:
        with path.open("rb") as file:
            later = _later_deletions(settings, path, file)
            async with open_store(settings) as store:
                deletions = Deletions(store, settings.token)
                prepare = partial(refreshed, entropy=World().entropy)
                async with loading(store, file, name, prepare):
                    if later:
                        await delete_again(store, deletions, later)
                        DeletionsFile(settings).add(later)
                    await note_saved(store)  # The file itself is the way back.
                    if settings.token:  # or else the first start does this
                        await bring_up_to_date(store, deletions)
                groups = sum([is_group(key) async for key in store.keys()])  # noqa: SIM118
    except OSError as error:
        cause = error.strerror or error
        raise BadSetting(f"Cannot read {error.filename or path}: {cause}. Check it.") from None
    except BadArchive as error:
        raise Fault(f"Cannot restore {path}: {error}.") from None
    note_restored(settings)
    print(f"Restored {path} into {name}. Groups: {groups:,}.")
    if any(n.startswith(DELETED) and not n.startswith(deletions.codes.prefix) for n in later):
        print(
            "What was deleted under another token is back: people's names, or a club's old link or "
            "members. To delete it too, restore with that token in SEKA_BOT_TOKEN, even if revoked."
        )
    elif later:
        print("The deletions, erasures and bans that came after the backup were repeated.")


def _later_deletions(settings: Settings, path: Path, file: BinaryIO) -> Entries:
    """Reads the whole backup, and so checks it."""
    progress = Progress("Entries checked")
    # An automatic backup lies one folder below its bot's data.
    folders, known = {settings.data_dir, *path.absolute().parents[:2]}, {}
    for entry in read_archive(file):
        progress.advance()
        if isinstance(entry, Snapshot) and entry.key == ORIGIN:
            folders.add(Path(os.fsdecode(entry.document)))
        elif isinstance(entry, Snapshot) and entry.key == KEY:
            known = dict(entries_in(entry))
    noted = read_files(folders, settings.bot_id)
    later = {name: time for name, time in noted.items() if time > known.get(name, 0)}
    if not settings.token and any(name.startswith(DELETED) for name in later):
        raise BadSetting(
            "People's data, or a club's link or members, were deleted after this backup. Only the "
            "bot's token can find them. Set SEKA_BOT_TOKEN, and restore once more."
        )
    return later


@asynccontextmanager
async def loading(
    store: Store, file: BinaryIO, name: str, prepare: Callable[[Snapshot], Snapshot] | None = None
) -> AsyncIterator[None]:
    """Load a backup. It is taken back if that fails, or if the block does."""
    async for key in store.keys():
        if not is_passing(key):
            raise Fault(_NOT_EMPTY.format(name))
    progress = Progress("Entries restored")
    written: set[str] = set()

    async def put(snapshot: Snapshot) -> None:
        written.add(snapshot.key)  # Noted first: a commit that fails may still have gone through.
        new = prepare(snapshot) if prepare else snapshot
        if await store.commit(
            Commit(new.key, None, new.document, new.due, new.tables, new.records)
        ):
            written.remove(snapshot.key)
            raise Fault(_NOT_EMPTY.format(name))  # A running bot got there first.
        progress.advance()

    try:
        entries = (entry for entry in read_archive(file) if entry.key != ORIGIN)
        for snapshots in batches(e for e in entries if isinstance(e, Snapshot)):
            await together(map(put, snapshots))
        for receipts in batches(e for e in read_archive(file) if isinstance(e, Receipt)):
            await store.put_receipts(receipts)
            progress.advance(len(receipts))
        written |= {KEY, BANS.key}  # which the block may add
        yield
    except BaseException:
        await _undo(store, written, name)
        raise


async def _undo(store: Store, written: set[str], name: str) -> None:
    try:
        for keys in batches(written):
            await together(map(store.delete, keys))
    except StoreDown as error:
        raise Fault(
            f"{name} stopped answering with part of the backup in it: {str(error).rstrip('.')}. "
            "Empty it, and restore once more."
        ) from None
