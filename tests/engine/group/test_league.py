from decimal import ROUND_HALF_UP, Decimal

import pytest

from engine.computer.names import computer_id
from engine.group.league import league_points


def points(*places):
    return list(league_points(tuple((k, f"p{at}") for at, k in enumerate(places))).values())


def test_nine_players_get_30_21_and_10():
    first, second, *_, last = points(*range(1, 10))
    assert (first, second, last) == (30, 21, 10)


def test_every_place_of_every_field_is_rounded_to_the_nearest_and_a_half_up():
    for n in range(4, 101):
        exact = (10 * (Decimal(n) / k).sqrt() for k in range(1, n + 1))
        assert points(*range(1, n + 1)) == [x.quantize(1, ROUND_HALF_UP) for x in exact]
    assert points(*range(1, 26))[15] == 13


def test_a_shared_place_gives_each_its_points():
    assert points(1, 2, 2, 4) == [20, 14, 14, 10]


@pytest.mark.parametrize("players", ["abc", [*"abcd", computer_id(1, 5, "Amber")]])
def test_three_people_or_a_computer_make_no_league(players):
    assert league_points(tuple(enumerate(players, 1))) == {}
