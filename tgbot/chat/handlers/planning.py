"""/schedule, and the questions by which it finds out what is meant."""

from datetime import date, datetime, timedelta

from engine.rules import DAY
from tgbot.chat.handlers import plan_changes
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import means_cancel, read_programme
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import posts
from tgbot.planning.dates import Wish, read_wish
from tgbot.planning.plans import MOST_PLANS, Aim, Draft, Plan
from tgbot.planning.zones import city, read_zone, zone_named
from tgbot.play.action import Declined

_MOST_CHOICES, _MOST_DRAFTS = 16, 5


async def schedule_command(request: Request, argument: str) -> None:
    require_group(request)
    _, calendar = request.language, request.chat.calendar
    first, _space, rest = argument.partition(" ")
    says_zone = first.lower() in ("zone", "timezone")
    if zone := read_zone(_, rest if says_zone else argument):
        request.show(await _set_zone(request, zone))
    elif says_zone and rest:
        example = f"/schedule {city(_, 'Europe/Berlin')}, /schedule UTC+5"
        raise Declined(_("I do not know that place. Try: {example}", example=example))
    elif says_zone and calendar.zone:
        request.show(posts.ZoneMenu())
    elif calendar.plans and not argument:
        request.show(overview(request))
    else:
        draft = await begin_draft(request)
        request.show(await _read(request, draft, "" if says_zone else argument))


def overview(request: Request) -> posts.Post:
    first, *others = request.chat.calendar.plans
    return posts.PlanList() if others else posts.PlanCard(first.id)


async def begin_draft(request: Request, aim: Aim | None = None) -> Draft:
    request.require_not_kept_out()
    calendar = request.chat.calendar
    calendar.drafts_made += 1
    draft = Draft(calendar.drafts_made, request.change.now, request.topic, aim=aim)
    if request.user:
        await request.change.introduce(request.person.id, request.name)
        draft.by, draft.contact = request.player, request.person.id
    calendar.drafts = [*calendar.drafts[1 - _MOST_DRAFTS :], draft]
    return draft


async def zone_press(request: Request, button: Button) -> Feedback:
    request.replace_message(await _set_zone(request, button.value))
    return Feedback(city(request.language, button.value))


async def day_press(request: Request, button: Button) -> Feedback:
    _, (draft, day) = request.language, await _answered(request, button)
    if day:
        wish = read_wish(_, date.fromordinal(day).isoformat(), _now(request))
        request.replace_message(await _go_on(request, draft, wish))
    else:
        request.replace_message(posts.DayMenu(draft.id))
    return Feedback(_("One moment…"))


async def time_press(request: Request, button: Button) -> Feedback:
    _, (draft, at) = request.language, await _answered(request, button)
    post = await _go_on(request, draft, Wish((at,), has_day=True, has_hour=True))
    request.replace_message(post)
    return Feedback(_("Done") if isinstance(post, posts.PlanCard) else _("One moment…"))


async def choice_press(request: Request, button: Button) -> Feedback:
    _, (number, at) = request.language, map(int, button.value.split())
    request.replace_message(await _finish(request, _draft(request, button.step), number, at))
    return Feedback(_("Done"))


def require_group(request: Request) -> None:
    if request.chat.is_private:
        _ = request.language
        raise Declined(_("That is for groups and clubs. /invite starts a club."))


def _draft(request: Request, number: int) -> Draft:
    _ = request.language
    if (draft := request.chat.calendar.draft(number)) is None:
        raise Declined(_("That question is closed. /schedule shows what is planned."))
    return draft


async def _answered(request: Request, button: Button) -> tuple[Draft, int]:
    """With the button's day or moment."""
    if button.step:
        return _draft(request, button.step), int(button.value)
    draft = await begin_draft(request)  # Release 2 posted buttons that hold all that was said.
    draft.programme, rest = read_programme(request.language, button.value)
    number, *weekly = rest.split()
    draft.weekly = weekly == ["1"]
    return draft, int(number)


async def _set_zone(request: Request, zone: str) -> posts.Post:
    """Goes on with what was typed before the zone was asked for, or else confirms the zone."""
    calendar, old_zone = request.chat.calendar, request.chat.calendar.zone
    planners = {plan.by for plan in calendar.plans} or {d.by for d in calendar.drafts} or {None}
    is_own = all(plan_changes.is_sender(request, planner) for planner in planners)
    if old_zone not in (None, zone) and not is_own:
        request.require_admin()
    calendar.zone, calendar.season_ends = zone, None
    wanted, calendar.wanted_plan = calendar.wanted_plan, None
    if old_zone is None:
        draft = calendar.drafts[-1] if calendar.drafts else await begin_draft(request)
        try:
            return await _read(request, draft, wanted or "")
        except Declined as refusal:  # The zone must not be lost with it.
            request.tell(str(refusal))
            return posts.DayMenu(draft.id)
    for plan in calendar.plans:  # The zone was wrong, and the hour was meant.
        meant = datetime.fromtimestamp(plan.at, zone_named(old_zone))
        at = int(meant.replace(tzinfo=zone_named(zone)).timestamp())
        at = at if at > request.change.now else plan.at
        plan_changes.set_time(request, plan, at, plan.is_weekly)
    if calendar.plans:
        return overview(request)
    _ = request.group_language
    return posts.Notice(_("Time zone: {name}", name=city(_, zone)))


