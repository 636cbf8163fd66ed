import pytest

from engine.computer.level import Level
from engine.group import commands
from engine.group.accounts import with_account
from engine.group.apply import apply
from engine.group.phase import Phase
from engine.group.state import Group
from engine.group.waiting import Wait, waiting
from engine.refusal import Reason
from engine.rules import DAY, Limits, Pace, Rebuys, Rules
from engine.values import replace
from tests.support.felt import Felt, give, refused

BEST, POOR = "A♠ A♥ A♦", "7♠ 8♥ 9♦"


def wait(felt):
    return waiting(felt.group, felt.table, Pace(60, 8), felt.now).wait


def fold_round(felt):
    while felt.mover:
        felt.play(f"{felt.mover} {'Skip' if felt.hand.blinds_open else 'Fold'}")


def test_the_first_dealer_is_drawn():
    def first_dealer(seed):
        felt = Felt(seed=seed)
        felt.group = replace(felt.group, tables=(replace(felt.table, dealer_order=0),))
        felt.deal()
        return felt.dealer

    assert {first_dealer(seed) for seed in range(20)} == set("ABC")


def test_the_deal_moves_left_past_leavers_and_empty_stacks():
    felt = Felt("ABCD", {"B": 0})
    dealers = ""
    for leaver in (None, "A", None, None):
        felt.deal()
        dealers += felt.dealer
        fold_round(felt)
        if leaver:
            felt.leave(leaver)
    assert (dealers, felt.seated) == ("DACD", "BCD")


def test_nothing_is_left_over_from_the_last_hand():
    felt = Felt()
    felt.deal(A=BEST, B=POOR)
    felt.play("A Blind 50, B Skip, B Bet 100, C Fold, A Open 100, B Call 100, A Open")
    felt.deal()
    assert felt.options == {"blind": (5, 250), "skip": (0, 0), "bet": (10, 500)}
    assert (felt.hand.bank, felt.hand.log, felt.hand.opener) == (30, (), None)


def test_eleven_seats_use_the_whole_deck_and_a_twelfth_waits_in_line():
    felt = Felt("ABCDEFGHIJKL")
    assert felt.table.gathering.line == ("L",)
    with refused(Reason.TABLE_FULL):
        felt.do(commands.AddComputer(1, "A", Level.EASY))
    felt.deal()
    assert len({card for player in felt.hand.players for card in player.cards}) == 33


def test_a_leaver_folds_only_when_their_turn_comes_and_joining_again_takes_the_last_seat():
    felt = Felt("ABCD")
    felt.deal()
    felt.leave("B")
    felt.join("B")
    assert not felt.hand.players[1].folded
    felt.play("A Bet 10")
    assert felt.mover == "C"
    fold_round(felt)
    felt.deal()
    assert felt.seated == "ACDB"


def test_an_all_in_leaver_is_paid():
    felt = Felt(chips={"B": 15})
    felt.deal(A=POOR, B=BEST)
    felt.play("A Bet 10, B All-in 5")
    felt.leave("B")
    felt.play("C Fold")
    felt.deal()
    assert (felt.seated, felt.idle["B"].chips) == ("AC", 40)


def test_two_lost_turns_in_a_row_unseat_but_a_move_between_them_does_not():
    felt = Felt("AB")
    felt.deal()
    felt.time_out()
    felt.deal()
    felt.play("B Bet 10, A Call 10, B Call 10")
    felt.time_out()
    assert felt.seated == "AB"
    felt.deal()
    felt.time_out()
    assert felt.seated == "B"


def test_three_hands_with_no_press_wait_for_deal():
    felt = Felt()
    for _ in range(3):
        assert felt.table.number == 0 or wait(felt) is Wait.PAUSE
        felt.deal()
        while felt.mover:
            felt.time_out()
            seats = tuple(replace(seat, lost_turns=0) for seat in felt.table.sitters)
            felt.group = replace(felt.group, tables=(replace(felt.table, sitters=seats),))
    assert wait(felt) is Wait.PLAYERS
    felt.deal()
    assert felt.mover


def test_hands_in_which_nobody_had_a_move_to_miss_deal_on():
    felt = Felt("AB")
    for _ in range(6):
        felt.group = give(give(felt.group, "A", 1000), "B", 5)
        felt.deal()
        assert (felt.mover, felt.table.phase) == (None, Phase.RESULT)


def test_the_table_waits_for_two_with_chips_and_then_goes_on_by_itself():
    felt = Felt("AB", {"B": 20})
    felt.deal(A=BEST, B=POOR)
    felt.play("A Bet 10, B Call 10")
    assert (wait(felt), felt.view.offers_rebuy) == (Wait.PLAYERS, True)
    felt.do(commands.Rebuy(1, "B"))
    assert (wait(felt), felt.view.offers_rebuy) == (Wait.PAUSE, False)
    assert (felt.accounts["B"].chips, felt.accounts["B"].issued) == (1000, 1020)


