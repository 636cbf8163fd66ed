"""Keep no way back from what a person has deleted to who they are.

Ids are few enough to try them all, so a plain hash hides nothing. These codes are keyed with the
bot's token, which is in no store and no backup.
"""

import asyncio
import hashlib
from collections.abc import Callable

from engine.hand.moves import PlayerId
from tgbot.core.stored.deletions import Entries, add_entries
from tgbot.store.protocol import Store, StoreDown

ANONYMOUS = "anon-"
DELETED = "deleted:"
_RETRY_SECONDS = 5
_REST_FOR_WORK = 20  # so that looking for receipts takes little of the store's time
_SCRUB_AFTER_SECONDS, _SCRUB_EVERY_SECONDS = 3, 5 * 60


class Codes:
    def __init__(self, token: str) -> None:
        self._key = hashlib.sha256(f"seka deletions {token}".encode()).digest()
        self.prefix = f"{DELETED}{self._code('')[:6]}:"  # tells one token's subjects from another's

    def pseudonym(self, player: PlayerId) -> PlayerId:
        """A pseudonym is its own."""
        return player if player.startswith(ANONYMOUS) else PlayerId(ANONYMOUS + self._code(player))

    def of_account(self, player: PlayerId) -> str:
        return self.prefix + self._code(f"account {player}")

    def of_listing(self, person: str, group: str) -> str:
        return self.prefix + self._code(f"listing {person} {group}")

    def of_decisions(self, group: str) -> str:
        """How the subject of each of a group's decisions begins."""
        return f"{self.prefix}{self._code(f'decisions {group}')}:"

    def _code(self, text: str) -> str:
        return hashlib.blake2b(text.encode(), key=self._key, digest_size=8).hexdigest()


class Deletions:
    """Records each deletion, and then clears away what is left of it in the store."""

    def __init__(self, store: Store, token: str) -> None:
        self.codes = Codes(token)
        self.on_note: Callable[[Entries], object] = lambda entries: None
        self._store = store
        self._receipts_of: set[str] = set()
        self._has_receipts, self._has_traces = asyncio.Event(), asyncio.Event()

    async def note(self, *subjects: str) -> None:
        await self.record(dict.fromkeys(subjects, await self._store.time()))
        self._has_traces.set()

    async def record(self, entries: Entries) -> None:
        await add_entries(self._store, entries)
        self.on_note(entries)

    def drop_receipts(self, key: str) -> None:
        self._receipts_of.add(key)
        self._has_receipts.set()

    async def run(self) -> None:
        await asyncio.gather(self._drop_receipts(), self._scrub())

    async def _drop_receipts(self) -> None:
        clock = asyncio.get_running_loop().time
        while await self._has_receipts.wait():
            self._has_receipts.clear()
            keys, self._receipts_of, began = self._receipts_of, set(), clock()
            try:
                await self._store.drop_receipts(keys)
            except StoreDown:
                for key in keys:
                    self.drop_receipts(key)
                await asyncio.sleep(_RETRY_SECONDS)
            else:
                await asyncio.sleep(_REST_FOR_WORK * (clock() - began))

    async def _scrub(self) -> None:
        while await self._has_traces.wait():
            await asyncio.sleep(_SCRUB_AFTER_SECONDS)
            self._has_traces.clear()
            try:
                await self._store.scrub()
            except StoreDown:
                self._has_traces.set()
            else:
                await asyncio.sleep(_SCRUB_EVERY_SECONDS)
