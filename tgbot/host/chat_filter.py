"""Which chats may play: those that the host allows, less those that the owners have banned."""

from dataclasses import dataclass, field

from tgbot.host.chat_ids import is_club


@dataclass
class ChatFilter:
    allowed: frozenset[int] | None  # None allows every chat
    banned: set[int] = field(default_factory=set)  # A running bot keeps it in step with the store.

    def allows(self, *chat_ids: int) -> bool:
        """An upgraded group has two ids, and either will do. A club's members need their own."""
        if not self.banned.isdisjoint(chat_ids):
            return False
        return self.allowed is None or is_club(chat_ids[0]) or not self.allowed.isdisjoint(chat_ids)
