"""What the host's side of the bot keeps beside the groups, under keys of its own."""

import secrets
from collections.abc import Callable
from typing import Generic, TypeVar

from engine.values import Stored
from tgbot.core.stored import memberships
from tgbot.core.stored.formats import Format
from tgbot.store.protocol import Commit, Store, StoreDown, Unreadable

T = TypeVar("T")

_PREFIX = "host:"
_PASSING_PREFIX = "host:run:"
# A full Redis still takes a commit that is never due, and yet refuses every move.
_FAR_FUTURE = 1e12
_MOST_ATTEMPTS = 50


def is_group(key: str) -> bool:
    return not key.startswith((_PREFIX, memberships.PREFIX))


async def has_groups(store: Store) -> bool:
    async for key in store.keys():
        if is_group(key):
            return True
    return False


def is_passing(key: str) -> bool:
    """Whether it only tells of the copies that run on this store, and belongs in no backup."""
    return key.startswith(_PASSING_PREFIX)


class HostDocument(Generic[T]):
    def __init__(self, name: str, format: Format[T], *, is_passing: bool) -> None:
        self.key = (_PASSING_PREFIX if is_passing else _PREFIX) + name
        self._format = format

    async def read(self, store: Store) -> T:
        return self._decode(await store.load(self.key))

    async def change(self, store: Store, edit: Callable[[T], T]) -> T:
        """Returns what was there before. `edit` may run many times."""
        stored = await store.load(self.key)
        for _ in range(_MOST_ATTEMPTS):
            before = self._decode(stored)
            document = self._format.encode(edit(before))
            rejected = await store.commit(Commit(self.key, stored, document, _FAR_FUTURE))
            if rejected is None:
                return before
            stored = rejected.document
        raise StoreDown(f"too many copies are changing {self.key}")

    def _decode(self, stored: bytes | None) -> T:
        try:
            return self._format.kind() if stored is None else self._format.decode(stored)
        except Unreadable:
            if is_passing(self.key):
                return self._format.kind()
            raise


class _Probe(Stored, frozen=True):
    noise: str = ""


_PROBE = HostDocument("probe", Format("probe", _Probe), is_passing=True)


async def prove_write(store: Store) -> None:
    """Raises `StoreDown` unless a commit the size of a move's goes through."""
    await store.ping()
    await _PROBE.change(store, lambda _: _Probe(secrets.token_hex(1024)))
