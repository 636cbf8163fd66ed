"""The backup file: JSON lines, one for each key or receipt, closed by a checksum of them all."""

import codecs
import hashlib
import json
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from typing import BinaryIO

import msgspec
from msgspec import Struct

from tgbot.store.protocol import Receipt, Snapshot

_HEADER = '{"seka_backup":%d}'
_FORMAT = 1
_LONGEST_LINE = 1 << 28
_MOST_TABLES = 10_000
_LATEST_DUE = 1e13
_UNPACK, _DECRYPT = "Unpack it first", "Decrypt it first"
# What hosts take for a backup, by how it begins.
_LOOKALIKES = {
    b"\x1f\x8b": f"it is packed with gzip. {_UNPACK}",
    b"PK\x03\x04": f"it is a zip archive. {_UNPACK}",
    b"BZh": f"it is packed with bzip2. {_UNPACK}",
    b"\xfd7zXZ": f"it is packed with xz. {_UNPACK}",
    b"\x28\xb5\x2f\xfd": f"it is packed with zstd. {_UNPACK}",
    b"age-encryption.org": f"it is encrypted with age. {_DECRYPT}",
    b"-----BEGIN ": f"it is encrypted. {_DECRYPT}",
    b"SQLite format 3": (
        "it is an SQLite file, which is the store itself. Put it in SEKA_DATA_DIR as "
        "seka.sqlite3, and it needs no restoring"
    ),
    b"REDIS": "it is Redis's own file. Start a Redis on it, and it needs no restoring",
}


class BadArchive(Exception):
    """The file is not a whole, unaltered backup. Its text has the cause and the cure."""


class _Line(Struct, omit_defaults=True):
    receipt: Receipt | None = None
    snapshot: Snapshot | None = None
    sha256: str | None = None


class ArchiveWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._checksum = hashlib.sha256()
        self._write((_HEADER % _FORMAT).encode())

    def add(self, entry: Receipt | Snapshot) -> None:
        line = _Line(receipt=entry) if isinstance(entry, Receipt) else _Line(snapshot=entry)
        self._write(msgspec.json.encode(line))

    def finish(self) -> None:
        self._write(msgspec.json.encode(_Line(sha256=self._checksum.hexdigest())))

    def _write(self, line: bytes) -> None:
        self._checksum.update(line := line + b"\n")
        self._file.write(line)


def is_archive(start: bytes) -> bool:
    text = codecs.decode(start, json.detect_encoding(start), "replace")
    return text.lstrip().startswith(_HEADER.partition("%")[0])


def read_archive(file: BinaryIO) -> Iterator[Receipt | Snapshot]:
    """Raises `BadArchive`, perhaps only at the end: read it through before acting on any of it."""
    file.seek(0)
    start = file.read(100)
    if not is_archive(start):
        found = (cause for mark, cause in _LOOKALIKES.items() if start.startswith(mark))
        raise BadArchive(next(found, _bad("it is not a Seka backup" if start else "it is empty")))
    file.seek(0)
    # Editors and PowerShell change the encoding, the line ends and the blank lines.
    text = TextIOWrapper(file, json.detect_encoding(start), errors="replace")
    try:
        lines = map(str.strip, iter(partial(text.readline, _LONGEST_LINE), ""))
        yield from _entries(filter(None, lines))
    finally:
        if not file.closed:
            text.detach()


def _entries(lines: Iterator[str]) -> Iterator[Receipt | Snapshot]:
    if (header := next(lines)) != _HEADER % _FORMAT and header.endswith("}"):
        raise BadArchive("it is from a newer release. Restore it with that one")
    checksum = hashlib.sha256(f"{header}\n".encode())
    for raw in lines:
        try:
            line = msgspec.json.decode(raw, type=_Line)
        except (ValueError, RecursionError):
            if next(lines, None) is None:
                break
            raise BadArchive(_bad("it has been altered")) from None
        if line.snapshot:
            _check(line.snapshot)
        if entry := line.receipt or line.snapshot:
            checksum.update(f"{raw}\n".encode())
            yield entry
        elif line.sha256 == checksum.hexdigest() and next(lines, None) is None:
            return
        else:
            raise BadArchive(_bad("it has been altered"))
    raise BadArchive(_bad("it has been cut short"))


def _check(snapshot: Snapshot) -> None:
    """A checksum shows that a file is whole, not that a store can take what it holds."""
    if not 0 <= snapshot.tables <= _MOST_TABLES:
        raise BadArchive(_bad(f"the count of tables of {snapshot.key[:40]!r} is impossible"))
    if not abs(snapshot.due or 0) < _LATEST_DUE:
        raise BadArchive(_bad(f"the timer of {snapshot.key[:40]!r} is impossible"))


def _bad(cause: str) -> str:
    return f"{cause}. Use another backup"
