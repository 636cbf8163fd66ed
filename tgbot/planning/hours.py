"""Read a time of day, or a range of them, and give every time at which it may begin."""

import re
from datetime import time

from tgbot.planning.time_words import Part

CLOCK = (
    r"(\d{1,2})(?:(?:[:.h]|-(?!\d\d[:.]\d))(\d{2}))? ?"
    r"((?:am|pm|утра|вечера|дня)\b|a\.m\.|p\.m\.)?"
)
DAWN = 5
_LONGEST_RANGE_MINUTES = 12 * 60


def read_hour(text: str, part: Part | None) -> list[time]:
    """`20-30` is a time and `20-22` a range, but `19-20` may be either."""
    found = re.fullmatch(CLOCK, text)
    if found is None or "-" not in text:
        return _times(text, part)
    start, _dash, end = text.partition("-")
    starts = read_range(start, end, part)
    has_minutes = int(found[2]) > 24 or int(found[2]) % 5 == 0
    if not has_minutes or (starts and "m" in text):  # Whoever writes pm writes 8:10, not 8-10.
        return starts
    return sorted({*starts, *_times(text, part)})


def read_range(start: str, end: str, part: Part | None) -> list[time]:
    """The end only tells which start is meant, as in `8-10pm`."""
    ends = [_minutes(at) for at in _times(re.sub(r"^24\b", "00", end), part)]
    starts = _times(start, part)
    if re.match(r"1[3-9]|2\d", end):  # Both are by the 24-hour clock.
        starts = starts[:1]
    return [
        at
        for at in starts
        if any(0 < (until - _minutes(at)) % (24 * 60) < _LONGEST_RANGE_MINUTES for until in ends)
    ]


def _minutes(at: time) -> int:
    return 60 * at.hour + at.minute


def _times(text: str, part: Part | None) -> list[time]:
    found = re.fullmatch(CLOCK, text)
    if found is None:
        return []
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour > (12 if half else 23) or minute > 59:
        return []
    if half:
        return [time(hour % 12 + (0 if half[0] in "aу" else 12), minute)]
    if part and hour <= 12:
        is_small_hour = part in (Part.NIGHT, Part.MIDNIGHT) and hour % 12 < DAWN
        is_early = is_small_hour or hour == 0 or (part is Part.MORNING and hour < 12)
        return [time(hour % 12 + (0 if is_early else 12), minute)]
    is_either = 1 <= hour < 12 and not text.startswith("0")
    return [time(hour, minute), time(hour + 12, minute)] if is_either else [time(hour, minute)]
