"""The grammar of what people type: a known word, then whatever follows, with trimmings on both."""

import re
import unicodedata
from collections.abc import Container, Mapping
from typing import TypeVar

from tgbot.languages.language import plain_letters

T = TypeVar("T")

LONGEST = 128  # No longer text is read.

_POLITE = frozenset(
    plain_letters(
        "please pls plz pliz thanks thx ty пожалуйста пжл пж плиз плз спасибо спс haýyş sagbol "
        "tolong dong ya makasih iltimos rahmat lütfen teşekkürler моля благодаря дякую "
        "өтінемін өтініш рахмет"
    ).split()
) | {"thank you", "будь ласка", "zəhmət olmasa", "terima kasih", "sag bol", "sag ol"}
_LONGEST_NAME = 32
_JOINERS = " _-‑–'`‘’ʻʼ"
# Beside a number, these change it: half the bank, twice the stake, a tenth, a hundred.
_ARITHMETIC = "%‰*/+×÷<>~-−–—^💯🔟∞"


def bare(text: str) -> str:
    """Without the punctuation, emoji and polite words at its two ends."""
    text = " ".join(text.split())
    if len(text) > LONGEST:
        return text
    keeps = _ARITHMETIC if re.search(r"[\d💯🔟∞]", text) else ""

    def is_trimming(letter: str) -> bool:
        is_invisible = letter in "\ufe0f\u20e3" or unicodedata.category(letter)[0] == "C"
        return letter not in keeps and (is_invisible or unicodedata.category(letter)[0] in "PSZ")

    trimmings = "".join(filter(is_trimming, text))
    start = len(text) - len(text.lstrip(trimmings))
    is_fraction = start and re.match(r"[.,]\d", text[start - 1 :])
    text = text[start - bool(is_fraction) :].rstrip(trimmings)
    words = list(re.finditer(r"[^\W\d_]+", text))
    for count in (2, 1) if words else ():
        first = text[: words[:count][-1].end()]
        last = text[words[-count:][0].start() :]
        if plain_letters(first) in _POLITE:
            return bare(text.removeprefix(first))
        if plain_letters(last) in _POLITE:
            return bare(text.removesuffix(last))
    return text


def spelling(name: str) -> str:
    """The same for `All-in`, `all in` and `ALL_IN`."""
    return "".join(letter for letter in plain_letters(name) if letter not in _JOINERS)


def first_word(
    text: str, names: Mapping[str, T], followers: Container[str] = (), endings: Container[str] = ()
) -> tuple[T, str] | None:
    """What the longest `spelling` that a text begins with names, and the rest of the text.

    Letters may follow it with no space only if they are a polite word, one of `followers` or
    `endings`, or its own last letter drawn out. So `folder` does not begin with `fold`.
    """
    text = unicodedata.normalize("NFC", text)
    for end in range(min(len(text), _LONGEST_NAME), 0, -1):
        name, rest = spelling(text[:end]), text[end:]
        if name not in names or text[end - 1] in _JOINERS:
            continue
        glued = re.match(r"_*([^\W\d_]*)", rest)
        assert glued is not None
        word = plain_letters(glued[1])
        if name[-1].isdigit() and (rest[:1].isdigit() or not text[:end].isalnum()):
            continue  # `seka 21` and `seka210` are limits, and only `seka21` is a game.
        if word in _POLITE or word in followers:
            return names[name], rest
        if not word.strip(name[-1]) or word.lstrip(name[-1]) in endings:
            return names[name], rest[glued.end() :]
    return None
