"""When a game of several tables stops, pauses or stands idle: no table decides that alone."""

import pytest

from engine.group import commands
from engine.group.phase import Phase
from engine.group.record import Svara
from engine.group.tournament import Tournament
from engine.group.waiting import IDLE_SECONDS, Wait, waiting
from engine.refusal import Reason
from engine.rules import Pace
from engine.values import replace
from tests.support.felt import refused
from tests.support.hall import Hall, people


def wait_at(hall, table):
    return waiting(hall.group, hall.group.table(table), Pace(60, 4), hall.now)


def edit(hall, table, **fields):
    tables = (replace(t, **fields) if t.id == table else t for t in hall.group.tables)
    hall.group = replace(hall.group, tables=tuple(tables))


def second_table_sitting_out():
    hall = Hall(people(14))
    hall.start()
    edit(hall, 2, sitters=tuple(replace(s, away=True) for s in hall.group.table(2).sitters))
    return hall


def test_a_stop_after_some_hands_does_not_wait_for_a_table_that_deals_none():
    hall = second_table_sitting_out()
    hall.do(commands.Stop(2, hands=2))
    hall.fold_a_hand(1)
    hall.deal_at(1)
    with refused(Reason.TABLE_CLOSING):
        hall.join("late", table=2)
    hall.fold_a_hand(1)
    assert hall.group.tables == ()


def test_the_last_hand_at_one_table_lets_the_others_finish_theirs():
    hall = Hall(people(20), tournament=Tournament())
    hall.start()
    hall.deal_at(2)
    hall.do(commands.Stop(1, hands=1, by_admin=True))
    hall.fold_a_hand(1)
    assert [wait_at(hall, table).wait for table in (1, 2, 3)] == [
        Wait.PLAYERS,
        Wait.MOVE,
        Wait.PLAYERS,
    ]
    hall.fold_a_hand(2)
    assert (hall.group.tables, len(hall.events[-1].places)) == ((), 20)


def test_a_stop_at_a_time_is_kept_during_a_pause():
    hall = Hall(people(14))
    hall.start()
    hall.do(commands.Pause(1, True))
    hall.do(commands.Stop(1, seconds=300))
    assert (wait_at(hall, 1).wait, wait_at(hall, 1).deadline) == (Wait.STOP, hall.now + 300)


def test_a_table_that_waits_for_players_does_not_end_a_game_that_an_outage_has_held_up():
    hall = second_table_sitting_out()
    hall.now += 2 * IDLE_SECONDS
    assert wait_at(hall, 1).wait is Wait.PAUSE and wait_at(hall, 2).deadline is None


def test_nor_does_it_void_a_tied_bank_that_cannot_be_shown():
    hall = second_table_sitting_out()
    hall.fold_a_hand(1)
    edit(hall, 1, svara=Svara(10, ("p0", "p1"), ("p2",), waiting=("p2",)))
    assert hall.table.phase is Phase.SVARA_OFFER and wait_at(hall, 2).deadline is None


def test_a_game_is_idle_once_no_table_can_deal():
    hall = second_table_sitting_out()
    hall.now += 100
    for sitter in hall.table.sitters:
        hall.do(commands.SitOut(1, sitter.player))
    assert {wait_at(hall, table).deadline for table in (1, 2)} == {hall.now + IDLE_SECONDS}


def test_those_who_are_called_to_a_lobby_get_its_whole_time_at_every_table():
    hall = Hall(people(14))
    hall.do(commands.SetClock(1, hall.table.step, hall.now + 600))
    assert wait_at(hall, 2).deadline == hall.now + 600 + IDLE_SECONDS


def leave_to_the_clocks(hall):
    """Until no table waits for anything but players."""
    while True:
        waits = {table: wait_at(hall, table) for table in (t.id for t in hall.group.tables)}
        due = [
            (hall.group.table(table).step_began + wait.seconds, table)
            for table, wait in waits.items()
            if wait.wait is not Wait.PLAYERS
        ]
        if not due:
            return
        at, table = min(due)
        hall.now = max(hall.now, at)
        if waits[table].wait is Wait.PAUSE:
            hall.deal_at(table)
        else:
            hall.do(commands.TimeOut(table, hall.group.table(table).step))


@pytest.mark.parametrize("count", [6, 12, 17])
def test_a_field_that_has_fallen_silent_pauses_and_is_not_won_by_the_last_at_a_table(count):
    for seed in range(12):
        hall = Hall(people(count), seed, Tournament(fast=seed % 2 == 0))
        hall.start()
        for player in hall.rng.sample(people(count), seed * (count - 1) // 12):
            hall.do(commands.SitOut(hall.group.table_of(player).id, player))
        leave_to_the_clocks(hall)
        assert hall.group.tables and not any(map(hall.group.present, hall.group.tables)), seed


def test_someone_who_has_nobody_to_play_stays_in_while_another_table_plays():
    hall = Hall(people(12), tournament=Tournament())
    hall.start()
    alone, *others = (sitter.player for sitter in hall.table.sitters)
    for player in others:
        hall.do(commands.SitOut(1, player))
    for _ in range(3):
        hall.fold_a_hand(1)
        hall.fold_a_hand(2)
    hall.deal_at(2)
    hall.do(commands.TimeOut(2, hall.group.table(2).step))
    assert not hall.table.is_absent(alone)
