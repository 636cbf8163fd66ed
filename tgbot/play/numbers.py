"""Read amounts, limits and durations as people type them."""

import re
import unicodedata
from functools import cache

from babel.units import format_unit

from tgbot.languages.language import Language, language, plain_letters
from tgbot.play.text import words

# \d and int() take the digits of any script. U+066C is the Arabic thousands separator.
_AMOUNT = re.compile(r"(\d{1,15}|\d{1,3}(?:[,\u066c ]\d{3}){1,4}) ?([kк]?)")
_DURATION = re.compile(r"(\d{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|)")
_UNLIMITED = ("unlimited", "∞")
_LONGEST = 64
_UNITS = {"second": 1, "minute": 60, "hour": 3600}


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


def read_seconds(_: Language, text: str) -> int | None:
    found = re.fullmatch(r"(\d{1,9}) ?(\D+?)\.?", plain_letters(text))
    for speaker in (_, language("en"), language("ru")):
        if found and found[2] in _unit_words(speaker):
            return int(found[1]) * _unit_words(speaker)[found[2]]
    return parse_seconds(text)


@cache
def _unit_words(_: Language) -> dict[str, int]:
    def word(text: str) -> str:
        return plain_letters(re.sub(r"[\d.]", "", text))

    known = {"м": 60}  # how the example "30m" is typed in Cyrillic
    for unit, seconds in _UNITS.items():
        for count in (1, 2, 5):
            known[word(format_unit(count, f"duration-{unit}", "long", locale=_.code))] = seconds
            known[word(format_unit(count, f"duration-{unit}", "short", locale=_.code))] = seconds
        known[word(words.duration(_, 5 * seconds))] = seconds
    # "сек" and "час" are neither the long form nor the short.
    return {name[:3]: seconds for name, seconds in known.items()} | known
