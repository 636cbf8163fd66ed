"""Links to the bot's private chat, and how one to the Mini App names a place."""

import hashlib
import re

PRIVATE = "private"  # the start parameter for one's own chat with the bot


HOME = "home"  # and for the list of where one plays
CALL_ME = "calls"  # after /start

_START = re.compile(r"(-[0-9]{1,19})(?:_([0-9]{1,10}))?")


def start_url(bot: str, start: str) -> str:
    return f"https://t.me/{bot}?start={start}"


def start_in(text: str, bot: str) -> str | None:
    """What follows /start, if a text that is no command holds such a link."""
    found = re.search(
        rf"\bt\.me/{re.escape(bot)}/?\?start=([\w-]+)", text, re.IGNORECASE | re.ASCII
    )
    return found[1] if found and not text.startswith("/") else None


def page_pass(secret: str) -> str:
    """What a person sends after /start to vouch for the page that holds this secret."""
    return "p" + hashlib.sha256(secret.encode()).hexdigest()[:32]


def read_page_pass(start: str) -> str | None:
    return start if re.fullmatch("p[0-9a-f]{32}", start) else None


def start_parameter(group: str, topic: int | None) -> str:
    if not group.startswith("-"):
        return PRIVATE
    return group if topic is None else f"{group}_{topic}"


def place_named(start: str, user: int) -> tuple[str, int | None] | None:
    """A group's key and a topic. Anyone can type any start parameter, so this admits nobody."""
    if start == PRIVATE:
        return str(user), None
    found = _START.fullmatch(start)
    return (found[1], int(found[2]) if found[2] else None) if found else None
