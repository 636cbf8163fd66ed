import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from engine import computer_move, deal_hand, parse_hand, score

PAIR = ["K♥ 9♥ 6♣", "8♠ 8♥ 8♦"]


def played(hand, script):
    for move in script.split(", "):
        kind, _, amount = move.partition(" ")
        hand = hand.play(kind, int(amount or 0))
    return hand


def test_a_move_makes_a_new_hand():
    first = deal_hand(PAIR, chips=[1000, 1000], dealer=1, game="seka33", minimum=10, maximum=500)
    second = first.play("bet", 10)
    assert (first.turn, first.bank, first.log, first.cards) == (0, 20, (), None)
    assert first.options == {"blind": (5, 250), "skip": (0, 0), "bet": (10, 500)}
    assert (second.bank, second.stake, second.log) == (30, 10, ((0, "bet", 10),))
    assert (second.chips, second.tied, second.cards) == ((980, 990), (), parse_hand(PAIR[1]))


def test_a_whole_hand_is_paid():
    hand = played(
        deal_hand([*PAIR, "7♠ 9♦ J♣"]),
        "blind 5, blind 8, skip, bet 16, call 16, raise 32, fold, open 32, call 32, show",
    )
    assert (hand.turn, hand.options, hand.bank, hand.chips) == (None, {}, 171, (937, 1089, 974))
    assert hand.log[-3:] == ((0, "open", 32), (1, "call", 32), (0, "show", 0))


def test_a_tied_bank_is_not_paid_and_can_be_carried():
    tie = played(deal_hand(["A♠ K♠ 7♥", "A♦ K♦ 7♣"]), "bet 10, call 10, open 10, call 10, show")
    assert (tie.tied, tie.chips) == ((0, 1), (970, 970))
    svara = played(deal_hand(PAIR, tie.chips, dealer=0, carried=tie.bank), "bet 10, fold")
    assert svara.chips == (970, 1030)


def test_a_hand_of_svara_ends_when_the_bets_are_level():
    assert score(parse_hand("7♣ K♥ K♦", game="svara32"), game="svara32").points == 31
    hand = deal_hand(["A♠ K♠ 7♥", "A♦ K♦ 8♣", "A♥ K♥ 9♣", "7♠ 8♥ 9♦"], game="svara32")
    assert hand.svara_price is None
    hand = played(hand, "bet 10, call 10, call 10, fold")
    assert (hand.turn, hand.tied, hand.bank, hand.svara_price) == (None, (0, 1, 2), 70, 24)


def test_a_duel_is_a_compare():
    hand = deal_hand(["A♥ K♥ 10♠", "J♠ J♥ 6♣", "Q♦ 10♦ K♣"], game="seka21")
    hand = played(hand, "blind 5, bet 10, raise 20")
    assert hand.options["compare"] == (20, 20)
    hand = played(hand, "compare 20, call 20, compare 20")
    assert (hand.duels, hand.chips) == (((0, 2, 2),), (945, 1085, 970))
    assert hand.log[-1] == (0, "compare", 20)


def test_the_log_is_whole_and_the_maximum_may_be_unlimited():
    hand = deal_hand(PAIR, np.array([10**6] * 2), maximum=None)
    assert hand.options["bet"] == (10, 10**6 - 10)
    hand = hand.play("bet", np.int64(10))
    for _ in range(150):
        hand = hand.play("call")
    assert (len(hand.log), type(hand.bank)) == (151, int)


def test_a_printed_hand_says_where_it_stands_and_shows_no_card():
    assert repr(deal_hand(PAIR).play("bet", 10)) == (
        "DealtHand(turn=1, bank=30, chips=(980, 990), log=((0, 'bet', 10),))"
    )


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_computers_move_does_not_depend_on_cards_that_it_cannot_see(level):
    for seed in range(30):
        hands = [deal_hand([mine, PAIR[1]]).play("bet", 10) for mine in (PAIR[0], "7♠ 9♦ J♣")]
        [move] = {computer_move(hand, level, random.Random(seed)) for hand in hands}
        assert hands[0].play(*move).log[-1] == (1, *move)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: deal_hand([PAIR[0]]), "2 to 11"),
        (lambda: deal_hand(PAIR * 4, game="seka21"), "2 to 7"),
        (lambda: deal_hand(PAIR, game="svara32"), "no card"),
        (lambda: deal_hand(PAIR[0]), "a list"),
        (lambda: deal_hand([PAIR[0], "K♥ 7♠ 8♠"]), "K♥ is dealt twice"),
        (lambda: deal_hand([PAIR[0], "2♥ 7♠ 8♠"]), "no card"),
        (lambda: deal_hand([PAIR[0], None]), "no card"),
        (lambda: deal_hand(PAIR, game="poker"), "no game 'poker'"),
        (lambda: score(parse_hand(PAIR[0]), game="poker"), "no game 'poker'"),
        (lambda: deal_hand(PAIR, [1000]), "2 hands, but 1"),
        (lambda: deal_hand(PAIR, 500), "a number for each seat"),
        (lambda: computer_move(deal_hand(PAIR), "easy", 1), "random.Random"),
        (lambda: deal_hand(PAIR, [1000, 0]), "chips of seat 1"),
        (lambda: deal_hand(PAIR, dealer=2), "dealer"),
        (lambda: deal_hand(PAIR, minimum=1), "minimum"),
        (lambda: deal_hand(PAIR, maximum=9), "maximum"),
        (lambda: deal_hand(PAIR).play("fold"), "only: blind, skip, bet"),
        (lambda: deal_hand(PAIR).play("bet", 501), "from 10 to 500"),
        (lambda: deal_hand(PAIR).play("bet", 10.5), "whole number"),
        (lambda: played(deal_hand(PAIR), "bet 10, fold, fold"), "over"),
        (lambda: computer_move(deal_hand(PAIR), "genius", random.Random()), "no level"),
        (lambda: computer_move(played(deal_hand(PAIR), "bet 10, fold"), "easy", None), "over"),
    ],
)
def test_a_mistake_is_a_value_error_that_names_it(mistake, cause):
    with pytest.raises(ValueError, match=cause):
        mistake()


@pytest.mark.parametrize("example", [0, 1], ids=["player", "coach"])
def test_the_manuals_examples_run_and_print_what_the_manual_says(example):
    page = (Path(__file__).parents[2] / "docs/library.md").read_text(encoding="utf-8")
    code = re.findall(r"```python\n(.*?)```", page, re.DOTALL)[example]
    assert len([line for line in code.splitlines() if line]) <= 20
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).strip()
    assert f"prints `{printed}`" in page
