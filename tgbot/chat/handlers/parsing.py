"""Tell a command from talk, and ours from another bot's."""

import re
from typing import NamedTuple

# Phones put direction marks and spaces before the slash, and some have a wide one.
_SLASH = re.compile(r"[\s\u200b-\u200f\u2066-\u2069\ufeff]*[/／]+ ?(?=\S)")
_ADDRESS = re.compile(r"\S*?@([A-Za-z0-9_]+)")


class Typed(NamedTuple):
    text: str  # after the slash, and without the bot's name
    is_addressed: bool  # to this bot by name


def is_command(text: str) -> bool:
    return _SLASH.match(text) is not None


def addressee(text: str) -> str | None:
    """The name after a command's @."""
    found = _ADDRESS.match(text, slash.end()) if (slash := _SLASH.match(text)) else None
    return found[1] if found else None


def parse_command(text: str, username: str) -> Typed | None:
    """None for ordinary talk, and for another bot's command."""
    if called := re.fullmatch(rf"(?ais)(@{username})\b[\s,:/]*(.+)", text):
        text = f"/{called[2]} {called[1]}"
    slash, name = _SLASH.match(text), addressee(text)
    if slash is None or (name and name.lower() != username.lower()):
        return None
    rest, mentions = re.subn(rf"(?ai)@{username}\b", " ", text[slash.end() :])
    return Typed(" ".join(rest.split()), mentions > 0)
