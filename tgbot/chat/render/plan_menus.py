"""The questions of /schedule, and its list of plans."""

import html
from datetime import datetime, timedelta

from engine.games.game import Game
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.planning import day_name, moment, plan_text
from tgbot.chat.state.posts import PlanMenu, TimeMenu
from tgbot.chat.state.record import Chat
from tgbot.languages.language import Language
from tgbot.planning.plans import MOST_PLANS, Aim, Draft
from tgbot.planning.zones import USUAL_ZONES, city, zone_named
from tgbot.play.text.words import sentence_case
from tgbot.telegram.api.outgoing import Key, Outgoing


def examples(_: Language) -> list[str]:
    # Translators: typed after /schedule, which must understand it.
    once = _("fri 20:00")
    # Translators: typed after /schedule, which must understand it.
    weekly = _("every fri 20:00")
    # Translators: typed after /schedule, which must understand it.
    soon = _("in 2 hours")
    return [f"/schedule {words}" for words in (once, weekly, soon)]


def no_room(_: Language) -> str:
    return _("{count} plans are the most. Cancel one before you add another.", count=MOST_PLANS)


def zone_menu(_: Language, chat: Chat, now: float) -> Outgoing:
    keys = [
        key(
            chat.secret,
            f"{city(_, zone)} {datetime.fromtimestamp(now, zone_named(zone)):%H:%M}",
            Button(Callback.ZONE, value=zone),
        )
        for zone in USUAL_ZONES
    ]
    example = f"<code>/schedule {city(_, 'Europe/Paris')}</code>"
    if chat.is_club:
        text = _("Whose time does this club keep? For another city: {example}", example=example)
    else:
        text = _("Whose time does this group keep? For another city: {example}", example=example)
    return Outgoing(text, in_rows(keys, 2))


def day_menu(_: Language, chat: Chat, draft: Draft, now: float, unread: str = "") -> Outgoing:
    today = datetime.fromtimestamp(now, zone_named(chat.calendar.zone))
    days = [today + timedelta(days=ahead) for ahead in range(8)]
    labels = [sentence_case(_, _("today")), sentence_case(_, _("tomorrow"))]
    labels += [day_name(_, day) for day in days[2:]]
    keys = [
        _answer(chat, draft, label, Callback.DAY, day.toordinal())
        for label, day in zip(labels, days, strict=True)
    ]
    example = ", ".join(f"<code>{each}</code>" for each in examples(_)[: None if unread else 1])
    text = _("On which day is the game? Or type it: {example}", example=example)
    return Outgoing(_question(_, draft, text, unread), in_rows(keys, 2))


def time_menu(_: Language, chat: Chat, draft: Draft, menu: TimeMenu) -> Outgoing:
    keys = [_answer(chat, draft, moment(_, chat, at), Callback.TIME, at) for at in menu.times]
    rows = in_rows(keys, 2 if len(keys) > 4 else 1)
    if menu.unread:
        rows.append([_answer(chat, draft, _("Another time"), Callback.DAY, 0)])
    text = f"{_('At which of these times?')} ({city(_, chat.calendar.zone)})\n"
    text += _("Or reply with another, such as {example}", example="<code>20:30</code>")
    return Outgoing(_question(_, draft, text, menu.unread), rows)


def plan_menu(
    _: Language, chat: Chat, draft: Draft, menu: PlanMenu, usual: Game, now: float
) -> Outgoing:
    lines, marks = _listing(_, chat, usual, now)
    rows = []
    for number, at in menu.choices:
        plan = chat.calendar.plan(number)
        when = moment(_, chat, at or (plan.at if plan else 0))
        # Translators: a button, alone in its row. The blank is a day and an hour.
        move = _("Move to {time}", time=when)
        # Translators: a button, alone in its row. The blank is a day and an hour.
        add = _("Add {time}", time=when)
        label = move if at else when
        if draft.aim is Aim.SKIP:
            label = when
        elif draft.aim is Aim.CANCEL and plan and plan.is_weekly:
            # Translators: a button, alone in its row. It cancels one game of a weekly plan.
            label = _("Only {time}", time=when) if at else _("Every week")
        if plan or not number:
            label = marks[number] + label if plan else f"➕ {add}"
            rows.append([_answer(chat, draft, label, Callback.WHICH_PLAN, f"{number} {at}")])
    if draft.aim is Aim.CANCEL:
        text = _("Which game shall I cancel?")
    elif draft.aim is Aim.SKIP:
        text = _("Which game skips a week?")
    elif not any(number for number, _at in menu.choices):
        text = _("Shall I add another plan?")
    elif not all(number for number, _at in menu.choices):
        text = _("Move a game, or add a plan?")
    else:
        text = _("Which game shall I change?")
        if len(chat.calendar.plans) >= MOST_PLANS and draft.aim is None and menu.choices[0][1]:
            text = f"{no_room(_)} {text}"
    return Outgoing("\n".join([*lines, text]), rows)


def plan_list(_: Language, chat: Chat, usual: Game, now: float) -> Outgoing:
    lines, marks = _listing(_, chat, usual, now)
    keys = [
        (marks[plan.id] + moment(_, chat, plan.at), f"{plan.id} show")
        for plan in chat.calendar.in_order
    ]
    if len(keys) < MOST_PLANS:
        keys.append((f"➕ {_('Add a plan')}", "0 add"))
    rows = [[key(chat.secret, label, Button(Callback.PLAN, value=value))] for label, value in keys]
    return Outgoing("\n".join([*lines, _("Tap a game to sign up, or to change it.")]), rows)


def _listing(_: Language, chat: Chat, usual: Game, now: float) -> tuple[list[str], dict[int, str]]:
    """Each plan in words, and the mark that ties its buttons to them."""
    plans = chat.calendar.in_order
    marks = {
        plan.id: f"{n}\ufe0f\u20e3 " if len(plans) > 1 else "📅 " for n, plan in enumerate(plans, 1)
    }
    return [marks[plan.id] + plan_text(_, chat, plan, usual, now) for plan in plans], marks


def _question(_: Language, draft: Draft, text: str, unread: str) -> str:
    if draft.weekly:
        text = f"{_('Every week')} · {text}"
    words = f"<code>{html.escape(unread, quote=False)}</code>"
    return f"{_('I did not understand: {words}', words=words)}\n{text}" if unread else text


def _answer(chat: Chat, draft: Draft, label: str, action: Callback, value: object) -> Key:
    return key(chat.secret, label, Button(action, step=draft.id, value=str(value)))
