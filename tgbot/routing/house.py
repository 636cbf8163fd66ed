"""What admins decide: the house rules, the season and the language."""

from msgspec.structs import replace

from engine.apply import new_season, redraw, set_rules
from engine.refusal import Reason, Refused
from tgbot.chat.document import Page
from tgbot.languages.language import NAMES, known_code
from tgbot.render.buttons import Action, Button
from tgbot.render.menus import SETTINGS, Value, setting_line
from tgbot.routing.parsing import is_unlimited, parse_amount, parse_seconds
from tgbot.routing.visit import Declined, Said, Visit


async def settings_command(visit: Visit, argument: str) -> None:
    _ = visit.language
    visit.require_admin()
    if argument:
        line = _set(visit, argument)
        visit.tell(f"{line}. {_('Changes start with the next hand.')}", about=argument[:3])
    else:
        visit.show(Page.SETTINGS)


async def settings_press(visit: Visit, button: Button) -> Said:
    visit.require_admin()
    visit.replace_message(Page.SETTINGS, button.value)
    return Said()


async def set_press(visit: Visit, button: Button) -> Said:
    visit.require_admin()
    line = _set(visit, button.value)
    visit.replace_message(Page.SETTINGS)
    return Said(line)


async def new_season_press(visit: Visit, button: Button) -> Said:
    _ = visit.language
    visit.require_admin()
    if button.value != str(visit.chat.game.season):
        raise Refused(Reason.STALE)
    visit.chat.game = new_season(visit.chat.game)
    text = _("Season {number} has begun.", number=visit.chat.game.season)
    visit.replace_message(Page.NOTICE, text)
    return Said(text)


async def language_command(visit: Visit, argument: str) -> None:
    _ = visit.language
    visit.require_admin()
    if not argument:
        visit.show(Page.LANGUAGES)
    elif code := known_code(argument):
        visit.tell(_speak(visit, code))
        visit.change.reply_in(None, Page.COMMAND_MENU)
    else:
        raise Declined(_("I speak these languages: {codes}.", codes=", ".join(NAMES)))


async def language_press(visit: Visit, button: Button) -> Said:
    on_greeting = button.action is Action.GREETING_LANGUAGE
    # Whoever added the bot chose its first language, and may correct that.
    if not (on_greeting and visit.chat.added_by == visit.player):
        visit.require_admin()
    text = _speak(visit, button.value)
    visit.replace_message(Page.GREETING if on_greeting else Page.LANGUAGES)
    visit.change.reply_in(None, Page.COMMAND_MENU)
    return Said(text)


def _speak(visit: Visit, code: str) -> str:
    if code != visit.chat.language:
        visit.chat.language = code
        visit.chat.game = redraw(visit.chat.game)
    _ = visit.language
    return _("Language: {name}", name=NAMES[_.code])


def _set(visit: Visit, text: str) -> str:
    """Apply a text such as `minimum 25`, and say what the setting is now."""
    _ = visit.language
    word, _space, given = text.lower().partition(" ")
    name = next((name for name in SETTINGS if len(word) >= 3 and name.startswith(word)), None)
    if name is None:
        raise Declined(_("The settings are: {names}.", names=", ".join(SETTINGS)))
    rules = replace(visit.chat.game.rules, **{SETTINGS[name].field: _value(visit, name, given)})
    visit.chat.game = set_rules(visit.chat.game, rules)
    return setting_line(_, rules, visit.pace, name)


def _value(visit: Visit, name: str, given: str) -> Value:
    setting = SETTINGS[name]
    if None in setting.choices and is_unlimited(given):
        return None
    if setting.is_number:
        value: Value = parse_seconds(given) if name == "clock" else parse_amount(given)
    else:
        value = next((choice for choice in setting.choices if choice == given), None)
    if value is None:
        _ = visit.language
        choices = "250" if setting.is_number else "|".join(map(str, setting.choices))
        raise Declined(
            _("Give a value, like this: {example}", example=f"/settings {name} {choices}")
        )
    return value
