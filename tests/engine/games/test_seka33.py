import subprocess
import sys
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import engine
from engine import parse_hand, score
from engine.games.score import Ranking
from engine.games.seka33 import DECK, SEKA33

CENSUS = {
    "three of a kind": {21: 10, 24: 10, 27: 10, 30: 40, 33: 10},
    "three of a suit": {24: 4, 25: 16, 26: 24, 27: 48, 28: 64, 29: 60, 30: 52, 31: 52, 32: 16},
    "two aces": {22: 168},
    "two of a suit": {15: 96, 16: 96, 17: 480, 18: 468, 19: 480, 20: 684, 21: 552, 22: 84},
    "high card": {8: 24, 9: 72, 10: 1248, 11: 588},
}


def worth(text):
    return score(parse_hand(text))


def test_the_census_of_all_hands():
    found = Counter((s.combination, s.points) for s in map(score, combinations(DECK, 3)))
    assert found == {(kind, p): n for kind, counts in CENSUS.items() for p, n in counts.items()}
    assert found.total() == 5456


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("7♠ 7♥ 7♦", "A♠ K♠ 6♣"),
        ("7♠ 7♥ 6♣", "A♠ K♠ Q♠"),
        ("7♠ 8♠ 9♠", "A♠ A♥ 9♦"),
        ("A♠ A♥ 7♦", "A♠ K♠ 7♦"),
        ("7♠ 8♠ A♦", "A♠ K♥ K♦"),
    ],
)
def test_hands_compare_by_class_then_points(better, worse):
    assert worth(better) > worth(worse)


@pytest.mark.parametrize(
    ("one", "other"),
    [("A♠ 6♣ 9♥", "A♠ A♥ 9♦"), ("K♠ K♥ K♦", "10♠ 10♥ 6♣"), ("A♠ K♥ Q♦", "A♣ 7♥ 8♦")],
)
def test_equal_points_tie_with_no_kicker(one, other):
    assert worth(one) == worth(other)


def test_by_points_alone_three_sevens_are_a_mere_21():
    sevens, aces = parse_hand("7♠ 7♥ 7♦"), parse_hand("A♠ A♥ 9♦")
    assert SEKA33.strength(sevens, Ranking.POINTS) < SEKA33.strength(aces, Ranking.POINTS)
    assert SEKA33.strength(sevens, Ranking.CLASS) > SEKA33.strength(aces, Ranking.CLASS)


def terms(cards):
    return SEKA33.scored(cards, Ranking.CLASS).terms


def test_terms_explain_the_points():
    assert terms(parse_hand("K♥ 9♥ 6♣")) == (9, 10, 11)
    assert terms(parse_hand("8♥ 8♠ 6♣")) == (8, 8, 8)


@pytest.mark.parametrize(
    "text", ["A♠ 10♥ 6♣", "as th 6c", "AS,10H,6C", " A♠\ufe0f  10♥\ufe0f\t6♣\ufe0f\n", "A♠10♥6♣"]
)
def test_cards_are_read_as_people_write_them(text):
    assert parse_hand(text) == ("A♠", "10♥", "6♣")


@pytest.mark.parametrize(
    "text",
    ["", "A♠ K♠", "A♠ K♠ Q♠ J♠", "A♠ As K♠", "6♠ 7♠ 8♠", "2c 7s 8s", "A♠ K♠ Q", "x" * 10**6, None],
    ids=lambda text: repr(text)[:20],
)
def test_anything_but_three_different_cards_is_a_value_error(text):
    with pytest.raises(ValueError, match=r"card|hand"):
        parse_hand(text)


@given(st.permutations(DECK), st.sampled_from([" ", ", ", ""]))
def test_any_written_hand_reads_back(deck, gap):
    assert parse_hand(gap.join(deck[:3])) == tuple(deck[:3])


@given(st.text("6789 10TJQKAshdc♠♥♦♣,x", max_size=14))
def test_any_text_gives_a_real_hand_or_a_value_error(text):
    try:
        hand = parse_hand(text)
    except ValueError:
        return
    assert len(set(hand) & set(DECK)) == 3


def test_the_public_names():
    assert engine.__all__ == [
        "DealtHand",
        "Score",
        "Verdict",
        "computer_move",
        "deal_hand",
        "parse_hand",
        "review",
        "score",
    ]


def test_the_library_loads_neither_telegram_nor_redis():
    code = "import engine, sys; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "engine.games.seka33" in loaded
    assert not {"telegram", "redis", "numpy", "tgbot"} & set(loaded)
