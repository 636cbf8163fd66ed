"""Make a group's calls under a lease that is kept in its record: one at a time to each chat.

Calls that begin together are written down together, so a move costs two commits however many
chats show it.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from tgbot.chat.outbox import outcomes, private_outcomes
from tgbot.chat.outbox.calls import Calls, Outcome
from tgbot.chat.outbox.chat_limit import ChatLimits
from tgbot.chat.outbox.jobs import Draw, DrawCopy, Say
from tgbot.chat.outbox.leases import GROUP, Leases, is_limited
from tgbot.chat.outbox.own_menus import OwnMenus, is_menus
from tgbot.chat.outbox.reply_composer import ReplyComposer
from tgbot.chat.outbox.shared_chats import SharedChats
from tgbot.chat.outbox.table_composer import TableComposer
from tgbot.chat.outbox.waiting_room import Place
from tgbot.chat.state.departures import member_left
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.people import delete_stray
from tgbot.chat.state.sounds import note_sound
from tgbot.chat.state.supergroup import migrate
from tgbot.core.groups import Groups
from tgbot.core.screens import Change, Reading
from tgbot.host.metrics import Metrics
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.store.protocol import StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import Failure
from tgbot.telegram.overall_limit import OverallLimit

_RENEW_AFTER_SECONDS = 1.5
_RENEWAL_CHECK_SECONDS = 0.5
_RETRY_SECONDS = 0.5
_TOGETHER_SECONDS = 1  # A slower call is written down by itself.


@dataclass(slots=True)
class _Round:
    """The calls that one commit has begun."""

    left: int
    outcomes: list[Outcome] = field(default_factory=list)
    due: asyncio.Event = field(default_factory=asyncio.Event)  # to write those outcomes down


@dataclass(slots=True)
class _Sending:
    key: str
    newest: dict[int, Reading] = field(default_factory=dict)  # with each busy chat in it
    busy: dict[int, _Round] = field(
        default_factory=dict
    )  # chats, until their calls are written down
    overtaken: set[int] = field(default_factory=set)  # of those, since another copy had the lease
    settling: tuple[Reading, set[int]] | None = None  # the attempt that writes some of them down

    def busy_in(self, change: Reading) -> dict[int, _Round]:
        settled = self.settling[1] if self.settling and self.settling[0] is change else ()
        return {user: each for user, each in self.busy.items() if user not in settled}

    def see(self, group: Reading) -> None:
        if group.is_whole:
            self.newest = dict.fromkeys(self.busy, group)
        else:
            newest = self.newest | {person.id: group for person in chat_of(group).people.values()}
            self.newest = {user: newest[user] for user in self.busy}


class Sender:
    def __init__(
        self,
        groups: Groups,
        api: Api,
        tables: TableComposer,
        replies: ReplyComposer,
        limits: ChatLimits,
        overall_limit: OverallLimit,
        world: World,
        metrics: Metrics,
    ) -> None:
        self._groups = groups
        self._limits = limits
        self._overall_limit = overall_limit
        self._world = world
        self._leases = Leases(
            groups.copy, limits, overall_limit.interval, self._let_in, world, metrics
        )
        self._shared = shared = SharedChats(limits.private, world)
        self._calls = Calls(
            api, tables, replies, self._leases, shared, overall_limit, world, metrics
        )
        self._menus = OwnMenus()
        self._sending: dict[str, _Sending] = {}
        self._renewing: set[str] = set()
        self._renewal: asyncio.TimerHandle | None = None
        self._tasks = Tasks()

    def plan(self, change: Change) -> float | None:
        """Returns when the group's chats next need attention."""
        chat, sending = chat_of(change), self._sending.get(change.key)
        outbox = chat.outbox
        if sending and not self._leases.holds(chat):
            sending.overtaken.update(sending.busy)
        if chat.people or chat.former or chat.is_private:
            self._shared.share_pauses(chat, change.now)
        if outbox.replies or outbox.menus_at is not None:
            self._menus.plan(outbox, change.now)
        due = self._leases.plan(change, sending.busy_in(change) if sending else ())
        return due if outbox.menus_at is None else min(outbox.menus_at, due or outbox.menus_at)

    def committed(self, group: Reading) -> None:
        key = group.key
        if sending := self._sending.pop(key, None):
            sending.busy, sending.settling = sending.busy_in(group), None
            sending.overtaken.intersection_update(sending.busy)
        users = self._leases.committed(group, sending.busy if sending else ())
        if users:
            sending = sending or _Sending(key)
            together = _Round(len(users))
            for user in users:
                sending.busy[user] = together
                self._tasks.start(self._send(sending, user, together))
        if sending and sending.busy:
            sending.see(group)
            self._sending[key] = sending
        self._watch_leases()

    async def stop(self, grace: float) -> None:
        self._leases.takes_new = False
        await self._tasks.stop(grace)
        await self._overall_limit.stop()

    def _let_in(self, place: Place) -> None:
        if self._leases.takes_new:
            self._tasks.start(self._renew(place[0], [place[1]]))

    def _watch_leases(self) -> None:
        is_needed = self._sending or not self._leases.room.is_empty
        if self._renewal is None and is_needed and self._leases.takes_new:
            loop = asyncio.get_running_loop()
            self._renewal = loop.call_later(_RENEWAL_CHECK_SECONDS, self._renew_leases)

    def _renew_leases(self) -> None:
        """A slow call must keep its lease."""
        self._renewal, oldest = None, self._world.now() - _RENEW_AFTER_SECONDS
        for key, sending in self._sending.items():
            stale = [user for user in sending.busy if sending.newest[user].now < oldest]
            if stale and key not in self._renewing and self._leases.takes_new:
                self._renewing.add(key)
                self._tasks.start(self._renew(key, stale))
        busy = {(key, user) for key, sending in self._sending.items() for user in sending.busy}
        self._leases.room.clear_out(but=busy)
        self._watch_leases()

    async def _renew(self, key: str, users: list[int]) -> None:
        """Any commit takes the lease if it may, or renews it."""

        async def nothing(change: Change) -> None:
            pass

        try:
            with suppress(StoreDown, Unreadable):
                await self._groups.change_only(key, nothing, focus=users)
        finally:
            self._renewing.discard(key)

    async def _send(self, sending: _Sending, user: int, together: _Round) -> None:
        """The first of a round to end waits for the others, and writes them all down."""
        try:
            ended = await self._calls.make(lambda: sending.newest[user], user)
        except (StoreDown, Unreadable):
            ended = [Outcome(user)]
            await asyncio.sleep(_RETRY_SECONDS)  # The job comes straight back.
        is_first = not together.outcomes
        if is_first:
            together.due = asyncio.Event()
        together.outcomes += ended
        together.left -= 1
        if not together.left:
            together.due.set()
        elif (store_by := ended[0].store_by) is not None:
            asyncio.get_running_loop().call_later(store_by - self._world.now(), together.due.set)
        if not is_first:
            return
        if together.left:
            with suppress(TimeoutError):
                await asyncio.wait_for(together.due.wait(), _TOGETHER_SECONDS)
        ended, together.outcomes = together.outcomes, []
        try:
            await self._settle(sending, ended, together)
        finally:  # The commit frees them, unless the group is set aside or has become an alias.
            for outcome in ended:
                if sending.busy.get(outcome.user) is together:
                    del sending.busy[outcome.user]
            if not sending.busy and self._sending.get(sending.key) is sending:
                del self._sending[sending.key]

    async def _settle(self, sending: _Sending, ended: list[Outcome], together: _Round) -> None:
        async def edit(change: Change) -> None:
            sending.settling = change, {outcome.user for outcome in ended}
            has_lease = self._leases.holds(chat_of(change))
            for outcome in ended:
                if outcome.user == GROUP:
                    self._settle_in_group(change, outcome)
                else:
                    self._settle_in_private(change, outcome)
                is_overtaken = not has_lease or outcome.user in sending.overtaken
                if is_overtaken and isinstance(outcome.job, Draw | DrawCopy):
                    change.require_whole()
                    # Another copy has drawn meanwhile, and this call may have landed after its own.
                    for message in chat_of(change).messages:
                        message.spoil()

        users = [outcome.user for outcome in ended]
        has_new_id = any(outcome.posted for outcome in ended)  # It would die with this process.
        # The store may also fail after the commit, in its follow-ups, and new calls have begun.
        while sending.busy.get(ended[0].user) is together:
            try:
                for outcome in ended:
                    if outcome.failed and outcome.failed.kind is Failure.MIGRATED:
                        await migrate(self._groups, outcome.chat_id, outcome.failed.number)
                await self._groups.change_only(sending.key, edit, users, is_urgent=has_new_id)
                return
            except Unreadable:
                return
            except StoreDown:
                # Only this task knows the new message's id, or that Telegram asked for a pause.
                await asyncio.sleep(_RETRY_SECONDS)

    def _settle_in_group(self, change: Change, outcome: Outcome) -> None:
        chat, (_user, job, chat_id, posted, failed, sounded, *_rest) = chat_of(change), outcome
        if sounded and isinstance(job, Draw):
            note_sound(chat, job.message.table, change.now)
        if chat_id and is_limited(job):
            self._limits.of(chat).charge(chat.outbox, change.now)
        if chat_id and is_menus(job):
            self._menus.settle(chat.outbox, job, failed, change.now)
        elif isinstance(job, Say) and not chat_id:
            chat.outbox.drop(job.replies)
        elif job is not None and chat_id == chat.id:
            if failed:
                outcomes.settle_failure(change, job, failed)
            else:
                outcomes.settle_success(change, job, posted)

    def _settle_in_private(self, change: Change, outcome: Outcome) -> None:
        user, job, chat_id, posted, failed, _sounded, has_left, _store_by = outcome
        if has_left:
            member_left(change, user)
        if job is None or not (found := chat_of(change).private_chat(user)):
            if posted:  # Another copy took over, and has let them go meanwhile.
                delete_stray(chat_of(change), user, posted)
            return
        player, person = found
        if chat_id and is_limited(job):
            self._limits.private.charge(person.outbox, change.now)
        if isinstance(job, Say) and not chat_id:
            person.outbox.drop(job.replies)
        elif failed:
            private_outcomes.settle_failure(change, player, person, job, failed)
        else:
            private_outcomes.settle_success(change, player, person, job, posted)
