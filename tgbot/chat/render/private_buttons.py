"""What a group's button carries in a private chat, and what its links to that chat carry.

Both name their group. A button is signed for its one reader, so it is of no use to anyone else.
"""

import base64
import hashlib
import hmac
import re
from typing import NamedTuple

from tgbot.chat.render.buttons import Button
from tgbot.telegram.api.outgoing import Key, Keyboard

_TAIL = re.compile(r"[A-Za-z0-9_-]{16}")  # longer than any signature of a chat's own button
_CLUB_LINK = re.compile(r"c([A-Za-z0-9_-]{28})")
_TABLE_LINK = re.compile(r"t([0-9]{1,9})-([0-9]{1,9})-([A-Za-z0-9_-]{16})")
_KEY_BYTES = 7


class Signer(NamedTuple):
    secret: bytes
    group: str
    reader: int

    def data(self, button: Button) -> str:
        return self._signed(":".join(str(part or "") for part in button))

    def keyboard(self, shared: Keyboard) -> Keyboard:
        return [[self._key(key) for key in row] for row in shared]

    def parse(self, data: str) -> Button | None:
        body = data.rpartition(":")[0]
        if not (data.isascii() and hmac.compare_digest(data, self._signed(body))):
            return None
        action, table, hand, step, value = body.split(":", 4)
        return Button(action, int(table or 0), int(hand or 0), int(step or 0), value)

    def table_link(self, table: int, departures: int) -> str:
        """It says that its reader has tapped Join in the group."""
        return f"t{table}-{departures}-{self._tail(f't{table}-{departures}')}"

    def _key(self, key: Key) -> Key:
        if "callback_data" not in key:
            return key
        action, table, hand, step, value = key["callback_data"].rpartition(":")[0].split(":", 4)
        button = Button(action, int(table), int(hand), int(step), value)
        return key | {"callback_data": self.data(button)}

    def _signed(self, body: str) -> str:
        return f"{body}:{self._tail(body)}"

    def _tail(self, body: str) -> str:
        text = f"{self.reader} {body}".encode()
        return _packed(self.group, hashlib.blake2b(text, key=self.secret, digest_size=5).digest())


def group_of_button(data: str) -> str | None:
    """None for a button of the private chat's own."""
    tail = data.rpartition(":")[2]
    return _unpacked(tail)[0] if _TAIL.fullmatch(tail) else None


class TableLink(NamedTuple):
    group: str
    table: int
    departures: int


def read_table_link(start: str) -> TableLink | None:
    found = _TABLE_LINK.fullmatch(start)
    return TableLink(_unpacked(found[3])[0], int(found[1]), int(found[2])) if found else None


def club_link(club: str, secret: bytes) -> str:
    return "c" + _packed(club, secret)


def read_club_link(start: str) -> tuple[str, bytes] | None:
    found = _CLUB_LINK.fullmatch(start)
    return _unpacked(found[1]) if found else None


def is_broken_link(start: str) -> bool:
    """Whether it begins as every club's does. It may have been cut short as it was passed on."""
    return start.startswith("cQ")


def _packed(group: str, rest: bytes) -> str:
    return base64.urlsafe_b64encode((-int(group)).to_bytes(_KEY_BYTES) + rest).decode()


def _unpacked(text: str) -> tuple[str, bytes]:
    packed = base64.urlsafe_b64decode(text)
    return str(-int.from_bytes(packed[:_KEY_BYTES])), packed[_KEY_BYTES:]
