"""Which chats may queue for the overall limit now, and in what order the rest will.

Only a chat that has been let in takes its lease. One that waits costs an entry in a line here.
"""

from collections import OrderedDict
from collections.abc import Callable, Container
from enum import StrEnum
from itertools import takewhile
from typing import NamedTuple

from engine.group.phase import Phase
from engine.group.views import GroupView
from tgbot.chat.state.message import HandMessage
from tgbot.chat.state.posts import is_news
from tgbot.chat.state.record import Chat


class Urgency(StrEnum):
    HAND = "hand"  # a turn that its player has not been shown, or a group's table that is behind
    RESULT = "result"  # in a private chat
    TABLE = "table"  # a lobby, news, or a reply where there is or was a table
    GREETING = "greeting"  # any reply in a chat that has never had one
    ECHO = "echo"  # a copy whose reader has tapped it
    COPY = "copy"  # any other copy, or a board


RANKS = {urgency: rank for rank, urgency in enumerate(Urgency)}

Place = tuple[str, int]
"""A group's key, with a person's id for their private chat, or 0 for the group's own."""

LONGEST_LINE = 5000  # over three minutes of calls, and a reply is only kept for five
# How many seconds of calls may be inside. Whoever comes next, however urgent, waits that long.
_INSIDE_SECONDS = dict(zip(Urgency, (0.8, 0.65, 0.8, 0.5, 0.5, 0.5), strict=True))
# The same for tables in play while nobody waits. A wait costs commits, which a burst is not worth.
_BURST_SECONDS = 1.5
_MAY_BURST = (Urgency.HAND, Urgency.RESULT, Urgency.ECHO, Urgency.COPY)
_HANDS_IN_A_ROW = 3  # while lobbies wait, or nobody could join a bot that is full
_UNUSED_SECONDS = 3


class _Ticket(NamedTuple):
    number: int
    since: float


def urgency_of(chat: Chat, view: GroupView) -> Urgency:
    for message in chat.messages:
        if (
            message.delivery.is_behind
            and not message.is_aside
            and (message.final or view.tables[message.table].phase is not Phase.LOBBY)
        ):
            return Urgency.HAND
    if not chat.outbox.replies and all(
        _is_old_board(m) for m in chat.messages if m.delivery.is_behind
    ):
        return Urgency.COPY
    is_known = view.has_played or any(is_news(reply.post) for reply in chat.outbox.replies)
    return Urgency.TABLE if is_known else Urgency.GREETING


def _is_old_board(message: HandMessage) -> bool:
    return message.is_quiet and message.delivery.id is not None and not message.wants_post


class WaitingRoom:
    def __init__(
        self, interval: float, now: Callable[[], float], let_in: Callable[[Place], None]
    ) -> None:
        """`interval` is the time between two calls. `let_in` hears whose wait is over."""
        self._interval = interval
        self._now = now
        self._let_in = let_in
        self._room = {u: max(1, round(s / interval)) for u, s in _INSIDE_SECONDS.items()}
        self._burst_room = int(_BURST_SECONDS / interval)
        self._inside: dict[Place, float] = {}  # with since when
        self.lines: dict[Urgency, OrderedDict[Place, _Ticket]] = {u: OrderedDict() for u in Urgency}
        self._waiting: dict[Place, Urgency] = {}
        self._hands_in_a_row = 0

    @property
    def is_empty(self) -> bool:
        return not self._inside and not self._waiting

    def enter(self, place: Place, urgency: Urgency) -> bool:
        """Whether the chat is inside, or can go in without a wait."""
        if place not in self._inside:
            # Room is given away as it comes free, so nobody as urgent is waiting for this.
            is_burst = not self._waiting and self._may_burst(urgency)
            if len(self._inside) >= self._room[urgency] and not is_burst:
                return False
            self._admit(place)
        return True

    def can_wait(self, place: Place, urgency: Urgency) -> bool:
        """Asked before the commit, so a line may pass its bound by the commits on their way."""
        line = self.lines[urgency]
        return len(line) < LONGEST_LINE or place in line

    def expected_wait(self, place: Place, urgency: Urgency) -> float:
        """At least as long as it has waited, so a wrong guess is not made often."""
        line, ahead, waited = self.lines[urgency], len(self.lines[urgency]), 0.0
        if ticket := line.get(place):
            ahead = min(ahead, ticket.number - next(iter(line.values())).number)
            waited = self._now() - ticket.since
        for other in takewhile(lambda other: other is not urgency, Urgency):
            ahead += len(self.lines[other])
        return max(ahead * self._interval, waited)

    def wait(self, place: Place, urgency: Urgency) -> None:
        """A chat that is already in this line keeps its place."""
        if place in self._inside:  # It was let in while its commit was on the way.
            return
        if self._waiting.get(place) is not urgency:
            self._strike_off(place)
            line = self.lines[urgency]
            number = next(reversed(line.values())).number + 1 if line else 0
            self._waiting[place], line[place] = urgency, _Ticket(number, self._now())
        self._fill()

    def leave(self, place: Place) -> None:
        self._inside.pop(place, None)
        if self._waiting:
            self._strike_off(place)
            self._fill()

    def clear_out(self, but: Container[Place]) -> None:
        """Free the room of those whose commit must have failed. The store's due set has them."""
        oldest = self._now() - _UNUSED_SECONDS
        for place in [place for place, since in self._inside.items() if since < oldest]:
            if place not in but:
                self.leave(place)

    def _may_burst(self, urgency: Urgency) -> bool:
        return urgency in _MAY_BURST and len(self._inside) < self._burst_room

    def _admit(self, place: Place) -> None:
        self._strike_off(place)
        self._inside[place] = self._now()

    def _strike_off(self, place: Place) -> None:
        if urgency := self._waiting.pop(place, None):
            del self.lines[urgency][place]

    def _fill(self) -> None:
        while (urgency := self._next_line()) and len(self._inside) < self._room[urgency]:
            line, is_play = self.lines[urgency], urgency in (Urgency.HAND, Urgency.RESULT)
            self._hands_in_a_row = self._hands_in_a_row + 1 if is_play else 0
            place = next(iter(line))
            self._admit(place)
            # A group's chats that stand together go in together, and so share their commits.
            while line and self._may_burst(urgency) and (behind := next(iter(line)))[0] == place[0]:
                self._admit(behind)
            self._let_in(place)

    def _next_line(self) -> Urgency | None:
        if self.lines[Urgency.TABLE] and self._hands_in_a_row >= _HANDS_IN_A_ROW:
            return Urgency.TABLE
        return next((urgency for urgency, line in self.lines.items() if line), None)
