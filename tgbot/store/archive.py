"""The backup file: JSON lines, one for each key or receipt, closed by a checksum of them all."""

import hashlib
from collections.abc import Iterator
from typing import BinaryIO

import msgspec
from msgspec import Struct

from tgbot.store.protocol import Receipt, Snapshot

_HEADER = b'{"seka_backup":%d}\n'
_FORMAT = 1
_LONGEST_LINE = 1 << 28


class BadArchive(Exception):
    """The file is not a whole, unaltered backup."""


class _Line(Struct, omit_defaults=True):
    receipt: Receipt | None = None
    snapshot: Snapshot | None = None
    sha256: str | None = None


class ArchiveWriter:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._checksum = hashlib.sha256()
        self._write(_HEADER % _FORMAT)

    def add(self, entry: Receipt | Snapshot) -> None:
        line = _Line(receipt=entry) if isinstance(entry, Receipt) else _Line(snapshot=entry)
        self._write(msgspec.json.encode(line) + b"\n")

    def finish(self) -> None:
        self._write(_last_line(self._checksum.hexdigest()))

    def _write(self, line: bytes) -> None:
        self._checksum.update(line)
        self._file.write(line)


def is_archive(start: bytes) -> bool:
    return start.startswith(_HEADER.partition(b"%")[0])


def read_archive(file: BinaryIO) -> Iterator[Receipt | Snapshot]:
    """Raises `BadArchive`, perhaps only at the end: read it through before acting on any of it."""
    header = file.readline(100)
    if header != _HEADER % _FORMAT:
        is_newer = is_archive(header) and header.endswith(b"}\n")
        raise BadArchive("it is from a newer release" if is_newer else "it is not a Seka backup")
    checksum = hashlib.sha256(header)
    while (raw := file.readline(_LONGEST_LINE)).endswith(b"\n"):
        try:
            line = msgspec.json.decode(raw, type=_Line)
        except (ValueError, RecursionError):
            raise BadArchive("it has been altered") from None
        if entry := line.receipt or line.snapshot:
            checksum.update(raw)
            yield entry
        elif raw == _last_line(checksum.hexdigest()) and not file.read(1):
            return
        else:
            raise BadArchive("it has been altered")
    raise BadArchive("it has been cut short")


def _last_line(checksum: str) -> bytes:
    return msgspec.json.encode(_Line(sha256=checksum)) + b"\n"
