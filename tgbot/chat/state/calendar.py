"""What happens by the group's own calendar: a planned game, and the end of a monthly season."""

from datetime import datetime, time, timedelta

from engine.group.commands import NewSeason, Stop
from engine.group.phase import Phase
from engine.group.tournament import Tournament
from engine.group.views import TableView
from engine.rules import DAY, Seasons
from tgbot.chat.state import invitations
from tgbot.chat.state.following import chat_of
from tgbot.chat.state.posts import (
    Cause,
    OldPlanCard,
    PlanBlocked,
    PlanCard,
    PlanEnded,
    PlanMissed,
)
from tgbot.chat.state.record import Chat
from tgbot.core import turn_clock
from tgbot.core.screens import Change
from tgbot.planning.plans import Plan, Programme
from tgbot.planning.zones import zone_named
from tgbot.play.opening import Setup, has_room, open_empty_table

REMINDER_SECONDS = 30 * 60
_LATEST_OPENING_SECONDS = 60 * 60  # after an outage
_MOST_MISSES = 2
_MOST_CARDS = 3  # Each costs a call whenever the plan changes.


def minute_of_day(chat: Chat, moment: float) -> int:
    local = datetime.fromtimestamp(moment, zone_named(chat.calendar.zone))
    return 60 * local.hour + local.minute


def note_card(chat: Chat, message: int, now: float) -> None:
    """This message now shows the plan."""
    if (plan := chat.calendar.plan) and message not in plan.cards:
        plan.cards = [*plan.cards, message]
        if len(plan.cards) > _MOST_CARDS:
            chat.outbox.reply(OldPlanCard(), now, None, edit=plan.cards.pop(0))


def keep_dates(change: Change) -> None:
    chat, now = chat_of(change), change.now
    if chat.calendar.season_ends is not None and chat.calendar.season_ends <= now:
        chat.calendar.season_ends = None
        change.apply(NewSeason())
    while chat.calendar.plan and _next_step_at(chat.calendar.plan) <= now:
        _take_step(change, chat, chat.calendar.plan)
    for topic in {reply.topic for reply, _post in invitations.waiting(chat)}:
        keep_lobby_open(change, topic)


def keep_lobby_open(change: Change, topic: int | None) -> None:
    """However long the call to it has waited."""
    for table in change.view.tables.values():
        if table.place == topic and table.phase is Phase.LOBBY:
            turn_clock.invited(change, table.id)


def next_dates(change: Change) -> list[float]:
    chat, view = chat_of(change), change.view
    if view.rules.seasons is not Seasons.MONTHLY or not view.season_has_begun:
        chat.calendar.season_ends = None
    elif chat.calendar.season_ends is None:
        today = datetime.fromtimestamp(change.now, zone_named(chat.calendar.zone))
        first = (today.replace(day=28) + timedelta(days=4)).replace(day=1)
        chat.calendar.season_ends = datetime.combine(first, time(), first.tzinfo).timestamp()
    times = [] if chat.calendar.season_ends is None else [chat.calendar.season_ends]
    return [*times, _next_step_at(chat.calendar.plan)] if chat.calendar.plan else times


def _next_step_at(plan: Plan) -> float:
    if not plan.is_announced:
        return plan.at - DAY
    return plan.at if plan.is_reminded else plan.at - REMINDER_SECONDS


def _take_step(change: Change, chat: Chat, plan: Plan) -> None:
    now = change.now
    if not plan.is_announced:
        _announce(change, chat, plan)
    elif not plan.is_reminded:
        plan.is_reminded = True
        if now < plan.at:
            invitations.invite(chat, Cause.GAME_SOON, plan.coming, plan.topic, now)
    else:
        plan.hands_before = None
        invitations.withdraw(chat, Cause.GAME_SOON)
        if now < plan.at + _LATEST_OPENING_SECONDS:
            _open(change, chat, plan)
        else:
            chat.redraw_cards(PlanCard() if plan.is_weekly else OldPlanCard(), now)
            chat.outbox.reply(PlanMissed(plan.at), now, plan.topic)
        _move_on(chat, plan)


def _announce(change: Change, chat: Chat, plan: Plan) -> None:
    plan.is_announced = True
    if plan.hands_before is not None:
        plan.misses = plan.misses + 1 if change.view.hands == plan.hands_before else 0
    if plan.misses >= _MOST_MISSES and not plan.coming:
        chat.redraw_cards(OldPlanCard(), change.now)
        chat.calendar.plan = None
        chat.outbox.reply(PlanEnded(), change.now, plan.topic)
    elif change.now < plan.at:
        chat.outbox.reply(PlanCard(), change.now, plan.topic)


def _open(change: Change, chat: Chat, plan: Plan) -> None:
    plan.hands_before, now = change.view.hands, change.now
    contacts = dict(plan.coming)
    if now - chat.calendar.notified_at >= invitations.QUIET_HOURS * 3600:
        contacts, chat.calendar.notified_at = contacts | chat.calendar.to_notify, now
    programme, table = plan.programme, change.view.table_in(plan.topic)
    if table and chat.is_club and table.phase is Phase.LOBBY and not _plays(table, programme):
        change.apply(Stop(table.id))  # It may have been waiting for days.
        table = None
    if table:
        chat.message_of(table.id).position.repost = True
    elif has_room(change.view, is_quiet=False):
        tournament = Tournament(fast=programme.fast) if programme.is_tournament else None
        open_empty_table(change, plan.topic, Setup(None, tournament, programme.game))
    invitations.invite(chat_of(change), Cause.GAME_NOW, contacts, plan.topic, now)
    if not _plays(change.view.table_in(plan.topic), programme):
        chat_of(change).outbox.reply(PlanBlocked(programme), now, plan.topic)


def _plays(table: TableView | None, programme: Programme) -> bool:
    return (
        table is not None
        and (table.tournament is not None) == programme.is_tournament
        and programme.game in (None, table.rules.game_key)
    )


def _move_on(chat: Chat, plan: Plan) -> None:
    if plan.weekly_at is None:
        chat.calendar.plan = None
        return
    zone = zone_named(chat.calendar.zone)
    day = datetime.fromtimestamp(plan.at, zone).date() + timedelta(weeks=1)
    plan.at = int(datetime.combine(day, time(*divmod(plan.weekly_at, 60)), zone).timestamp())
    plan.coming, plan.is_announced, plan.is_reminded = {}, False, False
