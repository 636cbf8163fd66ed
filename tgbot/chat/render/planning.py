"""A planned game, and the calls to a table."""

from collections.abc import Mapping
from datetime import datetime

from babel.dates import format_skeleton

from engine.games.game import Game
from engine.hand.moves import PlayerId
from engine.rules import DAY
from tgbot.chat.render.buttons import Button, Callback, key
from tgbot.chat.render.markup import HTML, mention_html, name_html
from tgbot.chat.state.posts import Cause, Invitation, PlanMissed
from tgbot.chat.state.record import Chat
from tgbot.languages.language import Language
from tgbot.planning.plans import Plan, Programme
from tgbot.planning.zones import city, zone_named
from tgbot.play.text.games import GAME_WORDS
from tgbot.play.text.names import crowd_labels, distinct, name_plain
from tgbot.play.text.tournaments import kind_words
from tgbot.play.text.words import addressed
from tgbot.telegram.api.outgoing import Outgoing

_FAR_SECONDS = 180 * DAY

_LISTED = 20  # A longer list of those who come is folded away.


def plan_card(
    _: Language, chat: Chat, plan: Plan, usual: Game, names: Mapping[PlayerId, str], now: float
) -> Outgoing:
    def button(label: str, choice: str, style: str | None = None) -> dict[str, str]:
        return key(chat.secret, label, Button(Callback.PLAN, value=f"{plan.id} {choice}"), style)

    is_weekly = plan.is_weekly
    labels = crowd_labels(_, (names[p] for p in plan.coming))
    coming = [name_html(label) for label in labels]
    if len(labels) > _LISTED:
        coming = [_.number(len(labels)) + "\n" + HTML.crowd([", ".join(map(name_plain, labels))])]
    lines = [
        f"📅 {plan_text(_, chat, plan, usual, now)}",
        _("Coming: {names}", names=_.listing(coming)) if coming else _("Who is coming?"),
    ]
    repeat = button(
        ("✓ " if is_weekly else "") + _("Every week"), "once" if is_weekly else "weekly"
    )
    # Translators: a button, one of two in a row. The weekly game is not played this once.
    skip = button(_("Skip a week"), "skip")
    rows = [
        [button(_("I am in"), "in", "success"), button(_("Not me"), "out")],
        [repeat, button(_("Cancel"), "cancel")],
        [*[skip] * is_weekly, button(_("Another time"), "other")],
    ]
    return Outgoing("\n".join(lines), rows)


def plan_text(_: Language, chat: Chat, plan: Plan, usual: Game, now: float) -> str:
    game, zone = GAME_WORDS[plan.programme.game or usual.key], zone_named(chat.calendar.zone)
    kind = kind_words(_, plan.programme.fast) if plan.programme.is_tournament else []
    title = [f"<b>{_(game.title)}</b>", *kind, time_of(_, chat, plan.at, now)]
    lines = [
        " · ".join([*title, _("Every week")] if plan.is_weekly else title),
        # Translators: the blank is a day and an hour, which Telegram puts in the reader's own zone.
        _("Your time: {time}", time=_readers_time(_, chat, plan.at, now, "wt")),
    ]
    if days := [day_name(_, datetime.fromtimestamp(at, zone)) for at in plan.skipped(zone, now)]:
        # Translators: the blank is the days on which a weekly game is not played.
        lines.append(_("Skipped: {days}", days=" · ".join(days)))
    return "\n".join(lines)


def old_card(_: Language) -> Outgoing:
    return Outgoing("📅 " + _("This card is old. /schedule shows the plan."))


def plan_ended(_: Language) -> Outgoing:
    return Outgoing(
        _("Nobody came twice, so the weekly game has stopped. /schedule plans another.")
    )


def plan_missed(_: Language, chat: Chat, post: PlanMissed, now: float) -> Outgoing:
    text = _("I was offline at the time of the planned game, so it did not open. Sorry!")
    if post.next_at:
        text += " " + _("The next game: {time}.", time=_readers_time(_, chat, post.next_at, now))
    return Outgoing(f"📅 {_readers_time(_, chat, post.at, now)}: {text}")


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
    _: Language, chat: Chat, post: Invitation, names: Mapping[PlayerId, str], now: float
) -> Outgoing:
    """In private, a contact is 0: its only reader needs no name."""
    labels = distinct(_, (names[player] for player in post.contacts))
    pairs = zip(labels, post.contacts.values(), strict=True)
    who = [mention_html(name, user) for name, user in pairs if user]
    when = _readers_time(_, chat, post.at, now) if post.at else ""
    text = {
        Cause.TABLE: _("a table is open. Tap Join to play."),
        Cause.TOURNAMENT: _("a tournament is open. Tap Join to play."),
        Cause.GAME_SOON: _("the game begins within half an hour."),
        Cause.GAME_MOVED: _("the game has moved to {time}.", time=when),
        Cause.GAME_OFF: f"{_('The game is cancelled.')}\n{when}".strip(),
        Cause.GAME_WAITS: _(
            "The planned game opens as soon as the table in its way closes. /stop closes it."
        ),
        Cause.TOPIC_GONE: _(
            "The game is cancelled, as its topic is closed. /schedule plans another."
        ),
        Cause.GAME_NOW: _("it is time for the game. Tap Join to play."),
    }[post.cause]
    return Outgoing(f"🔔 {addressed(_, who, text)}", notifies=True)


def time_of(_: Language, chat: Chat, at: int, now: float) -> str:
    """A far date has its year, or one that has just passed would look like this year's."""
    return f"{moment(_, chat, at, at - now > _FAR_SECONDS)} ({city(_, chat.calendar.zone)})"


def moment(_: Language, chat: Chat, at: int, has_year: bool = False) -> str:
    local = datetime.fromtimestamp(at, zone_named(chat.calendar.zone))
    text = f"{day_name(_, local, has_year)} {local:%H:%M}"
    comes_twice = local.replace(fold=1 - local.fold).utcoffset() != local.utcoffset()
    return f"{text} {local:%Z}" if comes_twice else text


def day_name(_: Language, local: datetime, has_year: bool = False) -> str:
    skeleton = "yMMMEd" if has_year else "MMMEd"
    return format_skeleton(skeleton, local, tzinfo=local.tzinfo, locale=_.code)


def _readers_time(_: Language, chat: Chat, at: int, now: float, layout: str = "wDt") -> str:
    """A client that cannot put it in its own zone shows the group's."""
    return f'<tg-time unix="{at}" format="{layout}">{time_of(_, chat, at, now)}</tg-time>'
