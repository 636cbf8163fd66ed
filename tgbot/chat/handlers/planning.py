"""Calling the players: /notify, and planning a game with /schedule."""

from datetime import date, datetime, time

from engine.hand.moves import PlayerId
from engine.rules import DAY
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import means_cancel, read_programme
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.planning import examples, time_of
from tgbot.chat.state import calendar, invitations, posts
from tgbot.planning.dates import Wish, read_delay, read_wish
from tgbot.planning.plans import Plan, Programme
from tgbot.planning.zones import city, read_zone, zone_named
from tgbot.play.action import Declined

_USUAL_HOURS = (12, 15, 17, 18, 19, 20, 21, 22)
_MOST_CHOICES = 2 * len(_USUAL_HOURS)
_FARTHEST_SECONDS = 366 * DAY


async def notify_command(request: Request, argument: str) -> None:
    _require_group(request)
    _, listed, player = request.language, request.chat.calendar.to_notify, request.player
    if request.chat.is_club:
        raise Declined(_("A club calls all its members when someone sits down. Mute stops that."))
    if means_cancel(_, argument) or (not argument and player in listed):
        listed.pop(player, None)
        request.tell(_("I will not call you when a table opens."), about="notify")
        return
    await _enlist(request, listed)
    text = _(
        "I will call you when a table opens, at most once in {hours} hours. "
        "Another /notify turns it off.",
        hours=invitations.QUIET_HOURS,
    )
    request.tell(text, about="notify")


async def schedule_command(request: Request, argument: str) -> None:
    _require_group(request)
    _, chat = request.language, request.chat
    first, _space, rest = argument.partition(" ")
    says_zone = first.lower() in ("zone", "timezone")
    if means_cancel(_, argument):
        _cancel(request)
        request.tell(_("The game is cancelled."))
    elif zone := read_zone(_, rest if says_zone else argument):
        request.show(await _set_zone(request, zone))
    elif says_zone and rest:
        example = "/schedule zone Berlin, /schedule zone UTC+5"
        raise Declined(_("I do not know that place. Try: {example}", example=example))
    elif chat.calendar.zone is None or says_zone:
        chat.calendar.wanted_plan = argument[:100] if chat.calendar.zone is None else None
        request.show(posts.ZoneMenu())
    else:
        request.show(await _wish(request, argument))


async def zone_press(request: Request, button: Button) -> Feedback:
    request.replace_message(await _set_zone(request, button.value))
    return Feedback(city(request.language, button.value))


async def day_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    programme, day = read_programme(_, button.value)
    wish = Wish([date.fromordinal(int(day))], [], weekly=False, is_weekday=False)
    request.replace_message(_usual_hours(request, wish, programme))
    return Feedback(_("One moment…"))


async def time_press(request: Request, button: Button) -> Feedback:
    _, (at, weekly, *named) = request.language, button.value.split()
    programme, _rest = read_programme(_, " ".join(named))
    request.replace_message(await _plan(request, int(at), weekly == "1", programme))
    return Feedback(_("Done"))


async def plan_press(request: Request, button: Button) -> Feedback:
    _, plan, (number, choice) = request.language, request.chat.calendar.plan, button.value.split()
    if plan is None or plan.id != int(number):
        text = _("That game is no longer planned. /schedule plans another.")
        raise Declined(text + _open_table_hint(request))
    post: posts.Post = posts.PlanCard()
    if choice == "in":
        await _enlist(request, plan.coming)
        text = _("You are coming. I will remind you.")
        if not plan.is_announced:  # The card that was tapped may still show last week's game.
            request.replace_message(post)
            when = time_of(_, request.chat, plan, request.change.now)
            return Feedback(f"{when}: {text}{_open_table_hint(request)}", alert=True)
    elif choice == "out":
        plan.coming.pop(request.player, None)
        text = _("You are not coming.")
    elif choice == "cancel":
        _require_planner(request)
        if not request.confirms(plan.cancelling):
            text = _("This cancels the game for everyone. Tap Cancel again to do it.")
            return Feedback(text, alert=True)
        text, post = _("The game is cancelled."), _cancel(request)
    else:
        _require_planner(request)
        _set_time(request, plan, plan.at, weekly=choice == "weekly")
        text = _("Done")
    if request.chat.is_club:  # Each member has a card.
        request.chat.redraw_cards(post, request.change.now)
    request.replace_message(post)
    return Feedback(text)


def _open_table_hint(request: Request) -> str:
    """For whoever comes late, and finds the card before the table."""
    _, table = request.language, request.view.table_in(request.topic)
    if table is None or request.is_remote or request.is_seated_at(table):
        return ""
    return " " + _("A table is open now: /seka shows it.")


async def _enlist(request: Request, listed: dict[PlayerId, int]) -> None:
    _ = request.language
    if request.player not in listed and len(listed) >= invitations.MOST_INVITED:
        raise Declined(_("The list is full: it holds {count} people.", count=len(listed)))
    await request.change.introduce(request.person.id, request.name)
    listed[request.player] = request.person.id


async def _set_zone(request: Request, zone: str) -> posts.Post:
    """Goes on with what was typed before the zone was asked for, or else confirms the zone."""
    chat = request.chat
    plan, old_zone = chat.calendar.plan, chat.calendar.zone
    if old_zone not in (None, zone) and not _is_planner(request):
        request.require_admin()
    chat.calendar.zone, chat.calendar.season_ends = zone, None
    wanted, chat.calendar.wanted_plan = chat.calendar.wanted_plan, None
    if old_zone is None:
        try:
            return await _wish(request, wanted or "")
        except Declined:
            return posts.DayMenu()  # The zone must not be lost with it.
    if plan:  # The zone was wrong, and the hour was meant.
        meant = datetime.fromtimestamp(plan.at, zone_named(old_zone))
        at = int(meant.replace(tzinfo=zone_named(zone)).timestamp())
        _set_time(request, plan, at if at > request.change.now else plan.at, plan.is_weekly)
        return posts.PlanCard()
    _ = request.group_language
    return posts.Notice(_("Time zone: {name}", name=city(_, zone)))


