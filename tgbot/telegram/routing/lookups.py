"""Commands that only ask for something to be shown."""

from collections.abc import Awaitable, Callable

from tgbot.telegram.chat import pages
from tgbot.telegram.render import words
from tgbot.telegram.render.buttons import Button
from tgbot.telegram.render.games import GAME_WORDS, game_numbered
from tgbot.telegram.render.names import clean_name
from tgbot.telegram.routing.arrivals import greet
from tgbot.telegram.routing.parsing import parse_amount
from tgbot.telegram.routing.request import Declined, Feedback, Request
from tgbot.telegram.routing.vocabulary import read_game

_ONESELF = ("me", "my", "mine", "я", "моя")


def showing(page: pages.Page) -> Callable[[Request, str], Awaitable[None]]:
    async def command(request: Request, argument: str) -> None:
        request.show(page)

    return command


def showing_past_hand(
    page: type[pages.History | pages.Proof],
) -> Callable[[Request, str], Awaitable[None]]:
    async def command(request: Request, argument: str) -> None:
        _, number = request.language, parse_amount(argument.removeprefix("#"))
        if argument and number is None:
            raise Declined(_("Give the number of a hand, or nothing for the last one."))
        request.show(page(number))

    return command


async def rules_command(request: Request, argument: str) -> None:
    _ = request.language
    game = game_numbered(argument) or read_game(_, argument)[0]
    if argument and game is None:
        names = ", ".join(_(about.name) for about in GAME_WORDS.values())
        request.tell(_("For another game's rules, give its name: {names}.", names=names))
    request.show(pages.RulesText(game))
    request.show(pages.RankingPicture(game))


async def rules_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    await rules_command(request, "")
    return Feedback(_("The rules are on their way, below."))


async def history_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.replace_message(pages.History(int(button.value)))
    return Feedback(_("One moment…"))


async def stats_command(request: Request, argument: str) -> None:
    name = "" if argument.lower() in _ONESELF or not argument else clean_name(argument.lstrip("@"))
    request.show(pages.Stats(request.player if request.user else None, name))


async def unknown_command(request: Request, argument: str) -> None:
    _ = request.language
    raise Declined(_("I do not know that command. /help lists them all."))


async def start_command(request: Request, argument: str) -> None:
    if argument:
        greet(request.change, request.message.topic)
    else:
        request.show(pages.Greeting())


async def balance_command(request: Request, argument: str) -> None:
    _, chips = request.language, await request.change.balance(request.player)
    text = _("You have {chips}.", chips=words.chips(_, chips))
    # Whoever has left a tournament still has chips in it, and may sit at another table too.
    for table in map(request.view.table, request.view.tables):
        if table.tournament and (sitter := table.sitter(request.player)) and not sitter.left:
            text += f"\n{_('Tournament')}: {words.chips(_, sitter.chips)}"
    request.tell(text, about="balance")
