"""What a handler is given: the change to make, and who is asking."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from engine.hand import PlayerId
from engine.refusal import Reason, Refused
from engine.state import Table
from engine.waiting import Pace
from tgbot.api.updates import Message, User
from tgbot.chat.change import Change
from tgbot.chat.chats import Chats
from tgbot.chat.document import Chat, Page, Reply
from tgbot.chat.records import player_id
from tgbot.languages.language import Language, language
from tgbot.render.names import clean_name, distinct, name_html


class Said(Struct, array_like=True, omit_defaults=True):
    """The answer to a press, as it is kept in the update's receipt."""

    text: str = ""
    alert: bool = False
    table: int = 0  # add how this table stands; that names a player, so it is not stored


class Declined(Exception):
    """A refusal that is the bot's rather than the game's. Its text is plain and translated."""


class RoleUnknown(Exception):
    """The router asks Telegram who the sender is, outside the group's lock, and starts over."""


@dataclass
class Visit:
    change: Change
    chats: Chats
    pace: Pace
    message: Message  # the one that was typed, or the one whose button was pressed
    user: User | None  # None for an anonymous admin or a channel
    admin: bool | None
    role_failed: bool  # Telegram would not say whether the sender is an admin
    table_id: int = 0  # the table that a refusal is about

    @property
    def chat(self) -> Chat:
        return self.change.chat

    @property
    def language(self) -> Language:
        return language(self.chat.language)

    @property
    def person(self) -> User:
        if self.user is None:
            _ = self.language
            raise Declined(_("I cannot tell who you are. Use the buttons under the table."))
        return self.user

    @cached_property
    def player(self) -> PlayerId:
        return player_id(self.change.key, self.person.id)

    @property
    def name(self) -> str:
        return clean_name(self.person.first_name, self.person.last_name, self.person.username)

    @property
    def is_admin(self) -> bool:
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
            raise Declined(_("Only an admin of this group can do that."))

    def is_seated_at(self, table: Table) -> bool:
        return self.user is not None and table.is_seated(self.player)

    def table_here(self) -> Table:
        table = self.chat.table_in(self.message.topic)
        if table is None:
            raise Refused(Reason.NO_TABLE)
        return table

    def show(self, page: Page, value: str = "", about: str = "") -> None:
        self.change.reply_in(self.message.topic, page, value, about)

    def replace_message(self, page: Page, value: str = "") -> None:
        """Turn the message whose button was pressed into another page."""
        if self.message.chat.id == self.chat.id:
            self.change.reply(Reply(page, value=value, edit=self.message.message_id))

    def tell(self, html: str, about: str = "") -> None:
        """Say something to the sender, in the chat."""
        if self.user is not None:
            [name] = distinct(self.language, [self.name])
            html, about = f"{name_html(name)}: {html}", f"{self.player} {about}"
        self.show(Page.NOTICE, html, about)
