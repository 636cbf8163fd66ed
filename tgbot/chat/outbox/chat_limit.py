"""One chat's share of Telegram's limit: a short burst, then a steady drip."""

from typing import NamedTuple

from tgbot.chat.state.queue import Outbox
from tgbot.chat.state.record import Chat


class ChatLimit:
    """At 20 a minute: five calls at once, then one every 3.87 s.

    Calls to a chat go one at a time and are charged when they end, so however long each one
    takes, Telegram never sees more than `rate` of them in 60 s.
    """

    def __init__(self, rate: int, burst: int) -> None:
        # Any rate + 1 calls span (rate + 1 - burst) intervals, which this puts just over 60 s.
        self._interval = 60 / (rate - burst + 0.5)
        self._credit = (burst - 1) * self._interval

    def next_call_at(self, outbox: Outbox) -> float:
        return outbox.spent_until - self._credit

    def charge(self, outbox: Outbox, now: float) -> None:
        outbox.spent_until = max(outbox.spent_until, now) + self._interval


class ChatLimits(NamedTuple):
    group: ChatLimit
    private: ChatLimit  # of what one group says in one person's chat

    @classmethod
    def at(cls, group_rate: int) -> "ChatLimits":
        """Where a group takes 20 calls a minute, a private chat takes about one a second."""
        burst = max(1, group_rate // 4)
        return cls(ChatLimit(group_rate, burst), ChatLimit(3 * group_rate, burst))

    def of(self, chat: Chat) -> ChatLimit:
        """For the chat that a record is kept for, which in practice is a private one."""
        return self.private if chat.is_private else self.group
