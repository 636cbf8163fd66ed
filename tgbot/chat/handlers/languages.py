"""Choosing a language: an admin for the group, and anyone for what only they see."""

from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.render.buttons import Button, Callback
from tgbot.chat.state import posts
from tgbot.languages.language import NAMES, language, typed_code
from tgbot.play.action import Declined


async def language_command(request: Request, argument: str) -> None:
    _, code = request.language, typed_code(argument)
    if not argument:
        request.show(posts.LanguageMenu(is_personal=not request.is_admin))
    elif code is None:
        raise Declined(_("I speak these languages: {codes}.", codes=", ".join(NAMES.values())))
    elif request.is_admin:
        request.tell(_speak(request, code))
    else:
        own = await _choose(request, code)
        request.tell(f"{_('Only an admin can change the language of the group.')} {own}")


async def language_press(request: Request, button: Button) -> Feedback:
    _, on_greeting = request.language, button.action == Callback.GREETING_LANGUAGE
    if on_greeting:
        request.replace_message(posts.Greeting(lists_languages=not button.value))
    if not button.value:
        return Feedback(_("One moment…"))
    # Whoever added the bot chose its first language, and may correct that.
    is_adder = request.chat.membership.added_by in (request.player, request.pseudonym)
    if not (on_greeting and is_adder) and not request.is_admin:
        return Feedback(await _choose(request, button.value), alert=True)
    if not on_greeting:
        request.replace_message(posts.LanguageMenu())
    return Feedback(_speak(request, button.value))


async def own_language_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    if button.value:
        return Feedback(await _choose(request, button.value))
    request.replace_message(posts.LanguageMenu(is_personal=True))
    return Feedback(_("One moment…"))


def _speak(request: Request, code: str) -> str:
    request.change.speak(code)
    request.chat.outbox.reply(posts.CommandMenu(), request.change.now, None)
    _ = language(code)
    return _("Language: {name}", name=NAMES[code])


async def _choose(request: Request, code: str) -> str:
    is_the_groups = code == request.group_language.code
    await request.change.choose_language(request.person.id, None if is_the_groups else code)
    _ = language(code)
    return _("Language of what only you see: {name}", name=NAMES[code])
