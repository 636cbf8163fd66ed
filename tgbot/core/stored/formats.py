"""Write one kind of document with its format number, and read it in any format so far."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from tgbot.store.protocol import Newer, Unreadable

T = TypeVar("T")
Json = dict[str, Any]
Upgrade = Callable[[Json], None]
"""Edits a document into the next format. It leaves alone any field that it does not know."""

_encode = msgspec.json.Encoder().encode


def only_adds_fields(document: Json) -> None:
    """The upgrade to a format whose new fields all have defaults."""


class Editable(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """As `engine.values.Stored`, for what a change edits in place."""


class Format(Generic[T]):
    def __init__(self, name: str, kind: type[T], upgrades: Sequence[Upgrade] = ()) -> None:
        """`upgrades` lead from format 1 to today's, one step each."""
        self.name = name
        self.kind = kind
        self.number = len(upgrades) + 1
        self._upgrades = upgrades
        self._decode = msgspec.json.Decoder(kind).decode
        self._head = b'{"format":%d,' % self.number

    def encode(self, value: T) -> bytes:
        body = _encode(value)
        return self._head[:-1] + b"}" if body == b"{}" else self._head + body[1:]

    def decode(self, stored: bytes) -> T:
        """Raises `Unreadable` rather than lose anything."""
        try:
            if stored.startswith(self._head):
                return self._decode(b"{" + stored[len(self._head) :])
            return self._decode(_encode(self._upgraded(msgspec.json.decode(stored))))
        except (ValueError, RecursionError, LookupError, TypeError, AttributeError) as error:
            if "unknown field" in str(error):
                raise Newer(
                    f"its {self.name} has a field that this release does not know"
                ) from None
            raise Unreadable(f"its {self.name} is damaged") from None

    def _upgraded(self, document: Json) -> Json:
        found = document.pop("format", 1)  # Release 1 numbered no record.
        if not 1 <= found <= self.number:
            raise (Newer if found > self.number else Unreadable)(
                f"its {self.name} has format {found}, and this release knows up to {self.number}"
            )
        for upgrade in self._upgrades[found - 1 :]:
            upgrade(document)
        return document
