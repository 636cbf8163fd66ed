"""Read a day and a time as people type them, and give every moment that they may mean.

The libraries for this pick one reading in silence, and take `21.30` for a date.
"""

import re
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from tgbot.languages.language import NAMES, Language, language, plain_letters
from tgbot.planning import time_words
from tgbot.planning.hours import CLOCK, DAWN, read_hour, read_range
from tgbot.planning.time_words import EVERY, NEXT, PARTS, WEEK, Part
from tgbot.play.numbers import read_seconds

_LONGEST = 80
_TOKEN = re.compile(
    rf"(?P<iso>\d{{4}}-\d\d-\d\d)|(?P<dated>\d\d?(?:/\d\d?(?:/\d+)?|\.\d\d?\.\d+))"
    rf"|(?P<ordinal>\d\d?)(?:st|nd|rd|th)|(?P<clock>\d\d?\.\d(?!\d)|{CLOCK})(?!\d)"
    rf"|(?P<until>[-–—]|(?:{time_words.UNTIL})\b)|(?P<word>[^\W\d]+)|\d+"
)
_SPAN = re.compile(r"(\d{1,4}(?:[.,]\d\d?)?)? ?([^\W\d]+)\.? ?")
_HOURS = {Part.NOON: "12:00", Part.MIDNIGHT: "00:00"}
_SUNDAY = 6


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

    def on_day_of(self, planned: datetime, now: datetime) -> list[datetime]:
        """What a bare time, or the plan's own weekday, may also mean once a game is planned."""
        day = planned.date()
        if self.days and not (self.is_weekday and day.weekday() in map(date.weekday, self.days)):
            return []
        moments = [datetime.combine(day, at, now.tzinfo) for at in self.times]
        if not self.days and planned.hour >= DAWN:  # Its evening runs on past midnight.
            moments += [m + timedelta(1) for m in moments if m.hour < DAWN]
        return [moment for moment in moments if moment > now]


@dataclass
class _Said:
    """The words of a text, sorted by kind."""

    days: list[date] = field(default_factory=list)
    weekdays: list[int] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    month: int | None = None
    part: Part | None = None
    until: int | None = None  # how many numbers stood before the last dash or "to"
    marks: set[str] = field(default_factory=set)  # the keys of _MARKS


_MARKS = {
    "weekly": time_words.WEEKLY,
    "every": EVERY,
    "next week": "next week",
    "next": NEXT,
    "this": time_words.THIS,
    "filler": time_words.FILLERS,
}


def read_wish(_: Language, text: str, today: date) -> Wish | None:
    """None unless every word is understood."""
    said = _sort_words(_, _prepared(_, text, today), today) if len(text) <= _LONGEST else None
    if said is None or (times := _take_numbers(said, today)) is None:
        return None
    named = sorted({day for n in said.weekdays for day in _weekdays(n, said.marks, today)})
    # A weekday beside a date settles it, or else contradicts it.
    fitting = [day for day in said.days if day.weekday() in said.weekdays]
    days = fitting or sorted({*said.days, *named})
    if not days and "this" in said.marks and said.part:
        days = [today]
    if not days and (not times or said.marks & {"every", "next", "next week"}):
        return None
    if said.part in (Part.NIGHT, Part.MIDNIGHT) and times and times[0].hour < DAWN:
        days = [day + timedelta(1) for day in days]  # Friday's night ends on Saturday.
    is_weekday = bool(named and not said.days and not said.marks & {"next", "next week"})
    return Wish(days, times, bool(said.marks & {"every", "weekly"}), is_weekday)


def _prepared(_: Language, text: str, today: date) -> str:
    """In plain letters, with each phrase made one word."""
    text = plain_letters(text).replace("in the ", "")
    for code in dict.fromkeys((_.code, "en", "ru")):
        for idiom in time_words.IDIOMS.get(code, ()):
            text = re.sub(*idiom, text)
    text = text.replace(plain_letters(_("Every week")), " weekly ")
    text = re.sub(rf"\b(?:{EVERY}) (?:{WEEK})\b", "weekly", text)
    text = re.sub(rf"\b(?:(?:{NEXT}) (?:{WEEK})|(?:minggu|pekan) depan)\b", "next_week", text)
    text = re.sub(rf"(?<=\d)(?:[- ]?(?:{time_words.AT_ENDING})|-і?и)\b", "", text)
    text = re.sub(
        rf"\b(?:{time_words.IN}) (\d{{1,3}}) (?:{time_words.DAYS})\b",
        lambda found: str(today + timedelta(int(found[1]))),
        text,
    )
    for name in (*_relative_days(), *_calendar(_.code, is_month=False), *PARTS):
        if " " in name:  # Such as the Azerbaijani Monday, "bazar ertəsi".
            text = text.replace(name, name.replace(" ", "_"))
    return text


