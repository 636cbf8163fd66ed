"""Whether the bot can save and deliver: for the log, the owners and the heartbeat."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from tgbot.host.settings import Settings
from tgbot.store.opening import store_trouble
from tgbot.store.protocol import Store, StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.upkeep.alarms import Alarms
from tgbot.upkeep.store_claim import RENEW_SECONDS, StoreClaim

log = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 5
_LOSES_MESSAGES = "Telegram takes no messages. Check the network or the proxy."


class Monitor(Protocol):
    @property
    def trouble(self) -> str | None:
        """What is wrong with it, with the cure."""


@dataclass
class Health:
    settings: Settings
    store: Store
    claim: StoreClaim
    api: Api
    alarms: Alarms
    is_well: bool = False
    troubles: dict[str, str | None] = field(default_factory=dict)  # by subject, once checked

    async def run(self, intake: Monitor, safeguards: Mapping[str, Monitor]) -> None:
        """Raises `BadSetting` if another bot takes the store. Play needs no `safeguards`."""
        while True:
            found = {
                "The store": await self._store_trouble(),
                "The webhook" if self.settings.webhook_url else "Polling": intake.trouble,
                "Sending": _LOSES_MESSAGES if self.api.loses_messages else None,
            }
            self.is_well = not any(found.values())
            found |= {subject: part.trouble for subject, part in safeguards.items()}
            for subject, trouble in found.items():
                if trouble and not self.troubles.get(subject):
                    log.error("%s fails. %s", subject.lower(), trouble)
                elif not trouble and self.troubles.get(subject):
                    log.info("%s is back", subject.lower())
            self.troubles = found
            self.alarms.update(found)
            await asyncio.sleep(RENEW_SECONDS)

    async def _store_trouble(self) -> str | None:
        try:
            async with asyncio.timeout(_TIMEOUT_SECONDS):
                await self.claim.renew()  # which is a write
                await self.store.ping()
        except (StoreDown, Unreadable, TimeoutError) as error:
            return store_trouble(self.settings, error)
        return None
