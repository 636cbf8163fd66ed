"""The parts of an update that the bot reads. The rest is skipped without being built."""

import msgspec
from msgspec import Struct, field

SUBSCRIBED = ["message", "edited_message", "callback_query", "my_chat_member", "chat_member"]

# Telegram's stand-ins for an anonymous admin, a channel, and a linked channel's forward.
_SHARED_IDS = (1087968824, 136817688, 777000)


class User(Struct):
    id: int
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    language_code: str = ""

    @property
    def is_person(self) -> bool:
        return not self.is_bot and self.id not in _SHARED_IDS


class Chat(Struct):
    id: int
    type: str = "group"
    title: str = ""


class Quoted(Struct):
    message_id: int = 0
    sender: User | None = field(default=None, name="from")


class Message(Struct):
    message_id: int
    chat: Chat
    date: int = 0
    edit_date: int = 0
    sender: User | None = field(default=None, name="from")
    sender_chat: Chat | None = None
    text: str = ""
    caption: str = ""
    message_thread_id: int | None = None
    is_topic_message: bool = False
    reply_to_message: Quoted | None = None
    forward_origin: msgspec.Raw = msgspec.Raw()
    new_chat_members: list[User] = []
    left_chat_member: User | None = None
    migrate_to_chat_id: int | None = None
    migrate_from_chat_id: int | None = None
    write_access_allowed: msgspec.Raw = msgspec.Raw()
    forum_topic_closed: msgspec.Raw = msgspec.Raw()
    forum_topic_reopened: msgspec.Raw = msgspec.Raw()

    @property
    def words(self) -> str:
        return self.text or self.caption

    @property
    def topic(self) -> int | None:
        # A thread id also marks plain reply threads, and General's id is refused in calls.
        is_topic = self.is_topic_message and self.message_thread_id != 1
        return self.message_thread_id if is_topic else None


class Press(Struct):
    id: str
    sender: User = field(name="from")
    message: Message | None = None
    data: str = ""


class Member(Struct):
    status: str
    user: User
    is_member: bool = True

    @property
    def is_present(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class MemberChange(Struct):
    chat: Chat
    old_chat_member: Member
    new_chat_member: Member
    sender: User = field(name="from")
    date: int = 0


class Update(Struct):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: Press | None = None
    my_chat_member: MemberChange | None = None
    chat_member: MemberChange | None = None


_decoder = msgspec.json.Decoder(Update)


def parse_update(body: bytes) -> Update | None:
    try:
        return _decoder.decode(body)
    except (ValueError, RecursionError):
        return None
