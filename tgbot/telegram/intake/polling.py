"""Long polling, for a host with no public URL. An update is confirmed only once it is saved."""

import asyncio
import logging
import math
import time
from contextlib import suppress
from typing import Any

import msgspec

from tgbot.core.scheduler.uptime import Uptime
from tgbot.host.metrics import Metrics
from tgbot.host.tasks import Tasks
from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed, Failure
from tgbot.telegram.api.outgoing import Answer
from tgbot.telegram.api.updates import SUBSCRIBED, Update, parse_update
from tgbot.telegram.intake.handler import Handler
from tgbot.telegram.intake.unsaved import UnsavedUpdates

log = logging.getLogger(__name__)

_POLL_SECONDS = 25
_RETRY_SECONDS = 1
_SLOW_UPDATE_SECONDS = 0.2
_SAME_OFFSET_SECONDS = 0.55  # Telegram gives one update at most to a repeat within half a second
_SURELY_KEPT_SECONDS = 60  # Telegram itself drops a press after 150
_ANSWER_TRIES = 3
_RIVAL_SECONDS = 15  # two pollers take turns, so one good poll does not show that the other is gone
_RIVAL = (
    "Another program takes this bot's updates. Stop one of the two, and restart this one "
    "if that one had a webhook."
)


class Poller:
    def __init__(self, router: Handler, api: Api, uptime: Uptime, metrics: Metrics) -> None:
        self._router = router
        self._api = api
        self._uptime = uptime
        self._metrics = metrics
        self._unsaved = UnsavedUpdates()
        self._unconfirmed: dict[int, asyncio.Event] = {}  # set once the update is saved
        self._last_in_queue: dict[int, asyncio.Event] = {}
        self._trouble: Failure | None = None  # logged once, however long it lasts
        self._last_poll = (-1, -math.inf)  # its offset and time
        self._offset_since = self._rival_seen = -math.inf
        self._failure: str | None = None
        self._tasks = Tasks()

    @property
    def trouble(self) -> str | None:
        """Why updates are not coming, with the cure."""
        return _RIVAL if self.is_contested() else self._failure

    def is_contested(self) -> bool:
        return asyncio.get_running_loop().time() < self._rival_seen + _RIVAL_SECONDS

    async def run(self) -> None:
        """It may run again, after another copy has polled in its place."""
        self._uptime.interrupt()
        try:
            while True:
                await self._poll()
        finally:
            await self._tasks.stop(grace=1)
            self._unconfirmed, self._last_in_queue = {}, {}
            self._trouble = self._failure = None

    async def _poll(self) -> None:
        clock, (last_offset, last_time) = asyncio.get_running_loop().time, self._last_poll
        if self._offset() == last_offset:
            await self._until_saved(last_time + _SAME_OFFSET_SECONDS - clock())
        offset = self._offset()
        self._last_poll = offset, clock()
        if offset != last_offset or offset not in self._unconfirmed:
            self._offset_since = clock()
        try:
            batch = await self._api.call(
                "getUpdates",
                _POLL_SECONDS + 5,
                offset=offset or None,
                timeout=_POLL_SECONDS,
                allowed_updates=SUBSCRIBED,
            )
            _require_updates(batch)
        except CallFailed as failed:
            await self._recover(failed)
            return
        if self._trouble:
            log.info("polling works again")
            self._trouble = self._failure = None
        if self._was_taken(offset, batch):
            self._note_rival()
        # Ids restart after a week of silence, so no offset is kept once it has been confirmed.
        self._unconfirmed = {n: saved for n, saved in self._unconfirmed.items() if n >= offset}
        for raw in batch:
            if raw["update_id"] not in self._unconfirmed:
                self._begin(raw)
        await self._until_saved(_SLOW_UPDATE_SECONDS)

    def _was_taken(self, offset: int, batch: list[dict[str, Any]]) -> bool:
        """Whether another poller has confirmed the update that holds our offset back.

        Polls return at once while one is unsaved, so a rival never ends them with a conflict.
        """
        is_young = self._last_poll[1] < self._offset_since + _SURELY_KEPT_SECONDS
        is_held = offset in self._unconfirmed and is_young
        return is_held and all(raw["update_id"] != offset for raw in batch)

    def _offset(self) -> int:
        # One chat's slow update holds the offset back, but not the other chats' updates.
        unsaved = [number for number, saved in self._unconfirmed.items() if not saved.is_set()]
        return min(unsaved, default=max(self._unconfirmed, default=-1) + 1)

    async def _until_saved(self, timeout: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                for saved in self._unconfirmed.values():
                    await saved.wait()

    def _begin(self, raw: dict[str, Any]) -> None:
        saved = self._unconfirmed[raw["update_id"]] = asyncio.Event()
        if update := parse_update(msgspec.json.encode(raw)):
            self._tasks.start(self._handle(update, saved))
        else:
            saved.set()

    async def _handle(self, update: Update, saved: asyncio.Event) -> None:
        began = time.perf_counter()
        # As with a webhook, a chat's messages keep their order, and so do one person's presses.
        press, message = update.callback_query, update.message or update.edited_message
        queue = press.sender.id if press else message.chat.id if message else 0
        earlier, self._last_in_queue[queue] = self._last_in_queue.get(queue), saved
        if earlier:
            await earlier.wait()
        while True:
            try:
                answer = await self._router.handle(update)
                break
            except StoreDown as error:
                self._unsaved.report(error)
                await asyncio.sleep(_RETRY_SECONDS)
        saved.set()
        if self._last_in_queue[queue] is saved:
            del self._last_in_queue[queue]
        answer = answer and await answer.worded()  # Only now, or it would hold the offset back.
        self._metrics.answer_seconds.observe(time.perf_counter() - began)
        if answer:
            await self._answer(answer)

    async def _answer(self, answer: Answer) -> None:
        for _ in range(_ANSWER_TRIES):
            try:
                await self._api.call("answerCallbackQuery", **answer.parameters())
            except CallFailed as failed:
                if failed.kind is Failure.UNAVAILABLE:
                    await asyncio.sleep(_RETRY_SECONDS / 2)
                    continue
            return

    async def _recover(self, failed: CallFailed) -> None:
        self._uptime.interrupt()
        is_news, self._trouble = failed.kind is not self._trouble, failed.kind
        if failed.kind is not Failure.CONFLICT:
            self._failure = f"Telegram gives no updates: {failed}. Check the network or the proxy."
            if is_news and failed.kind is not Failure.BAD_TOKEN:  # That one ends the run.
                log.warning("polling failed (%s): %s", failed.kind, failed)
            await asyncio.sleep(failed.number if failed.kind is Failure.FLOOD else _RETRY_SECONDS)
            return
        if is_news:
            log.error("another program takes this bot's updates. Stop one of the two: %s", failed)
        self._note_rival()
        await asyncio.sleep(3 * _RETRY_SECONDS)
        with suppress(CallFailed):
            while (await self._api.call("getWebhookInfo")).get("url"):
                self._note_rival()
                await asyncio.sleep(2 * _RETRY_SECONDS)

    def _note_rival(self) -> None:
        self._uptime.interrupt()
        self._rival_seen = asyncio.get_running_loop().time()


def _require_updates(batch: object) -> None:
    """A proxy's odd answer must not end the polling, which would leave a live but deaf bot."""
    if not isinstance(batch, list) or not all(
        isinstance(raw, dict) and isinstance(raw.get("update_id"), int) for raw in batch
    ):
        raise CallFailed(Failure.UNAVAILABLE, "the answer is not a list of updates")
