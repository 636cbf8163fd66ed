"""Telegram does not always say that someone has left a group, so it is asked."""

import logging

from cachetools import TLRUCache, TTLCache

from tgbot.chat.state.record import Chat
from tgbot.host.world import World
from tgbot.telegram.api.client import Api
from tgbot.telegram.api.failures import CallFailed, Failure

log = logging.getLogger(__name__)

_EDIT_SECONDS = 5  # for which an answer lets a message that they already have be edited
_TRUST_SECONDS = 60
_EVERYONE = 0  # in place of a person's id
_MOST = 20_000


class Leavers:
    def __init__(self, api: Api, world: World) -> None:
        self._api = api
        self._world = world
        self._confirmed = TTLCache[tuple[int, int], bool](_MOST, _EDIT_SECONDS, world.steady)
        self._trusted = TLRUCache[tuple[int, int], float](
            _MOST, lambda _who, seconds, now: now + seconds, world.steady
        )

    async def has_left(self, chat: Chat, user: int, is_edit: bool) -> bool:
        """Where Telegram will not answer, a seat is trusted."""
        if chat.is_club or self._world.now() < chat.outbox.quiet_until:
            return False
        if (chat.id, user) in self._trusted or (chat.id, _EVERYONE) in self._trusted:
            return False
        if is_edit and (chat.id, user) in self._confirmed:
            return False
        try:
            if not await self._api.is_member(chat.id, user):
                return True
        except CallFailed as failed:
            log.debug("a member could not be confirmed: %s", failed)
            if failed.kind is Failure.FLOOD:
                self._trusted[chat.id, _EVERYONE] = failed.number
            else:
                self._trusted[chat.id, user] = _TRUST_SECONDS
        self._confirmed[chat.id, user] = True
        return False
