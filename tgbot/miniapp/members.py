"""Ask Telegram who is in a group. A crowd waits in its own group's line, and is remembered."""

import asyncio
from enum import Enum, auto
from weakref import WeakValueDictionary

from cachetools import TLRUCache

from tgbot.core.screens import Reading
from tgbot.host.world import World
from tgbot.miniapp.chats import Chat, Chats
from tgbot.miniapp.limits import MOST_SOCKETS
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import PASSING, CallFailed, Failure

_GAP_SECONDS = 0.05  # between two questions about one group
_LONGEST_WAIT_SECONDS = 9  # A page gives up after 10.
_PAUSE_SECONDS = 1  # after a call that Telegram did not answer
_YES_SECONDS, _NO_SECONDS = 60, 5


class Membership(Enum):
    YES = auto()
    NO = auto()
    HIDDEN = auto()  # Telegram does not tell this bot
    ASK_LATER = auto()
    IN_LINE = auto()  # so many were asked about that their turn has not come


class Members:
    def __init__(self, api: Api, world: World, chats: Chats) -> None:
        self._chat_of = chats.of
        self._api = api
        self._world = world
        self._known: TLRUCache[tuple[int, int, int], Membership] = TLRUCache(
            2 * MOST_SOCKETS, _known_until, world.steady
        )
        # The seconds for which each chat is left alone.
        self._quiet: TLRUCache[int, float] = TLRUCache(
            MOST_SOCKETS, lambda _chat, seconds, now: now + seconds, world.steady
        )
        self._lines: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def ask(self, group: Reading, user: int) -> Membership:
        """Afresh, and ahead of the line."""
        chat = self._chat_of(group)
        if chat.roster is not None:
            return Membership.YES if user in chat.roster else Membership.NO
        if chat.quiet_until > self._world.now() or chat.id in self._quiet:
            return Membership.ASK_LATER
        try:
            answer = Membership.YES if await self._api.is_member(chat.id, user) else Membership.NO
        except CallFailed as failed:
            if failed.kind in PASSING:
                is_flood = failed.kind is Failure.FLOOD
                self._quiet[chat.id] = failed.number if is_flood else _PAUSE_SECONDS
                return Membership.ASK_LATER
            answer = Membership.HIDDEN
        self._known[_question(chat, user)] = answer
        return _or_seen(answer, chat, user)

    async def recall(self, group: Reading, user: int) -> Membership:
        """A recent answer will do."""
        chat = self._chat_of(group)
        if chat.roster is not None:
            return await self.ask(group, user)
        if known := self._known.get(_question(chat, user)):
            return _or_seen(known, chat, user)
        line = self._lines.setdefault(chat.id, asyncio.Lock())
        try:
            async with asyncio.timeout(_LONGEST_WAIT_SECONDS), line:
                if known := self._known.get(_question(chat, user)):
                    return _or_seen(known, chat, user)
                began = self._world.steady()
                if (answer := await self.ask(group, user)) is not Membership.ASK_LATER:
                    await asyncio.sleep(began + _GAP_SECONDS - self._world.steady())
                return answer
        except TimeoutError:
            return Membership.IN_LINE


def _or_seen(answer: Membership, chat: Chat, user: int) -> Membership:
    """Where Telegram will not say, a tap in the group is proof enough."""
    return Membership.YES if answer is Membership.HIDDEN and chat.was_seen(user) else answer


def _question(chat: Chat, user: int) -> tuple[int, int, int]:
    """No answer outlasts the news that somebody has left."""
    return chat.id, chat.departures, user


def _known_until(_question: object, answer: Membership, now: float) -> float:
    return now + (_YES_SECONDS if answer is Membership.YES else _NO_SECONDS)
