"""The picture of the hands that were shown."""

from collections.abc import Sequence
from dataclasses import dataclass

from tgbot.pictures.canvas import GOLD, MARGIN, MUTED, PANEL, WHITE, WIDTH, Canvas
from tgbot.pictures.cards import CARD_HEIGHT, HAND_WIDTH, draw_cards
from tgbot.pictures.labels import distinct_labels, mark
from tgbot.pictures.text import Font, Paragraph, fit

MOST_HANDS = 3

_WINNERS_PANEL = "#1f5a48"
_PADDING = 28
_GAP = 20
_CORNER, _RIM = 32, 5
_INNER_LEFT = MARGIN + _PADDING
_INNER_WIDTH = WIDTH - 2 * _INNER_LEFT

# One hand has large cards above its words. Any other has its words beside the cards.
_LARGE, _SMALL = 2.2, 1.2
_SIDE_LEFT = _INNER_LEFT + HAND_WIDTH * _SMALL + _PADDING
_SIDE_WIDTH = WIDTH - _INNER_LEFT - _SIDE_LEFT
_SMALLEST_NAME = Font(40, bold=True)


@dataclass(frozen=True)
class Shown:
    name: str
    cards: tuple[str, ...]  # such as "10♥"
    caption: str
    won: bool = False


@dataclass(frozen=True)
class _Panel:
    hand: Shown
    is_large: bool
    name: Paragraph
    caption: Paragraph

    @property
    def cards_height(self) -> int:
        return round(CARD_HEIGHT * (_LARGE if self.is_large else _SMALL))

    @property
    def words_height(self) -> int:
        return self.name.height + self.caption.height

    @property
    def height(self) -> int:
        if self.is_large:
            return self.cards_height + self.words_height + 3 * _PADDING
        return max(self.cards_height, self.words_height) + 2 * _PADDING


def showdown_picture(title: str, hands: Sequence[Shown], joker: str) -> bytes:
    """A JPEG of one to three hands, in the order given. A sole winner's cards are drawn large."""
    if not 1 <= len(hands) <= MOST_HANDS:
        raise ValueError(f"a picture holds 1 to {MOST_HANDS} hands, not {len(hands)}")
    winners = sum(hand.won for hand in hands)
    head = fit(title, Font(72, bold=True), WIDTH - 2 * MARGIN, smallest=48)
    panels = [
        _panel(hand, label, is_large=len(hands) == 1 or (hand.won and winners == 1))
        for hand, label in zip(hands, _labels(hands), strict=True)
    ]

    top = MARGIN + head.height + _GAP
    canvas = Canvas(top + sum(panel.height + _GAP for panel in panels) - _GAP + MARGIN)
    canvas.paragraph((WIDTH / 2, MARGIN), head, WHITE, "mm")
    for panel in panels:
        _draw_panel(canvas, panel, joker, top)
        top += panel.height + _GAP
    return canvas.jpeg()


def showdown_marks(hands: Sequence[Shown]) -> list[str]:
    """For each hand, the "#2" that the picture uses to tell its owner, or "" if the name does."""
    return [mark(label) for label in _labels(hands)]


def _labels(hands: Sequence[Shown]) -> list[str]:
    room = _SIDE_WIDTH - _SMALLEST_NAME.width("★ ") - 2
    return distinct_labels([hand.name for hand in hands], _SMALLEST_NAME, room)


def _panel(hand: Shown, label: str, is_large: bool) -> _Panel:
    width, name_size, caption_size = (_INNER_WIDTH, 68, 50) if is_large else (_SIDE_WIDTH, 54, 42)
    # A star as well as the gold, so that nobody has to tell the winner by colour.
    name = f"★ {label}" if hand.won else label
    return _Panel(
        hand,
        is_large,
        fit(name, Font(name_size, bold=True), width, smallest=_SMALLEST_NAME.size),
        fit(hand.caption, Font(caption_size), width, smallest=36, max_lines=1 if is_large else 2),
    )


def _draw_panel(canvas: Canvas, panel: _Panel, joker: str, top: float) -> None:
    hand, right, bottom = panel.hand, WIDTH - MARGIN, top + panel.height
    canvas.rectangle((MARGIN, top, right, bottom), GOLD if hand.won else PANEL, _CORNER)
    if hand.won:
        inside = (MARGIN + _RIM, top + _RIM, right - _RIM, bottom - _RIM)
        canvas.rectangle(inside, _WINNERS_PANEL, _CORNER - _RIM)

    if panel.is_large:
        cards_top = top + _PADDING * 1.3
        draw_cards(canvas, hand.cards, joker, (WIDTH - HAND_WIDTH * _LARGE) / 2, cards_top, _LARGE)
        x, y, anchor = WIDTH / 2, bottom - _PADDING * 0.9 - panel.words_height, "mm"
    else:
        cards_top = top + (panel.height - panel.cards_height) / 2
        draw_cards(canvas, hand.cards, joker, _INNER_LEFT, cards_top, _SMALL)
        x, y, anchor = _SIDE_LEFT, top + (panel.height - panel.words_height) / 2, "lm"
    canvas.paragraph((x, y), panel.name, GOLD if hand.won else WHITE, anchor)
    colour = WHITE if hand.won else MUTED
    canvas.paragraph((x, y + panel.name.height), panel.caption, colour, anchor)
