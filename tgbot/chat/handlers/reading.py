"""Which command a message is: by its own name, or by the word on a button in any language."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from engine.computer.level import Level
from engine.hand.moves import Kind
from tgbot.chat.handlers import amounts, lookups, offers
from tgbot.chat.handlers.arguments import CommandHandler
from tgbot.chat.handlers.parsing import is_command, parse_command
from tgbot.chat.handlers.registry import COMMANDS, UNLISTED
from tgbot.chat.handlers.request import Request
from tgbot.chat.handlers.vocabulary import read_game, read_quiet
from tgbot.languages.language import N_, NAMES, known_code, language
from tgbot.play.action import Action
from tgbot.play.amounts import AMOUNT_WORDS, IDLE_WORDS
from tgbot.play.text import words
from tgbot.play.text.games import game_commands
from tgbot.play.text.names import without_suffix
from tgbot.play.typed import bare, first_word, spelling

_HANDLERS = UNLISTED | COMMANDS
# The chat's own buttons, and what is typed to the same end. An action lists its own.
_BUTTONS = {
    N_("Play"): "seka",
    N_("Tournament"): "tournament",
    N_("Rules"): "rules",
    N_("Amount"): "amount",
    N_("Add computer"): "addbot",
    N_("Play on"): "stop cancel",
    N_("End the game"): "stop",
    N_("End the guide"): "endguide",
    N_("Invite friends"): "invite",
    N_("Ladder"): "ladder",
    N_("Organiser"): "organiser",
    N_("Pause"): "pause",
    N_("Resume"): "resume",
    N_("Let back in"): "unkick",
}
_FOLLOWERS = IDLE_WORDS | AMOUNT_WORDS | {*game_commands(), *Level, "quiet", "fast", "cancel"}
_OWN_NAMES = (*COMMANDS, *game_commands())
_ENDINGS = ("s", "d", "ed", "ing")
# What Russian players say, beside the words on their buttons.
_SLANG = {
    **dict.fromkeys(("фолд", "пасую", "сброс"), "fold"),
    **dict.fromkeys(("колл", "уравнять", "даю"), "call"),
    **dict.fromkeys(("рейз", "поднимаю"), "raise"),
    **{"ставлю": "bet", "втемную": "blind", "чек": "check", "карты": "cards", "сумма": "amount"},
}
_VERBATIM = ("cut", "start")
_ABOUT_A_HAND = ("history", "verify", "review")  # On the ladder, 3 and #3 are different hands.
# A name may be all emoji, or end in a namesake's letter.
_NAMING = ("stats", "balance", "kick", "unkick")


class Command(NamedTuple):
    name: str  # empty for a reply or talk
    handler: CommandHandler
    argument: str
    speakers: frozenset[str] = frozenset()  # Where these are not spoken, it is another bot's.
    is_for_players: bool = False  # From anyone else, it is another bot's.

    def is_ours(self, request: Request) -> bool:
        user = request.user
        spoken = {request.change.language, user and known_code(user.language_code)}
        is_playing = user is not None and request.view.is_seated(request.player)
        wants_to = self.name == "join" and request.view.table_in(request.topic) is not None
        return bool(not self.speakers or self.speakers & spoken) and (
            is_playing or wants_to or not self.is_for_players
        )


class _Word(NamedTuple):
    command: str  # with its argument, if the word implies one
    speakers: frozenset[str]


def read_command(text: str, bot: str, is_private: bool, answers_the_bot: bool) -> Command | None:
    """None for what is not meant for this bot."""
    typed = parse_command(text, bot)
    is_surely_ours = is_private or bool(typed and typed.is_addressed)
    if found := _find(typed.text) if typed else _find_alone(text) if is_private else None:
        word, rest = found
        name, _space, implied = word.command.partition(" ")
        argument = f"{implied} {_argument(name, rest)}".strip()
        if is_surely_ours or typed is None:
            return Command(name, _HANDLERS[name], argument)
        is_guess = name not in amounts.MOVES and not spelling(bare(typed.text)).startswith(
            _OWN_NAMES
        )
        is_guess &= name not in _NAMING
        return Command(
            name,
            _HANDLERS[name],
            argument,
            word.speakers,
            is_guess and _has_strange_words(argument),
        )
    if is_surely_ours and is_command(text):
        return Command("unknown", lookups.unknown_command, "")
    if typed and not answers_the_bot and _is_near_miss(typed.text):
        return Command("unknown", amounts.not_understood, "", is_for_players=True)
    return Command("", amounts.typed_reply, text) if is_private or answers_the_bot else None


def _find(text: str) -> tuple[_Word, str] | None:
    """A move's word may also be inflected, or follow "I" or "please"."""
    if found := first_word(text, _words(), _FOLLOWERS):
        return found
    first, _space, rest = bare(text).partition(" ")
    text = rest if first.lower() in IDLE_WORDS else bare(text)
    found = first_word(text, _words(), _FOLLOWERS, _ENDINGS)
    return found if found and found[0].command in amounts.MOVES else None


