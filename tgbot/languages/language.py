"""Look a text up in one language and fill in its blanks."""

import gettext
import io
import unicodedata
from functools import cache
from importlib.resources import files

from babel import Locale
from babel.lists import format_list
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

NAMES = {
    "en": "English",
    "ru": "Русский",
    "tk": "Türkmençe",
    "id": "Bahasa Indonesia",
    "uz": "Oʻzbekcha",
    "tr": "Türkçe",
    "bg": "Български",
    "uk": "Українська",
    "az": "Azərbaycanca",
    "kk": "Қазақша",
}


def N_(text: str) -> str:
    """Mark a text for the catalogues. It is translated later, where it is used."""
    return text


class Language:
    """Bound to `_` by convention: `_("Call {amount}", amount=32)`."""

    def __init__(self, code: str, catalogue: gettext.NullTranslations) -> None:
        self.code = code
        self._catalogue = catalogue
        self._gettext = cache(catalogue.gettext)

    def __call__(self, text: str, /, **blanks: str | int) -> str:
        return self._fill(self._gettext(text), blanks) if blanks else self._gettext(text)

    def plural(self, one: str, many: str, count: int, /, **blanks: str | int) -> str:
        """Choose the form for `count`, which also fills the blank `{count}`."""
        return self._fill(
            self._catalogue.ngettext(one, many, abs(count)), blanks | {"count": count}
        )

    def listing(self, items: list[str]) -> str:
        """Such as `Anna, Boris, and Chary`."""
        return items[0] if len(items) == 1 else format_list(items, locale=self.code)

    def number(self, value: int) -> str:
        # Other languages get a space even where a full stop is usual: /bet reads "1 000" back.
        return f"{value:,}" if self.code == "en" else f"{value:,}".replace(",", "\u00a0")

    def signed(self, value: int) -> str:
        return ("+" if value > 0 else "") + self.number(value)

    def _fill(self, text: str, blanks: dict[str, str | int]) -> str:
        for name, value in blanks.items():
            if isinstance(value, int):
                blanks[name] = self.number(value)
        return text.format_map(blanks)


def known_code(tag: str) -> str | None:
    """Our code for a tag such as `ru-RU`, or for a language's own name."""
    tag = tag.strip().casefold()
    code = tag.replace("_", "-").partition("-")[0]
    return code if code in NAMES else next((c for c in NAMES if NAMES[c].casefold() == tag), None)


def typed_code(text: str) -> str | None:
    """As `known_code`, but also for a language's name in any of the others."""
    return known_code(text) or _codes_by_name().get(plain_letters(text))


def plain_letters(text: str) -> str:
    """For comparing what people type: no case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ı", "i"))
    kept = (c for c in letters if not unicodedata.combining(c) and c not in "'`‘’ʻʼ")
    return " ".join("".join(kept).split())


@cache
def _codes_by_name() -> dict[str, str]:
    names = {plain_letters(name): code for code, name in NAMES.items()}
    for speaker in map(Locale, NAMES):
        names |= {plain_letters(speaker.languages[code]): code for code in NAMES}
    return names


@cache
def language(code: str | None) -> Language:
    if code == "en" or code not in NAMES:
        return Language("en", gettext.NullTranslations())
    # Compiling at first use means that a corrected .po file needs no build step.
    compiled = io.BytesIO()
    with files(__package__).joinpath(f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Language(code, gettext.GNUTranslations(compiled))
