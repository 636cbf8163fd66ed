"""What happens by the group's own calendar: its planned games, and the end of a monthly season."""

from datetime import datetime, time, timedelta
from math import inf

from engine.group.commands import Close, Ending, HoldSeats, NewSeason
from engine.group.phase import Phase
from engine.group.tournament import Tournament
from engine.group.views import TableView
from engine.rules import DAY, Seasons
from tgbot.chat.state import invitations
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import (
    Cause,
    Invitation,
    OldPlanCard,
    PlanBlocked,
    PlanCard,
    PlanEnded,
    PlanMissed,
    Post,
    Question,
    ZoneMenu,
)
from tgbot.chat.state.queue import Outbox
from tgbot.chat.state.record import Chat
from tgbot.core import turn_clock
from tgbot.core.screens import Change
from tgbot.planning.plans import Plan, Programme
from tgbot.planning.zones import zone_named
from tgbot.play.opening import Setup, has_room, open_empty_table

REMINDER_SECONDS = 30 * 60
_LATEST_OPENING_SECONDS = 60 * 60  # after an outage, or another table
_HELD_SECONDS = 30 * 60
_MOST_MISSES = 2


def minute_of_day(chat: Chat, moment: float) -> int:
    local = datetime.fromtimestamp(moment, zone_named(chat.calendar.zone))
    return 60 * local.hour + local.minute


def note_card(chat: Chat, number: int, message: int, now: float) -> None:
    """This message now shows the plan, and no other does."""
    if plan := chat.calendar.plan(number):
        for old in plan.cards:
            if old != message:
                chat.outbox.reply(OldPlanCard(), now, None, edit=old)
        plan.cards = [message]


def note_question(chat: Chat, outbox: Outbox, post: Post, message: int) -> None:
    """A reply to this message answers it. It takes the place of the question before."""
    if isinstance(post, Question) and (draft := chat.calendar.draft(post.draft)):
        if draft.question != message:
            outbox.delete(draft.question)
        draft.question, draft.asks_zone = message, isinstance(post, ZoneMenu)


def keep_dates(change: Change) -> None:
    chat, now = chat_of(change), change.now
    if chat.calendar.season_ends is not None and chat.calendar.season_ends <= now:
        chat.calendar.season_ends = None
        change.apply(NewSeason())
    chat.calendar.drafts = [draft for draft in chat.calendar.drafts if now < draft.begun_at + DAY]
    while due := [plan for plan in chat.calendar.in_order if _next_step_at(change, plan) <= now]:
        _take_step(change, chat, due[0])
    for topic in {reply.topic for reply, _post in invitations.waiting(chat)}:
        keep_lobby_open(change, topic)


def keep_lobby_open(change: Change, topic: int | None) -> None:
    """However long the call to it has waited."""
    for table in change.view.tables.values():
        if table.place == topic and table.phase is Phase.LOBBY:
            turn_clock.invited(change, table.id)


def next_dates(change: Change) -> list[float]:
    chat, view = chat_of(change), change.view
    is_monthly = view.rules.seasons is Seasons.MONTHLY
    if not (is_monthly and (view.season_has_begun or view.season_has_league)):
        chat.calendar.season_ends = None
    elif chat.calendar.season_ends is None:
        today = datetime.fromtimestamp(change.now, zone_named(chat.calendar.zone))
        first = (today.replace(day=28) + timedelta(days=4)).replace(day=1)
        chat.calendar.season_ends = datetime.combine(first, time(), first.tzinfo).timestamp()
    times = [] if chat.calendar.season_ends is None else [chat.calendar.season_ends]
    for draft in chat.calendar.drafts:
        times.append(draft.begun_at + DAY)
    for plan in chat.calendar.plans:
        times.append(_next_step_at(change, plan))
    return times


def move_on(chat: Chat, plan: Plan) -> None:
    """To its next week, or else it is over."""
    if plan.weekly_at is None:
        chat.drop_plan(plan)
        return
    plan.at = plan.games(zone_named(chat.calendar.zone))[1]
    plan.coming, plan.is_announced, plan.is_reminded, plan.is_waiting = {}, False, False, False