def _is_near_miss(text: str) -> bool:
    """A word in letters that no bot's command can have, or a move with two letters swapped."""
    if text[0].isalpha() and not text[0].isascii():
        return True
    return first_word(text, _slips(), _FOLLOWERS) is not None


@cache
def _slips() -> dict[str, str]:
    return {
        move[:at] + move[at + 1] + move[at] + move[at + 2 :]: move
        for move in (*amounts.MOVES, "rebuy")
        for at in range(len(move) - 1)
    }


def _find_alone(text: str) -> tuple[_Word, str] | None:
    """In private, a command needs no slash. A move is read with its amount, elsewhere."""
    word = _words().get(spelling(bare(text)))
    is_plain = word and word.command in _HANDLERS and word.command not in amounts.MOVES
    return (word, "") if word and is_plain else None


def _argument(name: str, rest: str) -> str:
    is_apart = rest.startswith(" ")
    if name in _VERBATIM:
        return rest.strip() if is_apart or rest[:1].isalnum() else rest.partition(" ")[2]
    if name in _ABOUT_A_HAND and rest.lstrip().startswith("#") and bare(rest).isdigit():
        return f"#{bare(rest)}"
    is_all_emoji = is_apart and not any(letter.isalnum() or letter.isascii() for letter in rest[1:])
    is_label = is_all_emoji or (is_apart and without_suffix(rest) != rest)
    return rest.strip() if name in _NAMING and is_label else bare(rest)


def _has_strange_words(argument: str) -> bool:
    """Music bots have /play and /next too, with a song after them."""
    _ = language("en")
    rest = read_game(_, read_quiet(_, argument)[1])[1]
    return any(word[0].isalpha() and word not in _FOLLOWERS for word in rest.lower().split())


@cache
def _words() -> dict[str, _Word]:
    """Other bots' commands are in Latin letters, so such a word counts only where it is spoken."""
    found: dict[str, _Word] = {}
    for code in NAMES:
        for label, command in labels(code):
            name = spelling(label)
            old = found.setdefault(name, _Word(command, frozenset((code,))))
            found[name] = old._replace(speakers=old.speakers | {code})
    return {
        name: _Word(command, speakers if name.isascii() and "en" not in speakers else frozenset())
        for name, (command, speakers) in found.items()
    }


def labels(code: str) -> Iterator[tuple[str, str]]:
    """Each word of a language that is a command, and which."""
    _ = language(code)
    if code == "en":
        yield from ((name, name) for name in _HANDLERS)
    if code == "ru":
        yield from _SLANG.items()
    for kind in Kind:
        yield words.move_label(_, kind, ""), spelling(words.move_label(language("en"), kind, ""))
    for label, command in _BUTTONS.items():
        yield _(label), command
    for level, label in words.LEVELS.items():
        yield _(label), f"addbot {level}"
    for action in Action.__subclasses__():
        for label in action.labels:
            yield _(label, amount=""), offers.command_of(action)
