"""Who is called to their turn, and when. Only a mention in a new message makes a phone buzz.

A player who needed a reminder is called as each of their turns begins. That ends when they tap
without having been called, which someone who is watching soon does.
"""

from collections.abc import Container

from engine.group.phase import Phase
from engine.group.views import GroupView, TableStatus
from engine.hand.moves import PlayerId
from engine.rules import Mentions, Pace
from tgbot.chat.state.message import Calls
from tgbot.chat.state.record import Chat, Distraction

_LATEST_REMINDER_SECONDS = 60
_SHORTEST_CLOCK_FOR_TWO_CALLS = 45
_STILL_ANSWERING_SECONDS = 30
_REBUY_REMINDER_SECONDS = 20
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


def call_players(
    chat: Chat, view: GroupView, pace: Pace, now: float, viewers: Container[PlayerId]
) -> list[float]:
    """Ask for the calls and reminders that are due. Returns the times of those to come.

    The Mini App buzzes its `viewers` by itself, so they count as called.
    """
    times = []
    for table in view.tables.values():
        if table.phase is Phase.RESULT:
            times += _call_at_result(chat, view, table, now)
        if not table.awaited or table.waits_for_computers or table.solo:
            continue
        calls, mentions = chat.message_of(table.id).calls, view.rules.mentions
        if calls.called is None:
            here = [player for player in table.awaited if player not in viewers]
            _call(chat, calls, [p for p in here if _needs_call(chat, table, p, mentions)])
            calls.called = [p for p in table.awaited if p in viewers or p in calls.to_call]
        if calls.to_call:
            calls.to_call = [player for player in calls.to_call if player in table.awaited]
        at = _reminder_at(chat, view, table, pace, now)
        if at is not None and at <= now:
            _remind(chat, calls, table, mentions)
        elif at is not None:
            times.append(at)
    return times


def _call_at_result(chat: Chat, view: GroupView, table: TableStatus, now: float) -> list[float]:
    """Whoever a tournament's clock has sent away is called: then, at a pause, and at its end."""
    calls, away = chat.message_of(table.id).calls, view.timed_out(table.id)
    told, calls.called_back = calls.called_back, away
    if not away:
        return _call_to_rebuy(chat, view, table, now)
    is_paused = not view.has_enough_players(table.id)
    if is_paused and not calls.called_at_pause:
        told, calls.called_at_pause = [], True
    elif not is_paused and calls.called_at_pause and not calls.called_at_resuming:
        told, calls.called_at_resuming = [], True
    if view.rules.mentions is not Mentions.NEVER:
        calls.to_call = [p for p in away if p in calls.to_call or p not in told]
    return []


def _call_to_rebuy(chat: Chat, view: GroupView, table: TableStatus, now: float) -> list[float]:
    calls, broke = chat.message_of(table.id).calls, view.awaited_rebuys(table.id)
    calls.to_call = [player for player in calls.to_call if player in broke]
    is_done = calls.reminded == table.step or view.rules.mentions is Mentions.NEVER
    if not broke or is_done or table.clock is None:
        return []
    if now < (at := table.clock + _REBUY_REMINDER_SECONDS):
        return [at]
    calls.reminded = table.step
    _call(chat, calls, broke)
    return []


def _needs_call(chat: Chat, table: TableStatus, player: PlayerId, mentions: Mentions) -> bool:
    if chat.taps.get(player, 0) >= table.step_began:
        return False  # Their own tap began this turn, as Skip does.
    if mentions is not Mentions.AUTOMATIC:
        return mentions is Mentions.ALWAYS
    return player in chat.distracted and chat.distracted[player].calls_left > 0


def _reminder_at(
    chat: Chat, view: GroupView, table: TableStatus, pace: Pace, now: float
) -> float | None:
    calls = chat.message_of(table.id).calls
    if table.clock is None or calls.reminded == table.step:
        return None
    wait = view.waiting(table.id, pace)
    if wait.is_over(now) or wait.is_formality:
        return None
    uncalled = [player for player in table.awaited if player not in (calls.called or ())]
    if not uncalled:
        has_room = wait.seconds >= _SHORTEST_CLOCK_FOR_TWO_CALLS
        return table.clock + wait.seconds * 2 / 3 if has_room else None
    on_trial = any(p in chat.distracted and not chat.distracted[p].calls_left for p in uncalled)
    return table.clock + min(wait.seconds / (5 if on_trial else 3), _LATEST_REMINDER_SECONDS)


def _remind(chat: Chat, calls: Calls, table: TableStatus, mentions: Mentions) -> None:
    calls.reminded, chat.message_of(table.id).position.repost = table.step, True
    if mentions is Mentions.NEVER:
        return
    for player in table.awaited:
        distraction = chat.distracted.pop(player, None) or Distraction()
        chat.distracted[player] = distraction
        if player not in (calls.called or ()):
            distraction.lapses = min(distraction.lapses + 1, len(_CALLS_BY_LAPSES))
        distraction.calls_left = _CALLS_BY_LAPSES[max(distraction.lapses, 1) - 1] + 1
    chat.distracted = dict(list(chat.distracted.items())[-_MOST_REMEMBERED:])
    _call(chat, calls, list(table.awaited))


def _call(chat: Chat, calls: Calls, players: list[PlayerId]) -> None:
    calls.to_call, calls.called = players, players[:]
    for player in players:
        if distraction := chat.distracted.get(player):
            distraction.is_called = True
            distraction.calls_left = max(0, distraction.calls_left - 1)
