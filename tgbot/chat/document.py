"""The hot document: all that a move needs, and nothing that grows with the group's past.

Every field here and in `engine.state` is a stored format. See docs/architecture.md before
renaming one or changing its default.
"""

from enum import StrEnum

import msgspec
from msgspec import Struct

from engine.hand import Move, PlayerId
from engine.state import Group, Table
from engine.table_view import TableView
from tgbot.chat.night import Night
from tgbot.store.protocol import Unreadable

FORMAT = 1

FINAL = -1
"""The revision of a sheet whose table has closed or dealt on."""


class Sheet(Struct, omit_defaults=True):
    """One hand's message, and what the chat has seen of it."""

    table: int
    hand: int  # the lobby becomes hand 1
    topic: int | None = None
    message: int | None = None
    shown: int | None = None  # the table's revision; None when unknown
    shown_step: int | None = None
    behind_since: float | None = None
    repost: bool = False  # bring it to the bottom of the chat
    remind: int | None = None  # the step whose reminder waits
    reminded: int | None = None
    extended: int | None = None  # the step whose clock was given back after an outage
    refused_since: float | None = None  # since when Telegram has not let it be drawn
    final: TableView | None = None  # what it ends as
    unsure: bool = False  # a send may have left a copy whose id never came back
    recheck_at: float | None = None  # a timed-out edit may land late, over a newer one
    plain: bool = False  # Telegram refused the markup
    warned_moves: list[Move] = []  # costly moves that a second press will make
    warned_leavers: list[PlayerId] = []
    prompt: int | None = None  # the step for which the mover was asked to type an amount
    prompt_message: int | None = None


class Page(StrEnum):
    NOTICE = "notice"
    GREETING = "greeting"
    HELP = "help"
    RULES = "rules"
    RANKING = "ranking"
    PRIVACY = "privacy"
    TOP = "top"
    HISTORY = "history"
    PROOF = "proof"
    SUMMARY = "summary"
    SETTINGS = "settings"
    LANGUAGES = "languages"
    KICK = "kick"
    PROMPT = "prompt"
    COMMAND_MENU = "menu"


class Reply(Struct, omit_defaults=True):
    """Something to say that is not a table. It is worded when its turn comes."""

    page: Page
    topic: int | None = None
    about: str = ""  # a newer reply about the same thing takes its place
    value: str = ""  # a notice's HTML, or what part of the page to show
    edit: int | None = None  # the message to replace, for a menu
    night: Night | None = None
    id: int = 0
    created: float = 0
    tries: int = 0
    plain: bool = False

    @property
    def subject(self) -> object:
        return self.edit or (self.page, self.topic, self.about)


class Lease(Struct):
    """The sole right to call Telegram about this chat."""

    copy: str
    until: float


class Chat(Struct, omit_defaults=True):
    format: int
    id: int  # where Telegram knows the chat now; the key keeps its first id
    secret: bytes  # signs the buttons
    stamp: str = ""  # new in every commit
    home: str | None = None  # set when this id is only a later name of another key
    game: Group = Group()
    language: str | None = None
    added_by: str | None = None
    member_since: int = 0  # Telegram's date of the bot's latest coming or going
    greeted_at: float = 0

    sheets: list[Sheet] = []
    replies: list[Reply] = []
    replies_made: int = 0
    litter: list[int] = []  # messages to delete
    litter_at: float = 0  # when to try again
    litter_tries: int = 0

    lease: Lease | None = None
    spent_until: float = 0  # the group's message budget
    since_reply: int = 0  # calls for tables since the last reply
    quiet_until: float = 0  # set by Telegram's 429
    retry_at: float = 0
    failures: int = 0

    @property
    def is_private(self) -> bool:
        return self.id > 0

    def sheet_of(self, table: int) -> Sheet:
        """The newest sheet of an open table."""
        return next(s for s in self.sheets if s.table == table and s.final is None)

    def find_sheet(self, table: int, hand: int) -> Sheet | None:
        return next((s for s in self.sheets if (s.table, s.hand) == (table, max(hand, 1))), None)

    def table_in(self, topic: int | None) -> Table | None:
        return next((t for t in self.game.tables if self.sheet_of(t.id).topic == topic), None)

    def revision(self, sheet: Sheet) -> int:
        return FINAL if sheet.final else self.game.table(sheet.table).revision


class _Versioned(Struct):
    format: int


_chat_decoder = msgspec.json.Decoder(Chat)
encode = msgspec.json.Encoder().encode


def decode_chat(document: bytes) -> Chat:
    try:
        chat = _chat_decoder.decode(document)
    except (ValueError, RecursionError):
        require_known_format(document)
        raise Unreadable("its document is damaged") from None
    if chat.format != FORMAT:
        require_known_format(document)
    if [table.id for table in chat.game.tables] != sorted(
        sheet.table for sheet in chat.sheets if sheet.final is None
    ):
        raise Unreadable("its tables and messages do not match")
    return chat


def require_known_format(document: bytes) -> None:
    try:
        found = msgspec.json.decode(document, type=_Versioned).format
    except (ValueError, RecursionError):
        raise Unreadable("its document is damaged") from None
    if found != FORMAT:
        raise Unreadable(f"its document has format {found}, and this release knows {FORMAT}")