async def _read(request: Request, draft: Draft, text: str) -> posts.Post:
    _, calendar = request.group_language, request.chat.calendar
    draft.programme, rest = read_programme(_, text)
    wish = Wish(aim=Aim.CANCEL) if means_cancel(_, rest) else read_wish(_, rest, _now(request))
    draft.aim, draft.weekly = wish.aim, wish.weekly
    if wish.aim in (Aim.CANCEL, Aim.SKIP):
        return await _call_off(request, draft, wish == Wish(aim=wish.aim) and not draft.programme)
    if calendar.zone is None:
        calendar.wanted_plan = text[:200]
        return posts.ZoneMenu()
    if wish.aim is Aim.ADD:
        plan_changes.require_room(request)
    elif calendar.plans and draft.programme and wish == Wish():
        return await _choose(request, draft, [(plan.id, 0) for plan in calendar.in_order])
    return await _go_on(request, draft, wish)


async def _call_off(request: Request, draft: Draft, is_plain: bool) -> posts.Post:
    """With any more words than the verb, such as a day, it asks even about a single plan."""
    _, plans = request.language, request.chat.calendar.in_order
    if not plans:
        raise Declined(_("No game is planned. /schedule plans one."))
    if draft.aim is Aim.SKIP and not (plans := [plan for plan in plans if plan.is_weekly]):
        raise Declined(_("Only a weekly game can skip a week."))
    choices = [(plan.id, 0) for plan in plans]
    if is_plain:
        return await _choose(request, draft, choices)
    return posts.PlanMenu(draft.id, tuple(choices))


async def _go_on(request: Request, draft: Draft, wish: Wish) -> posts.Post:
    calendar, moments = request.chat.calendar, wish.moments[:_MOST_CHOICES]
    if not moments and (wish.unread or not (wish.has_day or wish.has_hour)):
        return posts.DayMenu(draft.id, wish.unread)
    if not wish.unread:
        plan_changes.require_ahead(request, moments[0] if moments else 0)
    movable = [] if draft.aim is Aim.ADD else calendar.in_order
    if wish.unread or not wish.has_hour or (len(moments) > 1 and not movable):
        return posts.TimeMenu(draft.id, moments, wish.unread)
    for plan in calendar.plans:
        if (plan.at,) == moments and plan.topic == draft.topic and draft.aim is None:
            return await _finish(request, draft, plan.id, 0)
    choices = [(plan.id, at) for plan in movable for at in _new_times(request, plan, wish)]
    if not choices or (len(calendar.plans) < MOST_PLANS and draft.aim is not Aim.MOVE):
        choices += [(0, at) for at in moments]
    if not movable or (draft.aim is Aim.MOVE and len(choices) == 1):
        zone, (number, at) = _now(request).tzinfo, choices[0]
        days = {datetime.fromtimestamp(t, zone).date() for t in (at, *(p.at for p in movable))}
        if wish.period != 1 or len(days) == 1:  # A bare hour changes no plan's day unasked.
            return await _finish(request, draft, number, at)
    return posts.PlanMenu(draft.id, tuple(choices))


def _new_times(request: Request, plan: Plan, wish: Wish) -> list[int]:
    """A bare hour is on the plan's own day, and so may its day of the week be."""
    now, times = _now(request), set()
    for at in wish.moments:
        days = round((plan.at - at) / DAY)
        near = int((datetime.fromtimestamp(at, now.tzinfo) + timedelta(days)).timestamp())
        is_near = wish.period and days % wish.period == 0 and near > now.timestamp()
        times |= {at} if not is_near else {near} if wish.period == 1 else {near, at}
    return sorted(times)


async def _choose(request: Request, draft: Draft, choices: list[tuple[int, int]]) -> posts.Post:
    if len(choices) == 1:
        return await _finish(request, draft, *choices[0])
    return posts.PlanMenu(draft.id, tuple(choices))


async def _finish(request: Request, draft: Draft, number: int, at: int) -> posts.Post:
    """`number` is a plan's, or 0 for a new one. With `at` 0, the plan keeps its time."""
    _, plan = request.language, request.chat.calendar.plan(number)
    if not number:
        plan = await plan_changes.add(request, draft, at)
    elif plan is None:
        raise Declined(_("That game is no longer planned. /schedule plans another."))
    elif draft.aim is Aim.SKIP:
        plan_changes.skip(request, plan)
    elif draft.aim is not Aim.CANCEL and (at or draft.programme or draft.weekly > plan.is_weekly):
        plan_changes.change(request, plan, draft, at or plan.at)
    request.chat.calendar.drafts.remove(draft)
    if draft.aim is Aim.CANCEL:
        return plan_changes.cancel(request, plan)
    return posts.PlanCard(plan.id)


def _now(request: Request) -> datetime:
    return datetime.fromtimestamp(request.change.now, zone_named(request.chat.calendar.zone))
