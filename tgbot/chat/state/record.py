"""The chat's record in a group's document. Every field is a stored format."""

from msgspec import field

from engine.group.record import TableRecord
from engine.hand.moves import PlayerId
from tgbot.chat.state.posts import Post, Programme, is_news
from tgbot.core.stored.formats import Editable

FINAL = -1
"""The revision of a message whose table has closed or dealt on."""

IN_APP, APP_RESULT = -2, -3
"""The only two revisions of a message that has stepped aside for the Mini App."""

MOST_MENTIONS = 5  # Telegram notifies no more of one message

# A group's tables share one limit on calls: with four, each waits up to 16 s for its turn.
MOST_TABLES = 4

_MOST_REPLIES, _MOST_NEWS = 12, 24
_MOST_TO_DELETE = 20


class Warned(Editable):
    """A tap that was answered with a warning, so that the next one counts."""

    button: str
    player: PlayerId | None = None  # None for the player to move, until their turn ends


class HandMessage(Editable):
    """One hand's message, and what the chat has seen of it."""

    table: int
    hand: int  # the lobby becomes hand 1
    topic: int | None = None
    id: int | None = None  # None until it has been posted
    shown: int | None = None  # the table's revision; None when unknown
    shown_step: int | None = None
    behind_since: float | None = None
    repost: bool = False  # bring it to the bottom of the chat
    posted_at: float = 0
    below: int = 0  # the messages that are known to have come since
    to_call: list[PlayerId] = []  # to be mentioned in its next post
    called: list[PlayerId] | None = None  # in this step; None until that has been decided
    reminded: int | None = None  # the step whose reminder has been asked for
    has_picture: bool = False
    refused_since: float | None = None  # since when Telegram has not let it be drawn
    stranded_until: float | None = None  # when to try again, while its table waits for that
    moved_from: int | None = None  # the topic that it has left, until General has shown it
    final: TableRecord | None = None  # what it ends as
    unsure: bool = False  # a send may have left a copy whose id never came back
    recheck_at: float | None = None  # a timed-out edit may land late, over a newer one
    plain: bool = False  # Telegram refused the markup
    warned: list[Warned] = []
    prompt: int | None = None  # the step for which the mover was asked to type an amount
    prompt_message: int | None = None
    is_aside: bool = False  # everyone plays in the Mini App
    wanted_in: int | None = None  # the step for which the chat shows the table all the same
    stop_notice: int | None = None  # the message with Play on; each hand passes it to the next
    called_back: list[PlayerId] = []  # since the clock sent them away; passed on likewise
    called_at_pause: bool = False  # of a tournament, after this hand
    called_at_resuming: bool = False

    @property
    def wants_post(self) -> bool:
        return self.repost or bool(self.to_call)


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


class Reply(Editable):
    """A post that waits for its call."""

    post: Post = field(name="page")
    topic: int | None = None
    edit: int | None = None  # the message to replace, for a menu
    id: int = 0
    created: float = 0
    tries: int = 0
    plain: bool = False

    @property
    def subject(self) -> object:
        return self.edit or (type(self.post), self.topic, self.post.subject)


class Lease(Editable):
    """The sole right to call Telegram about this chat."""

    copy: str  # which running copy of the bot holds it
    until: float


class Chat(Editable):
    id: int  # where Telegram knows the chat now; the group's key keeps its first id
    secret: bytes  # signs the buttons
    added_by: PlayerId | None = None
    member_since: int = 0  # Telegram's date of the bot's latest coming or going
    greeted_at: float = 0
    departures: int = 0  # of members, as far as Telegram has told

    taps: dict[PlayerId, float] = {}  # the latest that counted or warned
    distracted: dict[PlayerId, Distraction] = {}
    deleting: dict[PlayerId, float] = {}  # when each was asked to confirm it
    chatter: Chatter | None = None
    pictured: int | None = None  # the latest hand that got a picture
    is_guided: bool = False

    to_notify: dict[PlayerId, int] = {}  # when a table opens, with how to mention each
    notified_at: float = 0
    zone: str | None = None
    wanted_plan: str | None = None  # what was typed after /schedule, while the zone is asked for
    plan: Plan | None = None
    plans_made: int = 0
    season_ends: float | None = None

    messages: list[HandMessage] = []
    replies: list[Reply] = []
    replies_made: int = 0
    to_delete: list[int] = []
    delete_at: float = 0  # when to try again
    delete_tries: int = 0

    lease: Lease | None = None
    spent_until: float = 0  # of the chat's limit on calls
    since_reply: int = 0  # calls for tables since the last reply
    quiet_until: float = 0  # set by Telegram's 429
    retry_at: float = 0
    failures: int = 0
    has_menus: bool = False  # of its own, in the language that it chose
    menus_at: float | None = None  # when to try again to register them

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

    def reply(self, post: Post, now: float, topic: int | None, edit: int | None = None) -> None:
        self.replies_made += 1
        reply = Reply(post, topic, edit, self.replies_made, now)
        for at, old in enumerate(self.replies):
            if old.subject == reply.subject:
                self.replies[at] = reply
                return
        alike = [old for old in self.replies if is_news(old.post) == is_news(post)]
        if len(alike) >= (_MOST_NEWS if is_news(post) else _MOST_REPLIES):
            self.replies.remove(alike[0])
        self.replies.append(reply)

    def redraw_cards(self, plan: Plan, post: Post, now: float) -> None:
        for message in plan.cards:
            self.reply(post, now, None, edit=message)

    def delete(self, message: int | None) -> None:
        if message is not None and message not in self.to_delete:
            self.to_delete = [*self.to_delete[1 - _MOST_TO_DELETE :], message]
