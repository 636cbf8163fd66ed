"""Serve one page's socket, from its hello to its end."""

import asyncio
import logging
from functools import partial

import msgspec

from engine.hand.moves import Kind
from engine.refusal import Reason
from tgbot.core.groups import Groups
from tgbot.core.live import Live
from tgbot.core.screens import Reading, player_id
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.tasks import Tasks
from tgbot.host.world import World
from tgbot.languages.language import Language, known_code, language
from tgbot.miniapp import limits
from tgbot.miniapp.deeds import carry_out, request_id
from tgbot.miniapp.door import Door, TurnedAway, Why, has_seat
from tgbot.miniapp.identity import Forged, Identity, identify
from tgbot.miniapp.orders import Deed, Hello, Order, Read, Seen, read_frame, read_hello
from tgbot.miniapp.reader import Reader, Socket
from tgbot.miniapp.render import sheets, words
from tgbot.miniapp.rooms import Rooms
from tgbot.store.protocol import StoreDown, Unreadable
from tgbot.telegram.api.client import Api
from tgbot.telegram.render.app_link import place_named
from tgbot.telegram.render.refusals import refusal

log = logging.getLogger(__name__)

_CONFIRM_CHECK_SECONDS = 0.5
_ROUND_SECONDS = 10  # in which every page is checked once
_MEMBER_SECONDS = 5 * 60