def _sort_words(_: Language, text: str, today: date) -> _Said | None:
    said = _Said()
    for found in _TOKEN.finditer(text):
        word = (found["word"] or "").replace("_", " ")
        if found["clock"] or found["ordinal"]:
            said.numbers.append((found["clock"] or found["ordinal"]).strip())
        elif found["iso"] or found["dated"]:
            if not (days := _dates(found[0], today)):
                return None
            said.days += days
        elif found["until"]:
            if found[0].isalpha() and not said.numbers:
                return None
            said.until = len(said.numbers)
        elif marks := {mark for mark, words in _MARKS.items() if re.fullmatch(words, word)}:
            said.marks |= marks
        elif word in _relative_days():
            said.days.append(today + timedelta(_relative_days()[word]))
            said.part = PARTS.get(word, said.part)
        elif word in PARTS:
            said.part = PARTS[word]
        elif (weekday := _named(_, word, is_month=False)) is not None:
            said.weekdays.append(weekday)
        elif month := _named(_, word, is_month=True):
            said.month = month
        else:
            return None
    return said


def _take_numbers(said: _Said, today: date) -> list[time] | None:
    """Gives the times, and adds a date among the numbers to the days. None if any is left over."""
    numbers, part, end = list(said.numbers), said.part, None
    if part in _HOURS:
        if numbers[-1:] == ["12"] and not said.month:  # As in "12 noon", it adds nothing.
            numbers.pop()
        numbers.append(_HOURS[part])
    if len(numbers) > 1 and said.until == len(numbers) - 1:
        has_day = said.days or said.weekdays
        if len(numbers) > 2 or not (said.month or (_dates(numbers[0], today) and not has_day)):
            end = numbers.pop()
        elif "." in numbers[1] and "." in numbers[0] and read_range(numbers[0], numbers[1], part):
            return None  # "20.10-22.00" is a range, or a date and a time.
    if said.month or len(numbers) == 2:
        first = numbers.pop(0) if numbers else ""
        if said.month:
            first = f"{first}.{said.month}" if first.isdigit() else ""
        if not (days := _dates(first, today)):
            return None
        said.days += days
    if len(numbers) != 1:
        return None if numbers or end else []
    return (read_range(numbers[0], end, part) if end else read_hour(numbers[0], part)) or None


def _weekdays(weekday: int, marks: set[str], today: date) -> list[date]:
    ahead = (weekday - today.weekday()) % 7
    if "next week" in marks and today.weekday() != _SUNDAY:
        return [today + timedelta(7 + weekday - today.weekday())]
    # People differ on which Friday is the next, and on which week a Sunday belongs to.
    if marks & {"next", "next week"}:
        return [today + timedelta(days) for days in (ahead, ahead + 7) if days]
    return [today + timedelta(ahead)]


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


@cache
def _relative_days() -> dict[str, int]:
    days = dict(time_words.DAYS_AHEAD)
    for _ in map(language, NAMES):
        for name, ahead in ((plain_letters(_("today")), 0), (plain_letters(_("tomorrow")), 1)):
            days[name] = days[name.replace(" ", "")] = ahead
    return days


def _named(_: Language, word: str, is_month: bool) -> int | None:
    """A weekday from 0 or a month from 1. The group's own language is asked first."""
    for code in (_.code, "en", "ru"):
        names = _calendar(code, is_month)
        # The last letter may be a case ending, as in "в пятницу".
        forms = (word, re.sub(f"(?:{time_words.AT_ENDING})$", "", word))
        fitting = {names[form] for form in forms if form in names}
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
    """With dots the day comes first. With a slash or a dash, it depends on who is typing."""
    parts = re.split("[./-]", text)
    if len(parts) < 2 or not all(part.isdigit() and len(part) <= 4 for part in parts):
        return []
    is_iso = text.count("-") == 2
    one, other, *year = map(int, parts[::-1] if is_iso else parts)
    found = set()
    for day, month in [(one, other)] if is_iso or "." in text else [(one, other), (other, one)]:
        is_past = (month, day) < (today.month, today.day)
        try:
            found.add(date(2000 + year[0] % 2000 if year else today.year + is_past, month, day))
        except ValueError:
            continue
    return sorted(found)
