"""Who may see a group's tables: whoever has a seat, and whoever Telegram says is a member."""

from enum import StrEnum
from typing import NamedTuple

from engine.values import replace
from tgbot.core.coach import Coach
from tgbot.core.groups import Groups
from tgbot.core.live import Live
from tgbot.core.scheduler.uptime import Uptime
from tgbot.core.screens import Reading, player_id
from tgbot.host.chat_filter import ChatFilter
from tgbot.host.metrics import Metrics
from tgbot.host.settings import Settings
from tgbot.host.world import World
from tgbot.miniapp.chats import Chats
from tgbot.miniapp.identity import Identity
from tgbot.miniapp.members import Members, Membership
from tgbot.play.links import page_pass, start_url
from tgbot.telegram.api.client import Api


class Why(StrEnum):
    """Why a page is turned away or cut off. These label a metric."""

    FORGED = "forged"
    EXPIRED = "expired"
    STRANGER = "stranger"
    UNCONFIRMED = "unconfirmed"  # Telegram cannot say just now whether they are a member
    BUSY = "busy"  # a crowd is ahead of them
    CLOSED = "closed"  # the group has been banned or erased
    REPLACED = "replaced"
    MALFORMED = "malformed"
    TOO_FAST = "too_fast"
    TOO_SLOW = "too_slow"
    FULL = "full"
    TROUBLE = "trouble"


_NOT_YET = {Membership.ASK_LATER: Why.UNCONFIRMED, Membership.IN_LINE: Why.BUSY}


class TurnedAway(Exception):
    def __init__(self, why: Why, link: str | None = None) -> None:
        self.why = why
        self.link = link  # that lets them in after all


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
    chats: Chats
    coach: Coach


class Access:
    def __init__(self, services: Services) -> None:
        self.members = Members(services.api, services.world, services.chats)
        self._services = services

    def is_fresh(self, identity: Identity, now: float) -> bool:
        return identity.is_fresh(self._services.api.telegram_time(otherwise=now))

    def _is_open(self, group: Reading) -> bool:
        return self._services.chat_filter.allows(int(group.key), self._services.chats.of(group).id)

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

    async def renewed(self, identity: Identity, secret: str) -> Identity:
        """Some clients hand over old initData. Its owner can vouch for the page in their chat."""
        now, own = (
            self._services.world.now(),
            await self._services.groups.read(str(identity.person.id)),
        )
        if own and own.page_pass and own.page_pass[0] == page_pass(secret):
            signed_at = self._services.api.telegram_time(otherwise=now) - (now - own.page_pass[1])
            identity = replace(identity, signed_at=int(signed_at))
        if not self.is_fresh(identity, now):
            raise TurnedAway(Why.EXPIRED, start_url(self._services.api.username, page_pass(secret)))
        return identity


def _has_seat(group: Reading, user: int) -> bool:
    """Whoever leaves a group loses their seat or their place in line, so either vouches."""
    return group.view.game_of(player_id(group.key, user)) is not None