async def _wish(request: Request, text: str) -> posts.Post:
    _, now, plan = request.language, _now(request), request.chat.calendar.plan
    programme, text = read_programme(request.group_language, text)
    if not text and plan and programme:
        return await _plan(request, plan.at, plan.is_weekly, programme)
    if not text:
        return posts.PlanCard() if plan else posts.DayMenu(programme)
    wish = read_wish(request.group_language, text, now.date())
    if wish is None and (delay := read_delay(request.group_language, text)):
        return await _plan(request, int(now.timestamp() + delay) // 60 * 60, False, programme)
    if wish is None:
        example = ", ".join(examples(request.group_language))
        raise Declined(_("Give a day and a time, like this: {example}", example=example))
    if plan:
        _require_planner(request)
    if not wish.times:
        return _usual_hours(request, wish, programme)
    moments, leaves_its_day = wish.moments(now), False
    if plan:
        planned = datetime.fromtimestamp(plan.at, now.tzinfo)
        moments = sorted({*moments, *wish.on_day_of(planned, now)})
        leaves_its_day = not wish.days and moments[0].date() != planned.date()
    times = tuple(int(moment.timestamp()) for moment in moments)
    if len(times) > 1 or leaves_its_day:
        return posts.TimeMenu(times, wish.weekly, programme)
    return await _plan(request, times[0] if times else 0, wish.weekly, programme)


def _usual_hours(request: Request, wish: Wish, programme: Programme | None) -> posts.Post:
    _, hours = request.language, [time(hour) for hour in _USUAL_HOURS]
    moments = wish._replace(times=hours).moments(_now(request))[:_MOST_CHOICES]
    if not moments:
        raise Declined(_("That time has passed."))
    return posts.TimeMenu(tuple(int(m.timestamp()) for m in moments), wish.weekly, programme)


async def _plan(request: Request, at: int, weekly: bool, programme: Programme | None) -> posts.Post:
    _, chat, ahead = request.language, request.chat, at - request.change.now
    if ahead <= 0:
        raise Declined(_("That time has passed."))
    if ahead > _FARTHEST_SECONDS:
        raise Declined(_("I plan at most a year ahead."))
    if old := chat.calendar.plan:
        _require_planner(request)
    else:  # A game that moves keeps its number, and so its cards' buttons.
        chat.calendar.plans_made += 1
        _tell_club(request)
    plan = Plan(chat.calendar.plans_made, old.at if old else at, request.topic, request.player)
    if old:
        plan.coming, plan.cards, plan.programme = old.coming, old.cards, old.programme
    chat.calendar.plan, plan.programme = plan, programme or plan.programme
    _set_time(request, plan, at, weekly or bool(old and old.is_weekly))
    if len(plan.coming) < invitations.MOST_INVITED:
        await _enlist(request, plan.coming)
    else:
        await request.change.introduce(request.person.id, request.name)
    return posts.PlanCard()


def _tell_club(request: Request) -> None:
    for player, person in request.chat.people.items() if request.chat.is_club else ():
        person.card = None
        if player != request.player:
            person.outbox.reply(posts.PlanCard(), request.change.now, None)


def _set_time(request: Request, plan: Plan, at: int, weekly: bool) -> None:
    """Everything that follows from a plan's moment, or from the zone that it is read in."""
    chat, now = request.chat, request.change.now
    if at != plan.at:
        _tell_those_coming(request, plan, posts.Cause.GAME_MOVED)
    plan.at, plan.is_reminded = at, at - now <= calendar.REMINDER_SECONDS
    plan.weekly_at = calendar.minute_of_day(chat, at) if weekly else None
    chat.redraw_cards(posts.PlanCard(), now)


def _cancel(request: Request) -> posts.Post:
    """Returns what its cards become."""
    _, plan = request.language, request.chat.calendar.plan
    if plan is None:
        raise Declined(_("That game is no longer planned. /schedule plans another."))
    _require_planner(request)
    _tell_those_coming(request, plan, posts.Cause.GAME_OFF)
    _ = request.group_language
    post = posts.Notice(_("The game is cancelled."))
    request.chat.redraw_cards(post, request.change.now)
    request.chat.calendar.plan = None
    return post


def _tell_those_coming(request: Request, plan: Plan, cause: posts.Cause) -> None:
    others = dict(plan.coming)
    if request.user:
        others.pop(request.player, None)
    invitations.invite(request.chat, cause, others, plan.topic, request.change.now)


def _is_planner(request: Request) -> bool:
    plan = request.chat.calendar.plan
    return plan is not None and request.user is not None and plan.by == request.player


def _require_planner(request: Request) -> None:
    _ = request.language
    if not (_is_planner(request) or request.is_admin):
        raise Declined(_("A game is planned. Only its planner or an admin can change it."))


def _require_group(request: Request) -> None:
    if request.chat.is_private:
        _ = request.language
        raise Declined(_("That is for groups and clubs. /invite starts a club."))


def _now(request: Request) -> datetime:
    return datetime.fromtimestamp(request.change.now, zone_named(request.chat.calendar.zone))
