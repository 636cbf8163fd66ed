"""Read a day and a time as people type them, and give every moment that they may mean.

Words become terms, and rules take terms in every way that they can. What no rule takes is named,
never passed over. The libraries for this pick one reading in silence, and take `21.30` for a date.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import accumulate, product
from typing import NamedTuple

from tgbot.languages.language import Language, plain_letters
from tgbot.planning.plans import Aim
from tgbot.planning.time_words import terms

USUAL_HOURS = (12, 15, 17, 18, 19, 20, 21, 22)
_LONGEST, _MOST_WORDS = 100, 16
_DAWN = 5  # Until then, "tomorrow" may also be the day that has just begun.
_LONGEST_BARE_SHIFT = 6 * 60  # "На 20 часов" is a time of day.
_PARTS = {  # Their hours, which run on past a day's end.
    "morning": range(12),
    "afternoon": range(12, 19),
    "daytime": range(11, 19),
    "evening": range(13, 25),
    "night": (*range(_DAWN), *range(18, 24 + _DAWN)),
}
_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d|\d+(?:[:./,]\d+)*|(?:[^\W\d_]|['`‘’\u0300-\u036f])+"
    r"|(?<!\d)-|-(?![^\W\d])|[–—+<>]"  # The dash of "13-го" is no word.
)


class Wish(NamedTuple):
    moments: tuple[int, ...] = ()  # yet to come. For a day with no hour, its usual ones.
    has_day: bool = False
    has_hour: bool = False
    period: int = 0  # the days after which the same words mean another moment: 1, 7 or never
    weekly: bool = False
    aim: Aim | None = None
    unread: str = ""  # the words that were not understood
    shifts: tuple[int, ...] = ()  # in minutes from a plan's own time, as in "an hour later"
    keeps_day: bool = False  # It names only a week, so a plan stays on its own day of the week.
    keeps_hour: bool = False
    halves: tuple["Wish", ...] = ()  # of a move that may say both what moves, and where to

    @property
    def has_time(self) -> bool:
        return self.has_day or self.has_hour


class _Said(NamedTuple):
    """One reading. A text can fill each field only once."""

    dates: tuple[date, ...] | None = None
    weekday: int | None = None
    week: str | None = None  # "next", "next week" or "this week"
    minutes: tuple[int, ...] | None = None  # from the day's start
    part: str | None = None
    delay: float | None = None  # in minutes
    shifts: tuple[int, ...] | None = None
    weekly: bool | None = None
    aim: Aim | None = None
    keeps_hour: bool | None = None

    @property
    def period(self) -> int:
        if self.dates or self.week or not self.minutes:
            return 0
        return 1 if self.weekday is None else 7

    @property
    def is_whole_week(self) -> bool:
        return self.week is not None and self.weekday is None


def _clock(text: str) -> tuple[int, ...]:
    text = text.replace("noon", "12").replace("midnight", "24")
    hour, minute = [*map(int, re.findall(r"\d+", text)), 0][:2]
    if minute > 59 or (hour, minute) > ((12, 59) if text.endswith("m") else (24, 0)):
        return ()
    if text.endswith("m"):
        return (60 * (hour % 12 + 12 * text.endswith("pm")) + minute,)
    is_either = hour < 12 and text[0] != "0"
    return tuple(60 * (hour + half) + minute for half in (0, 12)[: 1 + is_either])


def _range(start: str, end: str) -> tuple[int, ...]:
    """The end only tells which start is meant, as in `8-10pm`."""
    if "." in start and ":" in end:  # "15.02 - 20:00" is a date and a time.
        return ()
    starts = _clock(start)[: 1 if re.match(r"1[3-9]|2\d", end) else 2]
    return tuple(at for at in starts if any(0 < (e - at) % 1440 < 720 for e in _clock(end)))


def _date(today: date, day: str, month: str, year: str | None = None) -> tuple[date, ...]:
    is_past = (int(month), int(day)) < (today.month, today.day)
    with suppress(ValueError):
        number = int(f"20{year}"[-4:]) if year else today.year + is_past
        return (date(number, int(month), int(day)),)
    return ()


def _either_date(today: date, one: str, other: str, year: str | None = None) -> tuple[date, ...]:
    return _date(today, one, other, year) + _date(today, other, one, year)


def _nth(today: date, day: str, weekday: str | None = None, within: int = 62) -> _Said:
    days = (today + timedelta(ahead) for ahead in range(within))
    dates = tuple(d for d in days if d.day == int(day) and weekday in (None, str(d.weekday())))
    return _Said(dates[:1], dates[0].weekday() if dates else None)


def _delay(*span: str | None) -> _Said:
    count, unit, minutes, alone = span
    hours = float((count or "1").replace(",", ".")) if unit else 0
    return _Said(delay=60 * hours + int(minutes or alone or 0))


def _shift(sign: int, *span: str | None) -> _Said:
    """With no sign, it may be either way. What is later with no plan to move is from now."""
    minutes = int(_delay(*span).delay or 0)
    if not sign:
        return _Said(shifts=(-minutes, minutes) * (minutes <= _LONGEST_BARE_SHIFT))
    return _Said(shifts=(sign * minutes,), delay=minutes if sign > 0 else None)


def _in_days(count: str | None, unit: str) -> int:
    return int(count or 1) * (7 if unit == "week" else 1)


def _shift_days(count: str | None, unit: str, way: str | None) -> _Said:
    signs = {"later": (1,), "earlier": (-1,), None: (-1, 1)}[way]
    return _Said(shifts=tuple(sign * 1440 * _in_days(count, unit) for sign in signs))


_DAYS = r"(?:(\d{1,3}) |one )?(days|daytime|week)"
_N, _DAY, _YEAR = r"(\d\d?)", r"day(\d)", r"(\d\d|20\d\d)"
_CLOCK = r"(\d\d?(?:[:.]\d\d)?(?: [ap]m)?|noon|midnight)"
_COUNT = r"(?:(\d{1,4}(?:[.,]\d\d?)?) |one )?"
_SPAN = rf"(?:{_COUNT}(%s)(?:(?: and)? {_N}(?: minute)?)?|(\d{{1,6}}) minute)"
_ANY_SPAN, _PART = _SPAN % "hours?", f"({'|'.join(_PARTS)})"
_NO_COUNT = r"(?! (?:\?|[ap]m|th|week|days|hours|minute|month\d+) )"
_AT = "(?:at|for)"
_LENGTH = re.compile(rf"(?<=for [1-6] )hour\b(?! {_PART})")  # "На 2 часа" is no time of day.

# Each is given today's date and its pattern's groups.
_RULES: dict[str, Callable[..., _Said]] = {
    r"at|for|the|please|about(?! \d+ th)|-(?! \d+ (?![ap]m))": lambda t: _Said(),
    rf"(?:(?<=\d )|(?<=th ))hour|hour(?= (?:{'|'.join(_PARTS)}) \d| \d)": lambda t: _Said(),
    r"(move|add|cancel|skip)(?:(?<=move)(?: please)? until)?": lambda t, aim: _Said(aim=Aim(aim)),
    # A time of day
    r"(\d\d?(?:[:.]\d\d)? [ap]m|\d\d?[:.]\d\d)": lambda t, at: _Said(minutes=_clock(at)),
    rf"(?<!the )(?<!\? ){_N}{_NO_COUNT}(?! day\d)": lambda t, at: _Said(minutes=_clock(at)),
    rf"(?:{_AT}|hour) {_N}(?= day\d)": lambda t, at: _Said(minutes=_clock(at)),
    rf"(?<=at )hour(?! \d)|(?<!\d )hour(?= {_PART} (?!\d))": lambda t, _: _Said(
        minutes=_clock("1")
    ),
    rf"about {_N} th": lambda t, at: _Said(minutes=_clock(at)),
    r"(\d\d? (?:hour \d\d|(?:- )?(?:00|15|30|45)|- (?:\d[05]|2[6-9]|[345]\d)))(?: minute)?": (
        lambda t, at: _Said(minutes=_clock(at))
    ),
    r"(?:12 )?(noon|midnight)": lambda t, at: _Said(minutes=_clock(at)),
    rf"{_CLOCK} (?:-|until) {_CLOCK}{_NO_COUNT}": lambda t, *ends: _Said(minutes=_range(*ends)),
    r"(5|10|20|25) until ((?:[1-9]|1[0-2])(?: [ap]m)?)": (
        lambda t, before, at: _Said(minutes=tuple((m - int(before)) % 1440 for m in _clock(at)))
    ),
    _PART: lambda t, part: _Said(part=part),
    rf"this {_PART}": lambda t, part: _Said((t,), part=part),
    # A day of the week
    rf"(?:this )?{_DAY}(?: this(?! week))?": lambda t, n: _Said(weekday=int(n)),
    rf"next {_DAY}|{_DAY} next": lambda t, n, m: _Said(weekday=int(n or m), week="next"),
    r"(next week|this week)": lambda t, week: _Said(week=week),
    rf"every {_AT}? ?{_DAY}|{_DAY} every": lambda t, n, m: _Said(weekday=int(n or m), weekly=True),
    r"every week|week every": lambda t: _Said(weekly=True),
    # A date. With dots the day comes first, and with a slash it depends on who is typing.
    r"ahead(\d)": lambda t, n: _Said((t + timedelta(int(n)),)),
    rf"in {_DAYS}": lambda t, n, unit: _Said((t + timedelta(_in_days(n, unit)),)),
    r"(20\d\d)-(\d\d)-(\d\d)": lambda t, *parts: _Said(_date(t, *parts[::-1])),
    rf"{_N}\.{_N}(?:\.{_YEAR})?": lambda t, *parts: _Said(_date(t, *parts)),
    rf"{_N}/{_N}(?:/{_YEAR})?": lambda t, *parts: _Said(_either_date(t, *parts)),
    rf"{_N} - {_N}(?= (?:{_AT} )?\d)": lambda t, *parts: _Said(_either_date(t, *parts)),
    rf"{_N}(?: th)?(?: of)? month(\d+)(?: (20\d\d))?": lambda t, *parts: _Said(_date(t, *parts)),
    rf"(?<! \d )(?<! \d\d )month(\d+) (?:the )?{_N}(?: th)?(?: (20\d\d))?": (
        lambda t, month, day, year: _Said(_date(t, day, month, year))
    ),
    # "The 2nd Saturday" is no date.
    rf"(?<!every )(?:{_N} th(?: th)?|the {_N})(?! day\d)": (lambda t, n, m: _nth(t, n or m)),
    rf"{_DAY} (?:the )?{_N} th": lambda t, n, day: _nth(t, day, n),
    rf"{_DAY} {_N}": lambda t, n, day: _nth(t, day, n, within=8),
    # From now. With no "in", many languages mean a time of day by "20 hours".
    rf"in {_ANY_SPAN}": lambda t, *parts: _delay(*parts),
    rf"{_ANY_SPAN} (?:hence|beyond)": lambda t, *parts: _delay(*parts),
    rf"(?<=^ )(?!.* move ){_SPAN % 'hours'}": lambda t, *parts: _delay(*parts),
    # From a plan's own time
    rf"{_ANY_SPAN} (?:later|beyond)": lambda t, *parts: _shift(1, *parts),
    rf"later (?:for )?{_ANY_SPAN}": lambda t, *parts: _shift(1, *parts),
    rf"{_ANY_SPAN} earlier": lambda t, *parts: _shift(-1, *parts),
    rf"earlier (?:for )?{_ANY_SPAN}": lambda t, *parts: _shift(-1, *parts),
    rf"(?!hour \d)(?<!at ){_ANY_SPAN}": lambda t, *parts: _shift(0, *parts),
    rf"{_DAYS} (later|earlier)": lambda t, n, unit, way: _shift_days(n, unit, way),
    rf"(later|earlier) (?:for )?{_DAYS}": lambda t, way, n, unit: _shift_days(n, unit, way),
    rf"(?<!at )(?:(?<=for )|(?=\d|one )){_DAYS}": lambda t, n, unit: _shift_days(n, unit, None),
    "same": lambda t: _Said(keeps_hour=True),
}
_PATTERNS = [(re.compile(f"(?:{pattern}) "), rule) for pattern, rule in _RULES.items()]


def read_wish(_: Language, text: str, now: datetime) -> Wish:
    typed = list(_terms(_, text)) if len(text) <= _LONGEST else None
    if typed is None or len(typed) > _MOST_WORDS:
        return Wish(unread=text[: _LONGEST // 3] + "…")
    wish = _wish(typed, text, now)
    rest = [each for each in typed if each[0] != "move"]
    to = next((at for at, each in enumerate(rest) if each[0] in ("until", "for")), 0)
    if wish.aim is Aim.MOVE and to:
        verb = [each for each in typed if each[0] == "move"]
        old, new = _wish(rest[:to], text, now), _wish(verb + rest[to:], text, now)
        if old.has_time and new.has_time:
            unread = f"{old.unread} {new.unread}".strip()
            return wish._replace(halves=(old, new._replace(unread=unread)))
    return wish


def _wish(typed: list[tuple[str, tuple[int, int]]], text: str, now: datetime) -> Wish:
    """From the readings that leave the fewest words over."""
    line = _LENGTH.sub("hours", " ".join(term for term, _span in typed))
    words = (line if "move" in line else line.replace("beyond", "hence")).split()
    todays = {now.date(), (now - timedelta(hours=_DAWN)).date()}
    readings = [
        (left, said, moments)
        for today in sorted(todays)
        for said, left in _readings(words, today).items()
        if (moments := _moments(said, today, now)) is not None
    ]
    left, said, _first = min(readings, key=lambda each: (len(each[0]), each[0]))
    best = [each for each in readings if len(each[0]) == len(left)]
    spans = sorted({typed[at][1] for at in left})
    unread = "".join(c if any(a <= i < b for a, b in spans) else " " for i, c in enumerate(text))
    return Wish(
        tuple(sorted({moment for each in best for moment in each[2]})),
        has_day=bool(said.dates or said.week) or said.weekday is not None,
        has_hour=all(s.minutes or s.shifts or s.delay is not None for _left, s, _at in best),
        period=max(each[1].period for each in best),
        weekly=bool(said.weekly),
        aim=said.aim,
        unread=" ".join(unread.split()),
        shifts=tuple(sorted({shift for each in best for shift in each[1].shifts or ()})),
        keeps_day=said.is_whole_week,
        keeps_hour=bool(said.keeps_hour)
        or (said.is_whole_week and not (said.minutes or said.part)),
    )


def _terms(_: Language, text: str) -> Iterator[tuple[str, tuple[int, int]]]:
    """Each with its place in the text. An unknown word is `?`."""
    tokens = [token for token in _TOKEN.finditer(text) if plain_letters(token[0])]
    while tokens:
        words = [re.sub("[–—]", "-", plain_letters(token[0])) for token in tokens[:3]]
        count = next((n for n in (3, 2) if n <= len(words) and " ".join(words[:n]) in terms(_)), 1)
        meant = terms(_).get(" ".join(words[:count]), "?")
        if tokens[0][0][0].isdecimal():
            meant = "".join(str(unicodedata.decimal(c, c)) for c in tokens[0][0])
        yield from ((term, (tokens[0].start(), tokens[count - 1].end())) for term in meant.split())
        del tokens[:count]


def _readings(words: list[str], today: date) -> dict[_Said, tuple[int, ...]]:
    """Every way to take the words by the rules, with the places of those that it leaves over."""
    line = f" {' '.join(words)} "
    starts = list(accumulate((len(word) + 1 for word in words), initial=1))
    reached: list[dict[_Said, tuple[int, ...]]] = [{_Said(): ()}, *({} for _word in words)]
    for at in range(len(words)):
        steps: list[tuple[int, _Said, tuple[int, ...]]] = [(at + 1, _Said(), (at,))]
        for pattern, rule in _PATTERNS:
            if found := pattern.match(line, starts[at]):
                steps.append((starts.index(found.end()), rule(today, *found.groups()), ()))
        for (before, left), (end, more, over) in product(reached[at].items(), steps):
            new = {name: value for name, value in more._asdict().items() if value is not None}
            if () not in more and all(getattr(before, name) is None for name in new):
                said = before._replace(**new)
                reached[end][said] = min(reached[end].get(said, left + over), left + over, key=len)
    return reached[-1]


def _moments(said: _Said, today: date, now: datetime) -> set[int] | None:
    """Those that are yet to come. None for a reading that contradicts itself."""
    if said.delay is not None or said.shifts:
        is_alone = said._replace(delay=None, shifts=None, aim=None, keeps_hour=None) == _Said()
        if not is_alone or (len(said.shifts or ()) > 1 and said.aim is not Aim.MOVE):
            return None
        delay = 0 if said.shifts and said.aim is Aim.MOVE else said.delay or 0
        at = int(now.timestamp() + 60 * delay) // 60 * 60
        return {at} if at > now.timestamp() else set()
    if said.keeps_hour and (said.minutes or said.part):
        return None
    minutes = said.minutes or [60 * hour for hour in ((20,) if said.is_whole_week else USUAL_HOURS)]
    if said.part:
        minutes = said.minutes or [60 * hour for hour in (9, 10, 11, *USUAL_HOURS)]
        late = [m % 720 + 1440 for m in said.minutes or () if m < 60 * _DAWN or m // 60 == 12]
        minutes = [m for m in (*minutes, *late) if m // 60 in _PARTS[said.part]]
    if not minutes or (choices := _days(said, today)) is None:
        return None
    moments = set()
    # Where the clocks change, the folds are the two readings of an hour that is lost or doubled.
    for days, minute, fold in product(choices, minutes, (0, 1)):
        walls = (
            datetime.combine(day, time(), now.tzinfo) + timedelta(minutes=minute) for day in days
        )
        stamps = (int(wall.replace(fold=fold).timestamp()) for wall in walls)
        moments.update([stamp for stamp in stamps if stamp > now.timestamp()][:1])
    return moments


def _days(said: _Said, today: date) -> list[list[date]] | None:
    """Each list is a choice, and means the first of its days on which the hour is yet to come."""
    if said.week and said.dates:
        return None
    if said.is_whole_week:
        return [days for n in range(7) for days in _days(said._replace(weekday=n), today) or ()]
    if said.dates:
        return [[day] for day in said.dates if said.weekday in (None, day.weekday())] or None
    if said.weekday is None:
        return [[today, today + timedelta(1)]] if said.minutes else []
    first = today + timedelta((said.weekday - today.weekday()) % 7)
    second = first + timedelta(7)
    if said.week is None:
        return [[first], [second]] if first == today and not said.minutes else [[first, second]]
    # People differ on which Friday is the next, and on which week a Sunday belongs to.
    if said.week == "this week":
        return [[first]] if said.weekday >= today.weekday() or today.weekday() == 6 else [[]]
    if said.week == "next" or today.weekday() == 6:
        return [[day] for day in (first, second) if day != today]
    return [[first if said.weekday < today.weekday() else second]]
