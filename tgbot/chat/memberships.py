"""Which groups know a person's name, so that they can be forgotten in all of them at once."""

import hashlib

from msgspec import Struct

from tgbot.chat.document import FORMAT, encode, require_known_format
from tgbot.chat.records import decode_record
from tgbot.store.protocol import Commit, Store

PREFIX = "person:"


class _Memberships(Struct):
    format: int
    keys: list[str]


async def groups_of(store: Store, user: int) -> list[str]:
    return _decode(await store.load(_key(user)))


async def set_membership(store: Store, user: int, group: str, member: bool) -> None:
    stored = await store.load(_key(user))
    while (group in (keys := _decode(stored))) != member:
        keys = [*keys, group] if member else [key for key in keys if key != group]
        rejected = await store.commit(
            Commit(_key(user), stored, encode(_Memberships(FORMAT, keys)))
        )
        if rejected is None:
            return
        stored = rejected.document


def _key(user: int) -> str:
    return PREFIX + hashlib.blake2b(str(user).encode(), digest_size=10).hexdigest()


def _decode(document: bytes | None) -> list[str]:
    if document is None:
        return []
    require_known_format(document)
    return decode_record(document, _Memberships).keys
