"""One group's share of Telegram's limit: a short burst, then a steady drip."""

from tgbot.chat.state.record import Chat


class ChatLimit:
    """At 20 a minute: five calls at once, then one every 3.87 s.

    Calls to a chat go one at a time and are charged when they end, so however long each one
    takes, Telegram never sees more than `rate` of them in 60 s.
    """

    def __init__(self, rate: int) -> None:
        burst = max(1, rate // 4)
        # Any rate + 1 calls span (rate + 1 - burst) intervals, which this puts just over 60 s.
        self._interval = 60 / (rate - burst + 0.5)
        self._credit = (burst - 1) * self._interval

    def next_call_at(self, chat: Chat) -> float:
        return chat.outbox.spent_until - self._credit

    def charge(self, chat: Chat, now: float) -> None:
        chat.outbox.spent_until = max(chat.outbox.spent_until, now) + self._interval
