"""Adding, moving, skipping and cancelling a plan, whichever way it was asked for."""

from engine.hand.moves import PlayerId
from engine.rules import DAY
from engine.values import replace
from tgbot.chat.handlers.request import Request
from tgbot.chat.render.plan_menus import no_room
from tgbot.chat.state import calendar, invitations, posts
from tgbot.planning.plans import MOST_PLANS, Draft, Plan, Programme, week_of
from tgbot.planning.zones import zone_named
from tgbot.play.action import Declined

_FARTHEST_SECONDS = 366 * DAY


async def add(request: Request, draft: Draft, at: int) -> Plan:
    """It is the plan of whoever began it, and not of a friend who has answered a question."""
    chat = request.chat
    require_room(request)
    require_ahead(request, at)
    request.require_not_kept_out()
    if draft.by is None:
        draft.by, draft.contact = request.player, request.person.id
        await request.change.introduce(request.person.id, request.name)
    chat.calendar.plans_made += 1
    plan = Plan(chat.calendar.plans_made, at, draft.topic, draft.by)
    plan.coming, plan.programme = {draft.by: draft.contact}, draft.programme or Programme()
    chat.calendar.plans.append(plan)
    set_time(request, plan, at, draft.weekly)
    for player, person in chat.people.items() if chat.is_club else ():
        if player != request.player:
            person.outbox.reply(posts.PlanCard(plan.id), request.change.now, None)
    return plan


def change(request: Request, plan: Plan, draft: Draft, at: int) -> None:
    """It keeps its number, and so its cards' buttons."""
    require_planner(request, plan)
    if at != plan.at:
        require_ahead(request, at)
        plan.topic, plan.is_announced, plan.misses = draft.topic, True, 0
    if wanted := draft.programme:
        plan.programme = replace(wanted, game=wanted.game or plan.programme.game)
    set_time(request, plan, at, draft.weekly or plan.is_weekly)


def set_time(request: Request, plan: Plan, at: int, weekly: bool) -> None:
    """Everything that follows from a plan's moment, or from the zone that it is read in."""
    chat, now = request.chat, request.change.now
    week = week_of(at, zone_named(chat.calendar.zone))
    plan.weeks_off = [off for off in plan.weeks_off if weekly and off != week]
    if at != plan.at:
        plan.at, plan.is_waiting = at, False
        _tell_those_coming(request, plan, posts.Cause.GAME_MOVED)
    plan.is_reminded = at - now <= calendar.REMINDER_SECONDS
    plan.weekly_at = calendar.minute_of_day(chat, at) if weekly else None
    chat.redraw_cards(plan, posts.PlanCard(plan.id), now)


def skip(request: Request, plan: Plan, at: int) -> None:
    _, zone = request.language, zone_named(request.chat.calendar.zone)
    require_planner(request, plan)
    if not plan.is_weekly:
        raise Declined(_("Only a weekly game can skip a week."))
    if at not in plan.games(zone):
        raise Declined(_("That game is no longer planned. /schedule plans another."))
    plan.weeks_off = [week_of(off, zone) for off in (*plan.skipped(zone, request.change.now), at)]
    if at == plan.at:
        _tell_those_coming(request, plan, posts.Cause.GAME_OFF)
        calendar.move_on(request.chat, plan)
    request.chat.redraw_cards(plan, posts.PlanCard(plan.id), request.change.now)


def cancel(request: Request, plan: Plan) -> posts.Post:
    """Returns what its cards become."""
    require_planner(request, plan)
    _tell_those_coming(request, plan, posts.Cause.GAME_OFF)
    _ = request.group_language
    post = posts.Notice(_("The game is cancelled."))
    request.chat.redraw_cards(plan, post, request.change.now)
    request.chat.drop_plan(plan)
    return post


def is_sender(request: Request, player: PlayerId | None) -> bool:
    return request.user is not None and player == request.player


def changeable(request: Request, draft: Draft) -> list[Plan]:
    """By the sender, or by whoever they answer for."""
    plans = [p for p in request.chat.calendar.in_order if p.id in (draft.plans or [p.id])]
    return [p for p in plans if (p.by and p.by == draft.by) or _may_change(request, p)]


def require_changeable(request: Request, draft: Draft) -> list[Plan]:
    _ = request.language
    if not any(p.id in (draft.plans or [p.id]) for p in request.chat.calendar.plans):
        raise Declined(_("No game is planned. /schedule plans one."))
    if not (plans := changeable(request, draft)):
        raise _not_theirs(request)
    return plans


def require_planner(request: Request, plan: Plan) -> None:
    if not _may_change(request, plan):
        raise _not_theirs(request)


def _may_change(request: Request, plan: Plan) -> bool:
    return is_sender(request, plan.by) or request.is_admin


def _not_theirs(request: Request) -> Declined:
    _ = request.language
    if request.chat.is_club:
        return Declined(_("Only its planner or the club's founder can change this game."))
    return Declined(_("Only its planner or an admin can change this game."))


def require_room(request: Request) -> None:
    if len(request.chat.calendar.plans) >= MOST_PLANS:
        raise Declined(no_room(request.language))


def require_ahead(request: Request, at: int) -> None:
    _, ahead = request.language, at - request.change.now
    if ahead <= 0:
        raise Declined(_("That time has passed."))
    if ahead > _FARTHEST_SECONDS:
        raise Declined(_("I plan at most a year ahead."))


def _tell_those_coming(request: Request, plan: Plan, cause: posts.Cause) -> None:
    others = {p: contact for p, contact in plan.coming.items() if not is_sender(request, p)}
    invitations.withdraw(request.chat, plan)
    invitations.invite(request.chat, cause, others, plan.topic, request.change.now, plan)
