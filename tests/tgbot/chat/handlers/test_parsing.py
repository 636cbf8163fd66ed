import pytest
from hypothesis import given
from hypothesis import strategies as st

from tgbot.play.numbers import parse_amount, parse_limits, parse_seconds

ZEROS = "0٠۰०০０"


@pytest.mark.parametrize(
    "text",
    [
        "1000",
        "1,000",
        "1 000",
        "1\u00a0000",
        "1\u202f000",
        "1k",
        "1 K",
        "1к",
        "١٬٠٠٠",
        " １０００ ",
        "1.000",
        "1'000",
        "1000.00",
        "1.0k",
        "1 тыс.",
        "1 rb",
        "1 bin",
        "1\ufe0f\u20e3000",
    ],
)
def test_ways_to_write_a_thousand(text):
    assert parse_amount(text) == 1000


@pytest.mark.parametrize(
    "text",
    [
        "",
        "12.5",
        "-5",
        "1.250k",
        "0.500",
        "1,000.500",
        "1,5",
        "1b",
        "5²",
        "1.2345k",
        "10 20",
        "1e3",
        "1_000",
        "²",
        "k",
        "ten",
        "9" * 5000,
    ],
)
def test_anything_else_is_no_amount(text):
    assert parse_amount(text) is None


@pytest.mark.parametrize(
    ("text", "amount"),
    [("1.5k", 1500), ("1,5к", 1500), ("١٫٥k", 1500), ("0.25k", 250), ("2.5 млн", 2_500_000)],
)
def test_a_part_of_a_thousand(text, amount):
    assert parse_amount(text) == amount


def test_a_long_text_that_starts_like_an_amount_is_none():
    assert parse_amount("5" + "\u200b" * 100 + "0") is None
    assert parse_amount("5" + " " * 100 + "x") is None


@given(st.integers(0, 10**14), st.sampled_from(["", ",", " "]), st.sampled_from(ZEROS))
def test_any_number_reads_back_in_any_script(number, separator, zero):
    digits = {ord("0") + digit: ord(zero) + digit for digit in range(10)}
    assert parse_amount(f"{number:,}".replace(",", separator).translate(digits)) == number


@given(st.text(max_size=40) | st.text("019 ,.-kh٣∞", max_size=12))
def test_no_text_breaks_a_parser(text):
    assert (parse_amount(text) or 0) >= 0
    assert (parse_seconds(text) or 0) >= 0
    assert len(parse_limits(text) or []) <= 2


@pytest.mark.parametrize(
    ("text", "limits"),
    [
        ("20", [20]),
        ("10 500", [10, 500]),
        ("10-500", [10, 500]),
        ("10, 500", [10, 500]),
        ("1 000", [1000]),
        ("100 1 000", [100, 1000]),
        ("1 000 5 000", [1000, 5000]),
        ("1,000 10k", [1000, 10000]),
        ("10 Unlimited", [10, None]),
        ("-5 10", None),
        ("10 20 30", None),
        ("unlimited", None),
    ],
)
def test_limits(text, limits):
    assert parse_limits(text) == limits


@pytest.mark.parametrize(
    ("text", "seconds"), [("90", 90), ("5m", 300), ("2 hours", 7200), ("x", None)]
)
def test_durations(text, seconds):
    assert parse_seconds(text) == seconds
