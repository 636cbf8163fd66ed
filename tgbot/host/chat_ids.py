"""Chats' ids, and the ids of clubs, which are groups that have no chat."""

import re

FIRST_CLUB = -(1 << 54)  # Telegram's own ids have at most 52 bits.


def is_club(chat: int) -> bool:
    return chat <= FIRST_CLUB


def new_club_id(entropy: bytes) -> int:
    """From 6 random bytes."""
    return FIRST_CLUB - int.from_bytes(entropy)


def parse_chat_id(text: str) -> int | None:
    """As people paste it."""
    number = text.strip().replace("−", "-").replace("–", "-")
    return int(number) if re.fullmatch(r"-?[1-9][0-9]{0,17}", number) else None
