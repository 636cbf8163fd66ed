"""One hand's message in the chat. Every field is a stored format."""

from enum import StrEnum

from msgspec import Raw, field

from engine.group.record import TableRecord
from engine.hand.moves import PlayerId
from tgbot.chat.state.delivery import Delivery
from tgbot.core.stored.formats import Editable, Format


class Position(Editable):
    """How far up the chat it has gone."""

    repost: bool = False  # bring it to the bottom
    posted_at: float = 0
    below: int = 0  # the messages that are known to have come since
    moved_from: int | None = None  # the topic that it has left, until General has shown it


class Calls(Editable):
    """Whom it calls to the table."""

    to_call: list[PlayerId] = []  # to be mentioned in its next post
    in_private: list[PlayerId] = []  # whose turn is left to their private chat
    called: list[PlayerId] | None = None  # in this step; None until that has been decided
    reminded: int | None = None  # the step whose reminder has been asked for
    unreached: dict[PlayerId, float] = {}  # whose failing chat a club waits for, and since when
    called_back: list[PlayerId] = []  # since the clock sent them away; passed on to the next hand
    called_at_pause: bool = False  # of a tournament, after this hand
    called_at_resuming: bool = False
    rang_at: float = 0  # for a newcomer to a club's lobby


class Warned(Editable):
    """A tap that was answered with a warning, so that the next one counts."""

    button: str
    player: PlayerId | None = None  # None for the player to move, until their turn ends


class Questions(Editable):
    """What the bot has asked, and waits to hear."""

    warned: list[Warned] = []
    prompt: int | None = None  # the step for which the mover was asked to type an amount
    prompt_message: int | None = None


class Copy(Editable):
    """The same hand in one person's private chat."""

    delivery: Delivery = field(default_factory=Delivery)
    repost: bool = False
    is_call: bool = False  # It is to be posted afresh, with sound.
    is_buried: bool = False  # so its next change is posted too
    is_left: bool = False  # Its reader has been moved to another table, which goes below it.
    has_cards: bool = False
    prompt: int | None = None  # the message that asks for an amount

    @property
    def wants_post(self) -> bool:
        return self.repost or self.is_call


class Role(StrEnum):
    """What the group sees of a quiet table."""

    ALONE = "alone"  # its own board
    BOARD = "board"  # the board of all its game's tables
    UNSEEN = "unseen"  # nothing, as another has that board
    FINAL = "final"  # its hands, since it is the last of a tournament's several


class HandMessage(Editable):
    table: int
    hand: int  # the lobby becomes hand 1
    topic: int | None = None
    final: TableRecord | None = None  # what it ends as
    has_picture: bool = False
    offers_show: bool = False  # Show cards works on it until the next hand ends.
    is_quiet: bool = False  # It is played in private, and one message serves all its hands here.
    is_aside: bool = False  # The group sees a board, or only where the hand is played.
    role: Role = Role.ALONE
    board: int = 0  # changes with what is said aside, which no step's number tells
    wanted_in: int | None = None  # the step for which the chat shows the table all the same
    delivery: Delivery = field(default_factory=Delivery)
    position: Position = field(default_factory=Position)
    calls: Calls = field(default_factory=Calls)
    questions: Questions = field(default_factory=Questions)
    copies: dict[PlayerId, Copy] = {}
    shelved: tuple[Raw, ...] = ()  # the message of the hand before, so that no move decodes it

    @property
    def is_handed_over(self) -> bool:
        """Whether the next hand has taken its message."""
        final = self.final
        return final is not None and final.ending is None and (final.solo or self.is_quiet)

    @property
    def skips_edit_at_deal(self) -> bool:
        """A hand has two calls beyond its moves: its post, and its picture or one last edit.

        That edit takes the buttons off, so it waits for as long as Show cards works.
        """
        return self.has_picture or self.offers_show

    @property
    def is_hidden(self) -> bool:
        return self.is_aside and self.role is Role.UNSEEN

    @property
    def wants_post(self) -> bool:
        return self.position.repost or bool(self.calls.to_call)

    def spoil(self) -> None:
        """Have it drawn again in every place."""
        self.delivery.spoil()
        for copy in self.copies.values():
            copy.delivery.spoil()

    def end_step(self) -> None:
        asked = self.questions
        asked.prompt = asked.prompt_message = self.calls.called = None
        asked.warned, self.calls.to_call = [each for each in asked.warned if each.player], []
        self.calls.in_private, self.calls.unreached = [], {}
        for copy in self.copies.values():
            copy.is_call, copy.prompt = False, None


SHELVED = Format("shelved result", HandMessage)
