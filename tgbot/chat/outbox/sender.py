"""Make one chat's calls, one at a time, under a lease that is kept in its record."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple

from tgbot.chat.outbox import outcomes
from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.outbox.composing import Composer
from tgbot.chat.outbox.jobs import Delete, Draw, Job, Say, next_job
from tgbot.chat.outbox.leases import Leases, is_limited
from tgbot.chat.outbox.own_menus import OwnMenus, is_menus
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.supergroup import migrate
from tgbot.core.groups import Groups
from tgbot.core.screens import Change, Reading
from tgbot.host.metrics import Metrics
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.store.protocol import StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed, Failure
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.telegram.overall_limit import OverallLimit

log = logging.getLogger(__name__)

_RENEW_AFTER_SECONDS = 1.5
_RENEWAL_CHECK_SECONDS = 0.5


class _Outcome(NamedTuple):
    job: Job | None  # None when there turned out to be nothing to do
    chat_id: int = 0  # 0 when no call was made
    posted: int | None = None
    failed: CallFailed | None = None


class Sender:
    def __init__(
        self,
        groups: Groups,
        api: Api,
        composer: Composer,
        chat_limit: ChatLimit,
        overall_limit: OverallLimit,
        world: World,
        metrics: Metrics,
    ) -> None:
        self._groups = groups
        self._api = api
        self._composer = composer
        self._chat_limit = chat_limit
        self._overall_limit = overall_limit
        self._world = world
        self._metrics = metrics
        self._leases = Leases(
            groups.copy, chat_limit, overall_limit.interval, self._let_in, world, metrics
        )
        self._menus = OwnMenus()
        self._sending: dict[str, Reading] = {}  # the newest state of each group with a task
        self._renewing: set[str] = set()
        self._renewal: asyncio.TimerHandle | None = None
        self._tasks = Tasks()

    def plan(self, change: Change) -> float | None:
        """Returns when the chat next needs attention."""
        outbox = chat_of(change).outbox
        self._menus.plan(outbox, change.now)
        due = self._leases.plan(change, self._sending)
        return due if outbox.menus_at is None else min(outbox.menus_at, due or outbox.menus_at)

    def committed(self, group: Reading) -> None:
        is_ours = self._leases.committed(group)
        if group.key in self._sending:
            self._sending[group.key] = group
        elif is_ours:
            self._sending[group.key] = group
            self._tasks.start(self._send(group.key))
        self._watch_leases()

    async def stop(self, grace: float) -> None:
        self._leases.takes_new = False
        await self._tasks.stop(grace)
        await self._overall_limit.stop()

    def _let_in(self, key: str) -> None:
        if self._leases.takes_new:
            self._tasks.start(self._renew(key))

    def _watch_leases(self) -> None:
        is_needed = self._sending or not self._leases.room.is_empty
        if self._renewal is None and is_needed and self._leases.takes_new:
            loop = asyncio.get_running_loop()
            self._renewal = loop.call_later(_RENEWAL_CHECK_SECONDS, self._renew_leases)

    def _renew_leases(self) -> None:
        """A slow call must keep its lease."""
        self._renewal, oldest = None, self._world.now() - _RENEW_AFTER_SECONDS
        for key, group in self._sending.items():
            if group.now < oldest and key not in self._renewing and self._leases.takes_new:
                self._renewing.add(key)
                self._tasks.start(self._renew(key))
        self._leases.room.clear_out(but=self._sending)
        self._watch_leases()

    async def _renew(self, key: str) -> None:
        """Any commit takes the lease if it may, or renews it."""

        async def nothing(change: Change) -> None:
            pass

        try:
            with suppress(StoreDown, Unreadable):
                await self._groups.change_only(key, nothing)
        finally:
            self._renewing.discard(key)

    async def _send(self, key: str) -> None:
        try:
            with suppress(StoreDown, Unreadable):  # The lease runs out, and the job comes back.
                while self._leases.holds(chat_of(self._sending[key])):
                    self._sending[key] = await self._settle(key, await self._work(key))
        finally:
            del self._sending[key]

    async def _work(self, key: str) -> _Outcome:
        job = self._next_job(key)
        text = None
        if isinstance(job, Say):
            text = await self._compose_replies(key, job)
            if text is None:
                return _Outcome(job)
        before = self._sending[key]
        if is_limited(job):
            await self._overall_limit.wait()
        self._leases.room.leave(key)
        if isinstance(job, Draw) and self._sending[key] is not before:
            # The wait may have been long, and only the newest state is worth a call.
            job = self._next_job(key)
            job = job if isinstance(job, Draw) else None

        group = self._sending[key]
        chat = chat_of(group)
        if job is None or chat.outbox.lease is None or not self._leases.holds(chat):
            return _Outcome(None)
        if chat.outbox.lease.until < self._world.now() + 1:
            return _Outcome(None)
        try:
            return _Outcome(job, chat.id, posted=await self._call(group, chat.id, job, text))
        except CallFailed as failed:
            if not isinstance(job, Delete):
                log.warning("a call failed (%s): %s", failed.kind, failed, extra={"chat": key})
            return _Outcome(job, chat.id, failed=failed)
        except Exception:
            log.exception("a table could not be drawn", extra={"chat": key})
            return _Outcome(job, chat.id, failed=CallFailed(Failure.REJECTED, "a fault of ours"))

    def _next_job(self, key: str) -> Job | None:
        group = self._sending[key]
        return next_job(chat_of(group), group.view, self._chat_limit, self._world.now())

    async def _compose_replies(self, key: str, job: Say) -> Outgoing | None:
        try:
            return await self._composer.replies(self._sending[key], job.replies)
        except StoreDown:
            raise
        except Exception:
            log.exception("a reply could not be worded", extra={"chat": key})
            return None

    async def _call(self, group: Reading, chat: int, job: Job, text: Outgoing | None) -> int | None:
        if isinstance(job, Delete):
            await self._api.call("deleteMessage", chat_id=chat, message_id=job.message)
            return None
        if isinstance(job, Draw):
            text, topic = self._composer.table(group, job.message), job.message.topic
            target = None if job.posts else job.message.delivery.id
        else:
            topic, target = job.replies[0].topic, job.replies[0].edit
        assert text is not None
        posted = None
        if text.command_menus:
            for menu in text.command_menus:
                await self._api.call("setMyCommands", **menu)
        elif target is None:
            posted = await self._api.send(chat, topic, text)
        else:
            await self._api.edit(chat, target, text)
        if isinstance(job, Draw) and (since := job.message.delivery.behind_since) is not None:
            self._metrics.behind_seconds.observe(self._world.now() - since)
        return posted

    async def _settle(self, key: str, outcome: _Outcome) -> Reading:
        job, chat_id, posted, failed = outcome

        async def edit(change: Change) -> None:
            chat = chat_of(change)
            if chat_id and is_limited(job):
                self._chat_limit.charge(chat, change.now)
            if chat_id and is_menus(job):
                self._menus.settle(chat.outbox, job, failed, change.now)
            elif isinstance(job, Say) and not chat_id:
                chat.outbox.drop(job.replies)
            elif job is not None and chat_id == chat.id:
                if failed:
                    outcomes.settle_failure(change, job, failed)
                else:
                    outcomes.settle_success(change, job, posted)
            if self._leases.holds(chat):
                chat.outbox.lease = None
            elif isinstance(job, Draw):
                # Another copy has drawn meanwhile, and this call may have landed after its own.
                for message in chat.messages:
                    message.delivery.spoil()

        while True:
            try:
                if failed and failed.kind is Failure.MIGRATED:
                    await migrate(self._groups, chat_id, failed.number)
                return await self._groups.change_only(key, edit)
            except StoreDown:
                # Only this task knows the new message's id, or that Telegram asked for a pause.
                await asyncio.sleep(0.5)
