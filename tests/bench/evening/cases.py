"""Who comes to an evening, and where it is held."""

from enum import StrEnum
from typing import NamedTuple

NAMES = ("Anna", "Boris", "Chary", "Dina", "Emil", "Farida")
DISTRACTED = ("Chary", "Farida")


class Calls(StrEnum):
    """How the distracted can be called."""

    PRIVATE = "reachable"  # They have written to the bot.
    RATIONED = "unreachable"  # in the group, which is allowed few sounds
    ALWAYS = "always"  # in the group, whose admin has set `mentions always`


class Case(NamedTuple):
    supergroup: bool
    distracted: tuple[str, ...] = ()  # those who look only when they are called
    calls: Calls = Calls.RATIONED

    @property
    def watching(self) -> "Case":
        return Case(self.supergroup)

    def __str__(self):
        group = "supergroup" if self.supergroup else "basic group"
        if not self.distracted:
            return f"{group}, all watching"
        return f"{group}, {len(self.distracted)} distracted, {self.calls}"


CASES = tuple(
    case
    for supergroup in (True, False)
    for case in (Case(supergroup), *(Case(supergroup, DISTRACTED, calls) for calls in Calls))
)