def _next_step_at(change: Change, plan: Plan) -> float:
    if not plan.is_announced:
        return plan.at - DAY
    if plan.is_waiting:
        return min(max(_free_at(change, plan), change.now), plan.at + _LATEST_OPENING_SECONDS)
    return plan.at if plan.is_reminded else plan.at - REMINDER_SECONDS


def _free_at(change: Change, plan: Plan) -> float:
    """When its players can be called to the game that was planned, as things stand."""
    table = change.view.table_in(plan.topic)
    if table is None:
        return 0 if has_room(change.view, is_quiet=False) else inf
    if _plays(table, plan.programme):
        return 0
    return chat_of(change).calendar.held.get(table.id, 0) if table.phase is Phase.LOBBY else inf


def _take_step(change: Change, chat: Chat, plan: Plan) -> None:
    now = change.now
    if not plan.is_announced:
        _announce(change, chat, plan)
    elif not plan.is_reminded:
        plan.is_reminded = True
        if now < plan.at:
            invitations.invite(chat, Cause.GAME_SOON, plan.coming, plan.topic, now, plan)
    elif now >= plan.at + _LATEST_OPENING_SECONDS:
        _give_up(chat, plan, now)
    elif _free_at(change, plan) <= now:
        _open(change, chat, plan)
    else:
        plan.is_waiting = True
        invitations.invite(chat, Cause.GAME_WAITS, plan.coming, plan.topic, now, plan)
        if not plan.coming and not chat.is_club:
            chat.outbox.reply(Invitation(Cause.GAME_WAITS, {}, plan.id, plan.at), now, plan.topic)


def _announce(change: Change, chat: Chat, plan: Plan) -> None:
    if plan.hands_before is not None:
        plan.misses = plan.misses + 1 if change.view.hands == plan.hands_before else 0
    plan.is_announced, plan.hands_before = True, None
    if plan.misses >= _MOST_MISSES and not plan.coming:
        chat.redraw_cards(plan, OldPlanCard(), change.now)
        chat.drop_plan(plan)
        chat.outbox.reply(PlanEnded(), change.now, plan.topic)
    elif change.now < plan.at:
        chat.outbox.reply(PlanCard(plan.id), change.now, plan.topic)


def _give_up(chat: Chat, plan: Plan, now: float) -> None:
    at, has_waited = plan.at, plan.is_waiting
    invitations.withdraw(chat, plan)
    chat.redraw_cards(plan, PlanCard(plan.id) if plan.is_weekly else OldPlanCard(), now)
    move_on(chat, plan)
    missed = PlanMissed(at, plan.at if plan.is_weekly else 0, plan.id)
    chat.outbox.reply(PlanBlocked(plan.programme) if has_waited else missed, now, plan.topic)


def _open(change: Change, chat: Chat, plan: Plan) -> None:
    plan.hands_before, now = change.view.hands, change.now
    invitations.withdraw(chat, plan)
    contacts = plan.coming | invitations.take_listed(chat, now)
    if chat.is_club:
        chat.calendar.notified_at = now
    programme, table = plan.programme, change.view.table_in(plan.topic)
    if table and _plays(table, programme):
        table_id = table.id
        chat.message_of(table_id).position.repost = True
    else:
        if table:  # A lobby. Its people are called too, but a club's may have sat there for days.
            contacts |= {} if chat.is_club else change.view.contacts(table.id)
            change.apply(Close(table.id, Ending.STOPPED))
        tournament = Tournament(fast=programme.fast) if programme.is_tournament else None
        table_id = open_empty_table(change, plan.topic, Setup(None, tournament, programme.game))
    change.apply(HoldSeats(table_id, tuple(plan.coming), plan.by))
    held = {each: until for each, until in chat.calendar.held.items() if until > now}
    chat_of(change).calendar.held = held | {table_id: now + _HELD_SECONDS}
    invitations.invite(chat, Cause.GAME_NOW, contacts, plan.topic, now)
    invitations.spare_seated(chat, change.view.seated_at(table_id))
    move_on(chat, plan)


def _plays(table: TableView, programme: Programme) -> bool:
    """Whether those who come for this can join it there."""
    if programme.game not in (None, table.rules.game_key):
        return False
    if table.tournament is None:
        return not programme.is_tournament and not table.closing
    is_alike = programme.is_tournament and table.tournament.fast == programme.fast
    return is_alike and table.phase is Phase.LOBBY
