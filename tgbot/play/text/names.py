"""Make a display name safe to stand on a line of the table."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from string import ascii_lowercase
from typing import NamedTuple

from engine.group.record import PublicSitter
from engine.hand.moves import PlayerId
from tgbot.languages.language import Language

COMPUTER = "🤖"

Names = Mapping[PlayerId, str]

_UNREADABLE = "?"  # stored for a name that shows nothing; an empty one has been deleted
_WIDEST = 24
_MOST_CHARACTERS = 40
_CROWD_UNITS = 1500  # of a message's 4,096. Places, namesakes' letters and notes need the rest.
# The table's own marks, and letters that Unicode counts as visible but that draw nothing.
_BLANKED = set(f"▶►⏵🏆🥇👑♠♥♦♣·:⏰🔒{COMPUTER}\u115f\u1160\u2800\u3164\uffa0\ufffc")
_JOINERS = "\u200c\u200d"


class Markup(NamedTuple):
    """How a screen writes a person's name, a heading, and plain lines that hold many names."""

    name: Callable[[str], str]
    bold: Callable[[str], str]
    crowd: Callable[[list[str]], str] = "\n".join


@lru_cache(maxsize=4096)
def clean_name(*candidates: str) -> str:
    """The first candidate that has anything readable left."""
    for candidate in candidates:
        name = _shorten(" ".join(_readable(candidate[:256]).split()))
        if any(unicodedata.category(letter)[0] in "LNPS" for letter in name):
            return name
    return _UNREADABLE


def distinct(_: Language, names: Iterable[str]) -> list[str]:
    """Tell namesakes apart by a letter: a number would read as their chips."""
    labels: list[str] = []
    taken: set[str] = set()
    suffixes: defaultdict[str, Iterator[str]] = defaultdict(_suffixes)  # that each name has left
    for name in names:
        label = name = _("Anonymous") if name in ("", _UNREADABLE) else name
        while (look := _look(label)) in taken:
            label = f"{name} ({next(suffixes[name])})"
        taken.add(look)
        labels.append(label)
    return labels


def _suffixes() -> Iterator[str]:
    return (letter * times for times in count(1) for letter in ascii_lowercase[1:])


def crowd_labels(_: Language, names: Iterable[str], units: int = _CROWD_UNITS) -> list[str]:
    """As `distinct`, with the longest cut short until all fit their share of one message."""
    whole = names = list(names)
    for most in range(_MOST_CHARACTERS, 0, -1):
        if len("".join(names).encode("utf-16-le")) <= 2 * units:
            break
        names = [n if len(n) <= most else n[: most - 1].rstrip(" " + _JOINERS) + "…" for n in whole]
    return distinct(_, names)


_distinct_at_table = lru_cache(maxsize=4096)(distinct)


def without_suffix(label: str) -> str:
    """Undo `distinct`."""
    return re.sub(r" \([b-z]{1,5}\)$", "", label)


def sitter_labels(_: Language, sitters: Sequence[PublicSitter]) -> dict[PlayerId, str]:
    labels = _distinct_at_table(_, tuple([sitter.name for sitter in sitters]))
    return {sitter.player: label for sitter, label in zip(sitters, labels, strict=True)}


@lru_cache(maxsize=4096)
def name_plain(name: str) -> str:
    """Fence a right-to-left name in, so that it cannot reorder the rest of its line."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in name):
        return f"\u2068{name}\u2069"
    return name


PLAIN = Markup(name_plain, str)


def _readable(text: str) -> str:
    kept, marks = "", 0
    for letter in unicodedata.normalize("NFC", text):
        kind = unicodedata.category(letter)
        if letter in _BLANKED or kind[0] == "Z" or kind == "Cc":
            kept += " "
        elif kind[0] == "M" or letter in _JOINERS:
            # Stacked marks spill onto other lines, and one with no letter would join ours.
            marks += 1
            kept += letter if marks <= 3 and kept[-1:].strip() else ""
        elif kind not in ("Cf", "Co", "Cs"):
            kept, marks = kept + letter, 0
    return kept


def _shorten(name: str) -> str:
    width = 0
    for at, letter in enumerate(name):
        if unicodedata.category(letter)[0] != "M" and letter not in _JOINERS:
            width += 2 if unicodedata.east_asian_width(letter) in "WF" else 1
        if width > _WIDEST or at >= _MOST_CHARACTERS:
            return name[:at].rstrip(" " + _JOINERS) + "…"
    return name


def _look(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return re.sub("[\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\ufe00-\ufe0f]", "", plain)
