"""What admins can hold a group to: who is kept out, a night's rebuys, and higher limits."""

import pytest

from engine.computer.level import Level
from engine.group import commands
from engine.group.tournament import Tournament
from engine.refusal import Reason, Refused
from engine.rules import HigherLimits, Limits, Rules
from engine.values import replace
from tests.support.felt import Felt, give
from tests.support.hall import Hall, people


def refusal(do, *arguments):
    with pytest.raises(Refused) as refused:
        do(*arguments)
    return refused.value.reason


def test_keeping_out_takes_a_seat_a_place_in_line_a_held_seat_and_the_organisers_role():
    hall = Hall(people(12), held=("late",), organiser="boss")
    assert hall.table.gathering.line == ("p10", "p11")
    for player in ("p10", "boss", "late", "p0"):
        hall.do(commands.KeepOut(player))
        assert refusal(hall.join, player) is Reason.KEPT_OUT
    gathering = hall.table.gathering
    assert (gathering.line, gathering.held, gathering.organiser) == ((), (), None)
    assert [sitter.player for sitter in hall.table.seated()] == [*people(10)[1:], "p11"]
    hall.do(commands.LetIn("p0"))
    hall.join("p0")
    assert hall.table.is_seated("p0")
    assert refusal(hall.do, commands.LetIn("p0")) is Reason.STALE


def test_whoever_is_let_back_in_before_their_hand_ends_keeps_their_seat():
    hall = Hall(people(3))
    hall.start()
    for command in (commands.KeepOut("p0"), commands.KeepOut("p1"), commands.LetIn("p0")):
        hall.do(command)
    assert hall.sizes == [3]
    hall.fold_a_hand(1)
    assert [sitter.player for sitter in hall.table.seated()] == ["p0", "p2"]


@pytest.mark.parametrize("seed", range(4))
def test_in_a_tournament_they_finish_their_hand_and_are_absent_at_any_table_after_it(seed):
    hall = Hall(people(20), seed, Tournament(fast=True))
    hall.start()
    hall.deal_at(3)
    player = hall.group.table(3).hand.mover.id
    hall.do(commands.KeepOut(player))
    assert hall.group.table(3).hand.mover.id == player
    hall.fold_a_hand(3)
    while hall.group.tables and player in hall.table.tournament.still_in():
        assert hall.group.table_for(hall.table, player).is_absent(player)
        assert refusal(hall.join, player) is Reason.KEPT_OUT
        hall.step()


def test_a_computer_cannot_be_kicked_from_a_tournament_that_has_begun():
    hall = Hall(people(2), tournament=Tournament())
    hall.do(commands.AddComputer(1, "p0", Level.EASY))
    computer = hall.table.sitters[-1].player
    hall.start()
    assert refusal(hall.do, commands.Kick(1, computer)) is Reason.TOURNAMENT_BEGUN


def rebuy(felt, player="A"):
    felt.group = give(felt.group, player, 0)
    felt.do(commands.Rebuy(1, player))


def test_a_cap_counts_each_players_rebuys_from_the_lobby_until_the_night_ends():
    felt = Felt(rebuy_cap=2)
    rebuy(felt)
    felt.deal()
    felt.play("A Bet 10, B Fold, C Fold")
    rebuy(felt)
    rebuy(felt, "B")
    assert refusal(rebuy, felt) is Reason.REBUY_CAPPED
    felt.now += 6 * 3600 - 1
    assert refusal(rebuy, felt) is Reason.REBUY_CAPPED
    felt.now += 1
    rebuy(felt)
    rebuy(felt)
    assert refusal(rebuy, felt) is Reason.REBUY_CAPPED


def test_a_new_cap_counts_tonights_earlier_rebuys_but_breaks_no_hands_promise():
    felt = Felt()
    rebuy(felt)
    felt.deal()
    felt.do(commands.SetRules(Rules(rebuy_cap=2)))
    felt.play("A Bet 10, B Fold, C Fold")
    rebuy(felt)
    rebuy(felt)
    felt.deal()
    felt.play("B Bet 10, C Fold, A Fold")
    assert refusal(rebuy, felt) is Reason.REBUY_CAPPED


@pytest.mark.parametrize(
    ("house", "limits", "is_reserved"),
    [
        (500, Limits(10, 500), False),
        (500, Limits(5, None, usual_maximum=True), False),
        (500, Limits(10, 501), True),
        (500, Limits(2, None), True),
        (500, Limits(20, 100), True),
        (None, Limits(10, None), False),
        (None, Limits(11, None, usual_maximum=True), True),
    ],
)
def test_either_limit_can_be_above_the_houses(house, limits, is_reserved):
    rules = Rules(maximum=house)
    assert not rules.reserves(limits)
    assert replace(rules, higher_limits=HigherLimits.RESERVED).reserves(limits) == is_reserved
