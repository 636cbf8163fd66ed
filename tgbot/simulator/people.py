"""What people do in their Telegram apps. Rights are not checked: anyone may act as an admin."""

from dataclasses import dataclass, field

from tgbot.simulator.calls import Upload
from tgbot.simulator.changes import Changes
from tgbot.simulator.chats import Chat, Message, Status, Topic, User
from tgbot.simulator.errors import Json
from tgbot.simulator.keyboards import Button
from tgbot.simulator.links import start_parameter
from tgbot.simulator.presses import Press
from tgbot.simulator.text import clean, finish
from tgbot.simulator.world import World

ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL_SENDER = User(136817688, "Channel", username="Channel_Bot", is_bot=True)
CHANNEL_ID = -1_001_000_000_001


@dataclass(eq=False)
class Person(User):
    _world: World = field(kw_only=True, repr=False)

    @property
    def private(self) -> Chat:
        """The chat with the bot, which may write there once this person has."""
        world = self._world
        if self.id not in world.chats:
            chat = Chat(self.id, "private", self.first_name, world.bot, Changes(world.changes))
            chat.members[self.id] = "member"
            world.chats[self.id] = chat
        return world.chats[self.id]

    def say(
        self,
        chat: Chat,
        text: str,
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        anonymous: bool = False,
        channel: str | None = None,
    ) -> Message:
        """Write as oneself, as an `anonymous` admin, or as the `channel` of that title."""
        message = self._draft(chat, text, topic, reply_to)
        if anonymous:
            message.sender, message.sender_chat = ANONYMOUS_ADMIN, chat.json()
        elif channel is not None:
            message.sender = CHANNEL_SENDER
            message.sender_chat = {"id": CHANNEL_ID, "type": "channel", "title": channel}
        return self._post(message)

    def send_photo(self, chat: Chat, caption: str = "") -> Message:
        message = self._draft(chat, caption, None, None)
        message.photo = Upload.blank_picture()
        return self._post(message)

    def send_sticker(
        self, chat: Chat, emoji: str = "👍", reply_to: Message | None = None
    ) -> Message:
        message = self._draft(chat, "", None, reply_to)
        message.sticker = emoji
        return self._post(message)

    def forward(self, message: Message, chat: Chat) -> Message:
        """The copy keeps its buttons only if every one of them is a URL button."""
        if message.service is not None or message.is_protected:
            raise ValueError(f"{message} cannot be forwarded")
        copy = self._draft(chat, "", None, None)
        copy.text, copy.entities = message.text, message.entities
        copy.photo, copy.document, copy.sticker = message.photo, message.document, message.sticker
        if all(button.url for button in message.buttons):
            copy.keyboard = message.keyboard
        copy.forward_origin = message.forward_origin or _origin(message)
        return self._post(copy)

    def open_link(self, url: str) -> Message:
        """Follow a `t.me/BOT?start=X` link, and tap Start, or Restart if the bot is blocked."""
        parameter = start_parameter(url, self._world.bot.username)
        if parameter is None:
            raise ValueError(f"{url} does not start this bot")
        self.unblock_bot()
        return self.say(self.private, f"/start {parameter}")

    def allow_writing(self) -> Message:
        """Agree to a Mini App's request that the bot may write in private."""
        self.unblock_bot()
        self.private.members[self._world.bot.id] = "member"
        return self._announce(self.private, {"write_access_allowed": {"from_request": True}})

    def rename(self, first_name: str, last_name: str | None = None) -> None:
        """Bots are not told: they see the new name on whatever this person does next."""
        self.first_name, self.last_name = first_name, last_name
        if private := self._world.chats.get(self.id):
            private.title = first_name

    def edit(self, message: Message, text: str) -> None:
        message.text, message.entities = finish(clean(text), [], self._world.violations.append)
        message.edit_date = self._world.date()
        message.chat.changes.announce()
        if self._world.bot_hears(message):
            self._world.tell_bot(message, "edited_message")

    def delete(self, message: Message) -> None:
        """Bots are not told."""
        message.chat.remove(message)

    def press(self, message: Message, button: Button | str) -> Press:
        """Press a button by its label, or one kept from before the message was edited."""
        found = message.button(button) if isinstance(button, str) else button
        if found is None or found.data is None:
            labels = [each.text for each in message.buttons]
            raise LookupError(f"no callback button {button!r} among {labels}")
        return self.press_data(message, found.data)

    def press_data(self, message: Message, data: str) -> Press:
        """Send any callback data. A deleted message reaches the bot as an inaccessible one."""
        chat = message.chat
        chat.members.setdefault(self.id, "member")
        press = self._world.presses.add(data)
        inaccessible = {"chat": chat.json(), "message_id": message.id, "date": 0}
        query = {
            "id": press.id,
            "from": self.json(),
            "message": inaccessible if message.is_deleted else message.json(),
            "chat_instance": str(chat.id),
            "data": data,
        }
        press.update = self._world.updates.add("callback_query", query, ("user", self.id))
        return press

    def join(self, chat: Chat) -> Message:
        chat.members[self.id] = "member"
        return self._announce(chat, {"new_chat_members": [self.json()]})

    def leave(self, chat: Chat, *, silently: bool = False) -> Message | None:
        """Telegram does not promise the notice. Without it, only getChatMember knows."""
        chat.members[self.id] = "left"
        return None if silently else self._announce(chat, {"left_chat_member": self.json()})

    def promote(self, chat: Chat, user: User) -> None:
        """Make a person, or the bot, an admin."""
        if user is chat.bot:
            self._set_bot_status(chat, "administrator")
        else:
            chat.members[user.id] = "administrator"

    def add_bot(self, chat: Chat, *, admin: bool = False) -> Message:
        self._set_bot_status(chat, "administrator" if admin else "member")
        return self._announce(chat, {"new_chat_members": [chat.bot.json()]})

    def remove_bot(self, chat: Chat, *, ban: bool = True) -> Message:
        # Its own removal is the last message that a bot hears.
        message = self._announce(chat, {"left_chat_member": chat.bot.json()})
        self._set_bot_status(chat, "kicked" if ban else "left")
        return message

    def mute_bot(self, chat: Chat) -> None:
        self._set_bot_status(chat, "restricted")

    def unmute_bot(self, chat: Chat) -> None:
        self._set_bot_status(chat, "member")

    def forbid(self, chat: Chat, *, photos: bool = False, documents: bool = False) -> None:
        """Set the group's bans, lifting any that is not named. Bots are not told."""
        bans = {"photos": photos, "documents": documents}
        chat.forbidden = frozenset(kind for kind, is_banned in bans.items() if is_banned)

    def block_bot(self) -> None:
        self._set_bot_status(self.private, "kicked")

    def unblock_bot(self) -> None:
        if self.private.bot_status == "kicked":
            self._set_bot_status(self.private, "member")

    def create_topic(self, chat: Chat, name: str) -> int:
        if not chat.is_forum:
            raise ValueError(f"{chat} is not a forum")
        # A topic's id is that of its opening message, and 1 belongs to General.
        chat.last_message_id = max(chat.last_message_id, 1)
        topic = chat.last_message_id + 1
        created = {"forum_topic_created": {"name": name, "icon_color": 0x6FB9F0}}
        chat.topics[topic] = Topic(self._announce(chat, created, topic))
        return topic

    def close_topic(self, chat: Chat, topic: int | None) -> Message:
        """None is General."""
        chat.set_closed(topic, True)
        return self._announce(chat, {"forum_topic_closed": {}}, topic)

    def reopen_topic(self, chat: Chat, topic: int | None) -> Message:
        chat.set_closed(topic, False)
        return self._announce(chat, {"forum_topic_reopened": {}}, topic)

    def delete_topic(self, chat: Chat, topic: int) -> None:
        """Its messages go with it, and bots are not told."""
        del chat.topics[topic]
        for message in chat.messages:
            if message.topic == topic:
                chat.remove(message)

    def upgrade(self, chat: Chat, *, new_chat_first: bool = False) -> Chat:
        """Turn a basic group into a supergroup, which has a new id and none of the messages."""
        if chat.type != "group" or chat.upgraded_to is not None:
            raise ValueError(f"{chat} is not a basic group")
        new = chat.upgraded_to = self._world.add_group(chat.title, supergroup=True)
        new.members, new.last_bot_to_post = dict(chat.members), chat.last_bot_to_post
        notices = [(chat, {"migrate_to_chat_id": new.id}), (new, {"migrate_from_chat_id": chat.id})]
        for where, notice in reversed(notices) if new_chat_first else notices:
            self._announce(where, notice)
        return new

    def delete_group(self, chat: Chat) -> None:
        chat.is_deleted = True
        for message in chat.messages:
            chat.remove(message)

    def _draft(self, chat: Chat, text: str, topic: int | None, reply_to: Message | None) -> Message:
        chat.members.setdefault(self.id, "member")
        if chat.type == "private":
            chat.members.setdefault(chat.bot.id, "member")
        message = Message(chat, self, topic=reply_to.topic if reply_to else topic)
        message.reply_to = reply_to
        message.text, message.entities = finish(clean(text), [], self._world.violations.append)
        return message

    def _announce(self, chat: Chat, service: Json, topic: int | None = None) -> Message:
        return self._post(Message(chat, self, topic=topic, service=service))

    def _post(self, message: Message) -> Message:
        self._world.post(message)
        if self._world.bot_hears(message):
            self._world.tell_bot(message)
        return message

    def _set_bot_status(self, chat: Chat, status: Status) -> None:
        change = {
            "chat": chat.json(),
            "from": self.json(),
            "date": self._world.date(),
            "old_chat_member": chat.bot.member_json(chat.bot_status or "left"),
            "new_chat_member": chat.bot.member_json(status),
        }
        chat.members[chat.bot.id] = status
        chat.changes.announce()
        self._world.updates.add("my_chat_member", change, ("membership", chat.id))


def _origin(message: Message) -> Json:
    if message.sender_chat is not None:
        return {"type": "chat", "date": message.date, "sender_chat": message.sender_chat}
    return {"type": "user", "date": message.date, "sender_user": message.sender.json()}
