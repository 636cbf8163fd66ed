"""What a handler is given: the change to make, and who is asking."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from engine.group.commands import Command
from engine.group.views import GroupView, TableView
from engine.hand.moves import PlayerId
from engine.refusal import Reason, Refused
from engine.rules import Pace
from tgbot.chat.render.markup import name_html
from tgbot.chat.state import copies, people
from tgbot.chat.state.aside import board_of
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import Board, Notice, Post
from tgbot.chat.state.queue import Outbox
from tgbot.chat.state.record import Chat, PrivateChat
from tgbot.core.questions import Question
from tgbot.core.screens import Change, player_id
from tgbot.languages.language import Language, known_code, language
from tgbot.play.action import Action, Actor, Choice, Declined, Told
from tgbot.play.offers import carry_out
from tgbot.play.text.names import clean_name, distinct
from tgbot.telegram.api.updates import Message, User

_CONFIRM_SECONDS = 60


class Forward(Struct, array_like=True):
    """What has been typed in a private chat, for one of its person's groups or clubs."""

    key: str
    text: str
    step: int = 0  # of the turn that a move is meant for


class Feedback(Struct, array_like=True, omit_defaults=True):
    """The answer to a press, and what is left to do, as they are kept in the update's receipt."""

    text: str = ""
    alert: bool = False
    table: int = 0  # add how this table stands; that names a player, so it is not stored
    language: str | None = None  # the presser's own
    start: str | None = None  # opens the presser's private chat with this after /start
    spreads: bool = False  # their groups must hear how their own chat stands
    forward: Forward | None = None
    question: Question | None = None  # for the coach, whose answer is the text
    removes: PlayerId | None = None  # ask about the member with this pseudonym, by their name


class RoleUnknown(Exception):
    """The router asks Telegram who the sender is, outside the group's lock, and starts over."""


class SeatInDoubt(Exception):
    """The sender sits in another topic. No bot is told if that is deleted, so the router looks."""

    def __init__(self, table: int) -> None:
        self.table = table


class Unwelcome(Exception):
    """Ends a change without a commit: a stranger costs a group nothing, and is told at home."""

    def __init__(self, words: Callable[[Language], str]) -> None:
        self.words = words


