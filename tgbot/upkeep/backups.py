"""The backups that a running bot makes by itself: one a day, and one before an upgrade."""

import asyncio
import errno
import logging
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from babel.dates import format_timedelta

from engine.rules import DAY
from tgbot.host.disks import try_writing
from tgbot.host.errors import Fault
from tgbot.host.settings import DAILY_BACKUPS, Settings
from tgbot.store.opening import open_store
from tgbot.upkeep.backup_file import Saved, atomic_write, require_room, save

log = logging.getLogger(__name__)

DAILY, BEFORE_UPGRADE = "daily", "before-upgrade"
_STAMP = "%Y%m%d-%H%M%S"
_FIRST_SECONDS = 1  # for the tables to catch up after a start
_CHECK_SECONDS = 30
_RETRY_SECONDS = 5 * 60


class Backup(NamedTuple):
    made: float
    path: Path


def backups_in(settings: Settings, kind: str = "*") -> list[Backup]:
    """The newest first. Another bot may share the folder, so a name holds its bot's id."""
    found = []
    with suppress(OSError):  # Making one reports that.
        pattern = f"{kind}-{settings.bot_id or '*'}-{'[0-9]' * 8}-{'[0-9]' * 6}.backup"
        for path in settings.backup_dir.glob(pattern) if settings.backup_dir else ():
            with suppress(ValueError):  # Copying a file can reset its own time.
                named = datetime.strptime(path.stem[-15:], _STAMP).replace(tzinfo=UTC).timestamp()
                found.append(Backup(min(named, path.stat().st_mtime), path))
    return sorted(found, reverse=True)


def describe_newest(settings: Settings) -> tuple[str, bool]:
    """With whether that is recent enough."""
    if settings.backup_dir is None:
        return "Backups are off, by SEKA_BACKUP_DIR.", False
    if not (found := backups_in(settings)):
        return f"There is no backup in {settings.backup_dir} yet. A running bot makes them.", False
    age = max(0, time.time() - found[0].made)
    told = format_timedelta(age, threshold=2, locale="en")  # type: ignore[arg-type]
    return f"The newest backup is {told} old: {found[0].path}", age < 2 * DAY


async def make_backup(settings: Settings, folder: Path, kind: str) -> tuple[Path, Saved]:
    """On a connection of its own, so that no move queues behind it. Raises `Fault`."""
    name = f"{kind}-{settings.bot_id}-"
    path = folder / f"{name}{datetime.now(UTC):{_STAMP}}.backup"
    # An older release must find nothing in its backup that it does not know.
    origin = None if kind == BEFORE_UPGRADE else settings.data_dir
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for draft in folder.glob(f".{name}*"):  # left by a copy that was killed
            draft.unlink()
        async with open_store(settings, create=False) as store:
            with atomic_write(path) as file:
                return path, await save(store, file, folder, origin)
    except OSError as error:
        raise Fault(_cannot_write(folder, error)) from None


def why_unwritable(folder: Path) -> str | None:
    try:
        require_room(try_writing(folder))
    except OSError as error:
        return _cannot_write(folder, error)
    return None


def _cannot_write(folder: Path, error: OSError) -> str:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
    cure = "Free some space there" if is_full else "Let the bot write there"
    return f"Cannot write a backup in {folder}: {error.strerror}. {cure}, or set SEKA_BACKUP_DIR."


class DailyBackups:
    def __init__(self, settings: Settings, folder: Path) -> None:
        self.trouble: str | None = None
        self._settings = settings
        self._folder = folder

    async def run(self) -> None:
        try:
            await asyncio.sleep(_FIRST_SECONDS)
            while True:
                now, found = time.time(), backups_in(self._settings, DAILY)
                if not any(abs(now - backup.made) < DAY for backup in found):
                    await self._make()
                await asyncio.sleep(_RETRY_SECONDS if self.trouble else _CHECK_SECONDS)
        finally:
            self.trouble = None  # They are another copy's now.

    async def _make(self) -> None:
        try:
            path, saved = await make_backup(self._settings, self._folder, DAILY)
        except Fault as fault:
            self.trouble = str(fault)
            return
        log.info("the daily backup is %s, with %d groups", path, saved.groups)
        self.trouble = None
        if saved.left_out:
            self.trouble = f"It lacks {saved.left_out[0]}, which cannot be read. Run `seka audit`."
        others = [each for each in backups_in(self._settings, DAILY) if each.path != path]
        oldest = time.time() - DAILY_BACKUPS * DAY
        upgrades = [b for b in backups_in(self._settings, BEFORE_UPGRADE) if b.made <= oldest]
        for old in (*others[DAILY_BACKUPS - 1 :], *upgrades):
            try:
                old.path.unlink(missing_ok=True)
            except OSError as error:
                self.trouble = f"Cannot delete {old.path}: {error.strerror}."
