"""Which groups know a person's name, so that they can be forgotten in all of them at once."""

import asyncio
import hashlib
from collections.abc import AsyncIterator

from engine.values import Stored
from tgbot.core.stored.formats import Format
from tgbot.store.batches import batches
from tgbot.store.protocol import Commit, Store, Unreadable

PREFIX = "person:"


class Memberships(Stored, frozen=True):
    keys: list[str]


MEMBERSHIPS = Format("list of groups", Memberships)


def person_key(user: int) -> str:
    return PREFIX + hashlib.blake2b(str(user).encode(), digest_size=10).hexdigest()


async def groups_of(store: Store, user: int) -> list[str]:
    return _keys(await store.load(person_key(user)))


async def set_membership(store: Store, person: str, group: str, member: bool) -> None:
    stored = await store.load(person)
    while (group in (keys := _keys(stored))) != member:
        keys = [*keys, group] if member else [key for key in keys if key != group]
        if stored and not keys:  # Its key would still say that they were here.
            rejected = await store.discard(person, stored)
        else:
            listed = MEMBERSHIPS.encode(Memberships(keys))
            rejected = await store.commit(Commit(person, stored, listed))
        if rejected is None:
            return
        stored = rejected.document


async def all_lists(store: Store) -> AsyncIterator[tuple[str, list[str]]]:
    """Each person's key with their groups. A list that cannot be read is left out."""

    async def read(person: str) -> list[str] | None:
        try:
            return _keys(await store.load(person))
        except Unreadable:
            return None

    stored = store.keys()
    for people in batches([key async for key in stored if key.startswith(PREFIX)]):
        for person, keys in zip(people, await asyncio.gather(*map(read, people)), strict=True):
            if keys is not None:
                yield person, keys


def _keys(document: bytes | None) -> list[str]:
    return [] if document is None else MEMBERSHIPS.decode(document).keys
