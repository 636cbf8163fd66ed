"""A sheet of green baize to draw on, with smooth edges."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO

from PIL import Image, ImageDraw

from tgbot.pictures.text import Font, Paragraph, fit

Point = tuple[float, float]
Box = tuple[float, float, float, float]

# A phone shows a picture at about a third of this, so type under 32 px is hard to read.
WIDTH = 1020
MARGIN = 32

BAIZE = "#0e2f27"
PANEL = "#174237"
WHITE = "#ffffff"
MUTED = "#b4d0c5"
GOLD = "#ffd166"

# Pillow does not anti-alias shapes, so all is drawn larger and averaged down.
_SCALE = 2


def heading(title: str) -> Paragraph:
    return fit(title, Font(60, bold=True), WIDTH - 2 * MARGIN, smallest=44)


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH * _SCALE, height * _SCALE), BAIZE)
        self._draw = ImageDraw.Draw(self._image)

    def rectangle(self, box: Box, colour: str, radius: float) -> None:
        self._draw.rounded_rectangle([edge * _SCALE for edge in box], radius * _SCALE, colour)

    def dot(self, centre: Point, colour: str, radius: float) -> None:
        self._draw.circle(_scaled(centre), radius * _SCALE, colour)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        """A line with round ends and corners."""
        self._draw.line([_scaled(point) for point in points], colour, width * _SCALE)
        for point in points:
            self.dot(point, colour, (width - 1 / _SCALE) / 2)

    def text(self, at: Point, text: str, font: Font, colour: str, anchor: str = "lm") -> None:
        """`anchor` is Pillow's: l, m or r across, then m for the middle of the line."""
        face = replace(font, size=font.size * _SCALE).face
        self._draw.text(_scaled(at), text, colour, face, anchor)

    def paragraph(self, top: Point, paragraph: Paragraph, colour: str, anchor: str = "lm") -> None:
        x, y = top
        for number, line in enumerate(paragraph.lines):
            middle = y + (number + 0.5) * paragraph.font.line_height
            self.text((x, middle), line, paragraph.font, colour, anchor)

    def png(self) -> bytes:
        file = BytesIO()
        # Telegram compresses a photo again, so effort spent here would be lost.
        self._image.reduce(_SCALE).save(file, "PNG", compress_level=1)
        return file.getvalue()


def _scaled(point: Point) -> Point:
    return point[0] * _SCALE, point[1] * _SCALE
