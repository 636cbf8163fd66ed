import random
import re
from collections import Counter

import numpy as np
import pytest

from engine import parse_hand
from engine.computer.equity import bank_share
from engine.computer.holdings import holdings
from engine.computer.level import Level
from engine.computer.player import choose_move
from engine.computer.ranges import read_ranges
from engine.computer.trained.play import trained_move
from engine.games import GAMES
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33
from engine.hand.betting import play, start_hand
from engine.hand.moves import Kind, Move
from engine.hand.views import own_view
from engine.rules import Rules

DEFAULT = Rules()


def facing(cards, moves, stacks=(1000, 1000), rules=DEFAULT):
    """The view of whoever moves after `moves`, such as "bet 10, call 10". Seat 0 is first."""
    seats = [
        (str(seat), chips, parse_hand(cards, rules.game_key)) for seat, chips in enumerate(stacks)
    ]
    hand = start_hand(rules, seats, dealer=len(seats) - 1)
    for kind, *amount in (move.split() for move in moves.split(", ")):
        hand = play(hand, Move(Kind(kind), *map(int, amount)))
    return own_view(hand, hand.turn)


def choices(seen, effort=1):
    moves = (choose_move(Level.HARD, seen, random.Random(seed), effort) for seed in range(100))
    return Counter(move.kind for move in moves)


@pytest.mark.parametrize("moves", ["bet 10, call 10", "blind 5, blind 8, bet 16"])
def test_hard_scales_with_the_minimum(moves):
    small = facing("As Ks 7h", moves)
    scaled_moves = re.sub(r"\d+", r"\g<0>00", moves)
    large = facing("As Ks 7h", scaled_moves, [10**5] * 2, Rules(1000, 50_000))
    for seed in range(30):
        move, scaled = (
            trained_move(small, random.Random(seed)),
            trained_move(large, random.Random(seed)),
        )
        assert scaled == Move(move.kind, 100 * move.amount)


@pytest.mark.parametrize("seats", [2, 3, 11])
def test_only_the_best_hand_answers_a_bet_that_dwarfs_the_bank(seats):
    table = f"bet {10**8}", [10**9] * seats, Rules(maximum=None)
    assert choices(facing("Ks Kh Kd", *table)) == {Kind.FOLD: 100}
    assert choices(facing("As Ah 6c", *table))[Kind.FOLD] == 0


@pytest.mark.parametrize("seats", [2, 3, 11])
def test_a_huge_bet_drives_out_a_poor_hand_and_never_three_aces(seats):
    assert choices(facing("7s 8h 9d", "bet 500", [1000] * seats))[Kind.FOLD] > 90
    assert choices(facing("As Ah Ad", "bet 500", [1000] * seats))[Kind.FOLD] == 0


def test_a_short_stack_counts_only_the_pot_that_it_can_win():
    moves = "bet 500, call 500"
    assert choices(facing("Ks 9s 7h", moves, [1000, 1000, 110])) == {Kind.FOLD: 100}
    assert choices(facing("As Ks Qs", moves, [1000, 1000, 110])) == {Kind.ALL_IN: 100}


def test_a_poor_hand_pays_its_last_chip_but_not_its_last_hundred():
    assert choices(facing("Ks Qh 8d", "bet 100", [1000, 11, 1000])) == {Kind.ALL_IN: 100}
    assert choices(facing("Ks Qh 8d", "bet 100", [1000, 110, 1000]))[Kind.FOLD] > 90


def test_a_poor_hand_pays_a_trifle_to_see_a_rival_who_is_all_in():
    assert choices(facing("Ks 7h 8d", "all-in 1", [11, 1000])) == {Kind.CALL: 100}


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("chips", [10**4, 10**5, 10**8])
def test_very_deep_stacks_leave_strong_hands_in_and_poor_ones_out(seats, chips):
    table = "bet 100", [chips] * seats, Rules(maximum=None)
    assert choices(facing("As Ts 8s", *table))[Kind.FOLD] == 0
    assert choices(facing("Ks 9h 8d", *table))[Kind.FOLD] > 90


@pytest.mark.parametrize(
    "stacks", [[10**4, 12, 12], [10**6, 20, 20, 20], [10**4, 100], [10**4, 100, 100]]
)
def test_chips_that_a_short_stack_cannot_match_do_not_scare_it(stacks):
    table = f"bet {stacks[0] - 10}", stacks, Rules(maximum=None)
    assert choices(facing("Ks Qs Js", *table)) == {Kind.ALL_IN: 100}
    assert choices(facing("7s 8s 9s", *table)) == {Kind.ALL_IN: 100}


def stays_by_strength(moves, seats):
    """How often in 100 the network stays in with each of some hands, weakest first."""
    hands = ["7s 8h 9d", "Ks 9s 7h", "7s 8s 9s", "Ks Qs 8s", "Ks Qs 9s", "As Ks Qs", "As Ks 6c"]
    hands += ["7s 7h 7d", "Ks Kh Kd", "As Ah Ad"]
    table = moves, [10**6] * seats, Rules(maximum=None)
    return [100 - choices(facing(cards, *table), effort=0)[Kind.FOLD] for cards in hands]


@pytest.mark.parametrize(
    ("moves", "seats"),
    [
        ("bet 1000", 2),
        ("bet 10000", 3),
        ("bet 10, raise 3000", 2),
        ("bet 10, call 10, declare 3000", 2),
        ("bet 1000, call 1000", 5),
        ("bet 3000, raise 6000, call 6000, fold", 3),
        ("bet 1000, raise 2000, call 2000, fold", 3),
    ],
)
def test_after_an_overbet_no_hand_stays_in_more_often_than_a_better_one(moves, seats):
    stays = stays_by_strength(moves, seats)
    assert stays == sorted(stays)
    assert (stays[0], stays[1], stays[-1]) == (0, 0, 100)


