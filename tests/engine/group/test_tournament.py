import random
from collections import Counter
from contextlib import suppress

import pytest

from engine.computer.level import Level
from engine.group import commands
from engine.group.events import BankPaid, HandEnded, TableClosed
from engine.group.phase import Phase
from engine.group.tournament import HANDS_A_LEVEL, STACK, Tournament
from engine.group.waiting import Wait, waiting
from engine.hand.legal import legal_moves
from engine.hand.moves import Move
from engine.refusal import Reason, Refused
from engine.rules import Pace
from engine.values import replace
from tests.support.felt import Felt, refused, rig

BEST, GOOD, POOR = "A♠ A♥ A♦", "K♠ Q♠ 7♥", "7♠ 8♥ 9♦"
TIED = {"A": "A♠ K♠ 7♥", "B": "A♦ K♦ 7♣"}


def tournament(players="ABC", hands=0, **stacks):
    felt = Felt(players, tournament=Tournament())
    begun = replace(felt.table.tournament, hands=hands)
    begun = replace(begun, stacks=begun.stacks | stacks)
    felt.group = replace(felt.group, tables=(replace(felt.table, tournament=begun),))
    return felt


def places(felt):
    [closed] = [event for event in felt.events if isinstance(event, TableClosed)]
    return " ".join(f"{place}{player}" for place, player in closed.places)


def fold_round(felt):
    while felt.group.tables and felt.mover:
        felt.play(f"{felt.mover} {'Skip' if felt.hand.blinds_open else 'Fold'}")


def wait(felt):
    return waiting(felt.group, felt.table, Pace(60, 8), felt.now)


def test_the_minimum_rises_by_level_and_late_entry_ends_with_the_second():
    felt, limits = tournament(), []
    for number in range(2 * HANDS_A_LEVEL + 1):
        felt.deal()
        limits.append((felt.hand.rules.minimum, felt.hand.rules.maximum))
        if number == 2 * HANDS_A_LEVEL - 1:
            felt.join("D")
            assert felt.table.tournament.stacks["D"] == STACK
        fold_round(felt)
    assert limits == [(10, 500)] * HANDS_A_LEVEL + [(15, 750)] * HANDS_A_LEVEL + [(25, 1250)]
    with refused(Reason.ENTRY_CLOSED):
        felt.join("E")


def test_a_hand_with_its_svara_counts_as_one():
    felt = tournament("AB", hands=HANDS_A_LEVEL - 1)
    felt.deal(**TIED)
    felt.play("A Bet 10, B Call 10, A Open 10, B Call 10, A Open")
    felt.deal()
    assert felt.hand.rules.minimum == 10
    fold_round(felt)
    assert felt.table.tournament.hands == HANDS_A_LEVEL


@pytest.mark.parametrize(("chips", "ranking"), [(30, "1A 2C 3B"), (20, "1A 2B 2C")])
def test_of_those_out_in_one_hand_the_larger_stack_places_higher(chips, ranking):
    felt = tournament(B=20, C=chips)
    felt.deal(A=BEST, B=GOOD, C=POOR)
    felt.play(f"A Bet 100, B All-in 10, C All-in {chips - 10}")
    assert places(felt) == ranking
    assert [(a.chips, a.tally.tournaments_won) for _, a in sorted(felt.accounts.items())] == [
        (1000, 1),
        (1000, 0),
        (1000, 0),
    ]


def test_whoever_is_out_stays_out_and_nobody_rebuys_or_is_added():
    felt = tournament(B=20)
    felt.deal(A=BEST, B=POOR)
    felt.play("A Bet 10, B Call 10, C Fold")
    for command, reason in (
        (commands.Rebuy(1, "C"), Reason.REBUY_IN_TOURNAMENT),
        (commands.AddComputer(1, "A", Level.EASY), Reason.TOURNAMENT_BEGUN),
        (commands.Stop(1), Reason.TOURNAMENT_BEGUN),
    ):
        with refused(reason):
            felt.do(command)
    with refused(Reason.KNOCKED_OUT):
        felt.join("B")
    felt.do(commands.Stop(1, by_admin=True))
    assert places(felt) == "1A 2C 3B"


def test_the_absent_pay_and_fold_even_all_in_and_end_no_blinds():
    felt = tournament("ABCD", A=25)
    felt.deal()
    felt.leave("A")
    assert (felt.mover, felt.hand.blinds_open) == ("B", True)
    fold_round(felt)
    for left in (5, 0):
        felt.deal(A=BEST)
        assert (felt.hand.players[0].folded, felt.hand.blinds_open) == (True, True)
        fold_round(felt)
        assert felt.table.tournament.stacks["A"] == left
    assert felt.seated == "BCD"


def test_two_lost_turns_make_a_player_absent_until_join():
    felt = tournament("AB")
    for script in ("", "B Bet 10"):
        felt.deal()
        if script:
            felt.play(script)
        felt.time_out()
    felt.deal()
    assert (felt.mover, felt.table.tournament.stacks["A"]) == (None, 970)
    felt.join("A")
    felt.deal()
    assert felt.mover


