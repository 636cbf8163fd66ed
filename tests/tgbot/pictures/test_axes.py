import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.pictures.axes import hand_ticks, tick_labels, value_ticks

chips = st.integers(0, 10**11) | st.integers(0, 20)


@given(chips | chips.map(lambda lost: -lost), chips)
def test_a_few_round_ticks_cover_the_values(low, span):
    ticks = value_ticks(low, low + span, most_steps=6)

    assert ticks[0] <= low <= low + span <= ticks[-1]
    assert (ticks[0] < 0) == (low < 0)
    assert 2 <= len(ticks) <= 8
    assert str(ticks.step).rstrip("0") in ("1", "2", "5")
    assert ticks[0] % ticks.step == 0


@given(chips | chips.map(lambda lost: -lost), chips)
def test_a_label_reads_back_as_its_tick(low, span):
    ticks = value_ticks(low, low + span, most_steps=6)
    in_full = str.maketrans({" ": "", "k": "000", "M": "000000"})

    assert [int(label.translate(in_full)) for label in tick_labels(ticks)] == list(ticks)


@pytest.mark.parametrize(
    ("ticks", "labels"),
    [
        (range(0, 2001, 1000), ["0", "1 000", "2 000"]),
        (range(0, 100_001, 50_000), ["0", "50k", "100k"]),
        (range(0, 10**9 + 1, 5 * 10**8), ["0", "500M", "1 000M"]),
    ],
)
def test_only_long_numbers_are_shortened(ticks, labels):
    assert tick_labels(ticks) == labels


def test_hand_ticks_are_whole_hands_that_were_played():
    assert list(hand_ticks(0, 1, most_steps=6)) == [0, 1]
    assert list(hand_ticks(0, 47, most_steps=6)) == [0, 10, 20, 30, 40]
    assert list(hand_ticks(1203, 1226, most_steps=6)) == [1205, 1210, 1215, 1220, 1225]
