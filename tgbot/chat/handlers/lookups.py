"""Commands that only ask for something to be shown."""

from collections.abc import Awaitable, Callable

from tgbot.chat.handlers.arrivals import greet
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import read_game
from tgbot.chat.render.buttons import Button
from tgbot.chat.state import posts
from tgbot.languages.language import Language, language, plain_letters
from tgbot.play.action import Declined
from tgbot.play.numbers import parse_amount
from tgbot.play.text import words
from tgbot.play.text.games import GAME_WORDS, game_numbered
from tgbot.play.text.names import clean_name

_LATEST = ("last", "last hand", "latest", "previous", "последняя", "последняя раздача")
_ONESELF = ("me", "my", "mine", "я", "моя")


def showing(post: posts.Post) -> Callable[[Request, str], Awaitable[None]]:
    async def command(request: Request, argument: str) -> None:
        request.show(post)

    return command


def hand_number(_: Language, argument: str) -> int | None:
    """`7`, `#7`, or `hand 7` as the table has it. None is the last hand."""
    if not argument or argument.lower() in _LATEST:
        return None
    text = plain_letters(argument.replace("№", "#"))
    for speaker in (_, language("en"), language("ru")):
        word = plain_letters(speaker("hand {number}", number="")).strip(" .-")
        text = text.removeprefix(word).removesuffix(word)
    if (number := parse_amount(text.lstrip(" #").rstrip(" .-"))) is None:
        raise Declined(_("Give the number of a hand, or nothing for the last one."))
    return number


def showing_past_hand(
    post: type[posts.History | posts.Proof],
) -> Callable[[Request, str], Awaitable[None]]:
    async def command(request: Request, argument: str) -> None:
        number = hand_number(request.language, argument)
        table = request.view.table_of(request.player) if request.user and number is None else None
        if table and table.label:  # The last hand in its place may be another table's.
            own = await request.change.last_hand_in(request.topic, request.player)
            number = own.serial if own else None
        request.show(post(number))

    return command


async def rules_command(request: Request, argument: str) -> None:
    _ = request.language
    game = game_numbered(argument) or read_game(_, argument)[0]
    if argument and game is None:
        names = ", ".join(_(about.name) for about in GAME_WORDS.values())
        request.tell(_("For another game's rules, give its name: {names}.", names=names))
    request.show(posts.RulesText(game))
    request.show(posts.RankingPicture(game))


async def rules_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    await rules_command(request, "")
    return Feedback(_("The rules are on their way, below."))


async def history_press(request: Request, button: Button) -> Feedback:
    _ = request.language
    request.replace_message(posts.History(int(button.value)))
    return Feedback(_("One moment…"))


async def stats_command(request: Request, argument: str) -> None:
    name = "" if argument.lower() in _ONESELF or not argument else clean_name(argument.lstrip("@"))
    request.show(posts.Stats(request.player if request.user else None, name))


async def unknown_command(request: Request, argument: str) -> None:
    _ = request.language
    raise Declined(_("I do not know that command. /help lists them all."))


async def start_command(request: Request, argument: str) -> None:
    if argument:
        greet(request.change, request.topic)
    else:
        request.show(posts.Greeting())


async def balance_command(request: Request, argument: str) -> None:
    _, chips = request.language, await request.change.balance(request.player)
    text = _("You have {chips}.", chips=words.chips(_, chips))
    # Whoever has left a tournament still has chips in it, and may sit at another table too.
    for table in map(request.view.table, request.view.tables):
        if table.tournament and (sitter := table.sitter(request.player)) and not sitter.left:
            text += f"\n{_('Tournament')}: {words.chips(_, sitter.chips)}"
    request.tell(text, about="balance")
