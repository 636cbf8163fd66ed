"""The chat's record in a group's document. Every field is a stored format."""

from msgspec import field

from engine.group.record import TableRecord
from engine.hand.moves import PlayerId
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.queue import Outbox
from tgbot.core.stored.formats import Editable
from tgbot.planning.plans import Calendar

MOST_MENTIONS = 5  # Telegram notifies no more of one message

# A group's tables share one limit on calls: with four, each waits up to 16 s for its turn.
MOST_TABLES = 4


class Distraction(Editable):
    """Of a player who has had to be reminded of their turn."""

    lapses: int = 0
    calls_left: int = 0  # before they are trusted to notice a turn by themselves
    is_called: bool = False  # and has not tapped since
    answered_at: float = 0


class Chatter(Editable):
    """How much a supergroup talks, from the gaps between the ids of the bot's own messages."""

    last_id: int = 0
    last_at: float = 0
    messages: float = 0  # both sums fade with time
    seconds: float = 0


class Membership(Editable):
    added_by: PlayerId | None = None
    member_since: int = 0  # Telegram's date of the bot's latest coming or going
    greeted_at: float = 0
    departures: int = 0  # of members, as far as Telegram has told


class Chat(Editable):
    id: int  # where Telegram knows the chat now; the group's key keeps its first id
    secret: bytes  # signs the buttons
    membership: Membership = field(default_factory=Membership)
    calendar: Calendar = field(default_factory=Calendar)
    outbox: Outbox = field(default_factory=Outbox)
    messages: list[HandMessage] = []

    taps: dict[PlayerId, float] = {}  # the latest that counted or warned
    distracted: dict[PlayerId, Distraction] = {}
    deleting: dict[PlayerId, float] = {}  # when each was asked to confirm it
    chatter: Chatter | None = None
    pictured: int | None = None  # the latest hand that got a picture
    is_guided: bool = False

    @property
    def is_private(self) -> bool:
        return self.id > 0

    def message_of(self, table: int) -> HandMessage:
        """The newest message of an open table."""
        return next(m for m in self.messages if m.table == table and m.final is None)

    def result_before(self, message: HandMessage) -> TableRecord | None:
        """How the hand before this one ended. It is kept until this one ends."""
        earlier = self.find_message(message.table, message.hand - 1) if message.hand > 1 else None
        return earlier.final if earlier else None

    def find_message(self, table: int, hand: int) -> HandMessage | None:
        return next((m for m in self.messages if (m.table, m.hand) == (table, max(hand, 1))), None)
