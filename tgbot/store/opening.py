"""Open the store that the settings name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from tgbot.host.addresses import without_login
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.store.sqlite import SqliteStore

# No example URL: its password would be redacted like a real one.
_PASSWORD_CURE = "Correct the password: in SEKA_REDIS_URL, put :PASSWORD@ before the first host"
# By a phrase of the store's own error. The first that fits is given.
_REDIS_CURES = {
    "same slot": "It is a cluster: begin SEKA_REDIS_URL with redis+cluster://",
    "cluster mode is not enabled": "It is no cluster: begin SEKA_REDIS_URL with redis://",
    "auth": _PASSWORD_CURE,
    "password": _PASSWORD_CURE,
    "maxmemory": "Give Redis more memory",
    "read only": "Point SEKA_REDIS_URL at the primary, not at a replica",
    "misconf": "Free some space on Redis's disk",
    "replicas": "Bring back Redis's replicas, or lower its min-replicas-to-write",
    "permission": "Let the bot's Redis user read, write and run scripts",
    "wrong type": "Restore a backup into an empty Redis",
    "": "Start Redis, or correct SEKA_REDIS_URL",
}
_SQLITE_CURES = {
    "not a database": "Restore a backup into a new SEKA_DATA_DIR",
    "malformed": "Restore a backup into a new SEKA_DATA_DIR",
    "locked": "Close the program that holds it",
    "is full": "Free some space on its disk",
    "": "Set SEKA_DATA_DIR to a folder that the bot can write to",
}


class NoStoreYet(BadSetting):
    """There is no SQLite file, and the command is not one that makes it."""


def sqlite_file(settings: Settings) -> Path:
    return settings.data_dir / "seka.sqlite3"


def describe_store(settings: Settings) -> str:
    if settings.redis_url is None:
        return f"SQLite at {sqlite_file(settings)}"
    return f"Redis at {without_login(settings.redis_url)}"


@asynccontextmanager
async def open_store(settings: Settings, *, create: bool = True) -> AsyncIterator[Store]:
    """A store that has answered. Its failures leave this block as one-line faults."""
    try:
        url = settings.redis_url
        store = _redis(url) if url else _sqlite(sqlite_file(settings), create)
        try:
            await store.ping()
            yield store
        finally:
            await store.close()
    except (StoreDown, Unreadable) as error:
        raise Fault(store_trouble(settings, error)) from error


def store_trouble(settings: Settings, error: Exception) -> str:
    """A store's failure in one line, with its cure."""
    cause = str(error).partition(" script: ")[0].rstrip(".") or "it is too slow"
    cures = _REDIS_CURES if settings.redis_url else _SQLITE_CURES
    cure = next(cure for phrase, cure in cures.items() if phrase in cause.lower())
    return f"Cannot use {describe_store(settings)}: {cause}. {cure}."


def _redis(url: str) -> Store:
    from tgbot.store.redis import connect  # A bot on SQLite starts sooner without its library.

    try:
        return connect(url)
    except ValueError as error:
        cause = str(error).rstrip(".")
        raise BadSetting(f"SEKA_REDIS_URL is not usable: {cause}. Correct it.") from error


def _sqlite(file: Path, create: bool) -> Store:
    try:
        if not file.exists():
            if not create:
                raise NoStoreYet(
                    f"There is no store at {file}. Set SEKA_DATA_DIR or SEKA_REDIS_URL "
                    "as they are for `seka run`."
                )
            # The file holds unshown cards.
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            file.touch(mode=0o600)
    except OSError as error:
        raise StoreDown(error.strerror or str(error)) from error
    return SqliteStore(file, World())
