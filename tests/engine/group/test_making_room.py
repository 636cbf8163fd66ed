"""No seat stays idle, or with a computer, while a person waits for one."""

import random
from contextlib import suppress

import pytest

from engine.computer.level import Level
from engine.group import commands
from engine.group.events import LeftWaiting, Seated, Unseated
from engine.group.phase import BANK_AT_STAKE
from engine.refusal import Reason, Refused
from tests.support.felt import give, refused
from tests.support.hall import Hall, people


def with_computers(count, computers, **options):
    hall = Hall(people(count), **options)
    for _ in range(computers):
        hall.do(commands.AddComputer(1, "p0", Level.EASY))
    return hall


def computers(hall):
    seated = (sitter for table in hall.group.tables for sitter in table.seated())
    return sum(hall.group.accounts[sitter.player].level is not None for sitter in seated)


def unreached_at_an_extra_table(hall):
    for player in people(14)[11:]:
        hall.do(commands.SetReached(hall.group.table_of(player).id, player, False))


def test_a_computer_gives_its_seat_in_a_lobby_at_once():
    hall = with_computers(1, 10)
    hall.join("friend")
    assert hall.table.is_seated("friend") and (hall.sizes, computers(hall)) == ([11], 9)


def test_computers_play_their_hand_out_and_no_table_opens_for_those_who_get_their_seats():
    hall = with_computers(8, 3)
    hall.start()
    for player in "abc":
        hall.join(player)
    assert (hall.sizes, computers(hall)) == ([11], 3)
    hall.fold_a_hand(1)
    assert (hall.sizes, computers(hall), hall.table.gathering.line) == ([11], 0, ())


def test_someone_whose_seat_is_held_takes_no_computers():
    hall = with_computers(1, 2, held=tuple(people(9)))
    for player in people(9)[1:]:
        hall.join(player)
    assert (hall.sizes, computers(hall)) == ([11], 2)


def test_sitting_out_keeps_a_seat_for_three_hands_while_someone_waits():
    hall = Hall(people(12))
    hall.do(commands.SitOut(1, "p3"))
    hall.start()
    for _ in range(3):
        assert hall.table.is_seated("p3")
        hall.fold_a_hand(1)
    assert hall.events[-2:] == [Unseated(1, "p3", 1), Seated(1, "p11", 1)]


def test_with_no_line_it_is_kept_and_the_longest_away_gives_way_first():
    hall = Hall(people(11))
    hall.start()
    for player in ("p5", "p2", "p7"):
        hall.do(commands.SitOut(1, player))
        for _ in range(4):
            hall.fold_a_hand(1)
    hall.join("p5")
    hall.do(commands.SitOut(1, "p5"))
    assert hall.sizes == [11]
    hall.join("new")
    assert [e.player for e in hall.events if isinstance(e, Unseated)] == ["p2"]


def test_whoever_is_seated_with_no_chips_has_a_hand_in_which_to_rebuy():
    hall = Hall(people(13))
    hall.group = give(hall.group, "p11", 0)
    hall.start()
    hall.leave("p0")
    hall.fold_a_hand(1)
    assert hall.table.is_seated("p11")
    hall.fold_a_hand(1)
    assert (hall.table.is_seated("p11"), hall.table.is_seated("p12")) == (False, True)


def test_whoever_cannot_see_an_extra_table_gets_the_first_tables_next_seat_and_plays():
    hall = Hall(people(14))
    unreached_at_an_extra_table(hall)
    hall.start()
    hall.deal_at(1)
    leaver = hall.table.sitters[0].player
    hall.leave(leaver)
    called = hall.events[-1]
    assert isinstance(called, Seated) and called.table == 1
    hall.fold_a_hand(1)
    hall.deal_at(1)
    assert hall.table.binds(called.player)


def test_a_player_left_alone_takes_a_seat_that_is_free_or_a_computers():
    hall = Hall(people(14))
    hall.leave("p1")
    hall.do(commands.AddComputer(1, "p0", Level.EASY))
    hall.do(commands.SitOut(2, "p12"))
    hall.do(commands.SitOut(2, "p13"))
    assert hall.table.is_seated("p11") and (hall.sizes, computers(hall)) == ([11, 2], 0)


def test_someone_in_line_cannot_deal_and_hears_that_the_table_closes():
    hall = Hall(people(12))
    with refused(Reason.NOT_SEATED):
        hall.do(commands.Deal(1, "p11", 0, bytes(40)))
    hall.do(commands.Stop(1))
    assert LeftWaiting(1, "p11", 1) in hall.events


@pytest.mark.parametrize(
    "seed", [1, 2, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(3, 30))]
)
def test_between_hands_nobody_waits_for_a_seat_that_is_not_used(seed):
    rng, crowd = random.Random(seed), people(14 + seed % 3 * 6)
    hall = with_computers(8, 3, seed=seed)
    hall.start()
    for _ in range(700):
        player, table = rng.choice(crowd), rng.choice(hall.group.tables).id
        others = [
            commands.Leave(table, player),
            commands.SitOut(table, player),
            commands.Rebuy(table, player),
            commands.AddComputer(table, player, Level.EASY),
            commands.SetReached(table, player, rng.random() < 0.5),
        ]
        with suppress(Refused):
            if (chance := rng.random()) < 0.15:
                hall.join(player, table)
            elif chance < 0.35:
                hall.do(rng.choice(others))
            else:
                hall.step()
        group, (first, *extras) = hall.group, hall.group.tables
        line = [p for p in first.gathering.line if group.table_of(p) is None]
        blind = [s for t in extras for s in t.seated() if s.unreached and not t.binds(s.player)]
        assert all(len(table.seated()) <= 11 for table in group.tables)
        assert not (line or blind) or len(first.seated()) == 11
        if line and first.phase not in BANK_AT_STAKE:
            assert all(group.accounts[s.player].level is None for s in first.seated())
            assert all(sitter.missed_hands < 3 or not sitter.away for sitter in first.seated())
    assert any(isinstance(event, Unseated) for event in hall.events)
