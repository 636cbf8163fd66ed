"""Read the words that the bot's own buttons and menus show, in English or the group's language."""

import re
from collections.abc import Mapping
from typing import TypeVar

from engine.rules import HigherLimits, Quiet, Rebuys
from tgbot.chat.render.house import SETTINGS, Value, value_label
from tgbot.chat.state.posts import Section
from tgbot.languages.language import Language, language, plain_letters
from tgbot.planning.plans import Programme
from tgbot.planning.time_words import terms
from tgbot.play.numbers import is_unlimited, parse_amount, read_seconds
from tgbot.play.text.games import GAME_WORDS
from tgbot.play.text.rules import rebuy_cap

T = TypeVar("T")

_SHORTEST_PREFIX = 3
_LONGEST_TEXT = 64
_CAP_WORDS = "a per each night nightly tonight time times max at most up to за вечер ночь раз раза"


def read_game(_: Language, text: str) -> tuple[str | None, str]:
    """The game that a text names anywhere in it, if any, and the rest of the text."""
    names = {
        _game_stem(name): game
        for game, about in GAME_WORDS.items()
        for speaker in (language("ru"), _)
        for name in (game, about.name, about.title, speaker(about.name), speaker(about.title))
    }
    typed = text[:_LONGEST_TEXT].split()
    for count in (2, 1):
        for at in range(len(typed) - count + 1):
            if game := names.get(_game_stem("".join(typed[at : at + count]))):
                return game, " ".join(text.split()[:at] + text.split()[at + count :])
    return None, text


def _game_stem(name: str) -> str:
    """Without a Slavic case ending, as in "правила свары" or "в секу 36"."""
    return re.sub(r"[аеиіуы](?=\d*$)", "а", re.sub("[ -]", "", plain_letters(name)))


def read_programme(_: Language, text: str) -> tuple[Programme | None, str]:
    """The game or the tournament that a text names, if any, and the rest of the text."""
    game, rest = read_game(_, text.replace(", ", " "))
    if game:  # "турнир по сваре"
        rest = re.sub(r"(?i)\b(турнир|tournament) (по|of)\b", r"\1", rest)
    names = ("tournament", "tourney", "турнир", plain_letters(_("Tournament")))
    others = [word for word in rest.split() if plain_letters(word) not in names]
    if len(others) == len(rest.split()):
        return (Programme(game), rest) if game else (None, text)
    when = [word for word in others if not means_fast(_, word)]
    return Programme(game, is_tournament=True, fast=when != others), " ".join(when)


def read_setting(_: Language, text: str) -> tuple[Section, str] | None:
    """The setting that a text begins with, and the rest of the text."""
    names = {
        name: [name.value, setting.title, _(setting.title)] for name, setting in SETTINGS.items()
    }
    names[Section.SEASON] = ["season", "new season", _("New season")]
    typed = re.sub("[:=]", " ", text).split()
    for count in range(min(len(typed), 4), 0, -1):
        if (name := _meant(" ".join(typed[:count]), names)) is not None:
            return name, " ".join(typed[count:])
    return None


def read_value(_: Language, name: Section, text: str) -> list[Value]:
    """The one value that `text` means, if any. None is a value: unlimited."""
    setting = SETTINGS[name]
    if name is Section.GAME and (named := read_game(_, text))[0] and not named[1]:
        return [named[0]]
    if setting.is_number:
        if None in setting.choices and means_unlimited(_, text):
            return [None]
        number = read_seconds(_, text) if name is Section.CLOCK else parse_amount(text)
        return [] if number is None else [number]
    if name is Section.REBUY and (cap := _read_cap(_, text)) is not None:
        return [cap or Rebuys.NEVER]
    if name is Section.REBUY and means_unlimited(_, text):
        return [Rebuys.ALWAYS]
    if name is Section.HIGHER and (who := _read_who(text)):
        return [who]
    labels = {
        choice: [
            str(choice),
            value_label(language("en"), name, choice),
            value_label(_, name, choice),
        ]
        for choice in setting.choices
        if isinstance(choice, str)
    }
    is_off = plain_letters(text) in ("off", "no", "none")
    if name is Section.QUIET and (is_off or plain_letters(text) in ("on", "yes", "all", "never")):
        return [Quiet.ASKED if is_off or plain_letters(text) == "never" else Quiet.ALWAYS]
    choice = _meant("never" if is_off else text, labels)
    return [] if choice is None else [choice]


def _read_cap(_: Language, text: str) -> int | None:
    """Such as `2`, `2 a night` or `max 2 per night`, but not `1 a day`."""
    typed = re.findall(r"\d+|[^\s\d/]+", plain_letters(text))
    numbers = [word for word in typed if word.isascii() and word.isdigit() and len(word) <= 3]
    known = {*_CAP_WORDS.split(), *plain_letters(rebuy_cap(_, 1)).split(), *numbers}
    return int(numbers[0]) if len(numbers) == 1 and known.issuperset(typed) else None


def _read_who(text: str) -> HigherLimits | None:
    typed = re.sub(r"\b(only|for|the|только|для)\b", "", plain_letters(text)).strip()
    if typed.startswith(("admin", "founder", "админ")) or typed in ("off", "no"):
        return HigherLimits.RESERVED
    return HigherLimits.ANYONE if typed in ("all", "everyone", "on", "yes") else None


def means_unlimited(_: Language, text: str) -> bool:
    return is_unlimited(text) or plain_letters(text) == plain_letters(_("unlimited"))


def means_cancel(_: Language, text: str) -> bool:
    typed = plain_letters(text).strip(".!")
    return typed in ("off", "no", "stop") or terms(_).get(typed) == "cancel"


def read_quiet(_: Language, text: str) -> tuple[bool, str]:
    """Whether a text asks for a quiet table, and the rest of it."""
    # Translators: typed after /seka, for a table that is played in private chats. One word.
    words = ("quiet", "quietly", "silent", "тихо", "тихий", plain_letters(_("quiet")))
    rest = [word for word in text.split() if plain_letters(word).strip(".,!") not in words]
    return (True, " ".join(rest)) if rest != text.split() else (False, text)


def means_new(_: Language, text: str) -> bool:
    return plain_letters(text).strip(".!") in ("new", "new link", plain_letters(_("New link")))


def means_fast(_: Language, text: str) -> bool:
    return plain_letters(text) in ("fast", "quick", "turbo", plain_letters(_("fast")))


def _meant(text: str, names: Mapping[T, list[str]]) -> T | None:
    """By a whole name, or else by the start of a name or of one of its words, if only one fits."""
    typed = plain_letters(text)
    plain = {thing: [plain_letters(name) for name in each] for thing, each in names.items()}
    fitting = [thing for thing, each in plain.items() if typed in each]
    if not fitting and len(typed) >= _SHORTEST_PREFIX:
        fitting = [t for t, each in plain.items() if any(f" {typed}" in f" {n}" for n in each)]
    return fitting[0] if len(fitting) == 1 else None
