"""The chat's part in every commit."""

from engine.rules import Pace
from tgbot.chat.outbox.sender import Sender
from tgbot.chat.state import barred, calendar
from tgbot.chat.state.aside import step_aside
from tgbot.chat.state.attention import call_players
from tgbot.chat.state.following import chat_of
from tgbot.core.screens import Change, Reading
from tgbot.host.chat_filter import ChatFilter


class ChatScreen:
    def __init__(self, sender: Sender, pace: Pace, chat_filter: ChatFilter) -> None:
        self._sender = sender
        self._pace = pace
        self._chat_filter = chat_filter

    def wake(self, change: Change) -> None:
        chat = chat_of(change)
        if self._chat_filter.allows(int(change.key), chat.id):
            calendar.keep_dates(change)
        elif change.view.tables or chat.calendar.plan:
            barred.abandon(change)
        for table in change.view.tables.values():
            message = chat.message_of(table.id)
            if message.delivery.recheck_at is None or not table.awaited:
                continue
            if change.view.waiting(table.id, self._pace).is_over(change.now):
                barred.pause(change, message)  # A late edit may have hidden this turn.

    def before_commit(self, change: Change) -> float | None:
        chat = chat_of(change)
        times = call_players(chat, change.view, self._pace, change.now, change.viewers)
        step_aside(chat, change)
        if self._chat_filter.allows(int(change.key), chat.id):
            times += calendar.next_dates(change)
        if (next_call := self._sender.plan(change)) is not None:
            times.append(next_call)
        return min(times, default=None)

    def after_commit(self, group: Reading, due: float | None) -> None:
        self._sender.committed(group)
