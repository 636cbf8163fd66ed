"""Read a day and a time as people type them, and give every moment that they may mean.

The libraries for this pick one reading in silence, and take `21.30` for a date.
"""

import re
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple
from zoneinfo import available_timezones

from babel.dates import get_day_names, get_month_names

from tgbot.languages.language import NAMES, Language, language, plain_letters
from tgbot.telegram.render.planning import USUAL_ZONES, city
from tgbot.telegram.routing import time_words
from tgbot.telegram.routing.time_words import PARTS, Part
from tgbot.telegram.routing.vocabulary import read_seconds

_LONGEST = 80
_FILLERS = re.compile(
    "at|on|this|next|the|of|h|a|for|oclock|around|в|во|във|на|от|ч|час|часа|часов|о|об|у|годині"
    "|сағат|күні|gunu|saat|sagat|soat|jam|pukul|hari"
)
_WEEKLY = r"every|each|weekly|кажд\w+|еженедельно"
_CLOCK = r"(\d{1,2})(?:[:.h-](\d{2}))? ?(am|pm|a\.m\.|p\.m\.|утра|вечера|дня)?"
_TOKEN = re.compile(
    rf"(?P<iso>\d{{4}}-\d\d-\d\d)|(?P<dated>\d\d?(?:/\d\d?(?:/\d+)?|\.\d\d?\.\d+))"
    rf"|(?P<ordinal>\d\d?)(?:st|nd|rd|th)|(?P<clock>\d\d?\.\d(?!\d)|{_CLOCK})(?!\d)|(?P<word>[^\W\d]+)|\d+"
)
_SPAN = re.compile(r"(\d{1,4}(?:[.,]\d\d?)?)? ?([^\W\d]+)\.? ?")
_HOURS = {Part.NOON: "12:00", Part.MIDNIGHT: "00:00"}
_DAWN = 5


class Wish(NamedTuple):
    days: list[date]  # none if only a time was typed
    times: list[time]  # none if only a day was
    weekly: bool
    is_weekday: bool

    def moments(self, now: datetime) -> list[datetime]:
        """Those that are yet to come. A bare time, or a day of the week, means the next such."""
        step = timedelta(days=7 if self.is_weekday else 0 if self.days else 1)
        moments = (
            datetime.combine(day, at, now.tzinfo)
            for day in self.days or [now.date()]
            for at in self.times
        )
        return sorted(m for m in {m if m > now else m + step for m in moments} if m > now)


def read_wish(_: Language, text: str, today: date) -> Wish | None:
    """None unless every word is understood."""
    text = plain_letters(text) if len(text) <= _LONGEST else "?"
    weekly = f"{re.escape(plain_letters(_('Every week')))}|\\b(?:{_WEEKLY})\\b(?: week| неделю)?"
    text, is_weekly = re.subn(weekly, " ", text)
    if idiom := time_words.IDIOMS.get(_.code):
        text = re.sub(*idiom, text)
    text = re.sub(
        rf"\b(?:{time_words.IN}) (\d{{1,3}}) (?:{time_words.DAYS})\b",
        lambda found: str(today + timedelta(int(found[1]))),
        text.replace("in the ", ""),
    )
    for name in (*_relative_days(), *_calendar(_.code, is_month=False), *PARTS):
        if " " in name:  # Such as the Azerbaijani Monday, "bazar ertəsi".
            text = text.replace(name, name.replace(" ", "_"))
    days: list[date] = []
    numbers: list[str] = []
    month, is_weekday, part = None, False, None
    for found in _TOKEN.finditer(text):
        word = found["word"] and found["word"].replace("_", " ")
        if found["clock"] or found["ordinal"]:
            numbers.append((found["clock"] or found["ordinal"]).strip())
        elif found["iso"] or found["dated"]:
            if not (days := _dates(found[0], today)):
                return None
        elif word and _FILLERS.fullmatch(word):
            continue
        elif word in _relative_days():
            days, part = [today + timedelta(_relative_days()[word])], PARTS.get(word, part)
        elif word in PARTS:
            part = PARTS[word]
        elif word and (weekday := _named(_, word, is_month=False)) is not None:
            if not days:
                days, is_weekday = [today + timedelta((weekday - today.weekday()) % 7)], True
        elif not word or (month := _named(_, word, is_month=True)) is None:
            return None
    if part in _HOURS:  # As in "12 noon", the number adds nothing.
        numbers = [
            *(numbers[:-1] if numbers[-1:] == ["12"] and not month else numbers),
            _HOURS[part],
        ]
    if month or len(numbers) == 2:
        first = numbers.pop(0) if numbers else ""
        if not (days := _dates(f"{first}.{month}" if month else first, today)):
            return None
        is_weekday = False
    times = _times(numbers[0], part) if len(numbers) == 1 else []
    if len(times) < len(numbers) or not (days or times):
        return None
    if part in (Part.NIGHT, Part.MIDNIGHT) and times and times[0].hour < _DAWN:
        days = [day + timedelta(1) for day in days]  # Friday's night ends on Saturday.
    return Wish(days, times, bool(is_weekly), is_weekday)


