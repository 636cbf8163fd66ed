"""Users, chats and messages, and how the API writes them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from operator import indexOf
from typing import Literal, TypeVar

from tgbot.simulator.calls import Upload
from tgbot.simulator.changes import Changes
from tgbot.simulator.errors import Json
from tgbot.simulator.keyboards import Button, Keyboard
from tgbot.simulator.text import Entity
from tgbot.simulator.updates import Update

T = TypeVar("T")
Status = Literal["creator", "administrator", "member", "restricted", "left", "kicked"]

_ADMIN_RIGHTS = (  # noqa: SIM905
    "can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories "
    "can_delete_stories can_pin_messages"
).split()
_MEMBER_RIGHTS = (  # noqa: SIM905
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos "
    "can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages "
    "can_add_web_page_previews can_change_info can_invite_users can_pin_messages "
    "can_manage_topics can_edit_tag can_react_to_messages"
).split()
_STICKER = {"type": "regular", "width": 512, "height": 512, "is_animated": False, "is_video": False}


@dataclass(eq=False)
class User:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language_code: str | None = None
    is_bot: bool = False

    def json(self) -> Json:
        return _present(
            id=self.id,
            is_bot=self.is_bot,
            first_name=self.first_name,
            last_name=self.last_name,
            username=self.username,
            language_code=self.language_code,
        )

    def member_json(self, status: Status) -> Json:
        member: Json = {"status": status, "user": self.json()}
        match status:
            case "creator":
                member["is_anonymous"] = False
            case "administrator":
                member |= dict.fromkeys(_ADMIN_RIGHTS, True)
                member |= {"is_anonymous": False, "can_be_edited": False}
            case "restricted":
                member |= dict.fromkeys(_MEMBER_RIGHTS, False)
                member |= {"is_member": True, "until_date": 0}
            case "kicked":
                member["until_date"] = 0
        return member


@dataclass(eq=False)
class Topic:
    opening: Message
    is_closed: bool = False


@dataclass(eq=False, repr=False)
class Chat:
    id: int
    type: Literal["private", "group", "supergroup"]
    title: str
    bot: User
    changes: Changes
    is_forum: bool = False
    members: dict[int, Status] = field(default_factory=dict)
    topics: dict[int, Topic] = field(default_factory=dict)
    by_id: dict[int, Message] = field(default_factory=dict)
    last_message_id: int = 0  # the highest that this chat has been given
    # What members may not send. A bot obeys it too, unless it is an admin.
    forbidden: frozenset[str] = frozenset()
    is_general_closed: bool = False
    hides_members: bool = False  # from all but its admins
    last_bot_to_post: User | None = None
    upgraded_to: Chat | None = None
    is_deleted: bool = False
    # The bot's successful calls.
    sends: int = 0
    edits: int = 0
    deletes: int = 0

    def __repr__(self) -> str:
        return f"Chat({self.id}, {self.title!r})"

    @property
    def messages(self) -> list[Message]:
        """What the chat shows now, oldest first."""
        return list(self.by_id.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.by_id.values() if message.from_bot]

    @property
    def last_from_bot(self) -> Message | None:
        return self.find(lambda message: message.from_bot)

    @property
    def bot_status(self) -> Status | None:
        """None if the bot has never been here."""
        return self.members.get(self.bot.id)

    @property
    def version(self) -> int:
        """Grows with every change to the chat."""
        return self.changes.count

    def has_member(self, user: User) -> bool:
        return self.members.get(user.id, "left") not in ("left", "kicked")

    def find(self, wanted: Callable[[Message], object]) -> Message | None:
        """The newest message that fits."""
        return next(filter(wanted, reversed(self.by_id.values())), None)

    async def until(self, predicate: Callable[[], T | None], timeout: float | None = 10) -> T:
        """As `Telegram.until`, but woken by this chat alone, so it scales to many chats."""
        return await self.changes.until(predicate, timeout)

    def remove(self, message: Message) -> None:
        message.is_deleted = True
        self.by_id.pop(message.id, None)
        self.changes.announce()

    def set_closed(self, topic: int | None, is_closed: bool) -> None:
        if topic is None:
            self.is_general_closed = is_closed
        else:
            self.topics[topic].is_closed = is_closed

    def json(self) -> Json:
        chat: Json = {"id": self.id, "type": self.type}
        chat["first_name" if self.type == "private" else "title"] = self.title
        if self.is_forum:
            chat["is_forum"] = True
        return chat


@dataclass(eq=False, slots=True)
class Message:
    """An edit changes the object in place."""

    chat: Chat
    sender: User = field(repr=False)
    text: str = ""  # or the caption
    entities: tuple[Entity, ...] = field(default=(), repr=False)
    keyboard: Keyboard = ()
    force_reply: Json | None = field(default=None, repr=False)
    photo: Upload | None = field(default=None, repr=False)
    document: Upload | None = field(default=None, repr=False)
    sticker: str | None = field(default=None, repr=False)  # its emoji
    topic: int | None = None
    reply_to: Message | None = field(default=None, repr=False)
    is_silent: bool = field(default=False, repr=False)
    is_protected: bool = field(default=False, repr=False)  # from forwarding
    forward_origin: Json | None = field(default=None, repr=False)
    sender_chat: Json | None = field(default=None, repr=False)
    service: Json | None = field(default=None, repr=False)
    id: int = 0  # negative while it is outside the bot's sequence: see `Numbering`
    # Whom its mentions notified when it was posted. An edit notifies nobody.
    mentioned: tuple[User, ...] = field(default=(), repr=False)
    date: int = field(default=0, repr=False)
    edit_date: int | None = field(default=None, repr=False)
    is_deleted: bool = field(default=False, repr=False)
    # The latest update that told the bot of it; None if the bot was not told.
    update: Update | None = field(default=None, repr=False)

    @property
    def from_bot(self) -> bool:
        return self.sender is self.chat.bot

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def links(self) -> list[str]:
        """Where its text links, plain URLs and URL buttons lead, from the top down."""
        in_text = [
            entity.extra.get("url", entity.text)
            for entity in self.entities
            if entity.type in ("text_link", "url")
        ]
        return in_text + [button.url for button in self.buttons if button.url]

    def button(self, label: str) -> Button | None:
        """The button with just this label, or else the first whose label contains it."""
        near = [button for button in self.buttons if label in button.text]
        return min(near, key=lambda button: button.text != label, default=None)

    @property
    def messages_below(self) -> int:
        """How far up the chat it stands. Raises `ValueError` if it is no longer there."""
        return indexOf(reversed(self.chat.by_id.values()), self)

    def buzzes(self, user: User, *, muted: bool = False) -> bool:
        """Whether posting it made this person's phone sound.

        A mention, or a reply to them, gets through even if they have `muted` the chat.
        """
        if self.is_silent or user is self.sender or not self.chat.has_member(user):
            return False
        is_answered = self.reply_to is not None and self.reply_to.sender is user
        return not muted or is_answered or user in self.mentioned

    def json(self, *, with_reply: bool = True) -> Json:
        message = _present(
            message_id=self.id,
            date=self.date,
            edit_date=self.edit_date,
            chat=self.chat.json(),
            sender_chat=self.sender_chat,
            forward_origin=self.forward_origin,
        )
        message["from"] = self.sender.json()
        message |= self._content() | self._thread()
        # In a topic, a message that answers nobody is a reply to the topic's opening.
        topic = self.chat.topics.get(self.topic or 0)
        parent = self.reply_to or (topic.opening if topic else None)
        if with_reply and parent and parent is not self and not parent.is_deleted:
            message["reply_to_message"] = parent.json(with_reply=False)
        return message

    def _content(self) -> Json:
        content = dict(self.service or {})
        file: Json = dict.fromkeys(("file_id", "file_unique_id"), f"file{self.chat.id}_{self.id}")
        if self.sticker:
            content["sticker"] = file | _STICKER | {"emoji": self.sticker}
        if upload := self.photo or self.document:
            file["file_size"] = len(upload.content)
            if self.photo:
                width, height = upload.picture_size()
                content["photo"] = [file | {"width": width, "height": height}]
            else:
                content["document"] = file | {"file_name": upload.name}
        if self.text:
            content["caption" if upload else "text"] = self.text
        if self.entities:
            entities = [entity.json() for entity in self.entities]
            content["caption_entities" if upload else "entities"] = entities
        if self.keyboard:
            rows = [[button.json() for button in row] for row in self.keyboard]
            content["reply_markup"] = {"inline_keyboard": rows}
        return content

    def _thread(self) -> Json:
        if self.topic is not None:
            return {"message_thread_id": self.topic, "is_topic_message": True}
        if self.reply_to is None or self.chat.type != "supergroup":
            return {}
        # Plain replies carry a thread id too, which a bot must not take for a topic.
        root = self.reply_to
        while root.reply_to is not None:
            root = root.reply_to
        return {"message_thread_id": root.id}


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
