"""Notice a store that has been emptied, and keep the backup that can bring it back."""

import asyncio
from contextlib import suppress

from tgbot.core.stored.host import has_groups
from tgbot.host.settings import Settings
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.upkeep.backup_file import holds_groups
from tgbot.upkeep.backups import backups_in
from tgbot.upkeep.upgrading import has_been_used, note_upgraded

_LOST = "lost-"  # before a backup's name, which takes it out of the rotation
_CHECK_SECONDS = 5


def describe_loss(settings: Settings) -> str | None:
    if kept := backups_in(settings, f"{_LOST}*"):
        return (
            f"The store was found empty, and {kept[0].path} has groups. Stop the bot, and "
            "`seka restore` that into an empty store. To start afresh, delete the file."
        )
    return None


def note_restored(settings: Settings) -> None:
    with suppress(OSError):  # The alarm then goes on, and says what to do.
        for _made, path in backups_in(settings, f"{_LOST}*"):
            path.rename(path.with_name(path.name.removeprefix(_LOST)))


class DataLossMonitor:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.trouble: str | None = None
        self._settings = settings
        self._store = store

    async def check_at_start(self) -> None:
        """Before anything is written. An older release left no mark, but it left its groups."""
        if not await has_been_used(self._store) and not await has_groups(self._store):
            await asyncio.to_thread(self._keep_backup)

    async def run(self) -> None:
        while True:
            with suppress(StoreDown, Unreadable):
                if not await has_been_used(self._store):
                    await asyncio.to_thread(self._keep_backup)
                    await note_upgraded(self._store)
            self.trouble = describe_loss(self._settings)
            await asyncio.sleep(_CHECK_SECONDS)

    def _keep_backup(self) -> None:
        with suppress(OSError):  # Another copy has been quicker.
            if describe_loss(self._settings) is None:
                paths = (backup.path for backup in backups_in(self._settings))
                if path := next(filter(holds_groups, paths), None):
                    path.rename(path.with_name(_LOST + path.name))
