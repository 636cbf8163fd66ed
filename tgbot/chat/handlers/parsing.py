"""Tell a command from talk, and ours from another bot's."""

import re
from typing import NamedTuple

_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,32})(?:@([A-Za-z0-9_]*))?(?:\s+(.*))?", re.DOTALL)


class Typed(NamedTuple):
    command: str
    argument: str
    is_addressed: bool  # to this bot by name


def addressee(text: str) -> str | None:
    """The name after a command's @."""
    found = _COMMAND.fullmatch(text.strip())
    return found[2] if found else None


def parse_command(text: str, username: str) -> Typed | None:
    """None for ordinary talk, and for another bot's command."""
    found = _COMMAND.fullmatch(text.strip())
    if found is None or (found[2] is not None and found[2].lower() != username.lower()):
        return None
    return Typed(found[1].lower(), " ".join((found[3] or "").split()), found[2] is not None)
