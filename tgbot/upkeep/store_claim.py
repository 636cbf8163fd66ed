"""Which bot is using the store. Two on one store would each post the other's hands."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextlib import suppress

from engine.values import Stored, replace
from tgbot.core.stored.formats import Format
from tgbot.core.stored.host import HostDocument
from tgbot.host.errors import BadSetting
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.store.opening import describe_store
from tgbot.store.protocol import Store, StoreDown, Unreadable

log = logging.getLogger(__name__)

RENEW_SECONDS = 5

_CHECKS = 12  # at the other bot's claim, over more than two of its renewals
_SILENT_RENEWALS = 1.4
_LONG_AGO_SECONDS = 120  # even by a clock that is somewhat wrong
_MOST_KEPT = 32


class Claim(Stored, frozen=True):
    bot: int = 0
    copies: dict[str, float] = {}  # when each last renewed; one that was killed stays a while
    webhooks: tuple[str, ...] = ()  # those that its copies have used


CLAIM = HostDocument("tenant", Format("tenant", Claim), is_passing=True)


class StoreClaim:
    def __init__(self, settings: Settings, bot: int, store: Store, world: World) -> None:
        self._settings = settings
        self._bot = bot
        self._store = store
        self._world = world
        self._copy = secrets.token_hex(4)
        self._gone = Claim()  # another bot's claim, which was seen not to be renewed
        self.webhooks: set[str] = set()

    async def check(self) -> None:
        """Raises `BadSetting` while another bot runs on the store."""
        found = await CLAIM.read(self._store)
        if self._is_anothers(found):
            log.info("another bot has used this store; making sure that it has stopped")
            # Watching for a renewal needs no two clocks to agree.
            for _ in range(_CHECKS):
                await asyncio.sleep(RENEW_SECONDS / 5)
                if self._is_anothers(now := await CLAIM.read(self._store)) and now != found:
                    raise self._taken(now)
            self._gone = found
        elif found.bot == self._bot:
            self.webhooks.update(found.webhooks)

    async def until_alone(self, on_waiting: Callable[[], None]) -> None:
        """Returns when no copy of this bot renews its claim. Call it before making one."""
        clock, seen = asyncio.get_running_loop().time, await CLAIM.read(self._store)
        renewed = clock()
        while clock() - renewed < _SILENT_RENEWALS * RENEW_SECONDS:
            now = self._world.now()
            if all(abs(now - at) > _LONG_AGO_SECONDS for at in seen.copies.values()):
                return
            await asyncio.sleep(RENEW_SECONDS / 20)
            if (found := await CLAIM.read(self._store)).copies.items() - seen.copies.items():
                renewed = clock()
                on_waiting()
            seen = found

    async def acquire(self) -> None:
        with suppress(StoreDown):  # A full store may recover, and the next renewal reports it.
            await self.renew()

    async def renew(self) -> None:
        """Raises `BadSetting` if another bot has moved in, as while this machine slept."""
        before = await CLAIM.change(self._store, self._renewed)
        if before.bot == self._bot:
            self.webhooks.update(before.webhooks)

    async def release(self) -> None:
        def leave(claim: Claim) -> Claim:
            return replace(claim, copies={c: t for c, t in claim.copies.items() if c != self._copy})

        with suppress(StoreDown, Unreadable, TimeoutError):
            async with asyncio.timeout(0.5):
                await CLAIM.change(self._store, leave)

    def _renewed(self, claim: Claim) -> Claim:
        if self._is_anothers(claim):
            raise self._taken(claim)
        if claim.bot != self._bot:
            claim = Claim(self._bot)
        copies = [pair for pair in claim.copies.items() if pair[0] != self._copy]
        copies.append((self._copy, self._world.now()))
        url = self._settings.webhook_url
        webhooks = [*(other for other in claim.webhooks if other != url), *filter(None, [url])]
        return Claim(self._bot, dict(copies[-_MOST_KEPT:]), tuple(webhooks[-_MOST_KEPT:]))

    def _is_anothers(self, claim: Claim) -> bool:
        return claim.bot != self._bot and bool(claim.copies) and claim != self._gone

    def _taken(self, claim: Claim) -> BadSetting:
        return BadSetting(
            f"Another bot, with the id {claim.bot}, is running on {describe_store(self._settings)}"
            ". Give each bot its own SEKA_DATA_DIR or Redis database, or stop that one first."
        )
