"""The host's own copy of the list of deletions and bans, for when the store has been lost.

It only grows. A line is a time, the bot's id, a subject and a full stop. None names a person.
"""

import asyncio
import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from tgbot.core.stored.deletions import KEY, Entries, entries_in
from tgbot.host.disks import give_to_folders_owner
from tgbot.host.settings import Settings
from tgbot.store.protocol import Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

_NAME = "deletions.txt"
_ANY_BOT = "0"  # for a command that was run with no token at hand
_CHECK_SECONDS = 5


def read_files(folders: Iterable[Path], bot: str) -> dict[str, float]:
    """The latest time of each subject. Raises `OSError` for a file that is there but barred."""
    entries: dict[str, float] = {}
    for folder in folders:
        with suppress(FileNotFoundError, NotADirectoryError):
            for line in (folder / _NAME).read_text("ascii", "replace").splitlines():
                with suppress(ValueError):  # A crash can tear the last line.
                    time, whose, subject, _end = line.split()
                    if not bot or whose in (bot, _ANY_BOT):
                        entries[subject] = max(float(time), entries.get(subject, 0))
    return entries


class DeletionsFile:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.data_dir
        self._bot = settings.bot_id
        self._is_failing = False

    def add(self, entries: Entries) -> bool:
        lines = (f"\n{time!r} {self._bot or _ANY_BOT} {name} ." for name, time in entries.items())
        path = self._folder / _NAME
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)
                give_to_folders_owner(path)
            with path.open("a", encoding="ascii") as file:
                file.write("".join(lines))
        except OSError as error:
            if not self._is_failing:
                log.error(
                    "deletions are not noted in %s: %s. Check SEKA_DATA_DIR", path, error.strerror
                )
            self._is_failing = True
        else:
            self._is_failing = False
        return not self._is_failing

    async def follow(self, store: Store) -> None:
        """Run until cancelled, to note what other copies and commands do."""
        known = None
        while True:
            with suppress(StoreDown, Unreadable):
                if await store.load(KEY) not in (known, None):
                    snapshot = await store.snapshot(KEY)
                    is_noted = await asyncio.to_thread(self._catch_up, entries_in(snapshot))
                    known = snapshot.document if snapshot and is_noted else None
            await asyncio.sleep(_CHECK_SECONDS)

    def _catch_up(self, entries: Entries) -> bool:
        had: Entries = {}
        with suppress(OSError):  # Adding reports that.
            had = read_files([self._folder], self._bot)
        new = {name: time for name, time in entries.items() if time > had.get(name, 0)}
        return not new or self.add(new)
