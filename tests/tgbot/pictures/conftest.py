from itertools import combinations

import pytest

from tgbot.pictures.canvas import WIDTH, Canvas


class Writing(list):
    """Each text that was drawn, with the box that its ink covers."""

    @property
    def texts(self):
        return [text for text, _ in self]

    def assert_legible(self, height):
        for text, (left, top, right, bottom) in self:
            assert min(left, top, WIDTH - right, height - bottom) >= 10, f"{text} is at the edge"
        for (one, a), (other, b) in combinations(self, 2):
            apart = a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1]
            assert apart, f"{one} runs into {other}"


@pytest.fixture
def writing(monkeypatch):
    drawn = Writing()
    draw = Canvas.text

    def record(canvas, at, text, font, colour, anchor="lm"):
        assert font.size >= 32, f"{text} is too small for a phone"
        mask, (dx, dy) = font.face.getmask2(text, anchor=anchor)
        left, top, right, bottom = mask.getbbox()
        x, y = at[0] + dx, at[1] + dy
        drawn.append((text, (x + left, y + top, x + right, y + bottom)))
        draw(canvas, at, text, font, colour, anchor)

    monkeypatch.setattr(Canvas, "text", record)
    return drawn
