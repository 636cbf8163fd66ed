"""Carry out a wish that has one meaning, and ask about any other."""

from datetime import datetime, tzinfo

from tgbot.chat.handlers import plan_changes
from tgbot.chat.handlers.request import Request
from tgbot.chat.state import posts
from tgbot.planning.dates import Wish
from tgbot.planning.matching import names, new_times
from tgbot.planning.plans import MOST_PLANS, Aim, Draft, Plan, Programme
from tgbot.planning.zones import zone_named
from tgbot.play.action import Declined

CALLS_OFF = (Aim.CANCEL, Aim.SKIP)
_MOST_CHOICES = 16


async def call_off(request: Request, draft: Draft, wish: Wish, is_plain: bool) -> posts.Post:
    """Only the bare verb cancels unasked, and a second one does not skip a second week."""
    _, zone, is_skip = request.language, _zone(request), draft.aim is Aim.SKIP
    plans = plan_changes.require_changeable(request, draft)
    if is_skip and not (plans := [plan for plan in plans if plan.is_weekly]):
        raise Declined(_("Only a weekly game can skip a week."))
    named = {p.id: [at for at in p.games(zone) if names(wish, at, zone)] for p in plans}
    is_named = any(named.values()) and not wish.unread
    choices: list[tuple[int, int]] = []
    for plan in plans:
        games = named[plan.id][:2] if is_named else plan.games(zone)[: 1 if is_plain else 2]
        choices += [(plan.id, at) for at in games if plan.is_weekly]
        choices += [(plan.id, 0)] if games and not is_skip else []
    if is_plain and not is_skip and len(plans) == 1:
        return await finish(request, draft, plans[0].id, 0)
    if is_skip and (is_named or (is_plain and not plans[0].skipped(zone, request.change.now))):
        return await choose(request, draft, choices)
    return posts.PlanMenu(draft.id, tuple(choices))


async def go_on(request: Request, draft: Draft, wish: Wish) -> posts.Post:
    calendar, now, zone = request.chat.calendar, local_now(request), _zone(request)
    wishes, is_sure = [wish], True
    if wish.halves:  # If its first half names no plan, it may be one time, as "sat 8 to 10pm" is.
        (old, wish), whole = wish.halves, wish
        draft.plans = [plan.id for plan in calendar.plans if names(old, plan.at, zone)]
        wishes = [wish] if draft.plans or whole.unread else [wish, whole]
        is_sure = bool(draft.plans)
    is_move = draft.aim is Aim.MOVE or bool(wish.shifts and not wish.moments and not draft.aim)
    if is_move:
        movable = plan_changes.require_changeable(request, draft)
    else:
        movable = [] if draft.aim is Aim.ADD else plan_changes.changeable(request, draft)
    choices = [
        (plan.id, at)
        for plan in movable
        for at in sorted({at for each in wishes for at in new_times(each, plan, now)})
    ]
    moments = sorted({at for _plan, at in choices}) if is_move else wish.moments
    if not moments and (wish.unread or not wish.has_time):
        draft.days = []
        return posts.DayMenu(draft.id, wish.unread)
    if not wish.unread:
        plan_changes.require_ahead(request, moments[0] if moments else 0)
    days = {datetime.fromtimestamp(at, zone).date().isoformat() for at in moments[:_MOST_CHOICES]}
    draft.days = sorted(days) if wish.has_day else []
    has_hour = wish.has_hour or (is_move and wish.keeps_hour)
    if wish.unread or not has_hour or (len(moments) > 1 and not movable):
        return posts.TimeMenu(draft.id, tuple(moments[:_MOST_CHOICES]), wish.unread)
    for plan in calendar.plans:
        if (plan.at,) == moments and plan.topic == draft.topic and draft.aim is None:
            return await finish(request, draft, plan.id, 0)
    if not is_move:
        if not choices:
            plan_changes.require_room(request)
        choices += [(0, at) for at in moments if len(calendar.plans) < MOST_PLANS]
    changes = tuple(choice for choice in choices if not _is_planned(request, draft, *choice))
    dates = {datetime.fromtimestamp(t, zone).date() for t in (moments[0], *(p.at for p in movable))}
    # No plan's day changes unless one was named, or how far it moves.
    is_sure &= wish.has_day or len(dates) == 1 or bool(draft.aim and not wish.moments)
    if not changes or (
        len(choices) == 1 and is_sure and (is_move or draft.aim or not calendar.plans)
    ):
        return await finish(request, draft, *choices[0])
    return posts.PlanMenu(draft.id, changes)


async def choose(request: Request, draft: Draft, choices: list[tuple[int, int]]) -> posts.Post:
    if len(choices) == 1:
        return await finish(request, draft, *choices[0])
    return posts.PlanMenu(draft.id, tuple(choices))


async def finish(request: Request, draft: Draft, number: int, at: int) -> posts.Post:
    """`number` and `at` are a choice of a `PlanMenu`."""
    _, plan = request.language, request.chat.calendar.plan(number)
    if number and plan is None:
        raise Declined(_("That game is no longer planned. /schedule plans another."))
    request.chat.calendar.drafts.remove(draft)
    if draft.question != request.message.message_id:
        request.outbox.delete(draft.question)
    if plan and draft.aim in CALLS_OFF:
        if not at:
            return _cancel(request, plan)
        plan_changes.skip(request, plan, at)
    elif _is_planned(request, draft, number, at):
        raise Declined(_("That game is already planned for that time, so I have changed nothing."))
    elif plan is None:
        plan = await plan_changes.add(request, draft, at)
    elif at or draft.programme or draft.weekly > plan.is_weekly:
        plan_changes.change(request, plan, draft, at or plan.at)
    return posts.PlanCard(plan.id)


def _cancel(request: Request, plan: Plan) -> posts.Post:
    """If those who were coming are called in this chat, that call is the answer too."""
    done = plan_changes.cancel(request, plan)
    calls = (reply.post for reply in request.outbox.replies if reply.topic == request.topic)
    return next(
        (
            c
            for c in calls
            if isinstance(c, posts.Invitation) and (c.plan, c.at) == (plan.id, plan.at)
        ),
        done,
    )


def _is_planned(request: Request, draft: Draft, number: int, at: int) -> bool:
    """Whether this choice would change nothing, or make two plans of one game."""
    plan = request.chat.calendar.plan(number)
    programme = draft.programme or (plan.programme if plan else Programme())
    for other in request.chat.calendar.plans:
        own = [other.at] * (draft.weekly <= other.is_weekly)
        games = own if other is plan else other.games(_zone(request))
        if at in games and (other.topic, other.programme) == (draft.topic, programme):
            return True
    return False


def _zone(request: Request) -> tzinfo:
    return zone_named(request.chat.calendar.zone)


def local_now(request: Request) -> datetime:
    return datetime.fromtimestamp(request.change.now, _zone(request))
