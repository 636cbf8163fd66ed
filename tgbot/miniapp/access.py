"""Who may see a group's tables: whoever has a seat, and whoever Telegram says is a member."""

from enum import StrEnum
from typing import NamedTuple

from tgbot.core.groups import Groups
from tgbot.core.live import Live
from tgbot.core.scheduler.uptime import Uptime
from tgbot.core.screens import Reading, player_id
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.miniapp.identity import Identity
from tgbot.miniapp.members import ChatOf, Members, Membership
from tgbot.telegram.api.client import Api


class Why(StrEnum):
    """Why a page is turned away or cut off. These label a metric."""

    FORGED = "forged"
    EXPIRED = "expired"
    STRANGER = "stranger"
    UNCONFIRMED = "unconfirmed"  # Telegram cannot say just now whether they are a member
    BUSY = "busy"  # a crowd is ahead of them
    CLOSED = "closed"  # the group has been banned or erased
    NO_SEAT = "no_seat"
    REPLACED = "replaced"
    MALFORMED = "malformed"
    TOO_FAST = "too_fast"
    TOO_SLOW = "too_slow"
    FULL = "full"
    TROUBLE = "trouble"


_NOT_YET = {Membership.ASK_LATER: Why.UNCONFIRMED, Membership.IN_LINE: Why.BUSY}


class TurnedAway(Exception):
    def __init__(self, why: Why) -> None:
        self.why = why


class Services(NamedTuple):
    """What the live table uses of the running copy that serves it."""

    groups: Groups
    live: Live
    uptime: Uptime
    api: Api
    settings: Settings
    chat_filter: ChatFilter
    metrics: Metrics
    world: World
    chat_of: ChatOf


class Access:
    def __init__(self, services: Services) -> None:
        self.members = Members(services.api, services.world, services.chat_of)
        self._services = services

    def is_fresh(self, identity: Identity, now: float) -> bool:
        return identity.is_fresh(self._services.api.telegram_time(otherwise=now))

    def _is_open(self, group: Reading) -> bool:
        return self._services.chat_filter.allows(int(group.key), self._services.chat_of(group).id)

    async def admit(self, key: str, user: int) -> Reading:
        """A group that is not there gets the same refusal as one that is not theirs."""
        group = await self._services.groups.read(key)
        if group is None or not self._is_open(group):
            raise TurnedAway(Why.STRANGER)
        if _has_seat(group, user):
            return group
        if (membership := await self.members.recall(group, user)) is Membership.YES:
            return group
        raise TurnedAway(_NOT_YET.get(membership, Why.STRANGER))

    async def seats_of(self, user: int) -> list[tuple[Reading, int]]:
        """Each table where a person sits, with its group. It serves a link that names none."""
        seats = []
        for group in await self._services.groups.known_to(user):
            if self._is_open(group) and _has_seat(group, user):
                table = group.view.table_of(player_id(group.key, user))
                seats += [(group, table.id)] if table else []
        return seats


def _has_seat(group: Reading, user: int) -> bool:
    """Whoever leaves a group is unseated, so a seat vouches for its player."""
    return group.view.is_seated(player_id(group.key, user))
