"""/schedule, and the buttons of its questions."""

from datetime import date, datetime

from tgbot.chat.handlers import plan_changes, plan_wishes
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import means_cancel, read_programme
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import posts
from tgbot.planning.dates import Wish, read_wish
from tgbot.planning.plans import Aim, Draft
from tgbot.planning.zones import city, read_zone, zone_named
from tgbot.play.action import Declined

_MOST_DRAFTS = 5


async def schedule_command(request: Request, argument: str) -> None:
    require_group(request)
    _, calendar = request.language, request.chat.calendar
    first, _space, rest = argument.partition(" ")
    says_zone = first.lower() in ("zone", "timezone")
    if zone := read_zone(_, rest if says_zone else argument):
        request.show(await _set_zone(request, zone, is_typed=True))
    elif says_zone and rest:
        example = f"/schedule {city(_, 'Europe/Berlin')}, /schedule UTC+5"
        raise Declined(_("I do not know that place. Try: {example}", example=example))
    elif says_zone:
        request.show(posts.ZoneMenu((await begin_draft(request)).id))
    elif calendar.plans and not argument:
        request.show(overview(request))
    else:
        request.show(await _read(request, await begin_draft(request), argument))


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
        wish = read_wish(_, date.fromordinal(day).isoformat(), plan_wishes.local_now(request))
        request.replace_message(await plan_wishes.go_on(request, draft, wish))
    else:
        request.replace_message(posts.DayMenu(draft.id))
    return Feedback(_("One moment…"))


async def time_press(request: Request, button: Button) -> Feedback:
    _, (draft, at) = request.language, await _answered(request, button)
    post = await plan_wishes.go_on(request, draft, Wish((at,), has_day=True, has_hour=True))
    request.replace_message(post)
    return Feedback(_("Done") if isinstance(post, posts.PlanCard) else _("One moment…"))


async def choice_press(request: Request, button: Button) -> Feedback:
    _, (number, at) = request.language, map(int, button.value.split())
    post = await plan_wishes.finish(request, _draft(request, button.step), number, at)
    if isinstance(post, posts.Invitation):  # It is on its way, as an edit would notify nobody.
        request.outbox.delete(request.message.message_id)
    else:
        request.replace_message(post)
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


async def _set_zone(request: Request, zone: str, is_typed: bool = False) -> posts.Post:
    """Goes on with what was typed before the zone was asked for, or else confirms the zone."""
    calendar, old_zone = request.chat.calendar, request.chat.calendar.zone
    planners = {plan.by for plan in calendar.plans} or {d.by for d in calendar.drafts} or {None}
    is_own = all(plan_changes.is_sender(request, planner) for planner in planners)
    if old_zone not in (None, zone) and not is_own:
        request.require_admin()
    calendar.zone, calendar.season_ends = zone, None
    wanted, calendar.wanted_plan = calendar.wanted_plan, None
    for draft in calendar.drafts:
        if draft.asks_zone:
            request.outbox.delete(draft.question if is_typed and not request.is_remote else None)
            draft.question, draft.asks_zone = None, False
    _ = request.group_language
    done = posts.Notice(_("Time zone: {name}", name=city(_, zone)))
    if old_zone is None and wanted is None:
        (await begin_draft(request)).contact = 0  # It only lets them correct the zone.
    elif old_zone is None:
        draft = calendar.drafts[-1] if calendar.drafts else await begin_draft(request)
        if is_typed:
            request.show(done)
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
    return overview(request) if calendar.plans else done


async def _read(request: Request, draft: Draft, text: str) -> posts.Post:
    _, calendar = request.group_language, request.chat.calendar
    draft.programme, rest = read_programme(_, text)
    wish = (
        Wish(aim=Aim.CANCEL)
        if means_cancel(_, rest)
        else read_wish(_, rest, plan_wishes.local_now(request))
    )
    draft.aim, draft.weekly = wish.aim, wish.weekly
    if wish.aim in plan_wishes.CALLS_OFF:
        is_plain = wish == Wish(aim=wish.aim) and not draft.programme
        return await plan_wishes.call_off(request, draft, wish, is_plain)
    if calendar.zone is None and wish.aim is not Aim.MOVE:
        calendar.wanted_plan = text[:200]
        return posts.ZoneMenu(draft.id)
    if wish.aim is Aim.ADD:
        plan_changes.require_room(request)
    elif calendar.plans and draft.programme and wish == Wish():
        plans = plan_changes.require_changeable(request, draft)
        return await plan_wishes.choose(request, draft, [(plan.id, 0) for plan in plans])
    return await plan_wishes.go_on(request, draft, wish)
