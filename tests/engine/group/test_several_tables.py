"""Seeded games of more players than a table seats, with the invariants checked at every step."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from engine.computer.level import Level
from engine.games import GAMES
from engine.group import commands
from engine.group.commands import Ending
from engine.group.events import KnockedOut, Moved, Seated, TableClosed
from engine.group.gathering import HOLD_SECONDS
from engine.group.phase import BANK_AT_STAKE, Phase
from engine.group.tournament import STACK, Tournament
from engine.group.waiting import Wait, waiting
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move
from engine.refusal import Reason, Refused
from engine.rules import Pace, Rebuys
from engine.values import replace
from tests.support.felt import give, refused, rig
from tests.support.hall import Hall, people

PACE = Pace(60, 4)


def check_field(hall, before):
    tables = hall.group.tables
    tournament, most = tables[0].tournament, min(8, tables[0].next_deck.game.most_players)
    assert all((t.tournament, t.gathering) == (tournament, tables[0].gathering) for t in tables)
    staked = sum(sum(table.staked.values()) for table in tables)
    assert sum(tournament.stacks.values()) + staked == STACK * len(tournament.stacks)
    seats = Counter(sitter.player for table in tables for sitter in table.seated())
    assert seats == dict.fromkeys(tournament.still_in(), 1)
    sizes = [len(table.seated()) for table in tables]
    resting = [table for table in tables if table.phase not in BANK_AT_STAKE]
    if sum(sizes) <= most * (len(sizes) - 1):
        assert not any(table.lead for table in resting)
    else:
        assert all(len(table.seated()) < min(sizes) + 2 for table in resting)
    for table in tables:
        if (old := before.find_table(table.id)) and old.svara and table.svara:
            assert all(table.is_seated(player) for player in old.svara.tied)
        if table in resting and len(table.seated()) > 1 and any(map(hall.group.present, tables)):
            assert waiting(hall.group, table, PACE, hall.now).wait is Wait.PAUSE


def interfere(hall, crowd):
    player, table = hall.rng.choice(crowd), hall.rng.choice(hall.group.tables).id
    with suppress(Refused):
        hall.rng.choice(
            [
                lambda: hall.join(player, table),
                lambda: hall.join(player, table),
                lambda: hall.do(commands.Leave(table, player)),
                lambda: hall.do(commands.SitOut(table, player)),
                lambda: hall.do(commands.Rebuy(table, player)),
                lambda: hall.do(commands.SetReached(table, player, hall.rng.random() < 0.5)),
                lambda: hall.do(commands.TimeOut(table, hall.group.table(table).step)),
            ]
        )()


def cases(quick, slow):
    return [*quick, *(pytest.param(*case, marks=pytest.mark.slow) for case in slow)]


@pytest.mark.parametrize(
    ("game", "count", "seed"),
    cases(
        [("seka33", 24, 1), ("seka21", 8, 2), ("svara32", 10, 3), ("seka36", 16, 4)],
        [(game, count, count) for game in GAMES for count in (11, 12, 17, 33, 57, 95)],
    ),
)
def test_a_field_plays_down_to_one_winner(game, count, seed):
    hall, crowd = Hall(people(count), seed, Tournament(fast=True), game_key=game), people(count + 8)
    hall.start()
    sizes = [len(table.seated()) for table in hall.group.tables]
    most = GAMES[game].most_players
    assert len(sizes) == (1 if count <= most else -(-count // min(8, most)))
    assert max(sizes) - min(sizes) <= 1
    for _ in range(100_000):
        before = hall.group
        if hall.rng.random() < 0.1 or not hall.step():
            interfere(hall, crowd)
        if not hall.group.tables:
            break
        check_field(hall, before)
    last = hall.events[-1]
    assert isinstance(last, TableClosed) and (last.record.id, last.record.ending) == (1, Ending.WON)
    places = [place for place, _player in last.places]
    assert count <= len(places) == len(dict(map(reversed, last.places))) <= 100
    assert all(place in (at + 1, places[at - 1]) for at, place in enumerate(places))
    assert places[:2] == [1, 2]
    final = {player: place for place, player in last.places}
    told = [event for event in hall.events if isinstance(event, KnockedOut)]
    assert all(final[out.player] == out.place + len(places) - out.entrants for out in told)
    assert [final[out.player] for out in told if out.entrants == len(places)][-1:] in ([], [2])


@pytest.mark.parametrize(("seed",), cases([(1,), (2,)], [(seed,) for seed in range(3, 25)]))
def test_nobody_at_a_crowded_table_is_lost_or_kept_waiting(seed):
    crowd = people(random.Random(seed).choice([14, 20, 30]))
    hall = Hall(crowd[:12], seed, held=tuple(crowd[-3:]) * (seed % 2))
    hall.start()
    for _ in range(900):
        if hall.rng.random() < 0.4 or not hall.step():
            interfere(hall, crowd)
        tables, gathering = hall.group.tables, hall.table.gathering
        at = Counter([s.player for table in tables for s in table.seated()] + [*gathering.line])
        assert max(at.values(), default=1) == 1
        assert all(len(table.seated()) <= 11 for table in tables)
        free = [player for player in gathering.line if hall.group.table_of(player) is None]
        assert len(free) < 3
        if free:
            assert len(hall.table.seated()) + len(gathering.held) >= 11
            assert all(len(table.seated()) == 11 for table in tables[1:])
    assert any(isinstance(event, Seated | Moved) for event in hall.events)


def test_the_line_is_seated_in_order_and_three_get_a_table_that_later_merges():
    hall = Hall(people(13))
    assert hall.table.gathering.line == ("p11", "p12")
    with refused(Reason.IN_LINE):
        hall.join("p12")
    hall.leave("p0")
    assert hall.events[-1] == Seated(1, "p11", 1)
    hall.join("p13")
    hall.join("p14")
    assert hall.sizes == [11, 3] and hall.group.table(2).quiet
    assert [e.player for e in hall.events if isinstance(e, Seated)] == ["p11", "p12", "p13"]
    hall.start()
    for player in ("p1", "p2"):
        hall.leave(player)
    assert hall.sizes == [9, 3]
    hall.leave("p3")
    assert hall.sizes == [11] and not hall.table.is_one_of_several


def test_whoever_has_signed_up_gets_a_seat_for_ten_minutes():
    hall = Hall([], held=tuple(people(12)))
    hall.join("stranger")
    assert (hall.sizes, hall.table.gathering.next_date) == ([0], hall.now + HOLD_SECONDS)
    for player in people(12):
        hall.join(player)
    assert (hall.sizes, hall.table.gathering.line) == ([11, 2], ())


def test_a_seat_that_is_no_longer_held_goes_to_the_line():
    hall = Hall(people(2), held=tuple(people(20)[10:]))
    assert hall.sizes == [1]
    hall.do(commands.ReleaseSeats(1))
    assert (hall.sizes, hall.events[-1]) == ([2], Seated(1, "p1", 1))


def test_a_player_who_is_left_alone_is_sent_two_who_can_be_reached():
    hall = Hall(people(14))
    hall.do(commands.SetReached(1, "p10", False))
    hall.leave("p12")
    hall.leave("p13")
    assert [s.player for s in hall.group.table(2).seated()] == ["p11", "p9", "p8"]


def test_seats_are_drawn_at_random_and_the_hundred_and_first_is_refused():
    halls = [Hall(people(100), seed, Tournament()) for seed in (1, 2)]
    for hall in halls:
        with refused(Reason.TABLE_FULL):
            hall.join("late")
        hall.start()
    first, second = ({s.player for s in hall.table.sitters} for hall in halls)
    assert first != second and len({t.next_deck.digest for t in halls[0].group.tables}) == 13


def test_a_late_entry_at_a_full_table_splits_it_and_the_next_goes_to_the_shortest():
    hall = Hall(people(11), tournament=Tournament())
    hall.start()
    hall.join("late")
    assert hall.sizes == [11, 1]
    while hall.table.phase in BANK_AT_STAKE:
        hall.step()
    assert sorted(hall.sizes) in ([6, 6], [5, 6], [5, 5])
    shortest = min(hall.sizes)
    hall.join("later")
    assert len(hall.group.table_of("later").seated()) == shortest + 1


def test_whoever_has_been_moved_least_is_sent():
    hall = Hall(people(17), 5, Tournament(fast=True))
    hall.start()
    while hall.group.tables:
        before, seen = hall.group, len(hall.events)
        hall.step()
        moves = [event for event in hall.events[seen:] if isinstance(event, Moved)]
        if len(moves) == 1 and (source := hall.group.find_table(moves[0].source)):
            sent = before.table(source.id).sitter(moves[0].player)
            assert all(sent.moves <= sitter.moves for sitter in source.seated())


def test_levels_follow_the_average_of_the_tables():
    hall = Hall(people(24), tournament=Tournament())
    hall.start()
    for paid in range(1, 16):
        hall.fold_a_hand(1)
        assert {t.tournament.level for t in hall.group.tables} == {paid // 15}


def test_a_table_of_absentees_pays_its_antes_at_a_persons_pace_until_everyone_is_away():
    hall = Hall(people(12), tournament=Tournament())
    hall.start()
    for sitter in hall.group.table(2).sitters:
        hall.do(commands.SetReached(2, sitter.player, False))
    assert waiting(hall.group, hall.group.table(2), PACE, hall.now)[:2] == (Wait.PAUSE, 40)
    hall.deal_at(2)
    assert sorted(hall.table.tournament.stacks.values())[:6] == [990] * 5 + [1000]
    for sitter in hall.table.sitters:
        hall.leave(sitter.player)
    assert {waiting(hall.group, t, PACE, hall.now).wait for t in hall.group.tables} == {
        Wait.PLAYERS
    }


def test_a_stop_waits_for_every_table_and_can_be_taken_back_until_then():
    hall = Hall(people(20), tournament=Tournament())
    hall.start()
    hall.deal_at(2)
    hall.do(commands.Stop(1, by_admin=True))
    assert waiting(hall.group, hall.table, PACE, hall.now).deadline is None
    hall.do(commands.PlayOn(3, by_admin=True))
    hall.do(commands.Stop(3, by_admin=True))
    hall.fold_a_hand(2)
    assert (hall.group.tables, len(hall.events[-1].places)) == ((), 20)


def test_a_pause_lets_hands_end_and_deals_none():
    hall = Hall(people(14))
    with refused(Reason.NOT_BEGUN):
        hall.do(commands.Pause(1, True))
    hall.start()
    hall.deal_at(1)
    hall.do(commands.Pause(2, True))
    hall.fold_a_hand(1)
    assert [waiting(hall.group, t, PACE, hall.now).deadline for t in hall.group.tables] == [
        None
    ] * 2
    hall.do(commands.Pause(1, False))
    hall.deal_at(2)
    assert hall.group.table(2).phase is Phase.BETTING


def test_an_organiser_needs_no_seat_and_can_fill_a_field_with_computers():
    hall = Hall(["p0"], tournament=Tournament(), organiser="host")
    for _ in range(23):
        hall.do(commands.AddComputer(1, "host", Level.EASY))
    assert len({account.name for account in hall.group.accounts.values()}) == 24
    with refused(Reason.NOT_SEATED):
        hall.do(commands.Deal(1, "stranger", 0, bytes(40)))
    hall.do(commands.Deal(1, "host", 0, bytes(40)))
    assert hall.sizes == [8, 8, 8]


def test_a_game_with_fewer_seats_keeps_a_tournaments_entrants():
    hall = Hall(people(9), tournament=Tournament())
    hall.do(commands.ChooseGame(1, "p0", "seka21", bytes(32)))
    hall.start()
    assert hall.sizes == [5, 4]


@pytest.mark.parametrize(("rebuys", "hands"), [(Rebuys.NEVER, 0), (Rebuys.ALWAYS, 1)])
def test_a_player_with_no_chips_makes_room_for_the_line(rebuys, hands):
    hall = Hall(people(12), rebuys=rebuys)
    hall.group = give(hall.group, "p3", 10)
    hall.start()
    hall.group = rig(hall.group, 1, {"p3": "7♠ 8♥ 9♦", **dict.fromkeys(people(3), "A♠ A♥ A♦")})
    hall.group = rig(hall.group, 1, dict.fromkeys(people(11)[4:], "A♠ A♥ A♦"))
    hall.fold_a_hand(1)
    for _ in range(hands):
        assert hall.table.is_seated("p3")
        hall.fold_a_hand(1)
    assert (hall.table.is_seated("p3"), hall.table.is_seated("p11")) == (False, True)


def test_a_table_that_would_stand_still_seats_the_line_in_place_of_the_broke():
    hall = Hall(people(12))
    for player in people(10):
        hall.group = give(hall.group, player, 10)
    hall.group = replace(hall.group, rules=replace(hall.group.rules, minimum=2))
    hall.start()
    hall.group = rig(hall.group, 1, dict.fromkeys(people(10), "7♠ 8♥ 9♦") | {"p10": "A♠ A♥ A♦"})
    while hand := hall.table.live_hand:
        option = [o for o in legal_moves(hand) if o.kind is not Kind.BLIND][-1]
        hall.do(commands.Play(1, hand.mover.id, hall.table.step, Move(option.kind, option.high)))
    assert waiting(hall.group, hall.table, PACE, hall.now).wait is Wait.PAUSE
    assert hall.table.is_seated("p11") and hall.sizes == [11]
