"""Refuse a store that is known to lose chips, and name what is only a risk."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from tgbot.core.stored.host import has_groups
from tgbot.host.disks import why_not_lasting
from tgbot.host.errors import BadSetting
from tgbot.host.settings import Settings
from tgbot.store.opening import NoStoreYet, describe_store, open_store, sqlite_file
from tgbot.store.protocol import Risk, Store, StoreDown
from tgbot.upkeep.backups import backups_in

_CHECK_SECONDS = 10
_WAY_OUT = "If the data is kept safe in another way, set SEKA_DURABILITY_CHECK=off."


def disk_risks(settings: Settings) -> list[Risk]:
    """Elsewhere than on a platform or in our image, a disk can only look temporary."""
    if settings.redis_url is None and (reason := why_not_lasting(settings.data_dir, settings)):
        state = "is on no volume" if settings.needs_volume else "looks temporary"
        text = (
            f"The data folder {settings.data_dir} {state}: {reason}, so a restart or a deploy "
            "can erase every chip. Put SEKA_DATA_DIR on a volume, or set SEKA_REDIS_URL."
        )
        return [Risk(text, is_grave=settings.needs_volume)]
    if settings.backup_dir and (reason := why_not_lasting(settings.backup_dir, settings)):
        text = f"The backups' folder {settings.backup_dir} looks temporary: {reason}."
        return [Risk(f"{text} Put SEKA_BACKUP_DIR on a volume.", is_grave=False)]
    return []


async def redis_risks(settings: Settings, store: Store) -> list[Risk]:
    if settings.redis_url is None:
        return []
    holds_chips = await has_groups(store)
    risks = await store.risks(holds_chips, has_run=bool(backups_in(settings)))
    if settings.on_platform and not holds_chips and await _sqlite_has_groups(settings):
        text = (
            f"{describe_store(settings)} is empty, and the chips are in {sqlite_file(settings)}. "
            "Unset REDIS_URL, or move them with `seka backup` and `seka restore`."
        )
        risks.append(Risk(text, is_grave=True))
    return risks


def refuse_grave(settings: Settings, risks: list[Risk]) -> list[Risk]:
    """Raises `BadSetting`. Returns those that are left to warn of."""
    if not settings.checks_durability:
        return []
    if grave := [risk.text for risk in risks if risk.is_grave]:
        raise BadSetting(" ".join([*grave, _WAY_OUT]))
    return risks


class RedisMonitor:
    """A Redis that was put right by hand forgets that when it restarts."""

    def __init__(self, store: Store) -> None:
        self.trouble: str | None = None
        self._store = store

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_CHECK_SECONDS)
            with suppress(StoreDown):
                risks = await self._store.risks(holds_chips=False)  # They are in its old file.
                self.trouble = next((risk.text for risk in risks if risk.is_grave), None)


async def _sqlite_has_groups(settings: Settings) -> bool:
    try:
        async with open_store(replace(settings, redis_url=None), create=False) as store:
            return await has_groups(store)
    except NoStoreYet:
        return False
