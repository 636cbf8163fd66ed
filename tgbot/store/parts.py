"""A document may come in parts, of which a commit writes only those that are new.

It is then its head, and each part as `name content`, with `SEPARATOR` between them. A name is
never used for other content. What is stored as the document is the head with the names, so one
compare-and-set still covers the whole, and each part is a record.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence

from engine.values import replace
from tgbot.store.protocol import Commit, Rejected, Snapshot, Unreadable

SEPARATOR = b"\x1e"  # JSON cannot hold it.


class InParts(ABC):
    """A store implements the abstract methods, for documents as they are stored."""

    @abstractmethod
    async def records(self, key: str, names: Sequence[str]) -> list[bytes | None]: ...

    @abstractmethod
    async def _load(self, key: str) -> bytes | None: ...

    @abstractmethod
    async def _commit(self, commit: Commit) -> Rejected | None: ...

    @abstractmethod
    async def _snapshot(self, key: str) -> Snapshot | None: ...

    async def load(self, key: str) -> bytes | None:
        stored = await self._load(key)
        return await self._completed(key, stored, {}) if stored and SEPARATOR in stored else stored

    async def commit(self, commit: Commit) -> Rejected | None:
        (expected, old), (document, new) = _split(commit.expected), _split(commit.document)
        if (old or new) and document:
            records: dict[str, bytes | None] = dict.fromkeys(old.keys() - new.keys())
            records |= {name: part for name, part in new.items() if name not in old}
            commit = replace(
                commit, expected=expected, document=document, records={**commit.records, **records}
            )
        if (rejected := await self._commit(commit)) is None:
            return None
        return rejected._replace(document=await self._completed(commit.key, rejected.document, old))

    async def snapshot(self, key: str) -> Snapshot | None:
        snapshot = await self._snapshot(key)
        if snapshot is None or SEPARATOR not in snapshot.document:
            return snapshot
        names = _names(snapshot.document)
        others = {name: value for name, value in snapshot.records.items() if name not in names}
        return replace(
            snapshot, document=_joined(snapshot.document, snapshot.records), records=others
        )

    async def _completed(
        self, key: str, stored: bytes | None, known: Mapping[str, bytes]
    ) -> bytes | None:
        """A part that is missing has been replaced since the head was read."""
        parts = dict(known)
        while stored and SEPARATOR in stored:
            wanted = [name for name in _names(stored) if name not in parts]
            found = await self.records(key, wanted) if wanted else []
            parts |= {name: part for name, part in zip(wanted, found, strict=True) if part}
            if all(found):
                return _joined(stored, parts)
            stored, before = await self._load(key), stored
            if stored == before:
                raise Unreadable("a part of its document is missing")
        return stored


def cut(document: bytes) -> list[bytes]:
    """Its head and its parts. `bytes.split` looks at each byte, and is many times slower."""
    pieces, start = [], 0
    while (end := document.find(SEPARATOR, start)) >= 0:
        pieces.append(document[start:end])
        start = end + 1
    return [*pieces, document[start:]]


def _split(document: bytes | None) -> tuple[bytes | None, dict[str, bytes]]:
    if document is None or SEPARATOR not in document:
        return document, {}
    head, *parts = cut(document)
    names = [part[: part.find(b" ")] for part in parts]
    return SEPARATOR.join([head, *names]), dict(zip(map(_record, names), parts, strict=True))


def _joined(stored: bytes, records: Mapping[str, bytes]) -> bytes:
    head, *names = stored.split(SEPARATOR)
    return SEPARATOR.join([head, *(records.get(_record(name), name + b" ") for name in names)])


def _names(stored: bytes) -> list[str]:
    return [_record(name) for name in stored.split(SEPARATOR)[1:]]


def _record(name: bytes) -> str:
    return "part:" + name.decode(errors="replace")
