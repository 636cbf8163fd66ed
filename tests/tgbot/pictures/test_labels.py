from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from tgbot.pictures.labels import distinct_labels, spread
from tgbot.pictures.text import Font, drawable

FONT = Font(36, bold=True)
AWKWARD = ["", "Ali", "Ali 🌸", "Ali #2", "#1", "李", "...", "W" * 24, "W" * 23 + "x", "\u00a0"]


def test_only_unreadable_and_repeated_names_are_numbered():
    names = ["Anna 🌸", "李小龙", "Ali", "Ali 🎲", "#2"]

    assert distinct_labels(names, FONT, 280) == ["Anna", "#2", "Ali #3", "Ali #4", "2"]


@given(st.lists(st.sampled_from(AWKWARD) | st.text(max_size=24), max_size=12))
def test_labels_are_distinct_drawable_and_fit(names):
    labels = distinct_labels(names, FONT, 280)

    assert len(set(labels)) == len(names)
    for label in labels:
        assert any(character.isalnum() for character in label)
        assert drawable(label) == label
        assert FONT.width(label) <= 281


def test_only_crowded_labels_move():
    assert spread([0, 0, 50, 50, 90], gap=10, low=0, high=100) == [0, 10, 45, 55, 90]


@given(st.lists(st.integers(0, 110), min_size=1, max_size=12).map(sorted))
def test_labels_stay_apart_and_inside(wanted):
    places = spread(wanted, gap=10, low=0, high=110)

    assert len(places) == len(wanted)
    assert 0 <= places[0] <= places[-1] <= 110
    assert all(round(lower - upper, 6) >= 10 for upper, lower in pairwise(places))
