"""Tell the owners when something fails and when it is back, without a flood."""

import asyncio
import math
from collections.abc import Iterable, Mapping

from tgbot.host.throttle import Throttle
from tgbot.telegram.api.outgoing import Outgoing
from tgbot.upkeep.owner_sender import OwnerSender, as_html

_SETTLE_SECONDS = 4  # a state must outlast one more check, so a blip is not told
_QUIET_SECONDS = 10 * 60  # between two alarms about one thing


class Alarms:
    def __init__(self, owners: Iterable[int], sender: OwnerSender) -> None:
        # Apart, so that trouble in one owner's chat costs the others nothing.
        self._each = [_OwnersAlarms(owner, sender) for owner in owners]

    def update(self, troubles: Mapping[str, str | None]) -> None:
        """After each check: what is wrong with each subject, if anything."""
        for each in self._each:
            each.update(troubles)

    def announce(self, news: str) -> None:
        """Something that went wrong and has already been mended."""
        for each in self._each:
            each.announce(news)

    async def run(self) -> None:
        await asyncio.gather(*(each.run() for each in self._each))


class _OwnersAlarms:
    def __init__(self, owner: int, sender: OwnerSender) -> None:
        self._owner = owner
        self._sender = sender
        self._states: dict[str, tuple[str | None, float]] = {}  # the trouble, and since when
        self._told: set[str] = set()  # what the owner believes to be failing
        self._quiet_until: dict[str, float] = {}
        self._news: str | None = None
        self._announcements = Throttle(_QUIET_SECONDS)
        self._wake = asyncio.Event()

    def update(self, troubles: Mapping[str, str | None]) -> None:
        now = asyncio.get_running_loop().time()
        for subject, trouble in troubles.items():
            was, since = self._states.get(subject, (None, now))
            self._states[subject] = trouble, since if bool(was) == bool(trouble) else now
        self._wake.set()

    def announce(self, news: str) -> None:
        if self._announcements.is_due():
            self._news = news
            self._wake.set()

    async def run(self) -> None:
        while True:
            await self._wake.wait()
            self._wake.clear()
            if self._news and await self._send(f"⚠️ {self._news}"):
                self._news = None
            for subject in list(self._states):
                await self._tell(subject)

    async def _tell(self, subject: str) -> None:
        (trouble, since), now = self._states[subject], asyncio.get_running_loop().time()
        if bool(trouble) == (subject in self._told) or now - since < _SETTLE_SECONDS:
            return
        if not trouble:
            if await self._send(f"✅ {subject} works again."):
                self._told.remove(subject)
        elif now >= self._quiet_until.get(subject, -math.inf) and await self._send(
            f"⚠️ {subject} fails. {trouble}"
        ):
            self._told.add(subject)
            self._quiet_until[subject] = now + _QUIET_SECONDS

    async def _send(self, text: str) -> bool:
        return await self._sender.send(self._owner, Outgoing(as_html(text), notifies=True))
