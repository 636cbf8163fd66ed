"""Serve one page's socket, from its hello to its end."""

import asyncio

import msgspec

from tgbot.core.screens import player_id
from tgbot.languages.language import Language, known_code, language
from tgbot.miniapp import limits
from tgbot.miniapp.access import Access, Services, TurnedAway, Why
from tgbot.miniapp.frames import Hello, read_hello
from tgbot.miniapp.handler import FrameHandler
from tgbot.miniapp.home import Home
from tgbot.miniapp.identity import Forged, Identity, identify
from tgbot.miniapp.render.words import words_frame
from tgbot.miniapp.session import Session, Socket
from tgbot.miniapp.sessions import Sessions
from tgbot.play.links import HOME, place_named
from tgbot.store.protocol import StoreDown, Unreadable


class MiniApp:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._access = Access(services)
        self._sessions = Sessions(services, self._access)
        self._handler = FrameHandler(services, self._sessions, self._access)
        self._home = Home(services)
        self._unnamed: dict[Socket, None] = {}

    async def serve(self, socket: Socket) -> None:
        """Returns when the socket should be closed."""
        _ = language(None)
        try:
            if (hello := await self._hello(socket)) is None:
                return
            identity = identify(hello.init_data, self._services.settings.token)
            _ = language(known_code(identity.person.language_code))
            if session := await self._admit(_, socket, hello, identity):
                _ = self._sessions.speech(session)
                try:
                    await self._handler.hold(session)
                finally:
                    self._sessions.drop(session)
        except TurnedAway as turned:
            await self._sessions.send_off(_, socket, turned.why, turned.link)
        except Forged:
            await self._sessions.send_off(_, socket, Why.FORGED)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            await self._sessions.send_off(_, socket, Why.MALFORMED)
        except (StoreDown, Unreadable):
            await self._sessions.send_off(_, socket, Why.TROUBLE)  # The page sends its tap again.

    async def stop(self) -> None:
        await self._sessions.stop()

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
    ) -> Session | None:
        """None when the page has been shown its home instead."""
        user, now = identity.person.id, self._services.world.now()
        if not self._services.uptime.has_store:
            raise TurnedAway(Why.TROUBLE)
        if not self._sessions.rates.allows(user, now, limits.OPENING_COST):
            raise TurnedAway(Why.TOO_FAST)
        if not self._access.is_fresh(identity, now):
            identity = await self._access.renewed(identity, hello.secret)
        named = None if hello.wish else place_named(hello.start or identity.start, user)
        if named is None and (named := await self._at_home(_, socket, hello, identity)) is None:
            return None
        group, place = await self._access.admit(named[0], user), named[1]
        player = player_id(group.key, user)
        session = Session(
            socket=socket,
            identity=identity,
            id=hello.session,
            key=group.key,
            place=place,
            player=player,
            own_language=await group.own_language(player),
            is_visible=hello.is_visible,
            is_looking=hello.is_visible,
            looked=hello.looked,
            heard_at=now,
            turns_cards=hello.turns_cards,
            table=hello.watches,
        )
        self._sessions.add(session, group)
        socket.trust()
        return session

    async def _at_home(
        self, _: Language, socket: Socket, hello: Hello, identity: Identity
    ) -> tuple[str, int | None] | None:
        """A link that has lost its table's name still leads to one's only seat."""
        person = identity.person
        own = await self._services.groups.read(str(person.id))
        _ = language(own.language) if own and own.language else _
        listed = [] if hello.wish else await self._services.chats.listed(_, person.id)
        seats = [each for each in listed if each.table]
        if len(seats) == 1 and (hello.start or identity.start) != HOME:
            return seats[0].key, seats[0].place
        await socket.send(words_frame(_))
        if hello.wish:
            await socket.send(await self._home.grant(_, person, hello.wish))
        else:
            await socket.send(await self._home.frame(_, person.id, listed))
        return None