def test_sitting_out_keeps_the_seat_until_join():
    felt = Felt()
    felt.do(commands.SitOut(1, "B"))
    felt.deal()
    assert (felt.seated, felt.hand.seat_of("B")) == ("ABC", None)
    felt.join("B")
    fold_round(felt)
    felt.deal()
    assert felt.hand.seat_of("B") == 1


def test_rebuy_rules():
    def rebuy(felt):
        felt.group = give(felt.group, "A", 9)
        felt.do(commands.Rebuy(1, "A"))

    with refused(Reason.REBUY_NOT_NEEDED):
        Felt(chips={"A": 10}).do(commands.Rebuy(1, "A"))
    with refused(Reason.REBUY_FORBIDDEN):
        rebuy(Felt(rebuys=Rebuys.NEVER))
    felt = Felt(chips={"A": 5})
    felt.deal()
    with refused(Reason.REBUY_IN_HAND):
        felt.do(commands.Rebuy(1, "A"))

    felt = Felt(rebuys=Rebuys.DAILY)
    rebuy(felt)
    felt.now += DAY - 1
    with refused(Reason.REBUY_TOO_SOON):
        rebuy(felt)
    felt.now += 1
    rebuy(felt)
    assert felt.chips["A"] == 1000


@pytest.mark.parametrize("rule", [Rebuys.NEVER, Rebuys.DAILY])
def test_a_stricter_rule_for_rebuys_starts_with_the_next_hand(rule):
    felt = Felt("AB", {"A": 5000, "B": 20}, maximum=None)
    felt.group = with_account(felt.group, "B", replace(felt.accounts["B"], rebought_at=felt.now))
    felt.deal(A=BEST, B=POOR)
    felt.do(commands.SetRules(Rules(maximum=None, rebuys=rule)))
    felt.play("A Bet 10, B Call 10")
    felt.do(commands.Rebuy(1, "B"))
    felt.deal(A=BEST, B=POOR)
    felt.play("B Bet 990, A Call 990")
    assert felt.group.tables == ()


def test_rebuys_that_are_allowed_during_a_hand_keep_its_loser_in_the_game():
    felt = Felt("AB", {"B": 20}, rebuys=Rebuys.NEVER)
    felt.deal(A=BEST, B=POOR)
    felt.do(commands.SetRules(Rules()))
    felt.play("A Bet 10, B Call 10")
    felt.do(commands.Rebuy(1, "B"))
    assert felt.chips["B"] == 1000


@pytest.mark.parametrize("going", [commands.Leave, commands.SitOut, commands.Kick])
@pytest.mark.parametrize("in_hand", [True, False])
@pytest.mark.parametrize(("players", "hands"), [("AB", 1), ("AB", 2), ("ABC", 1), ("ABC", 3)])
def test_the_deal_moves_on_from_a_dealer_who_goes_and_comes_back(players, hands, in_hand, going):
    felt = Felt(players)
    for _ in range(hands):
        if felt.hand:
            fold_round(felt)
        felt.deal()
    dealer = felt.dealer
    if not in_hand:
        fold_round(felt)
    felt.do(going(1, dealer))
    if going is commands.Kick:
        fold_round(felt)
    felt.join(dealer)
    fold_round(felt)
    felt.deal()
    assert felt.dealer == players[(players.index(dealer) + 1) % len(players)]


@pytest.mark.parametrize(
    ("setting", "script", "bank"),
    [
        ({}, "A Bet 500, B Fold, C Fold", 30),
        ({}, "A Blind 200, B Fold, C Fold", 30),
        ({}, "A Bet 10, B Call 10, C Fold, A Raise 500, B Fold", 50),
        ({}, "A Bet 10, B Raise 20, C Fold, A Open 20, B Call 20, A Open", 100),
        ({"chips": {"B": 25}}, "A Bet 500, B All-in 15, C Fold", 60),
        ({"chips": {"B": 25}}, "A Bet 50, B All-in 15, C Call 50, A Raise 500, C Fold", 145),
        ({"game_key": "seka36"}, "A Bet 10, B Call 10, C Fold, A Compare 10", 60),
    ],
)
def test_what_nobody_matched_is_no_part_of_a_banks_size(setting, script, bank):
    felt = Felt(**setting)
    felt.deal(A=BEST, B=POOR)
    felt.play(script)
    assert (felt.payments[0].bank, felt.accounts["A"].tally.biggest_bank) == (bank, bank)


@pytest.mark.parametrize("is_refunded", [False, True])
def test_one_who_has_left_a_tie_starts_a_new_season_at_once(is_refunded):
    felt = Felt()
    felt.deal(A="A♠ K♠ 7♥", B="A♦ K♦ 7♣")
    felt.play("A Bet 10, B Call 10, C Fold, A Open 10, B Call 10, A Open")
    felt.leave("C")
    felt.do(commands.NewSeason())
    assert felt.chips == {"A": 970, "B": 970, "C": 1000}
    felt.deal()
    if is_refunded:
        felt.do(commands.Close(1, commands.Ending.IDLE))
    else:
        fold_round(felt)
        assert (felt.payments[0].season, felt.payments[0].nets["C"]) == (1, -10)
    assert felt.chips == dict.fromkeys("ABC", 1000)


