"""Everything that the bot posts but a table. A post is worded when its turn comes."""

from enum import StrEnum
from typing import ClassVar

from engine.computer.level import Level
from engine.group.record import Progress
from engine.group.tournament import Places
from engine.hand.moves import PlayerId
from engine.rules import Limits
from engine.values import Stored
from tgbot.core.questions import Question as CoachQuestion
from tgbot.core.stored.champions import Champion
from tgbot.core.stored.night import Night
from tgbot.core.stored.seasons import Entry
from tgbot.planning.plans import Programme


class _Post(Stored, frozen=True, tag=True):
    """The name of each class below is stored."""

    # A newer post of the same kind takes a waiting one's place, unless these fields differ.
    subject: ClassVar[tuple[str, ...]] = ()


class Notice(_Post, frozen=True):
    html: str
    to: PlayerId | None = None
    about: str = ""
    subject = ("to", "about")


class Greeting(_Post, frozen=True):
    only_lists: bool = False  # where one plays: the host does not allow this chat a game of its own
    lists_languages: bool = False


class Help(_Post, frozen=True):
    pass


class RulesText(_Post, frozen=True):
    game: str | None = None  # None is the one that is played here


class RankingPicture(_Post, frozen=True):
    game: str | None = None


class Privacy(_Post, frozen=True):
    pass


class Top(_Post, frozen=True):
    pass


class _PastHand(_Post, frozen=True):
    """The latest hand, unless one is named."""

    serial: int | None = None
    subject = ("serial",)


class History(_PastHand, frozen=True):
    pass


class Proof(_PastHand, frozen=True):
    pass


class Coaching(_Post, frozen=True):
    """The coach's answer to the person whose private chat it is."""

    question: CoachQuestion
    subject = ("question",)


class ReviewButton(_Post, frozen=True):
    """In a group, for a player who cannot be written to."""

    serial: int
    subject = ("serial",)


class Summary(_Post, frozen=True):
    table: int
    night: Night
    limits: Limits | None = None  # for a rematch, as is the next
    tournament: Progress | None = None
    places: Places = ()
    is_won: bool = False
    game: str = "seka33"
    computers: tuple[Level, ...] = ()
    is_quiet: bool = False
    is_played_out: bool = False  # one player has all the chips
    subject = ("table",)


class Chart(_Post, frozen=True):
    """Apart from its summary: a picture's send is slow, and often ends with no answer."""

    table: int
    night: Night
    is_tournament: bool = False
    rung: int | None = None
    subject = ("table",)


class GameMenu(_Post, frozen=True):
    """For the table in its lobby."""


class StopNotice(_Post, frozen=True):
    """That the table is going to close, with a button to take it back."""


class CutsVoid(_Post, frozen=True):
    """The next deck is another than was cut."""


class TableMoved(_Post, frozen=True):
    """Why a table has come to General."""


class Stats(_Post, frozen=True):
    player: PlayerId | None  # who asks
    name: str = ""  # of whom, if not themselves
    subject = ("player", "name")


class SeasonEnd(_Post, frozen=True):
    champions: tuple[Champion, ...]
    podium: tuple[Champion, ...] = ()
    is_late: bool = False  # The titles have waited for a game, and the new season is no news.
    subject = ("champions", "podium")


class SeasonTable(_Post, frozen=True):
    season: int
    page: int = 0


class Sheet(StrEnum):
    """The values stand in old buttons."""

    ONE = "o"
    NIGHTS = "n"
    PLAYERS = "p"


class Scrutiny(_Post, frozen=True):
    """The admins' page on one entry of a season, or a list to choose another from."""

    entry: Entry
    sheet: Sheet = Sheet.ONE
    page: int = 0


class Struck(_Post, frozen=True):
    entry: Entry
    is_struck: bool  # or put back
    at: int = 0  # of a night or a tournament
    subject = ("entry",)


class Cause(StrEnum):
    TABLE = "table"
    TOURNAMENT = "tournament"
    GAME_SOON = "soon"
    GAME_NOW = "now"
    GAME_WAITS = "waits"
    GAME_MOVED = "moved"
    GAME_OFF = "off"
    TOPIC_GONE = "topic gone"
    SEATED = "seated"  # from the line
    SEAT_LOST = "seat lost"  # to someone who waited
    LINE_CLOSED = "line closed"
    UNREACHED = "unreached"  # so they have lost their place in line, or the seat that was held


JOINABLE = (Cause.TABLE, Cause.TOURNAMENT, Cause.GAME_NOW)
LOSSES = (Cause.SEAT_LOST, Cause.LINE_CLOSED, Cause.UNREACHED)  # They are told with no sound.


class Invitation(_Post, frozen=True):
    cause: Cause
    contacts: dict[PlayerId, int]  # no more than one message can notify
    plan: int = 0  # for news of a game that has not opened, as is its time
    at: int = 0
    subject = ("cause", "contacts", "plan", "at")


class PlanCard(_Post, frozen=True):
    """A game that is planned, and who is coming."""

    plan: int
    subject = ("plan",)


class PlanList(_Post, frozen=True):
    pass


class OldPlanCard(_Post, frozen=True):
    """Takes the place of a card that is no longer kept up to date."""


class PlanEnded(_Post, frozen=True):
    """A weekly game has stopped, as nobody came."""


class PlanMissed(_Post, frozen=True):
    """The bot was down when the planned game was due."""

    at: int
    next_at: int = 0  # of a weekly one
    plan: int = 0
    subject = ("plan",)


