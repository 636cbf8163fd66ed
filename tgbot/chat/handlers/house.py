"""What admins decide: the house rules and the season."""

from engine.games.score import Ranking
from engine.group.commands import NewSeason, SetRules
from engine.refusal import Reason, Refused
from engine.rules import HigherLimits, Mentions, Quiet, Rebuys, Rules, Seasons, Ties
from engine.values import replace
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import read_setting, read_value
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.house import (
    SETTINGS,
    Value,
    setting_examples,
    setting_line,
    settings_of,
    when_it_applies,
)
from tgbot.chat.state import posts
from tgbot.chat.state.posts import Section
from tgbot.play.action import Declined


async def settings_command(request: Request, argument: str) -> None:
    request.require_admin()
    name, given = _named(request, argument) if argument else (Section.OVERVIEW, "")
    if not given or name is Section.SEASON:
        request.show(posts.SettingsMenu(name))
        return
    request.tell(_set(request, name, given), about=name)
    if _needs_new_season(request, name):
        request.show(posts.SettingsMenu(Section.SEASON))


async def settings_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.require_admin()
    request.replace_message(posts.SettingsMenu(Section(button.value)))
    return Feedback(_("Done") if button.value == Section.DONE else _("One moment…"))


async def set_press(request: Request, button: Button) -> Feedback:
    request.require_admin()
    name, given = _named(request, button.value)
    text, offers_season = _set(request, name, given), _needs_new_season(request, name)
    request.replace_message(
        posts.SettingsMenu(Section.SEASON if offers_season else Section.OVERVIEW)
    )
    return Feedback(text, alert=offers_season)


async def new_season_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.require_admin()
    if button.value != str(request.view.season):
        raise Refused(Reason.STALE)
    request.apply(NewSeason())
    request.chat.calendar.season_ends = None
    request.replace_message(posts.SettingsMenu())
    return Feedback(_("Done"))


def _needs_new_season(request: Request, name: Section) -> bool:
    return name is Section.CHIPS and request.view.season_has_begun


def _named(request: Request, text: str) -> tuple[Section, str]:
    _, found = request.language, read_setting(request.group_language, text)
    if found is None:
        names = ", ".join(_(SETTINGS[name].title) for name in settings_of(request.chat))
        raise Declined(_("The settings are: {names}.", names=names))
    return found


def _set(request: Request, name: Section, given: str) -> str:
    """Returns what the setting is now, and when that applies."""
    _, values = request.language, read_value(request.group_language, name, given)
    if not values:
        raise Declined(_("Give a value, like this: {example}", example=setting_examples(_, name)))
    rules = _with(request.view.rules, name, values[0])
    request.apply(SetRules(rules))
    line = setting_line(_, rules, request.pace, name)
    return f"{line}. {when_it_applies(_, request.view, name)}".strip()


def _with(rules: Rules, name: Section, value: Value) -> Rules:
    match name, value:
        case Section.MINIMUM, int():
            return replace(rules, minimum=value)
        case Section.MAXIMUM, int() | None:
            return replace(rules, maximum=value)
        case Section.CLOCK, int():
            return replace(rules, clock=value)
        case Section.CHIPS, int():
            return replace(rules, starting_chips=value)
        case Section.GAME, str():
            return replace(rules, game_key=value)
        case _, Ties():
            return replace(rules, ties=value)
        case _, Ranking():
            return replace(rules, ranking=value)
        case _, Rebuys():
            return replace(rules, rebuys=value, rebuy_cap=None)
        case Section.REBUY, int():
            return replace(rules, rebuys=Rebuys.ALWAYS, rebuy_cap=value)
        case _, HigherLimits():
            return replace(rules, higher_limits=value)
        case _, Seasons():
            return replace(rules, seasons=value)
        case _, Quiet():
            return replace(rules, quiet=value)
        case _, Mentions():
            return replace(rules, mentions=value)
    raise AssertionError(f"{name} cannot be {value}")
