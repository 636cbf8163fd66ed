"""The lease in a group's record: who may take it when, and which of its chats are called now."""

from collections.abc import Callable, Collection, Container, Iterator
from functools import partial
from weakref import WeakKeyDictionary

from msgspec import Struct

from engine.group.views import GroupView
from engine.hand.moves import PlayerId
from tgbot.chat.outbox.chat_limit import ChatLimits
from tgbot.chat.outbox.jobs import Delete, Job, next_job, next_job_at, tidy
from tgbot.chat.outbox.own_menus import is_menus
from tgbot.chat.outbox.private_jobs import next_private_job, next_private_job_at, owed, tidy_copies
from tgbot.chat.outbox.waiting_room import RANKS, Place, Urgency, WaitingRoom, urgency_of
from tgbot.chat.state import people, sounds
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.queue import Lease
from tgbot.chat.state.record import Chat
from tgbot.core.screens import Change, Reading
from tgbot.host.metrics import Metrics
from tgbot.host.world import World

GROUP = 0  # in place of a person's id

_LEASE_SECONDS = 6
"""How long a dead copy holds a group up. A live one renews its lease with every commit."""


class _Plan(Struct):
    """What an attempt has decided. It counts only if that attempt is the one to be committed."""

    calls: list[int] = []  # the most urgent first
    waits: dict[int, Urgency] = {}
    planned: Container[int] | None = None  # the chats that it had at hand, if not all
    dropped: tuple[str, int] | None = None  # why, and how many replies


def is_limited(job: Job | None) -> bool:
    """Whether it counts against Telegram's limits on messages."""
    return job is not None and not isinstance(job, Delete) and not is_menus(job)


class Leases:
    def __init__(
        self,
        copy: str,
        limits: ChatLimits,
        interval: float,
        let_in: Callable[[Place], None],
        world: World,
        metrics: Metrics,
    ) -> None:
        self.room = WaitingRoom(interval, world.now, let_in)
        self.takes_new = True
        self._limits = limits
        self._metrics = metrics
        self._copy = copy
        self._plans: WeakKeyDictionary[Reading, _Plan] = WeakKeyDictionary()
        self._in_line: dict[str, Collection[int]] = {}  # each group's chats that were left to wait
        for urgency, line in self.room.lines.items():
            metrics.waiting_chats.labels(urgency).set_function(partial(len, line))

    def holds(self, chat: Chat) -> bool:
        return chat.outbox.lease is not None and chat.outbox.lease.copy == self._copy

    def plan(self, change: Change, busy: Collection[int]) -> float | None:
        """Take or renew the lease in the commit that is being made, which saves one of its own.

        `busy` are the chats with a call under way. Returns when the group next needs attention.
        """
        chat, view, now = chat_of(change), change.view, change.now
        plan = self._plans[change] = _Plan()
        replies, has_people = len(chat.outbox.replies), bool(chat.people or chat.former)
        if has_people:
            tidy_copies(chat, view, now)
        tidy(chat, view, now)
        if len(chat.outbox.replies) < replies:
            plan.dropped = "too_old", replies - len(chat.outbox.replies)
        if not change.is_whole:
            plan.planned = {person.id for person in chat.people.values()}
        if chat.outbox.lease and not self.holds(chat):
            change.require_whole()
            if chat.outbox.lease.until > now:
                return chat.outbox.lease.until
            self._take_over(chat, now)
        if has_people:
            people.prune(chat, view, busy)
        times, ready = [], []
        for user, player, job, urgency, at in self._needs(chat, view, now, busy):
            if job is None or not self.takes_new:
                times.append((at(), player))
            else:
                if user == GROUP:
                    change.require_whole()
                ready.append((RANKS[urgency], user, player, is_limited(job), urgency))
        for _rank, user, player, must_queue, urgency in sorted(ready):
            if not must_queue or self.room.enter((change.key, user), urgency):
                plan.calls.append(user)
            else:
                times.append((self._plan_wait(change, plan, user, urgency), player))
        chat.outbox.lease = None
        if busy or plan.calls:
            chat.outbox.lease = Lease(self._copy, now + _LEASE_SECONDS)
            change.wake_by(chat.outbox.lease.until)
        for time, player in times:
            if time is not None and player:
                change.wake_by(time, player)
        return min([time for time, player in times if not (time is None or player)], default=None)

    def committed(self, group: Reading, busy: Collection[int]) -> list[int]:
        """Returns the chats to call now."""
        key, plan = group.key, self._plans.pop(group, None) or _Plan()
        if plan.dropped:
            self._metrics.dropped_replies.labels(plan.dropped[0]).inc(plan.dropped[1])
        waiting = set(plan.waits)
        for user in self._in_line.pop(key, ()):
            if plan.planned is not None and user not in plan.planned:
                waiting.add(user)
            elif not (user in plan.calls or user in plan.waits or user in busy):
                self.room.leave((key, user))
        if waiting:
            self._in_line[key] = waiting
            for user, urgency in plan.waits.items():
                self.room.wait((key, user), urgency)
        return plan.calls

    def next_job(self, chat: Chat, view: GroupView, user: int, now: float) -> Job | None:
        if user == GROUP:
            return next_job(chat, view, self._limits.of(chat), now)
        for player, person in owed(chat):
            if person.id == user:
                return next_private_job(chat, view, player, person, self._limits.private, now)[0]
        return None

    def _needs(
        self, chat: Chat, view: GroupView, now: float, busy: Collection[int]
    ) -> Iterator[tuple[int, PlayerId | None, Job | None, Urgency, Callable[[], float | None]]]:
        """Each chat's next job, and a way to find out when it will have one."""
        if GROUP not in busy and not chat.is_club:
            job = next_job(chat, view, self._limits.of(chat), now)
            urgency = urgency_of(chat, view) if job else Urgency.COPY
            yield GROUP, None, job, urgency, partial(next_job_at, chat, view, self._limits.of(chat))
        if chat.people or chat.former:
            for player, person in owed(chat):
                if person.id not in busy:
                    whose = chat, view, player, person, self._limits.private
                    job, urgency = next_private_job(*whose, now)
                    yield person.id, player, job, urgency, partial(next_private_job_at, *whose)

    def _plan_wait(self, change: Change, plan: _Plan, user: int, urgency: Urgency) -> float | None:
        chat, place = chat_of(change), (change.key, user)
        if self.room.can_wait(place, urgency):
            plan.waits[user] = urgency
        elif urgency is Urgency.GREETING:
            plan.dropped = "line_full", len(chat.outbox.replies)
            chat.outbox.replies = []
            return next_job_at(chat, change.view, self._limits.of(chat))
        # The line lets it in sooner. This is for when the line is full, or dies with its copy.
        return change.now + _LEASE_SECONDS + 2 * self.room.expected_wait(place, urgency)

    def _take_over(self, chat: Chat, now: float) -> None:
        """The last holder died, perhaps in the middle of its calls."""
        chat.outbox.lease = None
        self._limits.of(chat).charge(chat.outbox, now)
        for message in chat.messages:
            if not message.final:  # The turn that it rang for may have ended since.
                sounds.note_sound(chat, message.table, now)
            for delivery in (message.delivery, *(c.delivery for c in message.copies.values())):
                if delivery.is_behind:
                    delivery.doubt(now)
