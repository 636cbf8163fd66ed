"""A group's time zone, and what to call it."""

from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from babel.dates import get_timezone_location

from tgbot.languages.language import Language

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