@dataclass
class Request:
    change: Change
    pace: Pace
    message: Message  # the one that was typed, or the one whose button was pressed
    user: User | None  # None for an anonymous admin or a channel
    admin: bool | None
    role_failed: bool  # Telegram would not say whether the sender is an admin
    sent_at: float  # the message's date, by our clock rather than Telegram's
    seat_checked: bool = False  # after a `SeatInDoubt`
    table_id: int = 0  # the table that a refusal is about
    own_language: str | None = None  # set where only the sender sees the answer
    topic: int | None = None  # where in the group it is about

    def __post_init__(self) -> None:
        self._adopt_language()
        if not self.is_remote:
            self.topic = self.message.topic
        elif table := self.view.table_of(self.player):
            self.topic = self.view.status(table.id).place
        elif claims := self.view.claims_of(self.player):
            self.topic = self.view.status(claims[0]).place
        elif games := self.view.organised_by(self.player) or self.view.games:
            self.topic = self.view.status(games[0]).place if len(games) == 1 else None

    @cached_property
    def is_remote(self) -> bool:
        """Whether it comes from a private chat, for a group or a club."""
        return (
            self.user is not None
            and self.message.chat.id == self.user.id
            and not self.chat.is_private
        )

    @property
    def private_chat(self) -> PrivateChat:
        """The sender's, for a remote request. A club has let in only those that it knows."""
        if self.player not in self.chat.people:
            people.enrol(self.chat, self.player, self.person.id).language = self.own_language
        return self.chat.people[self.player]

    @property
    def outbox(self) -> Outbox:
        """Of the chat that it comes from."""
        return self.private_chat.outbox if self.is_remote else self.chat.outbox

    @property
    def chat(self) -> Chat:
        return chat_of(self.change)

    @property
    def view(self) -> GroupView:
        return self.change.view

    @property
    def language(self) -> Language:
        """For the answer to this request."""
        return language(self.own_language or self.change.language)

    @property
    def group_language(self) -> Language:
        """For what is posted in the chat that it comes from."""
        return self.language if self.is_remote else language(self.change.language)

    @property
    def person(self) -> User:
        if self.user is None:
            _ = self.language
            raise Declined(_("I cannot tell who you are. Use the buttons under the table."))
        return self.user

    @cached_property
    def player(self) -> PlayerId:
        return player_id(self.change.key, self.person.id)

    @cached_property
    def pseudonym(self) -> PlayerId:
        return self.change.pseudonym(self.player)

    @property
    def name(self) -> str:
        return clean_name(self.person.first_name, self.person.last_name, self.person.username)

    @property
    def actor(self) -> Actor:
        return Actor(self.player, self.person.id, self.name, self.topic, lambda: self.is_admin)

    @property
    def is_admin(self) -> bool:
        if self.chat.is_club:
            return self.chat.founder == self.player
        if self.admin is None and self.role_failed:
            _ = self.language
            raise Declined(
                _("Telegram did not tell me whether you are an admin. Retry in a minute.")
            )
        if self.admin is None:
            raise RoleUnknown
        return self.admin

    def require_admin(self) -> None:
        if not self.is_admin:
            _ = self.language
            if self.chat.is_club:
                raise Declined(_("Only the club's founder can do that."))
            raise Declined(_("Only an admin of this group can do that."))

    def require_not_kept_out(self) -> None:
        """Whoever has deleted their data since is on that list by their pseudonym."""
        kept_out = self.view.kept_out
        if kept_out and self.user and (self.player in kept_out or self.pseudonym in kept_out):
            raise Refused(Reason.KEPT_OUT)

    def has_organised(self, table: TableView) -> bool:
        """Whether the sender opened or planned its game."""
        return self.user is not None and self.player == table.gathering.organiser

    def is_seated_at(self, table: TableView) -> bool:
        """At any table of its game."""
        return self.user is not None and self.view.plays_in(table.id, self.player)

    def table_here(self) -> TableView:
        table = self.view.table_in(self.topic, self.player if self.user else None)
        if table is None:
            raise Refused(Reason.NO_TABLE)
        return table

    def own_table(self) -> TableView:
        if line := self.view.line_of(self.player):
            return self.view.table(line)
        return self.view.table_of(self.player) or self.table_here()

    def apply(self, command: Command) -> None:
        self.change.apply(command)

    async def choose(self, choice: Choice) -> Told:
        return await carry_out(self.language, self.change, self.actor, choice)

    async def act(self, action: type[Action], table: int, value: str = "", amount: int = 0) -> Told:
        """For what is typed, which names no hand or turn and so means the present one."""
        now = self.view.status(table)
        return await self.choose(Choice(action.name, table, now.number, now.step, value, amount))

    def confirms(self, asked: dict[PlayerId, float], about: PlayerId | None = None) -> bool:
        """Whether the same was tapped a moment ago too. `asked` remembers about whom."""
        now, subject = self.change.now, self.change.pseudonym(about or self.player)
        for player in [p for p, at in asked.items() if now - at >= _CONFIRM_SECONDS]:
            del asked[player]
        if asked.pop(subject, None) is not None:
            return True
        asked[subject] = now
        return False

    def undo(self) -> None:
        self.change.undo()
        self._adopt_language()

    def show(self, post: Post) -> None:
        self.outbox.reply(post, self.change.now, self.topic)

    def bring_down(self, table: int) -> None:
        """Post it again, at the bottom of the chat that this comes from."""
        table = self.view.table_for(table, self.player if self.user else None)
        if (
            self.is_remote
            and self.view.status(table).label
            and self.player not in self.view.seated_at(table)
        ):
            self.show(Board())
        elif self.is_remote:
            copies.bring_down(self.chat, table, self.player)
        else:
            message = board_of(self.chat, self.view, table)
            message.position.repost = True
            message.delivery.rest(None)

    def announce(self, table: int, post: Post) -> None:
        """Show it to everyone at a table."""
        chat, message = self.chat, self.chat.message_of(table)
        others = (
            [chat.people[p].outbox for p in message.copies] if message.is_quiet else [chat.outbox]
        )
        for outbox in (self.outbox, *others):
            outbox.reply(post, self.change.now, self.topic)

    def replace_message(self, post: Post) -> None:
        """Turn the message whose button was pressed into another post."""
        if self.is_remote or self.message.chat.id == self.chat.id:
            self.outbox.reply(post, self.change.now, self.topic, edit=self.message.message_id)

    def tell(self, html: str, about: str = "") -> None:
        """Say something to the sender, in the chat."""
        if self.user is None or self.message.chat.id == self.user.id:
            self.show(Notice(html, about=about))
        else:
            [name] = distinct(self.language, [self.name])
            self.show(Notice(f"{name_html(name)}: {html}", self.player, about))

    def tell_to_send_alone(self, command: str) -> None:
        _, code = self.language, f"<code>/{command}</code>"  # A link would act for whoever taps it.
        self.tell(_("Send {command} with nothing after it.", command=code))

    def _adopt_language(self) -> None:
        """A private chat starts in its user's language."""
        is_new = self.change.language is None and self.chat.is_private
        if is_new and self.user and (code := known_code(self.user.language_code)):
            self.change.speak(code)
