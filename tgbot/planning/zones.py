"""A group's time zone, as people type it and as the bot calls it."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.dates import get_timezone_location

from tgbot.languages.language import Language, plain_letters
from tgbot.planning.cities import CITIES, place_key

_LONGEST = 80
USUAL_ZONES = (
    *("Asia/Ashgabat", "Asia/Tashkent", "Asia/Almaty", "Asia/Baku", "Europe/Moscow"),
    *("Europe/Istanbul", "Europe/Kyiv", "Europe/Sofia", "Europe/Berlin", "Europe/London"),
    *("Asia/Jakarta", "America/New_York"),
)


def zone_named(name: str | None) -> tzinfo:
    """A name of the time zone database, or a fixed one such as `UTC+05:30`."""
    if name is None:
        return UTC
    if name.startswith(("UTC+", "UTC-")):
        hours, minutes = map(int, name[4:].split(":"))
        return timezone(timedelta(hours=hours, minutes=minutes) * (-1 if name[3] == "-" else 1))
    return ZoneInfo(name)


def city(_: Language, zone: str | None) -> str:
    if zone is None or zone.startswith("UTC"):
        return zone or "UTC"
    return get_timezone_location(zone_named(zone), locale=_.code, return_city=True)


def read_zone(_: Language, text: str) -> str | None:
    """`Berlin`, `Москва`, `Asia/Ashgabat` or `UTC+5`."""
    typed = plain_letters(text[:_LONGEST]).replace("−", "-")
    if offset := re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?(\d\d?)(?::(00|30|45))?", typed):
        hours = int(offset[2])
        return f"UTC{offset[1]}{hours:02}:{offset[3] or '00'}" if hours <= 14 else None
    return _zones_by_name(_).get(place_key(typed))


@cache
def _zones_by_name(_: Language) -> dict[str, str]:
    zones = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    names: dict[str, str] = {}
    for code in ("ru", _.code):
        local = Locale(code).time_zones
        names |= {local[zone]["city"]: zone for zone in zones if "city" in local.get(zone, ())}
    names |= {name: zone for zone in zones for name in (zone, zone.rpartition("/")[2])}
    names |= CITIES | {city(_, zone): zone for zone in USUAL_ZONES}
    names |= dict.fromkeys(("utc", "gmt"), "UTC+00:00")
    return {place_key(name): zone for name, zone in names.items()}
