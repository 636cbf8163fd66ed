"""Tell the owners when something fails and when it is back, without a flood."""

import asyncio
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from tgbot.host.throttle import Throttle
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.upkeep.owner_sender import OwnerSender, as_html

_SETTLE_SECONDS = 4  # a state must outlast one more check, so a blip is not told
_QUIET_SECONDS = 10 * 60  # between two alarms about one thing


@dataclass
class _Owner:
    id: int
    told: set[str] = field(default_factory=set)  # what they believe to be failing
    quiet_until: dict[str, float] = field(default_factory=dict)
    news: str | None = None
    wake: asyncio.Event = field(default_factory=asyncio.Event)


class Alarms:
    def __init__(self, owners: Iterable[int], sender: OwnerSender) -> None:
        self._owners = [_Owner(owner) for owner in owners]
        self._sender = sender
        self._states: dict[str, tuple[str | None, float]] = {}  # the trouble, and since when
        self._announcements = Throttle(_QUIET_SECONDS)

    def update(self, troubles: Mapping[str, str | None]) -> None:
        """After each check: what is wrong with each subject, if anything."""
        now = asyncio.get_running_loop().time()
        for subject, trouble in troubles.items():
            was, since = self._states.get(subject, (None, now))
            self._states[subject] = trouble, since if bool(was) == bool(trouble) else now
        for owner in self._owners:
            owner.wake.set()

    def announce(self, news: str) -> None:
        """Something that went wrong and has already been mended."""
        if self._announcements.is_due():
            for owner in self._owners:
                owner.news = news
                owner.wake.set()

    async def run(self) -> None:
        # Apart, so that trouble in one owner's chat costs the others nothing.
        await asyncio.gather(*map(self._keep_informed, self._owners))

    async def _keep_informed(self, owner: _Owner) -> None:
        while await owner.wake.wait():
            owner.wake.clear()
            if owner.news and await self._send(owner, f"⚠️ {owner.news}"):
                owner.news = None
            for subject in list(self._states):
                await self._tell(owner, subject)

    async def _tell(self, owner: _Owner, subject: str) -> None:
        (trouble, since), now = self._states[subject], asyncio.get_running_loop().time()
        if bool(trouble) == (subject in owner.told) or now - since < _SETTLE_SECONDS:
            return
        if not trouble:
            if await self._send(owner, f"✅ {subject} works again."):
                owner.told.remove(subject)
        elif now >= owner.quiet_until.get(subject, -math.inf) and await self._send(
            owner, f"⚠️ {subject} fails. {trouble}"
        ):
            owner.told.add(subject)
            owner.quiet_until[subject] = now + _QUIET_SECONDS

    async def _send(self, owner: _Owner, text: str) -> bool:
        return await self._sender.send(owner.id, Outgoing(as_html(text), notifies=True))
