"""Commands that only ask for something to be shown."""

from collections.abc import Awaitable, Callable

from engine.hand.moves import PlayerId
from tgbot.chat.handlers.arrivals import greet
from tgbot.chat.handlers.request import Feedback, Request
from tgbot.chat.handlers.vocabulary import read_game
from tgbot.chat.render import records
from tgbot.chat.render.buttons import Button
from tgbot.chat.render.markup import name_html
from tgbot.chat.state import posts
from tgbot.languages.language import Language, language, plain_letters
from tgbot.play.action import Declined
from tgbot.play.numbers import parse_amount
from tgbot.play.text import words
from tgbot.play.text.games import GAME_WORDS, game_numbered
from tgbot.play.text.names import clean_name, distinct
from tgbot.play.text.tournaments import contest

_LATEST = ("last", "last hand", "latest", "previous", "последняя", "последняя раздача")
_ONESELF = ("", "me", "my", "mine", "chips", "my chips", "я", "моя", "мой")


def showing(post: posts.Post) -> Callable[[Request], Awaitable[None]]:
    async def command(request: Request) -> None:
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


async def serial_named(request: Request, argument: str) -> int | None:
    """A plain number is of the ladder match that was played last, if that got so far."""
    number = hand_number(request.language, argument)
    if not number or "#" in argument or not request.chat.is_private:
        return number
    last = serial = 0
    if (table := request.view.table_in(request.topic)) and table.hand:
        if table.tournament and table.tournament.rung is not None:
            last, serial = table.number, table.serial
    elif past := await request.change.last_hand_in(request.topic):
        last, serial = past.shown_as, past.serial
    return number + serial - last if number <= last else number


def showing_past_hand(
    post: type[posts.History | posts.Proof],
) -> Callable[[Request, str], Awaitable[None]]:
    async def command(request: Request, argument: str) -> None:
        number = await serial_named(request, argument)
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
    request.show(posts.Stats(request.player if request.user else None, _other_name(argument)))


def _other_name(argument: str) -> str:
    return "" if argument.lower() in _ONESELF else clean_name(argument.lstrip("@"))


async def unknown_command(request: Request, argument: str) -> None:
    _ = request.language
    raise Declined(_("I do not know that command. /help lists them all."))


async def start_command(request: Request, argument: str) -> None:
    if argument:
        greet(request.change, request.topic)
    else:
        request.show(posts.Greeting())


async def balance_command(request: Request, argument: str) -> None:
    _, change, name = request.language, request.change, _other_name(argument)
    tallies = await change.tallies() if name else {}
    names = await change.names(tallies)
    found = records.called(name, tallies, names)
    for player, label in zip(found, distinct(_, (names[p] for p in found)), strict=True):
        text = f"{name_html(label)} · {words.chips(_, await change.balance(player))}"
        request.show(posts.Notice(text + _in_tournaments(request, player), player, "chips"))
    if found:
        return
    if name and any(map(str.isalnum, argument)):  # An emoji that is nobody's name is a smile.
        raise Declined(records.nobody_called(_))
    text = _("You have {chips}.", chips=words.chips(_, await change.balance(request.player)))
    request.tell(text + _in_tournaments(request, request.player), about="balance")


def _in_tournaments(request: Request, player: PlayerId) -> str:
    _, text = request.language, ""
    # Whoever has left a tournament still has chips in it, and may sit at another table too.
    for table in map(request.view.table, request.view.tables):
        if table.tournament and (sitter := table.sitter(player)) and not sitter.left:
            text += f"\n{contest(_, table.tournament.rung)}: {words.chips(_, sitter.chips)}"
    return text
