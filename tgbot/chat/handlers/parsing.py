"""Read commands, amounts and durations as people type them."""

import re
import unicodedata
from typing import NamedTuple

_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,32})(?:@([A-Za-z0-9_]*))?(?:\s+(.*))?", re.DOTALL)
# \d and int() take the digits of any script. U+066C is the Arabic thousands separator.
_AMOUNT = re.compile(r"(\d{1,15}|\d{1,3}(?:[,\u066c ]\d{3}){1,4}) ?([kк]?)")
_DURATION = re.compile(r"(\d{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|)")
_UNLIMITED = ("unlimited", "∞")
_LONGEST = 64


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


def parse_amount(text: str) -> int | None:
    """`1000`, `1,000`, `1 000` or `1k`."""
    found = _AMOUNT.fullmatch(_plain(text))
    if found is None:
        return None
    return int(re.sub(r"\D", "", found[1])) * (1000 if found[2] else 1)


def parse_seconds(text: str) -> int | None:
    """`90`, `90 s`, `5m` or `2 hours`."""
    found = _DURATION.fullmatch(_plain(text))
    return int(found[1]) * {"m": 60, "h": 3600}.get(found[2][:1], 1) if found else None


def is_unlimited(text: str) -> bool:
    return _plain(text) in _UNLIMITED


def parse_limits(text: str) -> list[int | None] | None:
    """`[min]` or `[min, max]`, where None is unlimited."""
    text = _plain(text)
    # "10 500" is two numbers, and "1 000" is one: only a group that starts with 0 settles it.
    for gap in re.finditer(r" ?[-–—] ?|,? ", text):
        low, high = parse_amount(text[: gap.start()]), text[gap.end() :]
        if low is not None and is_unlimited(high):
            return [low, None]
        if low is not None and parse_amount(high) is not None and int(high[0]):
            return [low, parse_amount(high)]
    minimum = parse_amount(text)
    return None if minimum is None else [minimum]


def _plain(text: str) -> str:
    if len(text) > _LONGEST:
        return ""
    # Keyboards for right-to-left scripts put direction marks around numbers.
    letters = (c for c in text if unicodedata.category(c) != "Cf")
    return " ".join("".join(letters).replace("，", ",").lower().split())
