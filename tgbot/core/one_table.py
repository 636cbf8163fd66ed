"""A change that opens only one table's part of a large tournament, so its size costs nothing.

It is only ever a short cut. Whatever reaches beyond the part raises `NeedsWhole`, and is made
again as an ordinary transaction.
"""

from engine.group.commands import Command
from engine.group.events import BankPaid, DealtOn, HandEnded, StepEnded
from engine.refusal import Refused
from tgbot.core.deletions import Codes
from tgbot.core.screens import Focus, NeedsWhole, player_id
from tgbot.core.stored import parts
from tgbot.core.stored.document import DOCUMENT, Document
from tgbot.core.transaction import Transaction
from tgbot.host.world import World
from tgbot.store.parts import SEPARATOR
from tgbot.store.protocol import Store

_LOCAL = StepEnded | DealtOn | HandEnded | BankPaid


class _Everything:
    def __contains__(self, piece: object) -> bool:
        return True


class AtOneTable(Transaction):
    is_whole = False

    def __init__(
        self,
        key: str,
        stored: bytes,
        store: Store,
        world: World,
        codes: Codes,
        focus: Focus,
        copy: str,
    ) -> None:
        self._stored_head, rest, *tables = stored.split(SEPARATOR)
        self._copy, self._is_timer, now = copy, not focus, world.now()
        if focus:
            players = [player_id(key, user) for user in focus]
            found = [next((t for t in tables if parts.holds(t, p)), None) for p in players]
        else:
            found = [table for table in tables if (parts.due_of(table) or now + 1) <= now]
        if not (found and all(found)):
            raise NeedsWhole
        self._opened = [table for table in tables if table in found]
        self._left = [rest, *(table for table in tables if table not in found)]
        super().__init__(key, stored, store, world, codes)

    def apply(self, command: Command) -> None:
        try:
            super().apply(command)
        except (Refused, KeyError):  # It may be for want of another table, or of its accounts.
            raise NeedsWhole from None

    def next_due(self, due: float | None) -> float | None:
        dates = (self._old.due, due, *map(parts.due_of, self._left))
        return super().next_due(min([at for at in dates if at is not None], default=None))

    @property
    def open_tables(self) -> int:
        return self._old.tables

    async def finish(self) -> None:
        self._require_local()
        await super().finish()

    def encode(self, copy: str, due: float | None) -> bytes:
        self._require_local()
        self.document.stamp = self.entropy(6).hex()
        shared = self._old.shared | parts.large_games(self.group)
        head = parts.Head(shared, self._old.tables, self._old.due, copy)
        own = self._part(head, 0, _Everything(), due)
        self._encoded = SEPARATOR.join([self._head(head), *self._left, own])
        return self._encoded

    def _decoded(self) -> Document:
        document = DOCUMENT.decode_head(self._stored_head)
        head = document.head
        # Another copy's commit may have left work in any part for this one, which has the lease.
        if head is None or head.copy != self._copy or document.follow_ups:
            raise NeedsWhole
        if self._is_timer and head.due is not None and head.due <= self.now:
            raise NeedsWhole
        self._old = head
        return DOCUMENT.with_parts(document, self._opened)

    def _require_local(self) -> None:
        old, games = self._old.shared, parts.large_games(self.group)
        is_local = (
            all(isinstance(event, _LOCAL) for event in self.events)
            and all(game.gathering == old[first].gathering for first, game in games.items())
            and self.group.accounts.keys() == self._as_loaded.accounts.keys()
        )
        if not is_local:
            raise NeedsWhole

    def _release(self) -> None:
        """Which accounts are idle cannot be told from one table."""