@pytest.mark.parametrize(
    ("moves", "seats", "rules"),
    [
        ("bet 1200", 3, Rules(maximum=None)),
        ("bet 1200, call 1200", 11, Rules(maximum=None)),
        ("bet 10, raise 3000, call 3000", 3, Rules(maximum=None)),
        ("bet 1200, call 1200, call 1200", 3, Rules(maximum=None)),
        ("bet 1200", 5, Rules(maximum=5000)),
        ("bet 1200", 3, Rules(maximum=None, ranking=Ranking.POINTS)),
    ],
)
def test_in_a_crowd_three_aces_mostly_raise_an_overbet_and_nothing_less_does(moves, seats, rules):
    def made(cards):
        return choices(facing(cards, moves, [10**5] * seats, rules))

    for aces in (made("As Ah Ad"), made("As Ah 6c")):
        assert 60 < aces[Kind.RAISE] < 90 and aces[Kind.FOLD] == 0
    assert made("Ks Kh Kd")[Kind.RAISE] == made("As Ks 6c")[Kind.RAISE] == 0


@pytest.mark.parametrize(
    ("stacks", "maximum", "kind"),
    [([10**5] * 3, 1200, Kind.CALL), ([10**5, 1100, 10**5], None, Kind.ALL_IN)],
)
def test_three_aces_stay_in_where_an_overbet_cannot_be_raised(stacks, maximum, kind):
    assert choices(facing("As Ah Ad", "bet 1200", stacks, Rules(maximum=maximum))) == {kind: 100}


def test_a_rival_who_raises_an_overbet_is_not_taken_to_hold_three_aces():
    table = "bet 1200, raise 2400, fold", [10**5] * 3, Rules(maximum=None)
    assert choices(facing("Ks Kh Kd", *table))[Kind.FOLD] == 0


def test_the_network_answers_an_overbet_from_the_hands_that_made_the_earlier_moves():
    """A small bet may be any hand. Whoever has called 2,000 holds one of the very best."""
    table = [10**6] * 2, Rules(maximum=None)
    assert choices(facing("As Ks Qs", "bet 10, raise 2000", *table), effort=0)[Kind.FOLD] == 0
    after_a_call = "bet 2000, call 2000, raise 30000"
    assert choices(facing("As Ks Qs", after_a_call, *table), effort=0) == {Kind.FOLD: 100}


@pytest.mark.parametrize("chips", [1000, 1001, 3000])
def test_a_blind_of_any_size_is_no_overbet(chips):
    table = f"blind {chips - 10}", [chips] * 2, Rules(maximum=None)
    assert choices(facing("Kh Qh 9h", *table))[Kind.FOLD] == 0
    assert choices(facing("7s 8h 9d", *table))[Kind.FOLD] > 90


@pytest.mark.parametrize("others", [[], [10], [10, 10]])
def test_seats_that_are_all_in_do_not_share_the_defence(others):
    moves = "bet 500, call 500, declare 500"
    assert choices(facing("Kh Qh 9h", moves, [5000, 5000, *others]))[Kind.FOLD] == 0


@pytest.mark.parametrize("short", [510, 600])
def test_seats_that_cannot_pay_a_wager_again_do_not_share_the_defence(short):
    moves = "bet 500, call 500, call 500, call 500, declare 500"
    assert choices(facing("Kh Qh Jh", moves, [5000, 5000, short, short]))[Kind.FOLD] == 0


def test_a_huge_blind_is_still_worth_playing_for_once_it_has_been_called():
    table = "blind 2990, all-in 2990", [3000] * 3, Rules(maximum=None)
    assert choices(facing("Kh Th 7h", *table))[Kind.FOLD] == 0
    assert choices(facing("Ks 9s 7h", *table)) == {Kind.FOLD: 100}


def test_three_sevens_are_weaker_when_only_points_count():
    moves, stacks = "bet 100, raise 300", [1000] * 3
    by_points = Rules(ranking=Ranking.POINTS)
    assert choices(facing("7s 7h 7d", moves, stacks))[Kind.FOLD] == 0
    assert choices(facing("7s 7h 7d", moves, stacks, by_points))[Kind.FOLD] > 70


@pytest.mark.parametrize("key", ["svara32", "seka21", "seka36"])
def test_the_other_games_have_no_network_and_still_tell_a_poor_hand_from_three_aces(key):
    poor, best = (facing(c, "bet 500", rules=Rules(game_key=key)) for c in ("Js Qh Kd", "As Ah Ad"))
    assert choices(poor)[Kind.FOLD] > 90
    assert choices(best)[Kind.FOLD] == 0


def test_whoever_wins_a_duel_is_read_as_stronger():
    game, rules = GAMES["seka36"], Rules(game_key="seka36")
    held = holdings(game).class_of(parse_hand("Ks Qs 7h"))

    def share_after(move):  # All hold the same cards, so the asker loses.
        seen = facing("Ks Qs 7h", f"bet 10, call 10, call 10, {move}", [1000] * 3, rules)
        return bank_share(held, read_ranges(seen.hand)[2:], game, Ranking.CLASS)

    assert share_after("compare 10") < share_after("fold") - 0.1


def test_a_larger_wager_is_read_as_a_stronger_hand():
    held = holdings(SEKA33).class_of(parse_hand("Ks Qs 7h"))

    def share_after(moves):
        ranges = read_ranges(facing("Ks Qs 7h", moves, [1000] * 3).hand)
        return bank_share(held, ranges[:1], SEKA33, Ranking.CLASS)

    assert share_after("blind 5") > share_after("bet 10") > share_after("bet 100")
    assert np.ptp(read_ranges(facing("Ks Qs 7h", "blind 5").hand)) == 0
