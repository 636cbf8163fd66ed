"""A ranked list of names, at a size that one message can hold."""

from collections.abc import Callable, Sequence

from tgbot.core.stored.night import Figures
from tgbot.languages.language import Language
from tgbot.play.text.names import Markup, Names, crowd_labels
from tgbot.play.text.words import MEDALS

TOP = 15
_ROOM_FOR_NAMES = 25 * TOP  # /top has four such lists.

Rows = Sequence[tuple[str, int]]


def rows_of(figures: Figures, names: Names, keeps_nameless: bool = False) -> Rows:
    rows = [(names[p], figure) for p, figure in figures.items() if names[p] or keeps_nameless]
    return sorted(rows, key=lambda row: (-row[1], row[0]))


def ranked(
    _: Language, markup: Markup, title: str, rows: Rows, figure: Callable[[int], str], page: int = 0
) -> list[str]:
    """One block, or none if that page is empty. Equal figures share a place."""
    shown, lines = rows[page * TOP :][:TOP], []
    labels = crowd_labels(_, (name for name, _figure in shown), _ROOM_FOR_NAMES)
    for label, (_name, own) in zip(labels, shown, strict=True):
        place = sum(other > own for _other, other in rows)
        mark = MEDALS[place] if place < len(MEDALS) and own > 0 else f"{place + 1}."
        lines.append(f"{mark} {markup.name(label)} {figure(own)}")
    return ["\n".join([markup.bold(title), *lines])] if lines else []
