"""`seka backup`: all state, from any store."""

from pathlib import Path

from tgbot.cli.audit import NO_GROUPS
from tgbot.cli.progress import Progress
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.store.archive import is_archive
from tgbot.store.opening import describe_store, open_store
from tgbot.upkeep.backup_file import atomic_write, holds_groups, save


async def backup(settings: Settings, path: Path) -> None:
    name, progress = describe_store(settings), Progress("Entries saved")
    async with open_store(settings, create=False) as store:
        try:
            if path.exists() and not (path.is_file() and _may_replace(path)):
                raise BadSetting(f"{path} exists and is not a backup. Choose another name.")
            with atomic_write(path) as file:
                saved = await save(store, file, path.parent, settings.data_dir, progress.advance)
                if not saved.groups and path.exists() and holds_groups(path):
                    raise Fault(f"{path} was not replaced by a backup of {name}. {NO_GROUPS}")
        except OSError as error:
            raise Fault(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    print(f"Saved {name} to {path}. Groups: {saved.groups:,}.")
    if saved.left_out:
        raise Fault(
            f"{len(saved.left_out):,} keys could not be read and are not in the backup, "
            f"such as {saved.left_out[0]}. Run `seka audit` for the whole list."
        )
    if not saved.groups:
        print(NO_GROUPS)


def _may_replace(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(100)
    return not start or is_archive(start)