def read_delay(_: Language, text: str) -> int | None:
    """The seconds that `in 2 hours`, `in 1h30`, `через час` or `30 min` stand for."""
    typed = plain_letters(text) if len(text) <= _LONGEST else ""
    typed, is_marked = re.subn(f"^(?:{time_words.IN}) | (?:{time_words.LATER})$", "", typed)
    typed = re.sub(rf"(?:{time_words.HALF_AN_HOUR})\w*", "30 min", typed)
    typed = re.sub(r"(?<=\dh)(\d\d)$", r"\1m", re.sub(r"\b(?:an?|one|and|и) ", "", typed))
    seconds = 0.0
    for count, word in _SPAN.findall(typed):
        stem = re.sub(f"(?:{time_words.CASE_ENDING})$", "", word)
        unit = read_seconds(_, f"1 {word}") or read_seconds(_, f"1 {stem}") or 0
        if unit < 60:
            return None
        seconds += unit * float(count.replace(",", ".") or 1)
    # With no "in", many languages mean a time of day by "20 hours".
    is_delay = is_marked or seconds < 3600 or "hour" in typed
    return round(seconds) if is_delay and seconds >= 60 and not _SPAN.sub("", typed) else None


def read_zone(_: Language, text: str) -> str | None:
    """`Berlin`, `Москва`, `Asia/Ashgabat` or `UTC+5`."""
    typed = plain_letters(text[:_LONGEST]).replace("_", " ").replace("−", "-")
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::(00|30|45))?", typed):
        hours = int(offset[2])
        return f"UTC{offset[1]}{hours:02}:{offset[3] or '00'}" if hours <= 14 else None
    usual = {plain_letters(city(_, zone)): zone for zone in USUAL_ZONES}
    return usual.get(typed) or _zones_by_name().get(typed)


@cache
def _zones_by_name() -> dict[str, str]:
    zones = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    names = {zone.lower().replace("_", " "): zone for zone in zones}
    cities = {name.rpartition("/")[2]: zone for name, zone in names.items()}
    return names | cities | dict.fromkeys(("utc", "gmt"), "UTC+00:00")


@cache
def _relative_days() -> dict[str, int]:
    days = {"tonight": 0, "day after tomorrow": 2, "послезавтра": 2}
    for _ in map(language, NAMES):
        for name, ahead in ((plain_letters(_("today")), 0), (plain_letters(_("tomorrow")), 1)):
            days[name] = days[name.replace(" ", "")] = ahead
    return days


def _named(_: Language, word: str, is_month: bool) -> int | None:
    """A weekday from 0 or a month from 1. The group's own language is asked first."""
    for code in (_.code, "en", "ru"):
        names = _calendar(code, is_month)
        # The last letter may be a case ending, as in "в пятницу".
        fitting = {names[word]} if word in names else set()
        if not fitting and len(word) >= 3:
            fitting = {
                n
                for name, n in names.items()
                if name.startswith(word) or (len(word) > 4 and name[:-1] == word[:-1])
            }
        if len(fitting) == 1:
            return fitting.pop()
    return None


@cache
def _calendar(code: str, is_month: bool) -> dict[str, int]:
    names = get_month_names if is_month else get_day_names
    return {
        plain_letters(name).rstrip("."): number
        for forms in (
            names("wide", "format", code),
            names("wide", "stand-alone", code),
            names("abbreviated", "format", code),
        )
        for number, name in forms.items()
        if len(name.rstrip(".")) > 1  # Without its accent, the Azerbaijani Ç. is another day.
    }


def _dates(text: str, today: date) -> list[date]:
    """With dots the day comes first. With slashes, it depends on who is typing."""
    parts = re.split("[./-]", text)
    if len(parts) < 2 or not all(part.isdigit() and len(part) <= 4 for part in parts):
        return []
    one, other, *year = map(int, parts[::-1] if "-" in text else parts)
    found = set()
    for day, month in [(one, other), (other, one)] if "/" in text else [(one, other)]:
        is_past = (month, day) < (today.month, today.day)
        try:
            found.add(date(2000 + year[0] % 2000 if year else today.year + is_past, month, day))
        except ValueError:
            continue
    return sorted(found)


def _times(text: str, part: Part | None) -> list[time]:
    found = re.fullmatch(_CLOCK, text)
    if found is None:
        return []
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    if hour > (12 if half else 23) or minute > 59:
        return []
    if half:
        return [time(hour % 12 + (0 if half[0] in "aу" else 12), minute)]
    if part and hour <= 12:
        is_small_hour = part in (Part.NIGHT, Part.MIDNIGHT) and hour % 12 < _DAWN
        is_early = is_small_hour or hour == 0 or (part is Part.MORNING and hour < 12)
        return [time(hour % 12 + (0 if is_early else 12), minute)]
    is_either = 1 <= hour < 12 and not text.startswith("0")
    return [time(hour, minute), time(hour + 12, minute)] if is_either else [time(hour, minute)]
