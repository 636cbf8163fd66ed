"""The posts of /schedule, and the calls to a table."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from babel.dates import format_skeleton

from engine.games.game import Game
from engine.hand.moves import PlayerId
from engine.rules import DAY
from tgbot.chat.render.buttons import Button, Callback, in_rows, key
from tgbot.chat.render.markup import mention_html, name_html
from tgbot.chat.state.posts import Cause, TimeMenu
from tgbot.chat.state.record import Chat
from tgbot.languages.language import Language
from tgbot.planning.plans import Plan, Programme
from tgbot.planning.zones import USUAL_ZONES, city, zone_named
from tgbot.play.text.games import GAME_WORDS
from tgbot.play.text.names import distinct
from tgbot.play.text.tournaments import kind_words
from tgbot.play.text.words import sentence_case
from tgbot.telegram.api.outgoing import Outgoing

_FAR_SECONDS = 180 * DAY


def examples(_: Language) -> list[str]:
    # Translators: typed after /schedule, which must understand it.
    once = _("fri 20:00")
    # Translators: typed after /schedule, which must understand it.
    weekly = _("every fri 20:00")
    # Translators: typed after /schedule, which must understand it.
    soon = _("in 2 hours")
    return [f"/schedule {words}" for words in (once, weekly, soon)]


def zone_menu(_: Language, chat: Chat, now: float) -> Outgoing:
    keys = [
        key(
            chat.secret,
            f"{city(_, zone)} {datetime.fromtimestamp(now, zone_named(zone)):%H:%M}",
            Button(Callback.ZONE, value=zone),
        )
        for zone in USUAL_ZONES
    ]
    example = "<code>/schedule zone Paris</code>"
    text = _("Whose time does this group keep? For another city: {example}", example=example)
    return Outgoing(text, in_rows(keys, 2))


def day_menu(_: Language, chat: Chat, now: float, programme: Programme | None = None) -> Outgoing:
    today = datetime.fromtimestamp(now, zone_named(chat.calendar.zone))
    days = [today + timedelta(days=ahead) for ahead in range(8)]
    labels = [sentence_case(_, _("today")), sentence_case(_, _("tomorrow"))]
    labels += [_day(_, day) for day in days[2:]]
    keys = [
        key(
            chat.secret, label, Button(Callback.DAY, value=f"{day.toordinal()} {_typed(programme)}")
        )
        for label, day in zip(labels, days, strict=True)
    ]
    example = f"<code>{examples(_)[0]}</code>"
    text = _("On which day is the game? Or type it: {example}", example=example)
    return Outgoing(text, in_rows(keys, 2))


def time_menu(_: Language, chat: Chat, menu: TimeMenu) -> Outgoing:
    rest = f"{int(menu.weekly)} {_typed(menu.programme)}"
    keys = [
        key(chat.secret, _when(_, chat, at), Button(Callback.TIME, value=f"{at} {rest}"))
        for at in menu.times
    ]
    return Outgoing(_("At which of these times?"), in_rows(keys, 2))


def plan_card(
    _: Language, chat: Chat, plan: Plan, usual: Game, names: Mapping[PlayerId, str], now: float
) -> Outgoing:
    def button(label: str, choice: str, style: str | None = None) -> dict[str, str]:
        return key(chat.secret, label, Button(Callback.PLAN, value=f"{plan.id} {choice}"), style)

    is_weekly = plan.is_weekly
    game = GAME_WORDS[plan.programme.game or usual.key]
    kind = kind_words(_, plan.programme.fast) if plan.programme.is_tournament else []
    title = [f"📅 <b>{_(game.title)}</b>", *kind, time_of(_, chat, plan, now)]
    coming = [name_html(label) for label in distinct(_, (names[p] for p in plan.coming))]
    lines = [
        " · ".join([*title, _("Every week")] if is_weekly else title),
        _("Coming: {names}", names=_.listing(coming)) if coming else _("Who is coming?"),
    ]
    repeat = button(
        ("✓ " if is_weekly else "") + _("Every week"), "once" if is_weekly else "weekly"
    )
    rows = [
        [button(_("I am in"), "in", "success"), button(_("Not me"), "out")],
        [repeat, button(_("Cancel"), "cancel")],
    ]
    return Outgoing("\n".join(lines), rows)


def old_card(_: Language) -> Outgoing:
    return Outgoing("📅 " + _("This card is old. /schedule shows the plan."))


def plan_ended(_: Language) -> Outgoing:
    return Outgoing(
        _("Nobody came twice, so the weekly game has stopped. /schedule plans another.")
    )


def plan_missed(_: Language, chat: Chat, at: int, now: float) -> Outgoing:
    text = _("I was offline at the time of the planned game, so it did not open. Sorry!")
    if chat.calendar.plan:
        text += " " + _("The next game: {time}.", time=time_of(_, chat, chat.calendar.plan, now))
    return Outgoing(f"📅 {_when(_, chat, at)}: {text}")


def plan_blocked(_: Language, programme: Programme) -> Outgoing:
    words = ["/tournament" if programme.is_tournament else "/seka", programme.game]
    command = " ".join(filter(None, [*words, "fast" * programme.fast]))
    text = _(
        "The planned game has not opened, as another table is in the way. "
        "To play it, /stop that one and send {command}",
        command=f"<code>{command}</code>",
    )
    return Outgoing(f"📅 {text}")


def invitation(
    _: Language,
    chat: Chat,
    cause: Cause,
    contacts: Mapping[PlayerId, int],
    names: Mapping[PlayerId, str],
    now: float,
) -> Outgoing:
    labels = distinct(_, (names[player] for player in contacts))
    pairs = zip(labels, contacts.values(), strict=True)
    who = _.listing([mention_html(name, user) if user else name_html(name) for name, user in pairs])
    when = time_of(_, chat, chat.calendar.plan, now) if chat.calendar.plan else ""
    gone = _("The game is cancelled, as its topic is closed. /schedule plans another.")
    text = {
        Cause.TABLE: _("{names}: a table is open. Tap Join to play.", names=who),
        Cause.TOURNAMENT: _("{names}: a tournament is open. Tap Join to play.", names=who),
        Cause.GAME_SOON: _("{names}: the game begins within half an hour.", names=who),
        Cause.GAME_MOVED: _("{names}: the game has moved to {time}.", names=who, time=when),
        Cause.GAME_OFF: f"{who}: {_('The game is cancelled.')}",
        Cause.TOPIC_GONE: f"{who}: {gone}" if contacts else gone,
        Cause.GAME_NOW: _("{names}: it is time for the game. Tap Join to play.", names=who),
    }[cause]
    return Outgoing(f"🔔 {text}", notifies=True)


def _typed(programme: Programme | None) -> str:
    """For a button, as it would be typed."""
    if programme is None:
        return ""
    kind = " tournament" * programme.is_tournament + " fast" * programme.fast
    return (programme.game or "") + kind


def time_of(_: Language, chat: Chat, plan: Plan, now: float) -> str:
    """A far date has its year, or one that has just passed would look like this year's."""
    is_far = plan.at - now > _FAR_SECONDS
    return f"{_when(_, chat, plan.at, is_far)} ({city(_, chat.calendar.zone)})"


def _when(_: Language, chat: Chat, at: int, has_year: bool = False) -> str:
    local = datetime.fromtimestamp(at, zone_named(chat.calendar.zone))
    return f"{_day(_, local, has_year)} {local:%H:%M}"


def _day(_: Language, local: datetime, has_year: bool = False) -> str:
    skeleton = "yMMMEd" if has_year else "MMMEd"
    return format_skeleton(skeleton, local, tzinfo=local.tzinfo, locale=_.code)
