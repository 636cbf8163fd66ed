"""The state that both sides act on: the bot through the API, and people through their apps."""

import asyncio
from collections.abc import Callable

from tgbot.simulator.changes import Changes
from tgbot.simulator.chats import Chat, Message, User
from tgbot.simulator.mentions import notified_by_mention
from tgbot.simulator.numbering import Numbering
from tgbot.simulator.presses import Presses
from tgbot.simulator.profile import Profile
from tgbot.simulator.updates import Updates


class World:
    def __init__(
        self,
        bot: User,
        clock: Callable[[], float],
        first_update_id: int,
        messages_kept: int | None,
    ) -> None:
        self.bot = bot
        self.clock = clock
        self.latency = 0.0  # seconds there and back, for a call or a webhook's delivery
        self.users = {bot.id: bot}
        self.chats: dict[int, Chat] = {}
        self.violations: list[str] = []
        self.changes = Changes()
        self.updates = Updates(clock, first_update_id, self.changes)
        self.presses = Presses(bot.username, clock, self.changes)
        # The bot's settings in @BotFather.
        self.profile = Profile()
        self.privacy_mode = True
        self.can_join_groups = True
        self.main_app_url: str | None = None
        self._numbering = Numbering()
        self._messages_kept = messages_kept
        self._groups_made = 0

    def date(self) -> int:
        # A date of 0 marks an inaccessible message, and a virtual clock may start there.
        return max(int(self.clock()), 1)

    def may_write_to(self, user: User) -> bool:
        private = self.chats.get(user.id)
        return private is not None and private.bot_status == "member"

    async def travel(self) -> None:
        """One way between Telegram and the bot."""
        if self.latency:
            await asyncio.sleep(self.latency / 2)

    def add_group(
        self, title: str, *, supergroup: bool, forum: bool = False, id: int | None = None
    ) -> Chat:
        self._groups_made += 1
        if id is None:
            id = -(1_002_000_000_000 if supergroup else 4_000_000_000) - self._groups_made
        changes = Changes(self.changes)
        chat = Chat(id, "supergroup" if supergroup else "group", title, self.bot, changes, forum)
        self.chats[id] = chat
        return chat

    def post(self, message: Message) -> Message:
        chat = message.chat
        self._numbering.assign(message, bot_sees=message.from_bot or self.bot_hears(message))
        message.date, message.mentioned = self.date(), notified_by_mention(message, self.users)
        chat.by_id[message.id] = message
        if self._messages_kept is not None and len(chat.by_id) > self._messages_kept:
            del chat.by_id[next(iter(chat.by_id))]
        if message.sender.is_bot and message.sender_chat is None:
            chat.last_bot_to_post = message.sender
        chat.changes.announce()
        return message

    def tell_bot(self, message: Message, kind: str = "message") -> None:
        self._numbering.reveal(message)
        message.update = self.updates.add(kind, message.json(), ("chat", message.chat.id))

    def bot_hears(self, message: Message) -> bool:
        chat, parent = message.chat, message.reply_to
        if chat.bot_status in (None, "left", "kicked"):
            return False
        if message.service is not None:
            return True
        if message.sender.is_bot and message.sender_chat is None:
            return False
        if chat.type == "private" or chat.bot_status == "administrator" or not self.privacy_mode:
            return True
        if parent is not None and parent.sender.is_bot and parent.sender_chat is None:
            return parent.from_bot
        first = message.entities[0] if message.entities else None
        if first is None or first.type != "bot_command" or first.offset != 0:
            return False
        if addressee := first.text.partition("@")[2]:
            return addressee.lower() == str(self.bot.username).lower()
        return chat.last_bot_to_post is self.bot
