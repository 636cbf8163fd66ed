"""Make one chat's calls, one at a time, under a lease that is kept in its document."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from tgbot.api.client import Api
from tgbot.api.failures import CallFailed, Failure
from tgbot.api.outgoing import Outgoing
from tgbot.chat.change import Change
from tgbot.chat.chats import Chats
from tgbot.chat.document import Chat, Lease
from tgbot.chat.migration import migrate
from tgbot.host.metrics import Metrics
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.painter import settling
from tgbot.painter.budget import Budget
from tgbot.painter.composing import Composer
from tgbot.painter.gate import Gate
from tgbot.painter.jobs import Delete, Draw, Job, Say, next_job, next_job_at, tidy
from tgbot.store.protocol import StoreDown, Unreadable

log = logging.getLogger(__name__)

LEASE_SECONDS = 6
"""How long a dead copy holds a chat up. A live one renews its lease with every commit."""


class _Outcome(NamedTuple):
    job: Job | None  # None when there turned out to be nothing to do
    chat_id: int = 0  # 0 when no call was made
    posted: int | None = None
    failed: CallFailed | None = None


class Painter:
    def __init__(
        self,
        chats: Chats,
        api: Api,
        composer: Composer,
        budget: Budget,
        gate: Gate,
        world: World,
        metrics: Metrics,
    ) -> None:
        self._chats = chats
        self._api = api
        self._composer = composer
        self._budget = budget
        self._gate = gate
        self._world = world
        self._metrics = metrics
        self._copy = world.entropy(6).hex()
        self._painting: dict[str, Chat] = {}  # the newest document of each chat with a task
        self._tasks = Tasks()
        self._stopping = False

    def plan(self, change: Change) -> float | None:
        """Take or renew the lease in the commit that is being made, which saves one of its own.

        Returns when the chat's messages next need attention.
        """
        chat, now = change.chat, change.now
        tidy(chat, now)
        if chat.lease and not self._holds(chat):
            if chat.lease.until > now:
                return chat.lease.until
            self._take_over(chat, now)
        is_mid_call = chat.lease is not None and change.key in self._painting
        if is_mid_call or (not self._stopping and next_job(chat, self._budget, now)):
            chat.lease = Lease(self._copy, now + LEASE_SECONDS)
            return chat.lease.until
        chat.lease = None
        return next_job_at(chat, self._budget)

    def committed(self, key: str, chat: Chat) -> None:
        if key in self._painting:
            self._painting[key] = chat
        elif self._holds(chat):
            self._painting[key] = chat
            self._tasks.start(self._paint(key))

    def is_painting(self, key: str) -> bool:
        return key in self._painting

    async def stop(self, grace: float) -> None:
        self._stopping = True
        await self._tasks.stop(grace)

    def _holds(self, chat: Chat) -> bool:
        return chat.lease is not None and chat.lease.copy == self._copy

    def _take_over(self, chat: Chat, now: float) -> None:
        """The last holder died, perhaps in the middle of a call."""
        chat.lease = None
        self._budget.charge(chat, now)
        for sheet in chat.sheets:
            if sheet.behind_since is not None:
                settling.doubt(sheet, now)

    async def _paint(self, key: str) -> None:
        try:
            with suppress(StoreDown, Unreadable):  # The lease runs out, and the job comes back.
                while self._holds(self._painting[key]):
                    self._painting[key] = await self._settle(key, await self._work(key))
        finally:
            del self._painting[key]

    async def _work(self, key: str) -> _Outcome:
        job = self._next_job(key)
        message = None
        if isinstance(job, Say):
            message = await self._compose_replies(key, job)
            if message is None:
                return _Outcome(job)
        before = self._painting[key]
        if isinstance(job, Say | Draw):
            await self._gate.wait()
        if isinstance(job, Draw) and self._painting[key] is not before:
            # The wait may have been long, and only the newest state is worth a call.
            job = self._next_job(key)
            job = job if isinstance(job, Draw) else None

        chat = self._painting[key]
        if job is None or chat.lease is None or not self._holds(chat):
            return _Outcome(None)
        if chat.lease.until < self._world.now() + 1:
            return _Outcome(None)
        try:
            return _Outcome(job, chat.id, posted=await self._call(chat, job, message))
        except CallFailed as failed:
            if not isinstance(job, Delete):
                log.warning("a call failed (%s): %s", failed.kind, failed, extra={"chat": key})
            return _Outcome(job, chat.id, failed=failed)
        except Exception:
            log.exception("a table could not be drawn", extra={"chat": key})
            return _Outcome(job, chat.id, failed=CallFailed(Failure.REJECTED, "a fault of ours"))

    def _next_job(self, key: str) -> Job | None:
        return next_job(self._painting[key], self._budget, self._world.now())

    async def _compose_replies(self, key: str, job: Say) -> Outgoing | None:
        try:
            return await self._composer.replies(key, self._painting[key], job.replies)
        except StoreDown:
            raise
        except Exception:
            log.exception("a reply could not be worded", extra={"chat": key})
            return None

    async def _call(self, chat: Chat, job: Job, message: Outgoing | None) -> int | None:
        if isinstance(job, Delete):
            await self._api.call("deleteMessage", chat_id=chat.id, message_id=job.message)
            return None
        if isinstance(job, Draw):
            message, topic = self._composer.table(chat, job.sheet), job.sheet.topic
            target = None if job.posts else job.sheet.message
        else:
            topic, target = job.replies[0].topic, job.replies[0].edit
        assert message is not None
        posted = None
        if message.command_menus:
            for menu in message.command_menus:
                await self._api.call("setMyCommands", **menu)
        elif target is None:
            posted = await self._api.send(chat.id, topic, message)
        else:
            await self._api.edit(chat.id, target, message)
        if isinstance(job, Draw) and job.sheet.behind_since is not None:
            self._metrics.behind_seconds.observe(self._world.now() - job.sheet.behind_since)
        return posted

    async def _settle(self, key: str, outcome: _Outcome) -> Chat:
        job, chat_id, posted, failed = outcome

        async def edit(change: Change) -> None:
            chat = change.chat
            if chat_id and not isinstance(job, Delete):
                self._budget.charge(chat, change.now)
            if isinstance(job, Say) and not chat_id:
                settling.drop_replies(change, job.replies)
            elif job is not None and chat_id == chat.id:
                if failed:
                    settling.settle_failure(change, job, failed)
                else:
                    settling.settle_success(change, job, posted)
            if self._holds(chat):
                chat.lease = None
            elif isinstance(job, Draw):
                # Another copy has painted meanwhile, and this call may have landed after its own.
                for sheet in chat.sheets:
                    sheet.shown = None

        while True:
            try:
                if failed and failed.kind is Failure.MIGRATED:
                    await migrate(self._chats, chat_id, failed.number)
                return (await self._chats.change_only(key, edit)).chat
            except StoreDown:
                # Only this task knows the new message's id, or that Telegram asked for a pause.
                await asyncio.sleep(0.5)