class PlanBlocked(_Post, frozen=True):
    """Another table has stayed in the way of a planned game."""

    programme: Programme


class Question(_Post, frozen=True):
    draft: int
    subject = ("draft",)


class ZoneMenu(Question, frozen=True):
    draft: int = 0


class DayMenu(Question, frozen=True):
    unread: str = ""  # the words that were not understood


class TimeMenu(Question, frozen=True):
    """A choice of moments: a day's usual hours, or the meanings of what was typed."""

    times: tuple[int, ...]
    unread: str = ""


class PlanMenu(Question, frozen=True):
    """Which plan is meant, if any. The time is its new one, or that of the one game to call off."""

    choices: tuple[tuple[int, int], ...]  # a plan, or 0 for a new one, and a time, or 0


class Showdown(_Post, frozen=True):
    """A picture of a hand's shown cards."""

    serial: int


class Section(StrEnum):
    """A part of the settings. The values stand in old buttons and in `/settings WORD VALUE`."""

    OVERVIEW = ""
    GAME = "game"
    MINIMUM = "minimum"
    MAXIMUM = "maximum"
    TIES = "ties"
    RANKING = "ranking"
    CLOCK = "clock"
    CHIPS = "chips"
    REBUY = "rebuy"
    HIGHER = "higher"
    MENTIONS = "mentions"
    QUIET = "quiet"
    SEASONS = "seasons"
    SEASON = "season"
    DONE = "done"


class SettingsMenu(_Post, frozen=True):
    section: Section = Section.OVERVIEW


class LanguageMenu(_Post, frozen=True):
    is_personal: bool = False


class KickMenu(_Post, frozen=True):
    lists_people: bool  # as well as computers
    page: int = 0
    only_kept_out: bool = False


class Kicked(_Post, frozen=True):
    """How that has left a person, with the button that takes it back."""

    player: PlayerId
    subject = ("player",)


class OrganiserMenu(_Post, frozen=True):
    is_for_admin: bool = False


class PauseNotice(_Post, frozen=True):
    """With the button to resume."""


class AmountPrompt(_Post, frozen=True):
    step: int
    again: bool = False  # the last reply did not fit
    player: PlayerId | None = None  # who is asked, where a place may have several tables
    subject = ("player",)


class CallsHere(_Post, frozen=True):
    """Whether a person is called in their private chat, with the button that changes that."""


class Candidate(Stored, frozen=True, array_like=True):
    key: str
    title: str
    step: int  # of the turn that a move is meant for, or 0


class WhichTable(_Post, frozen=True):
    """What has been typed in private fits several."""

    candidates: tuple[Candidate, ...]
    typed: int  # the message that is asked about


class ClubLink(_Post, frozen=True):
    pass


class Welcome(_Post, frozen=True):
    """To a club's new member."""


class ClubCard(_Post, frozen=True):
    pass


class MemberMenu(_Post, frozen=True):
    """Whom the founder can remove, or let back in."""

    page: int = 0


class Removed(_Post, frozen=True):
    """From a club."""


class ClubClosed(_Post, frozen=True):
    """By the host."""


class Board(_Post, frozen=True):
    """How a game of several tables stands, for someone in private who sits at none."""


class YouMoved(_Post, frozen=True):
    label: int  # of the new table


class YouAreOut(_Post, frozen=True):
    place: int
    entrants: int


class CommandMenu(_Post, frozen=True):
    """Registered with Telegram rather than posted."""


Post = (
    Notice
    | Greeting
    | Help
    | RulesText
    | RankingPicture
    | Privacy
    | Top
    | History
    | Proof
    | Coaching
    | ReviewButton
    | Summary
    | Chart
    | Showdown
    | GameMenu
    | StopNotice
    | CutsVoid
    | TableMoved
    | Stats
    | SeasonEnd
    | SeasonTable
    | Scrutiny
    | Struck
    | Invitation
    | PlanCard
    | PlanList
    | OldPlanCard
    | PlanEnded
    | PlanMissed
    | PlanBlocked
    | ZoneMenu
    | DayMenu
    | TimeMenu
    | PlanMenu
    | SettingsMenu
    | LanguageMenu
    | KickMenu
    | Kicked
    | OrganiserMenu
    | PauseNotice
    | AmountPrompt
    | CallsHere
    | WhichTable
    | ClubLink
    | Welcome
    | ClubCard
    | MemberMenu
    | Removed
    | ClubClosed
    | Board
    | YouMoved
    | YouAreOut
    | CommandMenu
)


_NEWS = (
    YouMoved
    | YouAreOut
    | Summary
    | Chart
    | SeasonEnd
    | Struck
    | Invitation
    | PlanCard
    | PlanEnded
    | PlanMissed
    | PlanBlocked
)


def is_seat_call(post: Post) -> bool:
    return isinstance(post, Invitation) and post.cause is Cause.SEATED


def is_loss(post: Post) -> bool:
    return isinstance(post, Invitation) and post.cause in LOSSES


def is_news(post: Post) -> bool:
    """Nobody knows to ask for it again, so it is said however late, and no reply pushes it out."""
    return isinstance(post, _NEWS)


def is_single(post: Post) -> bool:
    """A private chat keeps only the latest of its kind, since an earlier one would mislead."""
    return isinstance(post, CallsHere | ClubLink | WhichTable)
