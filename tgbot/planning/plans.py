"""A group's calendar: its planned game, and who wants to hear of tables. All of it is stored."""

from engine.hand.moves import PlayerId
from engine.values import Stored
from tgbot.core.stored.formats import Editable


class Programme(Stored, frozen=True):
    """What a plan opens."""

    game: str | None = None  # None for the group's usual one
    is_tournament: bool = False
    fast: bool = False


class Plan(Editable):
    """A game that has been scheduled."""

    id: int
    at: int
    topic: int | None
    by: PlayerId | None
    weekly_at: int | None = None  # the minute of the day, which a skipped hour must not shift
    coming: dict[PlayerId, int] = {}  # with how to mention each
    is_announced: bool = True
    is_reminded: bool = False
    hands_before: int | None = None  # the group's, when its last table was opened
    misses: int = 0  # weeks in a row in which nobody played
    programme: Programme = Programme()
    cards: list[int] = []  # the messages that show it
    cancelling: dict[PlayerId, float] = {}  # when each was asked to confirm that

    @property
    def is_weekly(self) -> bool:
        return self.weekly_at is not None


class Calendar(Editable):
    zone: str | None = None
    wanted_plan: str | None = None  # what was typed after /schedule, while the zone is asked for
    plan: Plan | None = None
    plans_made: int = 0
    season_ends: float | None = None
    to_notify: dict[PlayerId, int] = {}  # when a table opens, with how to mention each
    notified_at: float = 0
