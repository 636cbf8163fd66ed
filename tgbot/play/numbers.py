"""Read amounts, limits and durations as people type them."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Literal

from babel.numbers import format_compact_decimal
from babel.units import format_unit

from tgbot.languages.language import NAMES, Language, language, plain_letters
from tgbot.play.text import words

# \d and int() take the digits of any script. Chips are whole, so three digits after a mark are
# thousands, whichever mark it is. U+066B and U+066C are the Arabic marks.
_AMOUNT = re.compile(
    r"(?P<whole>\d{1,15}|[^\D0]\d{0,2}(?P<mark>[,.'’\u066c ])\d{3}(?:(?P=mark)\d{3}){0,3})"
    r"(?:[.,\u066b](?P<part>\d\d?))? ?(?P<unit>[^\W\d]*)\.?"
)
_DURATION = re.compile(r"(\d{1,9}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|)")
_UNLIMITED = ("unlimited", "∞")
_LONGEST = 64
_FORMS: tuple[Literal["short", "long"], ...] = ("short", "long")
_WIDE = str.maketrans("，．ｋＫ", ",.kk", "\ufe0f\u20e3")  # and a keycap's frame
_UNITS = {"second": 1, "minute": 60, "hour": 3600}


def parse_amount(text: str) -> int | None:
    """`1500`, `1,500`, `1 500` or `1.5k`. Every screen reads its amounts here."""
    found = _AMOUNT.fullmatch(_plain(text))
    scale = found and _scales().get(plain_letters(found["unit"]))
    if found is None or scale is None or (scale > 1 and found["mark"] in (",", ".")):
        return None  # `1.250k` has two readings.
    digits = re.sub(r"\D", "", found["whole"])
    amount = Fraction(int(digits + (found["part"] or "")) * scale, 10 ** len(found["part"] or ""))
    return int(amount) if amount.denominator == 1 else None


@cache
def _scales() -> dict[str, int]:
    """No other single letter counts: Turkish `B` is a thousand, and English `B` a billion."""
    scales = {"": 1, "k": 10**3, "к": 10**3, "kk": 10**6, "кк": 10**6, "m": 10**6}
    for code, scale, count, form in product(NAMES, (10**3, 10**6), (1, 2, 5), _FORMS):
        text = format_compact_decimal(count * scale, format_type=form, locale=code)
        if len(word := plain_letters(text).strip("0123456789. ")) > 1:
            scales[word] = scale
    return scales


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
    return " ".join("".join(letters).translate(_WIDE).lower().split())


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