def test_rules_are_fixed_for_the_length_of_a_hand():
    felt = Felt()
    felt.deal()
    felt.do(commands.SetRules(Rules(minimum=50)))
    assert felt.options["bet"] == (10, 500)
    fold_round(felt)
    felt.deal()
    assert felt.options["bet"] == (50, 500)


@pytest.mark.parametrize(
    ("rules", "fault"),
    [
        ({"minimum": 2, "maximum": 2, "starting_chips": 10, "clock": 15}, None),
        ({"minimum": 500, "maximum": None, "clock": DAY}, None),
        ({"minimum": 1}, Reason.BAD_LIMITS),
        ({"maximum": 9}, Reason.BAD_LIMITS),
        ({"maximum": 0}, Reason.BAD_LIMITS),
        ({"maximum": 10**9 + 1}, Reason.BAD_LIMITS),
        ({"minimum": 501, "maximum": None}, Reason.MINIMUM_TOO_HIGH),
        ({"clock": 14}, Reason.BAD_CLOCK),
        ({"clock": DAY + 1}, Reason.BAD_CLOCK),
        ({"starting_chips": 9}, Reason.BAD_STARTING_CHIPS),
        ({"starting_chips": 10**9 + 1}, Reason.BAD_STARTING_CHIPS),
    ],
)
def test_the_bounds_of_house_rules(rules, fault):
    assert Rules(**rules).fault() is fault


def test_a_tables_own_limits_give_way_when_the_starting_chips_no_longer_allow_them():
    group = apply(Group(), commands.OpenTable(None, Limits(400, None), bytes(32)), 0).group
    assert group.rules_at(group.table(1)).minimum == 400
    group = apply(group, commands.SetRules(Rules(starting_chips=100)), 0).group
    assert group.rules_at(group.table(1)).minimum == 10


def test_a_new_season_waits_for_the_hand_in_play_and_reaches_idle_accounts():
    felt = Felt()
    felt.deal()
    felt.play("A Bet 10, B Fold, C Fold")
    felt.leave("A")
    felt.deal()
    felt.do(commands.NewSeason())
    assert felt.chips == {"A": 1020, "B": 980, "C": 980}
    fold_round(felt)
    felt.join("A")
    assert felt.chips == dict.fromkeys("ABC", 1000)
    assert (felt.payments[-1].season, felt.group.season, felt.group.last_paid) == (1, 2, 0)


def test_only_chips_won_from_people_count_in_the_standings():
    felt = Felt("AB")
    felt.do(commands.AddComputer(1, "A", Level.EASY))
    felt.group = replace(felt.group, tables=(replace(felt.table, dealer_order=2),))
    felt.deal()
    computer = felt.table.sitters[2].player
    felt.play(f"A Bet 100, B Fold, {computer} Call 100, A Call 100, {computer} Fold")
    assert felt.chips["A"] == 1120
    assert felt.payments[-1].scores == {"A": 10, "B": -10}


def test_a_night_ends_after_six_hours_without_a_hand():
    felt = Felt("AB")
    for gap in (0, 3600, 7 * 3600):
        felt.now += gap
        felt.deal()
        felt.play("A Bet 10, B Fold" if felt.mover == "A" else "B Skip, B Fold")
    assert [paid.night for paid in felt.payments] == [1, 1, 2]


def test_a_slow_hand_does_not_end_its_night():
    felt = Felt("AB")
    for _ in range(2):
        felt.deal()
        felt.now += DAY
        fold_round(felt)
    assert [paid.night for paid in felt.payments] == [1, 1]


def test_computers_leave_with_the_last_person_and_take_their_chips_out_of_issue():
    felt = Felt("A")
    felt.do(commands.AddComputer(1, "A", Level.HARD))
    felt.do(commands.AddComputer(1, "A", Level.EASY))
    assert felt.group.issued == 3000
    felt.leave("A")
    assert (felt.table.sitters, felt.group.issued) == ((), 1000)


def test_computers_are_not_dealt_to_without_a_person():
    felt = Felt("A")
    felt.do(commands.AddComputer(1, "A", Level.HARD))
    felt.do(commands.AddComputer(1, "A", Level.EASY))
    felt.do(commands.SitOut(1, "A"))
    with refused(Reason.TOO_FEW_PLAYERS):
        felt.deal()


def test_an_unseated_computer_plays_its_hand_out():
    felt = Felt("AB")
    felt.do(commands.AddComputer(1, "A", Level.EASY))
    felt.deal()
    computer = felt.mover
    felt.leave(computer)
    felt.play(f"{computer} Bet 10, A Fold, B Fold")
    felt.deal()
    assert (felt.seated, felt.chips) == ("AB", {"A": 980, "B": 980})
