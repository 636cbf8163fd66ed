import random
from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image, ImageColor

from tgbot.pictures.chips import COLOURS, Line, chart_labels, chart_marks, chips_chart


def draw(hands, lines, title="Won and lost over the night", x_label="Hand", are_nets=False):
    picture = chips_chart(title, x_label, tuple(hands), tuple(lines), are_nets)
    return Image.open(BytesIO(picture), formats=["PNG"])


def crowd(names, start):
    dice = random.Random(1)
    return [Line(name, tuple(start + dice.randrange(900) for _ in range(65))) for name in names]


NIGHTS = {
    "a full table": (range(0, 130, 2), crowd(["Ýazgül", "Şükrü", "Йжщ", "李"] * 3, 0)),
    "the widest labels": (range(0, 13_000, 200), crowd(["W" * 24] * 12, 10**11)),
    "all level": ((0, 1), [Line("Çjy", (1000, 1000))] * 12),
    "all broke": ((0, 1), [Line("Anna", (0, 0))] * 12),
    "far apart": ((0, 3), [Line("Anna", (1, 10**11)), Line("Boris", (10**11, 0))]),
    "single points": ((0, 1, 5), [Line("Anna", (None, 7, None)), Line("Boris", (7, None, 8))]),
    "never seated": ((0, 1), [Line("Anna", (None, None))]),
    "deep in a season": ((99_990, 99_999), [Line("A", (0, 10**10)), Line("B", (0, -(10**10)))]),
    "nobody": ((0, 1), []),
}


@pytest.mark.parametrize("night", NIGHTS)
def test_no_text_is_clipped_or_collides(writing, night):
    image = draw(*NIGHTS[night])

    writing.assert_legible(image.height)
    assert max(image.size) <= 1280


def test_a_long_title_and_caption_are_kept_whole(writing):
    words = "Фишки каждого игрока за весь этот долгий вечер, от первой раздачи до последней"
    image = draw(*NIGHTS["the widest labels"], title=words, x_label=words)

    writing.assert_legible(image.height)
    assert " ".join(writing.texts).count(words) == 2


def test_labels_give_the_last_chips_richest_first(writing):
    lines = [Line("Anna", (9, 937)), Line("🎲", (9, 1089)), Line("Çary", (974, None))]
    draw((0, 1), [*lines, Line("Absent", (None, None))])

    assert writing.texts[-6:] == ["#2", "1 089", "Çary", "974", "Anna", "937"]


def test_nets_have_signs_and_hands_keep_their_numbers(writing):
    lines = [Line("Anna", (0, -1200)), Line("Boris", (0, 1200)), Line("Çary", (0, 0))]
    draw((40, 42), lines, are_nets=True)

    assert writing.texts[-9:] == [
        "40",
        "41",
        "42",
        "Boris",
        "+1 200",
        "Çary",
        "0",
        "Anna",
        "-1 200",
    ]


def test_a_caption_can_be_given_the_marks_that_the_chart_draws(writing):
    names = ["Anna #1", "محمد", "李小龙", "ნინო", "🎲", "Ali", "Ali 🌸"]
    lines = tuple(Line(name, (9, 900 - place)) for place, name in enumerate(names))
    draw((0, 1), lines)

    assert chart_labels(lines) == writing.texts[-14::2]
    assert chart_marks(lines) == ["", "#2", "#3", "#4", "#5", "#6", "#7"]


def test_a_line_follows_the_axes_from_the_players_first_hand(writing):
    image = draw((0, 10, 20, 25, 30, 50), [Line("Anna", (None, 100, 300, 300, 300, 500))])
    centres = {text: ((a + c) / 2, (b + d) / 2) for text, (a, b, c, d) in reversed(writing)}

    def is_on_the_line(hand, chips):
        x = centres["0"][0] + (centres["50"][0] - centres["0"][0]) * hand / 50
        pixel = image.getpixel((round(x), round(centres[str(chips)][1])))
        return pixel == ImageColor.getrgb(COLOURS[0])

    assert all(is_on_the_line(*point) for point in [(10, 100), (15, 200), (25, 300), (40, 400)])
    assert not is_on_the_line(5, 100)


def test_twelve_players_have_twelve_unlike_colours():
    image = draw(*NIGHTS["a full table"])
    colours = [ImageColor.getrgb(colour) for colour in COLOURS]

    assert len(colours) == 12
    assert set(colours) <= {colour for _, colour in image.getcolors(1 << 24)}
    assert min(dist(a, b) for a, b in combinations(colours, 2)) > 50
