"""Measure text and fit it into a width, in the two fonts that ship with the bot."""

import threading
import unicodedata
from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont

LINE_SPACING = 1.18
_NOT_A_CHARACTER = "\uffff"
# Numbers come grouped by these, which the fonts lack. A plain space would let them wrap.
_NO_BREAK_SPACES = str.maketrans("\u202f\u2007", "\u00a0\u00a0")


class _Faces(threading.local):
    """FreeType does not let threads share a face."""

    def __init__(self) -> None:
        self.loaded: dict[Font, ImageFont.FreeTypeFont] = {}


_faces = _Faces()


@dataclass(frozen=True)
class Font:
    size: int
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * LINE_SPACING)

    @property
    def face(self) -> ImageFont.FreeTypeFont:
        if self not in _faces.loaded:
            file = files("tgbot.pictures") / "fonts" / ("bold.ttf" if self.bold else "regular.ttf")
            # The other layout engine needs a system library, so hosts would draw differently.
            _faces.loaded[self] = ImageFont.truetype(
                BytesIO(file.read_bytes()), self.size, layout_engine=ImageFont.Layout.BASIC
            )
        return _faces.loaded[self]

    def width(self, text: str) -> float:
        return self.face.getlength(text)


@dataclass(frozen=True)
class Paragraph:
    lines: tuple[str, ...]
    font: Font

    @property
    def height(self) -> int:
        return len(self.lines) * self.font.line_height


def drawable(text: str) -> str:
    """The text without what the fonts lack. Styled letters, as in 𝓐𝓷𝓷𝓪, become plain ones."""
    composed = unicodedata.normalize("NFC", text).translate(_NO_BREAK_SPACES)
    kept = "".join(_stand_in(character) for character in composed)
    return " ".join(word for word in kept.split(" ") if word.strip())


def fit(text: str, font: Font, width: float, *, smallest: int, max_lines: int = 1) -> Paragraph:
    """The whole text, shrunk towards `smallest` until it takes no more than `max_lines`.

    If that is not enough, it takes as many lines as it needs.
    """
    text = drawable(text)
    while font.size > smallest:
        words_fit = all(font.width(word) <= width for word in text.split(" "))
        if words_fit and len(_wrap(text, font, width)) <= max_lines:
            break
        font = replace(font, size=max(smallest, font.size - 2))
    return Paragraph(_wrap(text, font, width), font)


def shorten(text: str, font: Font, width: float) -> str:
    """The text, cut short with an ellipsis if it is too wide."""
    if font.width(text) <= width:
        return text
    return _longest_start(text, font, width - font.width("…")).rstrip() + "…"


def _wrap(text: str, font: Font, width: float) -> tuple[str, ...]:
    lines = []
    while text:
        line = _longest_start(text, font, width)
        rest = text[len(line) :]
        if rest and not rest.startswith(" ") and " " in line:
            line = line.rpartition(" ")[0]
        lines.append(line)
        text = text[len(line) :].lstrip(" ")
    return tuple(lines)


def _longest_start(text: str, font: Font, width: float) -> str:
    """Never less than one character, so that wrapping always gets to the end."""
    ends = range(2, len(text) + 1)
    return text[: 1 + bisect_right(ends, width, key=lambda end: font.width(text[:end]))]


@lru_cache(maxsize=4096)
def _stand_in(character: str) -> str:
    if _has_glyph(character):
        return character
    if character.isspace():
        return " "
    return "".join(filter(_has_glyph, unicodedata.normalize("NFKC", character)))


def _has_glyph(character: str) -> bool:
    """Pillow cannot list a font's characters, but it draws all missing ones as the same box."""
    face = Font(24).face
    return bytes(face.getmask(character)) != bytes(face.getmask(_NOT_A_CHARACTER))
