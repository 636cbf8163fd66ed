"""Who is called to their turn, when and where. Only a new message makes a phone buzz.

Whoever can be called in private is, and the rest are mentioned in the group. Someone who plays in
private is called at each turn. So is someone who has needed a reminder, until they tap without
having been called, which someone who is watching soon does.
"""

from engine.group.phase import Phase
from engine.group.views import TableStatus
from engine.hand.moves import PlayerId
from engine.rules import Mentions, Pace
from tgbot.chat.state.copies import plays_in_private
from tgbot.chat.state.invitations import call_members, invite
from tgbot.chat.state.message import Copy, HandMessage
from tgbot.chat.state.posts import Cause
from tgbot.chat.state.record import Chat, Distraction
from tgbot.core import turn_clock
from tgbot.core.screens import Change

_STILL_LOOKING_SECONDS = 8  # after a tap in private, unless they have needed a reminder
_LATEST_REMINDER_SECONDS = 60
_SHORTEST_CLOCK_FOR_TWO_CALLS = 45
_STILL_ANSWERING_SECONDS = 30
_REBUY_REMINDER_SECONDS = 20
_REMATCH_SECONDS = 3600
_NEWCOMERS_TOGETHER_SECONDS = 120  # Only the first of them rings.
# After one slow turn a player is soon given another chance. After two, hardly.
_CALLS_BY_LAPSES = (5, 100)
_MOST_REMEMBERED = 48


def note_activity(chat: Chat, player: PlayerId, now: float) -> None:
    distraction = chat.distracted.get(player)
    if distraction is None:
        return
    if distraction.is_called:
        distraction.is_called, distraction.answered_at = False, now
    elif now - distraction.answered_at > _STILL_ANSWERING_SECONDS:
        if distraction.calls_left:
            distraction.calls_left = 0
        else:
            del chat.distracted[player]


