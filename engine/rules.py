"""House rules, as data."""

from enum import StrEnum
from math import inf
from typing import NamedTuple

from engine.games import GAMES, USUAL, game_named
from engine.games.game import Game
from engine.games.score import Ranking
from engine.refusal import Reason
from engine.values import Stored, replace

MOST_CHIPS = 10**9
DAY = 24 * 60 * 60


class Ties(StrEnum):
    SVARA = "svara"
    SPLIT = "split"


class Rebuys(StrEnum):
    ALWAYS = "always"
    DAILY = "daily"
    NEVER = "never"


class Mentions(StrEnum):
    """When a player is called to their turn."""

    AUTOMATIC = "automatic"
    ALWAYS = "always"
    NEVER = "never"


class Quiet(StrEnum):
    """Which tables are played in private chats."""

    ASKED = "asked"
    ALWAYS = "always"


class HigherLimits(StrEnum):
    """Who may open a table with limits above the house's."""

    ANYONE = "anyone"
    RESERVED = "reserved"  # for admins


class Seasons(StrEnum):
    MANUAL = "manual"
    MONTHLY = "monthly"


class Limits(Stored, frozen=True):
    """The limits that were typed for one table."""

    minimum: int
    maximum: int | None
    usual_maximum: bool = False  # none was typed, so the group's applies


class Rules(Stored, frozen=True):
    minimum: int = 10
    maximum: int | None = 500  # None is unlimited
    ties: Ties = Ties.SVARA
    ranking: Ranking = Ranking.CLASS
    clock: int | None = None  # seconds; None leaves it to the host
    starting_chips: int = 1000
    rebuys: Rebuys = Rebuys.ALWAYS
    mentions: Mentions = Mentions.AUTOMATIC
    seasons: Seasons = Seasons.MANUAL
    game_key: str = USUAL.key
    quiet: Quiet = Quiet.ASKED
    rebuy_cap: int | None = None  # for each player, in one night
    higher_limits: HigherLimits = HigherLimits.ANYONE

    def __post_init__(self) -> None:
        game_named(self.game_key)  # so that a later release's game is refused as it is decoded

    @property
    def game(self) -> Game:
        return GAMES[self.game_key]

    def ante(self, carried: int) -> int:
        """A hand with a carried bank is a svara, which has none."""
        return 0 if carried else self.minimum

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
        usual = self.maximum and max(self.maximum, limits.minimum)
        maximum = usual if limits.usual_maximum else limits.maximum
        return replace(self, minimum=limits.minimum, maximum=maximum)

    def reserves(self, limits: Limits) -> bool:
        """Whether only an admin may open a table with these."""
        own = self.within(limits)
        is_higher = own.minimum > self.minimum or (own.maximum or inf) > (self.maximum or inf)
        return is_higher and self.higher_limits is HigherLimits.RESERVED


class Pace(NamedTuple):
    """The host's timings, in seconds."""

    turn: float  # for groups that chose no clock
    pause: float  # from a shown result to the next deal

    def clock(self, rules: Rules) -> float:
        return rules.clock or self.turn
