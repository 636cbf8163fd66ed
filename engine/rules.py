"""House rules, as data."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from engine.refusal import Reason

MOST_PLAYERS = 11
MOST_CHIPS = 10**9
DAY = 24 * 60 * 60


class Ties(StrEnum):
    SVARA = "svara"
    SPLIT = "split"


class Ranking(StrEnum):
    CLASS = "class"
    POINTS = "points"


class Rebuys(StrEnum):
    ALWAYS = "always"
    DAILY = "daily"
    NEVER = "never"


class Limits(Struct, frozen=True):
    """One table's own minimum and maximum."""

    minimum: int
    maximum: int | None


class Rules(Struct, frozen=True, omit_defaults=True):
    minimum: int = 10
    maximum: int | None = 500  # None is unlimited
    ties: Ties = Ties.SVARA
    ranking: Ranking = Ranking.CLASS
    clock: int | None = None  # seconds; None leaves it to the host
    starting_chips: int = 1000
    rebuys: Rebuys = Rebuys.ALWAYS

    def fault(self) -> Reason | None:
        """What is wrong with these rules, if anything."""
        maximum = MOST_CHIPS if self.maximum is None else self.maximum
        if not 10 <= self.starting_chips <= MOST_CHIPS:
            return Reason.BAD_STARTING_CHIPS
        if not 2 <= self.minimum <= maximum <= MOST_CHIPS:
            return Reason.BAD_LIMITS
        if 2 * self.minimum > self.starting_chips:
            return Reason.MINIMUM_TOO_HIGH
        if self.clock is not None and not 15 <= self.clock <= DAY:
            return Reason.BAD_CLOCK
        return None

    def within(self, limits: Limits) -> "Rules":
        return replace(self, minimum=limits.minimum, maximum=limits.maximum)
