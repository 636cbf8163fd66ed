"""The chat's record in a group's document. Every field is a stored format."""

from msgspec import Raw, field

from engine.group.record import TableRecord
from engine.hand.moves import PlayerId
from tgbot.chat.state.message import SHELVED, HandMessage
from tgbot.chat.state.posts import Post
from tgbot.chat.state.queue import Outbox
from tgbot.core.stored.formats import Editable
from tgbot.core.stored.reach import Reach
from tgbot.host.chat_ids import is_club
from tgbot.planning.plans import Calendar, Plan

MOST_MENTIONS = 5  # Telegram notifies no more of one message

_FAILING_SECONDS = 30  # after which a private chat is tried again
_SHORT_PAUSE_SECONDS = 5
_SEEN_SECONDS, _MOST_SEEN = 12 * 60 * 60, 40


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
    seen: dict[PlayerId, int] = {}  # when people last did something in the group

    def note(self, player: PlayerId, now: float) -> None:
        if now - self.seen.get(player, 0) > _SEEN_SECONDS / 12:
            recent = [(p, at) for p, at in self.seen.items() if self.vouches(p, now)]
            self.seen = dict([*recent[1 - _MOST_SEEN :], (player, int(now))])

    def forget(self, *codes: PlayerId) -> None:
        self.seen = {player: at for player, at in self.seen.items() if player not in codes}

    def vouches(self, player: PlayerId, now: float) -> bool:
        return now - self.seen.get(player, 0) < _SEEN_SECONDS


class PrivateChat(Editable):
    """A person's chat with the bot, as a place where this group's tables are shown."""

    id: int
    reach: Reach = Reach.OPEN
    language: str | None = None
    outbox: Outbox = field(default_factory=Outbox)
    tapped_at: float | None = None  # None while they play by the group's buttons
    invitation: tuple[int, int] | None = None  # the latest message, and the table that it calls to
    cards: dict[int, int] = {}  # the message that shows each of a club's plans
    number: int = 0  # of a club's member, in the order in which they came; 1 is its founder

    def works(self, now: float) -> bool:
        outbox = self.outbox
        is_failing = outbox.failures >= 2 and now < outbox.retry_at + _FAILING_SECONDS
        is_paused = outbox.quiet_until > now + _SHORT_PAUSE_SECONDS
        return self.reach is not Reach.BLOCKED and not is_failing and not is_paused


class Club(Editable):
    """A group that has no chat. Its members are the record's `people`, and the first one leads."""

    link: bytes = b""  # the secret part
    is_inherited: bool = False  # Whoever began it has deleted their data.
    removed: list[PlayerId] = []
    last_players: list[PlayerId] = []  # of its last table, who are called to a rematch
    closed_at: float = 0
    confirming: dict[PlayerId, float] = {}  # when each was asked to tap again
    removing: dict[PlayerId, float] = {}  # when the founder was asked to, about each member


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
    title: str = ""  # of a group, to head what it says in private
    people: dict[PlayerId, PrivateChat] = {}  # in a group, only while they have a seat or a call
    former: list[PrivateChat] = []  # of those who have gone, until their copies are deleted
    sounds: dict[int, list[float]] = {}  # when each table last rang in the group
    club: Club = field(default_factory=Club)
    own_club: int | None = None  # the one that this private chat's person has founded
    unplaced: tuple[int, str] | None = None  # a message of theirs, while they are asked its table

    def __post_init__(self) -> None:
        if self.people and self.is_club:  # A document in parts has its people table by table.
            self.people = dict(sorted(self.people.items(), key=lambda entry: entry[1].number))

    @property
    def is_private(self) -> bool:
        return self.id > 0

    @property
    def is_club(self) -> bool:
        return is_club(self.id)

    @property
    def founder(self) -> PlayerId | None:
        """None also where only another table's people are at hand."""
        first = next(iter(self.people), None) if self.is_club else None
        return first if first and self.people[first].number <= 1 else None

    def can_reach(self, player: PlayerId) -> bool:
        return player in self.people and self.people[player].reach is not Reach.BLOCKED

    def can_show(self, player: PlayerId, now: float) -> bool:
        """In their private chat."""
        return player in self.people and self.people[player].works(now)

    def can_call(self, player: PlayerId, now: float) -> bool:
        return self.can_show(player, now) and self.people[player].reach is Reach.OPEN

    def private_chat(self, user: int) -> tuple[PlayerId | None, PrivateChat] | None:
        everyone = [*self.people.items(), *((None, person) for person in self.former)]
        return next((each for each in everyone if each[1].id == user), None)

    def redraw_cards(self, plan: Plan, post: Post, now: float) -> None:
        for card in plan.cards:
            self.outbox.reply(post, now, None, edit=card)
        for person in self.people.values():
            if plan.id in person.cards:
                person.outbox.reply(post, now, None, edit=person.cards[plan.id])

    def drop_plan(self, plan: Plan) -> None:
        self.calendar.plans.remove(plan)
        for person in self.people.values():
            person.cards.pop(plan.id, None)

    def message_of(self, table: int) -> HandMessage:
        """The newest message of an open table."""
        for message in self.messages:
            if message.table == table and message.final is None:
                return message
        raise LookupError(table)

    def result_before(self, message: HandMessage) -> TableRecord | None:
        """How the hand before this one ended. It is kept until this one ends."""
        earlier = self.find_message(message.table, message.hand - 1) if message.hand > 1 else None
        for stored in message.shelved:
            earlier = SHELVED.decode(bytes(stored))
        return earlier.final if earlier else None

    def shelve(self, result: HandMessage) -> None:
        """Put a result away in the message of the hand after it."""
        self.messages.remove(result)
        self.message_of(result.table).shelved = (Raw(SHELVED.encode(result)),)

    def unshelve(self) -> None:
        """For whatever may change such a result, or its message."""
        for message in self.messages[:]:
            for stored in message.shelved:
                self.messages.insert(self.messages.index(message), SHELVED.decode(bytes(stored)))
            message.shelved = ()

    def find_message(self, table: int, hand: int) -> HandMessage | None:
        for message in self.messages:
            if message.table == table and message.hand == max(hand, 1):
                return message
        return None
