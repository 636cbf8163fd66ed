"""Open the store that the settings name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from yarl import URL

from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.store.protocol import Store, StoreDown
from tgbot.store.redis import connect
from tgbot.store.sqlite import SqliteStore

_FILE = "seka.sqlite3"


def describe_store(settings: Settings) -> str:
    if settings.redis_url is None:
        return f"SQLite at {settings.data_dir / _FILE}"
    return f"Redis at {URL(settings.redis_url).with_user(None).with_query(None)}"


@asynccontextmanager
async def open_store(settings: Settings, world: World) -> AsyncIterator[Store]:
    """A store that has answered. Its failures leave this block as one-line faults."""
    cure = (
        "Start Redis, or correct SEKA_REDIS_URL"
        if settings.redis_url
        else "Set SEKA_DATA_DIR to a folder that the bot can write to"
    )
    try:
        store = _connect(settings, world)
        try:
            await store.ping()
            yield store
        finally:
            await store.close()
    except StoreDown as error:
        cause = str(error).rstrip(".")
        raise Fault(f"Cannot use {describe_store(settings)}: {cause}. {cure}.") from error


def _connect(settings: Settings, world: World) -> Store:
    if settings.redis_url:
        try:
            return connect(settings.redis_url)
        except (ValueError, TypeError) as error:
            raise BadSetting(f"SEKA_REDIS_URL is not usable: {error}. Correct it.") from error
    try:
        # The file holds unshown cards.
        settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (settings.data_dir / _FILE).exists():
            (settings.data_dir / _FILE).touch(mode=0o600)
    except OSError as error:
        raise StoreDown(error.strerror or str(error)) from error
    return SqliteStore(settings.data_dir / _FILE, world)
