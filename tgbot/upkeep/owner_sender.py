"""Write to an owner. It needs no store, since the store's failure is what it may have to tell."""

import asyncio
import html
import logging
from collections import defaultdict

from tgbot.host.logs import redact
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import PASSING, CallFailed
from tgbot.telegram.api.outgoing import Outgoing

log = logging.getLogger(__name__)

_TRIES = 3
_GAP_SECONDS = 1  # Telegram's limit in one chat


def as_html(text: str) -> str:
    return html.escape(redact(text), quote=False)


class OwnerSender:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._locks: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._next_at: dict[int, float] = {}

    async def send(self, owner: int, message: Outgoing, edit: int | None = None) -> bool:
        """False if it has not gone, but may go later."""
        clock = asyncio.get_running_loop().time
        async with self._locks[owner]:
            for _ in range(_TRIES):
                await asyncio.sleep(max(0, self._next_at.get(owner, 0) - clock()))
                self._next_at[owner] = clock() + _GAP_SECONDS
                try:
                    if edit is None:
                        await self._api.send(owner, None, message)
                    else:
                        await self._api.edit(owner, edit, message)
                    return True
                except CallFailed as failed:
                    if failed.kind not in PASSING:
                        log.warning(
                            "an owner cannot be written to: %s. Check SEKA_OWNERS, and have each "
                            "of them send /start to the bot",
                            failed,
                        )
                        return True
                    self._next_at[owner] = clock() + max(failed.number, _GAP_SECONDS)
        return False
