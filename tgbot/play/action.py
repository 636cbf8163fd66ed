"""What an action is: the offers that it makes, and what it does when one is chosen."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator
from enum import Enum, StrEnum, auto
from typing import ClassVar

from msgspec import Struct

from engine.group.record import PublicSitter
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from tgbot.core.questions import Question
from tgbot.core.screens import Change
from tgbot.languages.language import Language

AMOUNT = "{amount}"


class Slot(StrEnum):
    """What kind of button an offer is. Each screen has a place for each."""

    MOVE = auto()  # on one's turn
    ADVANCE = auto()  # before one's turn
    CARDS = auto()
    ANSWER = auto()  # to a question that the table waits for
    START = auto()  # these three are drawn between hands
    SETUP = auto()
    EXTRA = auto()
    SEAT = auto()  # what it takes to play on
    MENU = auto()  # always at hand, and seldom wanted
    GAME = auto()  # in a lobby
    REACTION = auto()  # on a live screen
    END = auto()  # in a live screen's menu
    COACH = auto()  # on one person's own screen
    AGAIN = auto()  # where no table is open


class Offer(Struct, frozen=True, omit_defaults=True, rename="camel"):
    do: str  # its action's name
    label: str  # may hold the blank `AMOUNT`
    value: str = ""
    low: int = 0  # it costs any amount from `low` to `high`
    high: int = 0
    step: int | None = None  # set if it counts in one turn only
    is_main: bool = False
    is_on: bool = False  # for a switch
    warnings: tuple[tuple[int, str], ...] = ()  # each with the amount from which it applies

    def label_for(self, _: Language, amount: int) -> str:
        return self.label.replace(AMOUNT, _.number(amount)) if AMOUNT in self.label else self.label

    def warning_for(self, _: Language, amount: int) -> str | None:
        text = next((text for least, text in self.warnings if amount >= least), None)
        return text and text.replace("{move}", self.label_for(_, amount))


class Choice(Struct, frozen=True):
    """An offer as a screen hands it back, with the hand in which it was drawn."""

    do: str
    table: int
    hand: int = 0
    step: int = 0
    value: str = ""
    amount: int = 0


class Me(Struct, frozen=True):
    """The person whom offers are for."""

    player: PlayerId
    group: GroupView
    sitter: PublicSitter | None
    seat: int | None  # in the table's hand
    is_seated: bool
    is_away: bool  # and seated
    is_admin: bool = False  # as far as is known without asking Telegram

    @classmethod
    def at(cls, group: GroupView, table: TableView, player: PlayerId) -> "Me":
        sitter, seat = table.sitter(player), table.hand.seat_of(player) if table.hand else None
        if sitter is None or not sitter.stays:
            return cls(player, group, sitter, seat, False, False)
        return cls(player, group, sitter, seat, True, sitter.away)

    @property
    def seats(self) -> list[int]:
        return [] if self.seat is None else [self.seat]

    def is_in_game(self, table: TableView) -> bool:
        """At any table of its game, or in its line."""
        return table.id in self.group.tables and self.group.is_in_game(table.id, self.player)

    def organises(self, table: TableView) -> bool:
        return self.is_admin or self.player == table.gathering.organiser

    def has_say(self, table: TableView) -> bool:
        """In setting it going: as a player, as an entrant with no seat yet, or as its organiser."""
        is_entered = bool(table.tournament) and self.player in table.gathering.line
        return self.is_playing or is_entered or (self.organises(table) and not table.solo)

    def is_new_to(self, table: TableView) -> bool:
        """Whether they have yet to enter its tournament."""
        is_open = table.id in self.group.tables
        return self.sitter is None and not (
            is_open and self.player in self.group.entrants(table.id)
        )

    @property
    def is_playing(self) -> bool:
        return self.is_seated and not self.is_away


class Actor(Struct, frozen=True):
    """The person who has chosen."""

    player: PlayerId
    user: int
    name: str
    place: int | None = None  # where in the group they are
    is_admin: Callable[[], bool] = lambda: False  # To ask may cost a call to Telegram.

    def organises(self, table: TableView) -> bool:
        return self.player == table.gathering.organiser or self.is_admin()


class Weight(Enum):
    ECHO = auto()  # the table is about to show it anyway
    NEWS = auto()
    ALERT = auto()  # it must not be missed


class Told(Struct, frozen=True):
    """For the actor's eyes alone."""

    text: str = ""
    weight: Weight = Weight.NEWS
    shows_cards: bool = False  # they may now see their own
    question: Question | None = None  # for the screen to put to the coach, after the commit


class Declined(Exception):
    """A refusal that is the bot's rather than the game's. Its text is plain and translated."""


class Action(ABC):
    name: ClassVar[str]  # It stands in posted buttons for ever, so it never changes.
    slot: ClassVar[Slot]
    values: ClassVar[Container[str]] = ("",)  # that its offers can have, each one word
    labels: ClassVar[tuple[str, ...]] = ()  # that work as commands too
    lasts: ClassVar[float] = 1  # the hands after its own in which a choice may still arrive

    @abstractmethod
    def offers(self, _: Language, table: TableView, me: Me | None) -> Iterator[Offer]:
        """`me` is None for a keyboard that a whole group shares."""

    @abstractmethod
    async def carry_out(self, _: Language, change: Change, actor: Actor, choice: Choice) -> Told:
        """Raises `Refused` or `Declined` if it cannot count. It may run many times."""

    def may_warn(self, group: GroupView, choice: Choice) -> bool:
        """False spares a tap the making of its table's view and offers."""
        return True

    def offer(self, label: str, value: str = "", is_main: bool = False) -> Offer:
        return Offer(self.name, label, value, is_main=is_main)
