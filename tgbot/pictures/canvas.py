"""A sheet of green baize to draw on, with smooth edges."""

from collections.abc import Sequence
from functools import cache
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

# Pillow does not anti-alias shapes, so each is drawn larger as a mask, and averaged down.
_SCALE = 2
_STROKE_STEPS = 4  # A stroke costs as much as the box around it.


def heading(title: str) -> Paragraph:
    return fit(title, Font(60, bold=True), WIDTH - 2 * MARGIN, smallest=44)


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (WIDTH, height), BAIZE)
        self._draw = ImageDraw.Draw(self._image)

    def rectangle(self, box: Box, colour: str, radius: float) -> None:
        (left, top, right, bottom), size = map(round, box), round(radius)
        disc = _disc(size)
        for x in (left, right - 2 * size):
            for y in (top, bottom - 2 * size):
                self._image.paste(colour, (x, y), disc)
        self._image.paste(colour, (left + size, top, right - size, bottom))
        self._image.paste(colour, (left, top + size, right, bottom - size))

    def dot(self, centre: Point, colour: str, radius: int) -> None:
        self._stroke([centre], colour, 2 * radius)

    def line(self, points: Sequence[Point], colour: str, width: int) -> None:
        """A line with round ends and corners."""
        for start in range(0, max(len(points) - 1, 1), _STROKE_STEPS):
            self._stroke(points[start : start + _STROKE_STEPS + 1], colour, width)

    def _stroke(self, points: Sequence[Point], colour: str, width: int) -> None:
        xs, ys = zip(*points, strict=True)
        left, top = int(min(xs)) - width, int(min(ys)) - width
        size = int(max(xs)) + width - left, int(max(ys)) + width - top
        mask = Image.new("L", (size[0] * _SCALE, size[1] * _SCALE))
        draw = ImageDraw.Draw(mask)
        scaled = [((x - left) * _SCALE, (y - top) * _SCALE) for x, y in points]
        draw.line(scaled, 255, width * _SCALE)
        for point in scaled:
            draw.circle(point, (width * _SCALE - 1) / 2, 255)
        self._image.paste(colour, (left, top), mask.reduce(_SCALE))

    def text(self, at: Point, text: str, font: Font, colour: str, anchor: str = "lm") -> None:
        """`anchor` is Pillow's: l, m or r across, then m for the middle of the line."""
        self._draw.text(at, text, colour, font.face, anchor)

    def paragraph(self, top: Point, paragraph: Paragraph, colour: str, anchor: str = "lm") -> None:
        x, y = top
        for number, line in enumerate(paragraph.lines):
            middle = y + (number + 0.5) * paragraph.font.line_height
            self.text((x, middle), line, paragraph.font, colour, anchor)

    def png(self) -> bytes:
        file = BytesIO()
        # Telegram compresses a photo again, so effort spent here would be lost.
        self._image.save(file, "PNG", compress_level=1)
        return file.getvalue()

    def jpeg(self) -> bytes:
        """For a picture that is drawn often: it takes a fifth of the time."""
        file = BytesIO()
        self._image.save(file, "JPEG", quality=90, subsampling="4:4:4")
        return file.getvalue()


@cache
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * _SCALE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), 255)
    return mask.reduce(_SCALE)
