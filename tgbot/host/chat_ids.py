"""Chats' ids, and the ids of clubs, which are groups that have no chat."""

import re
import unicodedata

FIRST_CLUB = -(1 << 54)  # Telegram's own ids have at most 52 bits.

_PASTED = re.compile(
    r"""[`"'«“(<]*([-‐‑‒–—−]\s?)?([0-9]+|[0-9]{1,3}(?:[\s,][0-9]{3})+)[`"'»”)>.,:]*"""
    r"(?:\s+(?:tables|banned|set aside).*)?"
)


def is_club(chat: int) -> bool:
    return chat <= FIRST_CLUB


def new_club_id(entropy: bytes) -> int:
    """From 6 random bytes."""
    return FIRST_CLUB - int.from_bytes(entropy)


def parse_chat_id(text: str) -> int | None:
    """As people paste it: with any dash, in thousands, or with the rest of its line in a list."""
    visible = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    found = _PASTED.fullmatch(visible.strip())
    number = "-" * bool(found[1]) + re.sub(r"\D", "", found[2]) if found else ""
    return int(number) if re.fullmatch(r"-?[1-9][0-9]{0,17}", number) else None
