"""The lease in a chat's record: who may take it when, and what is due for a chat that must wait."""

from collections.abc import Callable, Container
from functools import partial
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tgbot.chat.outbox.chat_limit import ChatLimit
from tgbot.chat.outbox.jobs import Delete, Job, next_job, next_job_at, tidy
from tgbot.chat.outbox.own_menus import is_menus
from tgbot.chat.outbox.waiting_room import Urgency, WaitingRoom, urgency_of
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.queue import Lease
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Change, Reading
from tgbot.host.metrics import Metrics
from tgbot.host.world import World

_LEASE_SECONDS = 6
"""How long a dead copy holds a chat up. A live one renews its lease with every commit."""


class _Dropped(NamedTuple):
    reason: str
    replies: int


def is_limited(job: Job | None) -> bool:
    """Whether it counts against Telegram's limits on messages."""
    return job is not None and not isinstance(job, Delete) and not is_menus(job)


class Leases:
    def __init__(
        self,
        copy: str,
        chat_limit: ChatLimit,
        interval: float,
        let_in: Callable[[str], None],
        world: World,
        metrics: Metrics,
    ) -> None:
        self.room = WaitingRoom(interval, world.now, let_in)
        self.takes_new = True
        self._chat_limit = chat_limit
        self._metrics = metrics
        self._copy = copy
        # What an attempt has decided. It counts only if that attempt is the one to be committed.
        self._must_wait: WeakKeyDictionary[Reading, Urgency] = WeakKeyDictionary()
        self._dropped: WeakKeyDictionary[Reading, _Dropped] = WeakKeyDictionary()
        for urgency, line in self.room.lines.items():
            metrics.waiting_chats.labels(urgency).set_function(partial(len, line))

    def holds(self, chat: Chat) -> bool:
        return chat.outbox.lease is not None and chat.outbox.lease.copy == self._copy

    def plan(self, change: Change, sending: Container[str]) -> float | None:
        """Take or renew the lease in the commit that is being made, which saves one of its own.

        Returns when the chat's messages next need attention.
        """
        chat, view, now = chat_of(change), change.view, change.now
        replies = len(chat.outbox.replies)
        tidy(chat, view, now)
        if len(chat.outbox.replies) < replies:
            self._dropped[change] = _Dropped("too_old", replies - len(chat.outbox.replies))
        if chat.outbox.lease and not self.holds(chat):
            if chat.outbox.lease.until > now:
                return chat.outbox.lease.until
            self._take_over(chat, now)
        if chat.outbox.lease is None or change.key not in sending:
            chat.outbox.lease = None
            job = next_job(chat, view, self._chat_limit, now) if self.takes_new else None
            if job is None:
                return next_job_at(chat, view, self._chat_limit)
            if is_limited(job) and not self.room.enter(change.key, urgency_of(chat, view)):
                return self._plan_wait(change, chat)
        chat.outbox.lease = Lease(self._copy, now + _LEASE_SECONDS)
        return chat.outbox.lease.until

    def committed(self, group: Reading) -> bool:
        """Returns whether this copy holds the lease."""
        if self._dropped and (dropped := self._dropped.pop(group, None)):
            self._metrics.dropped_replies.labels(dropped.reason).inc(dropped.replies)
        if self.holds(chat_of(group)):
            return True
        if self._must_wait and (urgency := self._must_wait.pop(group, None)):
            self.room.wait(group.key, urgency)
        else:
            self.room.leave(group.key)
        return False

    def _plan_wait(self, change: Change, chat: Chat) -> float | None:
        urgency = urgency_of(chat, change.view)
        if self.room.can_wait(change.key, urgency):
            self._must_wait[change] = urgency
        elif urgency is Urgency.GREETING:
            self._dropped[change] = _Dropped("line_full", len(chat.outbox.replies))
            chat.outbox.replies = []
            return next_job_at(chat, change.view, self._chat_limit)
        # The line lets it in sooner. This is for when the line is full, or dies with its copy.
        return change.now + _LEASE_SECONDS + 2 * self.room.expected_wait(change.key, urgency)

    def _take_over(self, chat: Chat, now: float) -> None:
        """The last holder died, perhaps in the middle of a call."""
        chat.outbox.lease = None
        self._chat_limit.charge(chat, now)
        for message in chat.messages:
            if message.delivery.is_behind:
                message.delivery.doubt(now)