def test_leaving_splits_no_tie_and_a_table_of_absentees_pauses():
    felt = tournament("AB")
    felt.deal(**TIED)
    felt.play("A Bet 10, B Call 10, A Open 10, B Call 10, A Open")
    felt.leave("A")
    felt.leave("B")
    assert (felt.table.phase, wait(felt)[:2]) == (Phase.SVARA_DUE, (Wait.PLAYERS, 15 * 60))
    felt.join("B")
    felt.deal()
    assert felt.table.tournament.stacks == {"A": 970, "B": 1030}


def test_it_ends_when_no_person_is_left_in_it():
    felt = with_computers("A", A=10)
    felt.deal(A=POOR)
    felt.leave("A")
    first, second = (sitter.player for sitter in felt.table.sitters[1:])
    felt.group = rig(felt.group, 1, {first: BEST, second: GOOD})
    fold_round(felt)
    assert places(felt).endswith("3A")


def with_computers(players, **stacks):
    felt = tournament(players, **stacks)
    for _ in range(2):
        felt.do(commands.AddComputer(1, "A", Level.EASY))
    return felt


@pytest.mark.parametrize("going", [commands.SitOut, commands.Leave])
@pytest.mark.parametrize("people", ["A", "AB"])
def test_computers_wait_while_every_person_is_away(people, going):
    felt = with_computers(people)
    felt.deal()
    for player in people:
        felt.do(going(1, player))
    fold_round(felt)
    assert wait(felt)[:2] == (Wait.PLAYERS, 15 * 60)
    with refused(Reason.TOO_FEW_PLAYERS):
        felt.deal()
    felt.join("A")
    felt.deal()
    assert felt.table.number == 2


def test_a_svara_of_computers_waits_too():
    felt = with_computers("A")
    one, two = (sitter.player for sitter in felt.table.sitters[1:])
    felt.deal(**{one: TIED["A"], two: TIED["B"]})
    felt.do(commands.SitOut(1, "A"))
    felt.play(f"{one} Bet 10, {two} Call 10, A Fold, {one} Open 10, {two} Call 10, {one} Open")
    assert (felt.table.phase, wait(felt).wait) == (Phase.SVARA_DUE, Wait.PLAYERS)
    felt.join("A")
    assert wait(felt).wait is Wait.PAUSE


def random_step(felt):
    rng, table = felt.rng, felt.table
    player = rng.choice("ABCDEFG")
    if rng.random() < 0.08 or (wait(felt).wait is Wait.PLAYERS and table.number):
        others = (felt.leave, felt.join, felt.join, lambda p: felt.do(commands.SitOut(1, p)))
        with suppress(Refused):
            rng.choice([*others, lambda _: felt.time_out()])(player)
    elif table.live_hand:
        option = rng.choice(legal_moves(table.hand))
        amount = rng.choice([option.low] * 20 + [option.high])
        felt.do(commands.Play(1, felt.mover, table.step, Move(option.kind, amount)))
    elif table.phase is Phase.SVARA_OFFER:
        felt.answer(table.svara.waiting[0], rng.random() < 0.5)
    else:
        with suppress(Refused):
            felt.join(player) if len(table.sitters) < 2 else felt.deal()


@pytest.mark.parametrize("seeds", [range(0, 30), range(30, 60)], ids=str)
def test_random_tournaments_conserve_chips_end_and_rank_and_absence_never_pays(seeds):
    seen = Counter()
    for seed in seeds:
        players = "ABCDEF"[: random.Random(seed).randint(2, 6)]
        felt = Felt(players, seed=seed, tournament=Tournament(fast=seed % 2 == 0))
        absent = set()
        for _ in range(20_000):
            before, felt.events = felt.table, []
            random_step(felt)
            if any(isinstance(e, HandEnded) and e.number > before.number for e in felt.events) or (
                felt.group.tables and felt.table.number > before.number
            ):
                absent = {sitter.player for sitter in before.sitters if sitter.away}
            for paid in (event for event in felt.events if isinstance(event, BankPaid)):
                assert all(paid.nets.get(player, 0) <= 0 for player in absent), seed
                seen["absences"] += bool(absent)
            if not felt.group.tables:
                break
            stacks = felt.table.tournament.stacks
            assert sum(stacks.values()) + sum(felt.table.staked.values()) == STACK * len(stacks)
            assert min(stacks.values(), default=0) >= 0
        [closed] = [event for event in felt.events if isinstance(event, TableClosed)]
        numbers = [place for place, _player in closed.places]
        assert numbers == [1 + numbers.index(place) for place in numbers]
        assert (numbers.count(1), {p for _, p in closed.places}) == (
            1,
            set(before.tournament.stacks),
        )
        assert {(a.chips, a.has_played) for a in felt.accounts.values()} == {(1000, False)}
    assert seen["absences"] > 50


@pytest.mark.parametrize("is_back", [False, True])
def test_the_last_player_is_away_too_if_their_own_last_turn_was_lost(is_back):
    felt = tournament("AB")
    for _hand in range(2):
        felt.deal()
        felt.time_out()
    felt.deal()
    if is_back:
        felt.play("A Bet 10, B Call 10")
        felt.time_out()
        felt.deal()
        felt.play("B Bet 10")
    felt.time_out()
    assert [felt.table.is_absent(player) for player in "AB"] == [True, not is_back]