class MiniApp:
    def __init__(
        self,
        groups: Groups,
        live: Live,
        api: Api,
        settings: Settings,
        metrics: Metrics,
        world: World,
    ) -> None:
        self._groups = groups
        self._api = api
        self._settings = settings
        self._metrics = metrics
        self._world = world
        self._door = Door(groups, api, settings)
        self._rooms = Rooms(live, settings.pace, world, self._cut_off)
        self._rates = limits.Rates()
        self._unnamed: dict[Socket, None] = {}
        self._by_user: dict[int, list[Reader]] = {}
        self._count = 0
        self._tasks = Tasks()
        self._has_started = False
        metrics.app_sockets.set_function(lambda: self._count)

    async def serve(self, socket: Socket) -> None:
        """Returns when the socket should be closed."""
        if not self._has_started:
            self._has_started = True
            for work in (self._rooms.run(), self._await_confirmations(), self._make_rounds()):
                self._tasks.start(work)
        _ = language(None)
        try:
            if (hello := await self._hello(socket)) is None:
                return
            identity = identify(hello.init_data, self._settings.token)
            _ = language(known_code(identity.person.language_code))
            if reader := await self._admit(_, socket, hello, identity):
                try:
                    await self._converse(reader)
                finally:
                    self._drop(reader)
        except TurnedAway as turned:
            await self._send_off(_, socket, turned.why)
        except Forged:
            await self._send_off(_, socket, Why.FORGED)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            await self._send_off(_, socket, Why.MALFORMED)
        except (StoreDown, Unreadable):
            await self._send_off(_, socket, Why.TROUBLE)  # The page sends its order again.

    async def stop(self) -> None:
        await self._tasks.stop()
        for room in self._rooms:
            for reader in room.readers:
                reader.socket.close()

    async def _hello(self, socket: Socket) -> Hello | None:
        self._unnamed[socket] = None
        if len(self._unnamed) > limits.MOST_UNNAMED:
            # The oldest goes, so that idle sockets cannot lock the players out.
            del self._unnamed[oldest := next(iter(self._unnamed))]
            oldest.close()
        try:
            async with asyncio.timeout(limits.HELLO_SECONDS):
                text = await socket.receive()
        except TimeoutError:
            return None
        finally:
            self._unnamed.pop(socket, None)
        return None if text is None else read_hello(text)

    async def _admit(
        self, _: Language, socket: Socket, hello: Hello, identity: Identity
    ) -> Reader | None:
        """None when the person has been asked to choose among their tables."""
        user, now = identity.person.id, self._world.now()
        if not identity.is_fresh(self._api.telegram_time(otherwise=now)):
            raise TurnedAway(Why.EXPIRED)
        if not self._rates.allows(user, now, limits.OPENING_COST):
            raise TurnedAway(Why.TOO_FAST)
        if named := place_named(hello.start or identity.start, user):
            group, place = await self._door.admit(named[0], user), named[1]
        elif len(seats := await self._door.seats_of(user)) == 1:
            group, place = seats[0][0], seats[0][0].view.status(seats[0][1]).place
        elif seats:
            await socket.send(sheets.choice_frame(_, seats))
            return None
        else:
            raise TurnedAway(Why.NO_SEAT)
        player = player_id(group.key, user)
        own_language = await group.own_language(player)
        is_seated = has_seat(group, user)
        is_crowded = self._rooms.size(group.key) >= limits.MOST_IN_A_GROUP and not is_seated
        if is_crowded or self._count >= limits.MOST_SOCKETS:
            raise TurnedAway(Why.FULL)
        reader = Reader(
            socket=socket,
            identity=identity,
            person=identity.person,
            page=hello.page,
            key=group.key,
            place=place,
            player=player,
            own_language=own_language,
            is_looking=hello.is_visible,
            looked=hello.looked,
            heard_at=now,
            member_until=0 if is_seated else now + _MEMBER_SECONDS,
        )
        socket.trust()
        self._rooms.enter(reader, group)
        self._count += 1
        for other in self._by_user.get(user, [])[:]:
            if other.page == hello.page:  # The socket that it has given up on.
                self._drop(other)
                other.socket.close()
        self._by_user.setdefault(user, []).append(reader)
        if len(self._by_user[user]) > limits.MOST_OF_A_PERSON:
            self._cut_off(self._by_user[user][0], Why.REPLACED)
        return reader

    async def _converse(self, reader: Reader) -> None:
        while (text := await reader.socket.receive()) is not None and self._holds(reader):
            frame, reader.heard_at = read_frame(text), self._world.now()
            cost = limits.SHEET_COST if isinstance(frame, Read) else 1
            if not self._rates.allows(reader.person.id, reader.heard_at, cost):
                raise TurnedAway(Why.TOO_FAST)
            self._rooms.note_looking(reader, frame.is_visible if isinstance(frame, Seen) else True)
            if isinstance(frame, Order):
                _, fault = self._speech(reader), await self._obey(reader, frame)
                view = self._rooms[reader.key].group.view if self._holds(reader) else None
                note = None if fault or view is None else words.note_after(_, frame, view)
                answer = {"is": "done", "id": frame.id, "refusal": fault, "note": note}
                await self._rooms.draw(reader.key)
                await self._send(reader, msgspec.json.encode(answer))
            elif isinstance(frame, Read):
                group, pace = self._rooms[reader.key].group, self._settings.pace
                sheet = await sheets.sheet_frame(self._speech(reader), group, reader, frame, pace)
                await self._send(reader, sheet)
            elif frame.wants_answer:
                await self._send(reader, b'{"is":"here"}')

    async def _obey(self, reader: Reader, order: Order) -> str | None:
        """Returns why it did not count, if it did not."""
        group, _ = self._rooms[reader.key].group, self._speech(reader)
        if not self._door.is_open(group):
            raise TurnedAway(Why.STRANGER)
        if order.do is Deed.JOIN and not has_seat(group, reader.person.id):
            is_member = await self._door.is_member(group, reader.person.id)
            if is_member is False:
                raise TurnedAway(Why.STRANGER)
            if is_member is None:
                return _(
                    "Telegram did not confirm that you are in the group. Tap Join in the chat."
                )
        looks_at = _look_in(group, order)
        if order.do is Deed.LOOK and looks_at and group.view.own_cards(order.table, reader.player):
            reader.looked = looks_at  # It costs no blind, so nothing need be stored.
            return None
        edit = partial(carry_out, reader=reader, order=order)
        changed = await self._groups.change(reader.key, edit, request_id(reader, order))
        if changed.answer:
            return refusal(_, Reason[changed.answer.decode()])
        reader.looked = looks_at or reader.looked
        return None

    async def _await_confirmations(self) -> None:
        """A socket can die in silence. The chat must then show the turn, on a fresh clock."""
        while True:
            await asyncio.sleep(_CONFIRM_CHECK_SECONDS)
            oldest = self._world.now() - limits.CONFIRM_SECONDS
            for reader in list(self._rooms.unconfirmed):
                if reader.unseen_since is not None and reader.unseen_since <= oldest:
                    self._rooms.note_looking(reader, False)

    async def _make_rounds(self) -> None:
        while True:
            await asyncio.sleep(_ROUND_SECONDS)
            self._rates.forget_idle(self._world.now())
            for count, room in enumerate(self._rooms):
                for reader in room.readers[:]:
                    self._check(reader, room.group)
                if count % 50 == 0:
                    await asyncio.sleep(0)

    def _check(self, reader: Reader, group: Reading) -> None:
        now = self._world.now()
        if now - reader.heard_at > limits.SILENCE_SECONDS:
            self._drop(reader)
            reader.socket.close()
        elif not reader.identity.is_fresh(self._api.telegram_time(otherwise=now)):
            self._cut_off(reader, Why.EXPIRED)
        elif not self._door.is_open(group):
            self._cut_off(reader, Why.STRANGER)
        elif group.view.is_seated(reader.player):
            reader.member_until = 0
        elif now >= reader.member_until:
            reader.member_until = now + _MEMBER_SECONDS
            self._tasks.start(self._check_member(reader, group))

    async def _check_member(self, reader: Reader, group: Reading) -> None:
        if await self._door.is_member(group, reader.person.id) is False:
            self._cut_off(reader, Why.STRANGER)

    def _speech(self, reader: Reader) -> Language:
        return language(reader.own_language or self._rooms[reader.key].group.language)

    def _holds(self, reader: Reader) -> bool:
        return reader in self._by_user.get(reader.person.id, ())

    def _drop(self, reader: Reader) -> None:
        if self._holds(reader):
            self._by_user[reader.person.id].remove(reader)
            if not self._by_user[reader.person.id]:
                del self._by_user[reader.person.id]
            self._count -= 1
            self._rooms.leave(reader)

    def _cut_off(self, reader: Reader, why: Why) -> None:
        async def send_off(_: Language) -> None:
            await self._send_off(_, reader.socket, why)
            reader.socket.close()

        if self._holds(reader):
            self._tasks.start(send_off(self._speech(reader)))
            self._drop(reader)

    async def _send(self, reader: Reader, frame: bytes) -> None:
        if not await reader.socket.send(frame):
            self._cut_off(reader, Why.TOO_SLOW)

    async def _send_off(self, _: Language, socket: Socket, why: Why) -> None:
        self._metrics.app_refusals.labels(why).inc()
        await socket.send(words.goodbye_frame(_, why))


def _look_in(group: Reading, order: Order) -> int:
    """The serial of the hand whose cards this order turns over, or 0."""
    table = group.view.tables.get(order.table)
    is_look = order.do is Deed.LOOK or (order.do is Deed.MOVE and order.kind is Kind.SKIP)
    return table.serial if table and is_look and table.number == order.hand else 0
