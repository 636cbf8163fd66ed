"""A group's calendar: its planned games, and who wants to hear of tables. All of it is stored."""

from datetime import datetime, time, timedelta, tzinfo
from enum import StrEnum

from engine.hand.moves import PlayerId
from engine.values import Stored
from tgbot.core.stored.formats import Editable

MOST_PLANS = 5
_WEEKS_AHEAD = 53


def week_of(at: float, zone: tzinfo) -> int:
    """A number for each week, from its Monday."""
    return (datetime.fromtimestamp(at, zone).toordinal() - 1) // 7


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
    is_waiting: bool = False  # It is due, and another table is in its way.
    hands_before: int | None = None  # the group's, when its last table was opened
    misses: int = 0  # weeks in a row in which nobody played
    programme: Programme = Programme()
    cards: list[int] = []  # the message that shows it. Release 2 kept up to three.
    weeks_off: list[int] = []  # those that a weekly one skips, by `week_of`
    cancelling: dict[PlayerId, float] = {}  # when each was asked to confirm that
    skipping: dict[PlayerId, float] = {}  # the same

    @property
    def is_weekly(self) -> bool:
        return self.weekly_at is not None

    def in_week(self, week: int, zone: tzinfo) -> int:
        weeks = timedelta(weeks=week - week_of(self.at, zone))
        day = datetime.fromtimestamp(self.at, zone).date() + weeks
        return int(datetime.combine(day, time(*divmod(self.weekly_at or 0, 60)), zone).timestamp())

    def games(self, zone: tzinfo) -> list[int]:
        """When it is played, for a year to come."""
        first = week_of(self.at, zone) + 1
        weeks = range(first, first + (_WEEKS_AHEAD + len(self.weeks_off)) * self.is_weekly)
        return [self.at, *(self.in_week(w, zone) for w in weeks if w not in self.weeks_off)]

    def skipped(self, zone: tzinfo, now: float) -> list[int]:
        """The games that would still be to come."""
        return sorted(at for week in self.weeks_off if (at := self.in_week(week, zone)) > now)


class Aim(StrEnum):
    MOVE = "move"
    ADD = "add"
    CANCEL = "cancel"
    SKIP = "skip"


class Draft(Editable):
    """What someone has said of a plan, while the bot asks for the rest. Anyone may answer."""

    id: int
    begun_at: float
    topic: int | None = None
    by: PlayerId | None = None
    contact: int = 0  # how to mention them, if a friend finishes it
    aim: Aim | None = None
    weekly: bool = False
    programme: Programme | None = None  # None if none was named
    plans: list[int] = []  # to which it is narrowed, as by "move fri to sat"
    days: list[str] = []  # on which an hour that is typed in reply falls
    question: int | None = None  # the message that asks. In a club, it is in their private chat.
    asks_zone: bool = False


class Calendar(Editable):
    zone: str | None = None
    wanted_plan: str | None = None  # what was typed after /schedule, while the zone is asked for
    plans: list[Plan] = []
    plans_made: int = 0
    drafts: list[Draft] = []
    drafts_made: int = 0
    held: dict[int, float] = {}  # until when no plan replaces a lobby that another has called to
    season_ends: float | None = None
    to_notify: dict[PlayerId, int] = {}  # when a table opens, with how to mention each
    notified: dict[PlayerId, float] = {}  # when each of them last was
    notified_at: float = 0  # when a club's members last were

    @property
    def in_order(self) -> list[Plan]:
        return sorted(self.plans, key=lambda plan: plan.at)

    @property
    def listed(self) -> set[PlayerId]:
        """Everyone whose Telegram id is kept here."""
        coming = (player for plan in self.plans for player in plan.coming)
        return {*self.to_notify, *coming, *(draft.by for draft in self.drafts if draft.by)}

    def plan(self, number: int) -> Plan | None:
        return next((plan for plan in self.plans if plan.id == number), None)

    def draft(self, number: int) -> Draft | None:
        return next((draft for draft in self.drafts if draft.id == number), None)