class Caller:
    """Asks for the calls and reminders that are due at one table."""

    def __init__(
        self, chat: Chat, message: HandMessage, change: Change, table: TableStatus, pace: Pace
    ) -> None:
        self._chat, self._change, self._table, self._pace = chat, change, table, pace
        self._message, self._calls, self._now = message, message.calls, change.now

    @property
    def _mentions(self) -> Mentions:
        return Mentions.NEVER if self._chat.is_club else self._change.view.rules.mentions

    def call(self) -> float | None:
        """Returns when the next is due."""
        table = self._table
        if table.phase is Phase.RESULT:
            return self._call_at_result()
        if table.phase is Phase.LOBBY and self._chat.is_club and not table.label:
            self._tell_of_newcomers()
        elif table.phase is Phase.LOBBY and table.in_line and self._calls.called is None:
            self._call_unreached()
        if table.awaited and not table.computers_awaited and not table.solo:
            return self._call_to_turn()
        return None

    def _call_to_turn(self) -> float | None:
        calls, awaited = self._calls, self._table.awaited
        if calls.called is None:
            here = [player for player in awaited if player not in self._change.viewers]
            calls.in_private = [p for p in here if plays_in_private(self._chat, self._message, p)]
            calls.called = []  # A page may be behind another window, so it counts as no call.
            self._call([player for player in here if self._needs_call(player)])
        if calls.in_private and not self._chat.is_club:
            self._fall_back_on_group()
        if calls.to_call:
            calls.to_call = [player for player in calls.to_call if player in awaited]
        at = self._reminder_at()
        if at is not None and at <= self._now:
            self._remind()
            return None
        return at

    def _fall_back_on_group(self) -> None:
        """The time in which a turn lay in a chat that has failed does not count."""
        calls, awaited = self._calls, self._table.awaited
        lost = [
            p for p in calls.in_private if p in awaited and not self._chat.can_show(p, self._now)
        ]
        if lost:
            calls.in_private = [player for player in calls.in_private if player not in lost]
            self._message.position.repost = True
            self._call(lost)
            turn_clock.lost(self._change, self._table.id)
            self._table = self._change.view.status(self._table.id)

    def _call_unreached(self) -> None:
        """They sat down at a table in the group, and the tournament has outgrown it since."""
        table, self._calls.called = self._change.view.table(self._table.id), []
        if table.tournament and self._mentions is not Mentions.NEVER:
            unreached = (
                s for s in table.seated() if s.contact and not self._chat.can_reach(s.player)
            )
            contacts = {sitter.player: sitter.contact for sitter in unreached}
            invite(self._chat, Cause.SEATED, contacts, self._message.topic, self._now)

    def _tell_of_newcomers(self) -> None:
        seated = self._change.view.seated_at(self._table.id)
        known, self._calls.called = self._calls.called or [], seated
        new = [player for player in seated if player not in known and player in self._chat.people]
        if new and known:
            if self._now - self._calls.rang_at >= _NEWCOMERS_TOGETHER_SECONDS:
                self._calls.rang_at = self._now
                self._ring([player for player in seated if player in known])
        elif new:
            is_tournament = self._change.view.table(self._table.id).tournament is not None
            cause, club = Cause.TOURNAMENT if is_tournament else Cause.TABLE, self._chat.club
            is_rematch = self._now - club.closed_at < _REMATCH_SECONDS
            spared = (new[0], *self._change.view.kept_out)
            call_members(
                self._chat, cause, spared, club.last_players if is_rematch else (), self._now
            )
            club.last_players = []

    def _call_at_result(self) -> float | None:
        """Whoever a tournament's clock has sent away is called then, at a pause, and after it."""
        calls, view = self._calls, self._change.view
        away = view.timed_out(self._table.id)
        told, calls.called_back = calls.called_back, away
        if not away:
            return self._call_to_rebuy()
        is_paused = not view.has_enough_players(self._table.id)
        if is_paused and not calls.called_at_pause:
            told, calls.called_at_pause = [], True
        elif not is_paused and calls.called_at_pause and not calls.called_at_resuming:
            told, calls.called_at_resuming = [], True
        calls.to_call = [player for player in calls.to_call if player in away]
        self._ring([player for player in away if player not in told])
        return None

    def _call_to_rebuy(self) -> float | None:
        calls, table = self._calls, self._table
        broke = self._change.view.awaited_rebuys(table.id)
        calls.to_call = [player for player in calls.to_call if player in broke]
        if not any(map(self._can_be_called, broke)):
            return None
        if calls.reminded == table.step or table.clock is None:
            return None
        if self._now < (at := table.clock + _REBUY_REMINDER_SECONDS):
            return at
        calls.reminded = table.step
        self._call(broke)
        return None

    def _can_be_called(self, player: PlayerId) -> bool:
        return self._mentions is not Mentions.NEVER or self._chat.can_call(player, self._now)

    def _needs_call(self, player: PlayerId) -> bool:
        chat, message = self._chat, self._message
        if chat.taps.get(player, 0) >= self._table.step_began:
            return False  # Their own tap began this turn, as Skip does.
        if not self._can_be_called(player):
            return False
        if self._change.view.rules.mentions is Mentions.ALWAYS:
            return True
        if chat.can_call(player, self._now) and plays_in_private(chat, message, player):
            idle = self._now - (chat.people[player].tapped_at or 0)
            return idle > _STILL_LOOKING_SECONDS or player in chat.distracted
        if message.is_quiet and not chat.can_show(player, self._now):
            return True  # Nothing has shown them the hand so far.
        return player in chat.distracted and chat.distracted[player].calls_left > 0

    def _reminder_at(self) -> float | None:
        calls, table, distracted = self._calls, self._table, self._chat.distracted
        if table.clock is None or calls.reminded == table.step:
            return None
        wait = self._change.view.waiting(table.id, self._pace)
        if wait.is_over(self._now) or wait.is_formality:
            return None
        uncalled = [player for player in table.awaited if player not in (calls.called or ())]
        if not uncalled:
            has_room = wait.seconds >= _SHORTEST_CLOCK_FOR_TWO_CALLS
            return table.clock + wait.seconds * 2 / 3 if has_room else None
        on_trial = any(p in distracted and not distracted[p].calls_left for p in uncalled)
        return table.clock + min(wait.seconds / (5 if on_trial else 3), _LATEST_REMINDER_SECONDS)

    def _remind(self) -> None:
        chat, calls, awaited = self._chat, self._calls, self._table.awaited
        calls.reminded = self._table.step
        if not all(chat.can_call(player, self._now) for player in awaited):
            self._message.position.repost = True
        called = list(filter(self._can_be_called, awaited))
        for player in called:
            distraction = chat.distracted.pop(player, None) or Distraction()
            chat.distracted[player] = distraction
            if player not in (calls.called or ()):
                distraction.lapses = min(distraction.lapses + 1, len(_CALLS_BY_LAPSES))
            distraction.calls_left = _CALLS_BY_LAPSES[max(distraction.lapses, 1) - 1] + 1
        chat.distracted = dict(list(chat.distracted.items())[-_MOST_REMEMBERED:])
        self._call(called)

    def _call(self, players: list[PlayerId]) -> None:
        called = self._calls.called or []
        self._calls.called = called + [player for player in players if player not in called]
        self._ring(players)
        for player in players:
            if distraction := self._chat.distracted.get(player):
                distraction.is_called = True
                distraction.calls_left = max(0, distraction.calls_left - 1)

    def _ring(self, players: list[PlayerId]) -> None:
        calls = self._calls
        for player in players:
            if self._chat.can_call(player, self._now):
                has_cards = self._change.view.own_cards(self._table.id, player) is not None
                self._message.copies.setdefault(player, Copy(has_cards=has_cards)).is_call = True
                calls.in_private += [] if player in calls.in_private else [player]
            elif self._mentions is not Mentions.NEVER and player not in calls.to_call:
                calls.to_call.append(player)
