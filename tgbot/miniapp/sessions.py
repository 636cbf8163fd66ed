"""The pages that this copy has admitted, and when each must go."""

import asyncio
from functools import partial

from tgbot.core.screens import Reading
from tgbot.host.tasks import Tasks
from tgbot.languages.language import Language, language
from tgbot.miniapp import limits
from tgbot.miniapp.access import Access, Services, TurnedAway, Why
from tgbot.miniapp.members import Membership
from tgbot.miniapp.render.words import goodbye_frame
from tgbot.miniapp.rooms import Rooms
from tgbot.miniapp.session import Session, Socket

HERE = b'{"is":"here"}'

_CONFIRM_CHECK_SECONDS = 0.5
_LIFE_SECONDS = 1.4
_ROUND_SECONDS = 10  # in which every page is checked once
_ROOMS_AT_ONCE = 50
_ASK_AGAIN_SECONDS = 30


class Sessions:
    def __init__(self, services: Services, access: Access) -> None:
        self.rooms = Rooms(services, self._cut_off)
        self.rates = limits.Rates()
        self._services = services
        self._access = access
        self._by_user: dict[int, list[Session]] = {}
        self.busy_since: dict[Session, float] = {}  # with a frame of theirs
        self._count = 0
        self._tasks = Tasks()
        self._has_started = False
        services.live.on_erased = partial(self._close_room, Why.CLOSED)
        services.live.on_unreadable = partial(self._close_room, Why.TROUBLE)
        services.metrics.app_sockets.set_function(lambda: self._count)

    def __contains__(self, session: Session) -> bool:
        return session in self._by_user.get(session.identity.person.id, ())

    def add(self, session: Session, group: Reading) -> None:
        session.has_seat = group.view.is_seated(session.player)
        is_in_game = group.view.game_of(session.player) is not None
        watchers = sum(not each.has_seat for each in self.rooms.sessions(group.key))
        is_crowded = watchers >= limits.MOST_IN_A_GROUP and not is_in_game
        if is_crowded or self._count >= limits.MOST_SOCKETS:
            raise TurnedAway(Why.FULL)
        if not self._has_started:  # A copy that never sees a page has nothing to wake for.
            self._has_started = True
            for work in (self.rooms.run(), self._notice_silence(), self._make_rounds()):
                self._tasks.start(work)
        session.member_until = 0 if is_in_game else session.heard_at + limits.MEMBER_SECONDS
        own = self._by_user.setdefault(session.identity.person.id, [])
        own.append(session)
        self._count += 1
        self.rooms.enter(session, group)
        for other in own[:-1]:
            if other.id == session.id:  # The socket that it has given up on.
                self._hang_up(other)
        if len(own) > limits.MOST_OF_A_PERSON:
            self._cut_off(own[0], Why.REPLACED)

    def drop(self, session: Session) -> None:
        self.busy_since.pop(session, None)
        if session in self:
            user = session.identity.person.id
            self._by_user[user].remove(session)
            if not self._by_user[user]:
                del self._by_user[user]
            self._count -= 1
            self.rooms.leave(session)

    def speech(self, session: Session) -> Language:
        return language(session.own_language or self.rooms[session.key].language)

    async def send(self, session: Session, frame: bytes) -> None:
        if not await session.socket.send(frame):
            self._cut_off(session, Why.TOO_SLOW)

    async def send_off(
        self, _: Language, socket: Socket, why: Why, link: str | None = None
    ) -> None:
        self._services.metrics.app_refusals.labels(why).inc()
        await socket.send(goodbye_frame(_, why, link))

    async def stop(self) -> None:
        await self._tasks.stop()
        for room in self.rooms:
            for session in room.sessions:
                session.socket.close()

    def _close_room(self, why: Why, key: str) -> None:
        for session in self.rooms.sessions(key)[:]:
            self._cut_off(session, why)

    def _hang_up(self, session: Session) -> None:
        self.drop(session)
        session.socket.close()

    def _cut_off(self, session: Session, why: Why) -> None:
        async def send_off(_: Language) -> None:
            await self.send_off(_, session.socket, why)
            session.socket.close()

        if session in self:
            self._tasks.start(send_off(self.speech(session)))
            self.drop(session)

    async def _notice_silence(self) -> None:
        """Of the store, and of a socket: the chat must then show the turn, on a fresh clock."""
        while True:
            await asyncio.sleep(_CONFIRM_CHECK_SECONDS)
            if not self._services.uptime.has_store:
                for room in self.rooms:  # Its pages would show an old table as if it were live.
                    self._close_room(Why.TROUBLE, room.key)
            oldest = self._services.world.now() - limits.CONFIRM_SECONDS
            for session, since in list(self.rooms.unconfirmed.items()):
                if since <= oldest:
                    self.rooms.note_looking(session, False)
            await self._reassure()
            await self._show_life()

    async def _reassure(self) -> None:
        """A page leaves a silent copy after 2 s, and its return would make a busy group busier."""
        oldest = self._services.world.now() - _CONFIRM_CHECK_SECONDS
        for session, since in list(self.busy_since.items()):
            if since <= oldest:
                await self.send(session, HERE)

    async def _show_life(self) -> None:
        """A connection can die with no word. A player's page finds out by the silence."""
        now = self._services.world.now()
        for count, room in enumerate(self.rooms, 1):
            for session in room.sessions[:]:
                if (
                    session.has_seat
                    and session.is_visible
                    and now - session.told_at >= _LIFE_SECONDS
                ):
                    session.told_at = now
                    await self.send(session, HERE)
            if count % _ROOMS_AT_ONCE == 0:
                await asyncio.sleep(0)

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            self.rates.forget_idle(self._services.world.now())
            for count, room in enumerate(self.rooms):
                for session in room.sessions[:]:
                    self._check(session)
                if count % _ROOMS_AT_ONCE == 0:
                    await asyncio.sleep(0)

    def _check(self, session: Session) -> None:
        now = self._services.world.now()
        if now - session.heard_at > limits.SILENCE_SECONDS:
            self._hang_up(session)
        elif not self._access.is_fresh(session.identity, now):
            self._cut_off(session, Why.EXPIRED)
        elif self.rooms.is_banned(session.key):
            self._cut_off(session, Why.CLOSED)
        elif session.has_seat:
            session.member_until = 0
        elif now >= session.member_until:
            group = self.rooms[session.key].group
            # With no table, nothing new can be seen, and its players may be reading how it ended.
            has_table = any(table.place == session.place for table in group.view.tables.values())
            if has_table and group.view.game_of(session.player) is None:
                session.member_until = now + limits.MEMBER_SECONDS
                self._tasks.start(self._check_member(session, group))

    async def _check_member(self, session: Session, group: Reading) -> None:
        membership = await self._access.members.recall(group, session.identity.person.id)
        if membership in (Membership.ASK_LATER, Membership.IN_LINE):
            session.member_until = self._services.world.now() + _ASK_AGAIN_SECONDS
        elif membership is not Membership.YES:
            self._cut_off(session, Why.STRANGER)
