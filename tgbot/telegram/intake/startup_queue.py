"""Hold updates back while a copy listens but may not write yet."""

import asyncio
import logging

from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.outgoing import Answer
from tgbot.telegram.api.updates import Update
from tgbot.telegram.intake.handler import Handler

log = logging.getLogger(__name__)


class StartupQueue:
    def __init__(self, handler: Handler) -> None:
        self._handler = handler
        self._is_open = False
        self._is_decided = asyncio.Event()

    def open(self) -> None:
        self._is_open = True
        self._is_decided.set()

    def leave_to_older_copies(self) -> None:
        if not self._is_decided.is_set():
            log.info("an older release runs on this store. This copy starts once that has stopped")
        self._is_decided.set()

    async def handle(self, update: Update) -> Answer | None:
        await self._is_decided.wait()
        if not self._is_open:
            raise StoreDown("it is left for the older release")
        return await self._handler.handle(update)
