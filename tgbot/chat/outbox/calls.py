"""Make the next call to one chat, and say how it ended."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from tgbot.chat.outbox.jobs import Delete, Draw, DrawCopy, Job, Say
from tgbot.chat.outbox.leases import GROUP, Leases, is_limited
from tgbot.chat.outbox.leavers import Leavers
from tgbot.chat.outbox.reply_composer import ReplyComposer
from tgbot.chat.outbox.shared_chats import SharedChats
from tgbot.chat.outbox.table_composer import TableComposer
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Reading
from tgbot.host.metrics import Metrics
from tgbot.host.world import World
from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed, Failure
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.telegram.overall_limit import OverallLimit

log = logging.getLogger(__name__)

_UNSTORED_SECONDS = 0.5
"""How long a new id waits for other calls. It would die with this process, and holds a clock."""


class Outcome(NamedTuple):
    user: int  # whose private chat, or `GROUP`
    job: Job | None = None  # None when there turned out to be nothing to do
    chat_id: int = 0  # 0 when no call was made
    posted: int | None = None
    failed: CallFailed | None = None
    sounded: bool = False  # or it may have
    has_left: bool = False  # Telegram says that they are no longer in the group
    store_by: float | None = None  # if it is not to wait as long as the rest of its round


class Calls:
    def __init__(
        self,
        api: Api,
        tables: TableComposer,
        replies: ReplyComposer,
        leases: Leases,
        shared: SharedChats,
        overall_limit: OverallLimit,
        world: World,
        metrics: Metrics,
    ) -> None:
        self._api = api
        self._tables = tables
        self._replies = replies
        self._leases = leases
        self._shared = shared
        self._overall_limit = overall_limit
        self._world = world
        self._metrics = metrics
        self._leavers = Leavers(api, world)

    async def make(self, newest: Callable[[], Reading], user: int) -> list[Outcome]:
        """A message that is posted again has its old copy deleted too, which saves a commit."""
        try:
            outcome = await self._first(newest, user)
        finally:
            self._leases.room.leave((newest().key, user))
        job, chat = outcome.job, chat_of(newest())
        if outcome.posted and isinstance(job, DrawCopy | Draw) and self._may_call(chat, user):
            old = job.copy.delivery.id if isinstance(job, DrawCopy) else job.message.delivery.id
            if old and _is_replaced(chat, job, old):
                with suppress(TimeoutError):  # Then it is queued like any other.
                    async with asyncio.timeout(_UNSTORED_SECONDS):
                        return [outcome, await self._try(newest(), user, Delete(old), None)]
        return [outcome]

    async def _first(self, newest: Callable[[], Reading], user: int) -> Outcome:
        before, text = newest(), None
        job = self._next_job(before, user)
        if isinstance(job, Say):
            text = await self._compose_replies(before, user, job)
            if text is None:
                return Outcome(user, job)
        if user != GROUP and is_limited(job):
            is_edit = isinstance(job, DrawCopy) and not job.posts
            if await self._leavers.has_left(chat_of(before), user, is_edit):
                return Outcome(user, has_left=True)
        if is_limited(job):
            await self._wait_for_room(user or chat_of(before).id)
        group = newest()
        self._leases.room.leave((group.key, user))
        if group is not before and (user != GROUP or isinstance(job, Draw)):
            # The wait may have been long, and only the newest state is worth a call.
            newer = self._next_job(group, user)
            is_drawing = isinstance(job, Draw | DrawCopy) and isinstance(newer, type(job))
            job = newer if is_drawing or newer == job else None
        if job is None or not self._may_call(chat_of(group), user):
            return Outcome(user)
        return await self._try(group, user, job, text)

    def _next_job(self, group: Reading, user: int) -> Job | None:
        return self._leases.next_job(chat_of(group), group.view, user, self._world.now())

    async def _wait_for_room(self, chat: int) -> None:
        if chat < 0:
            await self._overall_limit.wait()
        else:
            async with self._shared.turn(chat):
                await self._overall_limit.wait()

    def _may_call(self, chat: Chat, user: int) -> bool:
        lease = chat.outbox.lease
        if self._shared.is_paused(user or chat.id):
            return False
        return (
            self._leases.holds(chat) and lease is not None and lease.until >= self._world.now() + 1
        )

    async def _compose_replies(self, group: Reading, user: int, job: Say) -> Outgoing | None:
        try:
            return await self._replies.replies(group.whole(), job.replies, user)
        except StoreDown:
            raise
        except Exception:
            log.exception("a reply could not be worded", extra={"chat": group.key})
            return None

    async def _try(self, group: Reading, user: int, job: Job, text: Outgoing | None) -> Outcome:
        chat, about = user or chat_of(group).id, {"chat": group.key}
        try:
            if isinstance(job, Draw):
                text = self._tables.table(group, job.message)
            elif isinstance(job, DrawCopy):
                text = self._tables.copy(group, job.message, job.player)
            posted = await self._call(user, chat, job, text)
        except CallFailed as failed:
            if chat > 0 and failed.kind is Failure.FLOOD:
                self._shared.pause(chat, self._world.now() + failed.number)
            is_blocked = user != GROUP and failed.kind is Failure.CHAT_GONE
            if not (isinstance(job, Delete) or is_blocked):
                log.warning("a call failed (%s): %s", failed.kind, failed, extra=about)
            may_be_posted = failed.kind in (Failure.TIMEOUT, Failure.UNAVAILABLE)
            return Outcome(user, job, chat, None, failed, may_be_posted and _sounds(text))
        except Exception:
            log.exception("a table could not be drawn", extra=about)
            return Outcome(user, job, chat, failed=CallFailed(Failure.REJECTED, "a fault of ours"))
        store_by = self._world.now() + _UNSTORED_SECONDS if posted else None
        return Outcome(user, job, chat, posted, sounded=_sounds(text), store_by=store_by)

    async def _call(self, user: int, chat: int, job: Job, text: Outgoing | None) -> int | None:
        topic = since = None
        match job:
            case Delete(message):
                await self._delete(user, chat, message)
                return None
            case Draw(message):
                target = None if job.posts else message.delivery.id
                topic, since = message.topic, message.delivery.behind_since
            case DrawCopy():
                target = None if job.posts else job.copy.delivery.id
            case Say([first, *_]):
                topic, target = first.topic if user == GROUP else None, first.edit
        assert text is not None
        posted = None
        if text.command_menus:
            for menu in text.command_menus:
                await self._api.call("setMyCommands", **menu)
        elif target is None:
            posted = await self._api.send(chat, topic, text)
        else:
            await self._api.edit(chat, target, text)
        if since is not None:
            self._metrics.behind_seconds.observe(self._world.now() - since)
        return posted

    async def _delete(self, user: int, chat: int, message: int) -> None:
        try:
            await self._api.call("deleteMessage", chat_id=chat, message_id=message)
        except CallFailed as failed:
            if user == GROUP or "can't be deleted" not in str(failed):
                raise
            # After two days it can only be edited, and a club's lobby may wait for longer.
            await self._wait_for_room(user)
            await self._api.edit(chat, message, Outgoing("⬇️"))


def _sounds(text: Outgoing | None) -> bool:
    return text is not None and text.notifies


def _is_replaced(chat: Chat, job: Draw | DrawCopy, old: int) -> bool:
    """During the call, the next hand or a supergroup may have taken the message over."""
    message = chat.find_message(job.message.table, job.message.hand)
    return isinstance(job, DrawCopy) or (message is not None and message.delivery.id == old)
