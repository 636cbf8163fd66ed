"""A change that opens only one table's part of a large tournament, so its size costs nothing.

It is only ever a short cut. Whatever reaches beyond the part raises `NeedsWhole`, and is made
again as an ordinary transaction.
"""

from collections.abc import Container, Sequence

from engine.group.commands import Command
from engine.group.events import BankPaid, DealtOn, HandEnded, StepEnded
from engine.refusal import Refused
from tgbot.core.deletions import Codes
from tgbot.core.screens import Focus, NeedsWhole, player_id
from tgbot.core.stored import parts
from tgbot.core.stored.document import DOCUMENT, Document
from tgbot.core.transaction import Transaction
from tgbot.host.world import World
from tgbot.store.parts import SEPARATOR, cut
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
        self._stored_head, *each = cut(stored)
        self._copy, now = copy, world.now()
        found = [] if focus else [part for part in each if (parts.due_of(part) or now + 1) <= now]
        for player in [player_id(key, user) for user in focus]:
            if not any(parts.holds(part, player) for part in found):
                found.append(next((part for part in each if parts.holds(part, player)), each[0]))
        if not found or each[0] in found:
            raise NeedsWhole
        self._opened = [part for part in each if part in found]
        self._left = [part for part in each if part not in found]
        super().__init__(key, stored, store, world, codes)

    def apply(self, command: Command) -> None:
        try:
            super().apply(command)
        except (Refused, KeyError):  # It may be for want of another table, or of its accounts.
            raise NeedsWhole from None

    def next_due(self, due: float | None) -> float | None:
        dates = (due, *map(parts.due_of, self._left))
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
        head = parts.Head(shared, self._old.tables, copy)
        pieces: Sequence[Container[parts.Piece]] = [_Everything()]
        if len(self.group.tables) > 1:  # Whatever kept them together may be over.
            rest, first, *others = self._divided(shared)
            pieces = [first | rest, *others]
        own = [self._part(head, number, each, due) for number, each in enumerate(pieces)]
        self._encoded = SEPARATOR.join([self._head(head), *self._left, *own])
        return self._encoded

    def _decoded(self) -> Document:
        document = DOCUMENT.decode_head(self._stored_head)
        head = document.head
        # Another copy's commit may have left work in any part for this one, which has the lease.
        if head is None or head.copy != self._copy or document.follow_ups:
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
