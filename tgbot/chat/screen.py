"""The chat's part in every commit."""

from engine.group.phase import Phase
from engine.rules import Pace
from tgbot.chat.outbox.sender import Sender
from tgbot.chat.state import (
    barred,
    calendar,
    clubs,
    copies,
    invitations,
    standing,
    unreached,
)
from tgbot.chat.state.aside import next_look_around, step_aside
from tgbot.chat.state.attention import Caller
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.record import Chat
from tgbot.chat.state.venues import admits_person
from tgbot.core.screens import Change, Reading
from tgbot.core.stored.reach import Reach
from tgbot.host.chat_filter import ChatFilter


class ChatScreen:
    def __init__(self, sender: Sender, pace: Pace, chat_filter: ChatFilter) -> None:
        self._sender = sender
        self._pace = pace
        self._chat_filter = chat_filter

    def wake(self, change: Change) -> None:
        chat = chat_of(change)
        is_allowed = self._chat_filter.allows(int(change.key), chat.id)
        if not is_allowed:
            change.require_whole()
        if is_allowed and change.is_whole:
            calendar.keep_dates(change)
            barred.close_stranded(change)
        elif not is_allowed and (change.view.tables or chat.calendar.plans or chat.calendar.drafts):
            barred.abandon(change)
        for table in change.view.tables.values():
            message = chat.message_of(table.id)
            if message.delivery.recheck_at is None or not table.awaited:
                continue
            if change.view.waiting(table.id, self._pace).is_over(change.now):
                barred.pause(change, message)  # A late edit may have hidden this turn.

    def before_commit(self, change: Change) -> float | None:
        chat = chat_of(change)
        is_club = chat.is_club
        if chat.former or chat.outbox.replies:  # They may be for anyone.
            change.require_whole()
        if is_club:
            clubs.keep_up(chat, change.view, change.now)
        cut_off = [
            player
            for player, person in chat.people.items()
            if person.reach is Reach.BLOCKED
            or not admits_person(self._chat_filter, chat, person.id)
        ]
        if cut_off:
            unreached.cut_off(chat, change, cut_off)
        view = change.view
        for table in view.tables:
            if table in view.tables and view.is_crowded(table):
                copies.note_reach(chat, change, table)
                view = change.view
            if is_club and table in view.tables:
                unreached.excuse(chat, change, view.status(table))
                view = change.view
        chat = chat_of(change)
        for status in view.tables.values():
            if not status.number:
                chat.message_of(status.id).is_quiet = status.is_quiet
        times = [self._attend(chat, change, table) for table in view.tables]
        if change.is_whole:
            if self._chat_filter.allows(int(change.key), chat.id):
                times += calendar.next_dates(change)
            for outbox in (chat.outbox, *[person.outbox for person in chat.people.values()]):
                if outbox.standing:
                    standing.withdraw_lapsed(outbox, change.view)
        times.append(self._sender.plan(change))
        return min([time for time in times if time is not None], default=None)

    def after_commit(self, group: Reading, due: float | None) -> None:
        self._sender.committed(group)

    def _attend(self, chat: Chat, change: Change, table: int) -> float | None:
        """Decide where the table is shown, and who is called. Returns when its board is due."""
        status, message = change.view.status(table), chat.message_of(table)
        if status.phase is Phase.LOBBY:
            invitations.spare_seated(chat, change.view.seated_at(table))
        if chat.people:
            copies.hand_out(chat, change, status)
        if chat.is_club:
            unreached.wait_for(chat, change, status)
            status = change.view.status(table)
        if message.is_quiet or message.copies:
            copies.start_clock(chat, change, status)
            status = change.view.status(table)
        change.wake_by(Caller(chat, message, change, status, self._pace).call(), table)
        step_aside(chat, message, change, change.view.status(table))
        return next_look_around(chat, change, status)
