"""A game with more players than one table seats, as they and the group see it."""

import asyncio
import re
from unittest.mock import patch

import pytest

from engine.values import replace
from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import club, follow, link_of, reach, sounds, write

FOLDING = ("Fold", "Skip")


async def seats(party):
    return [len(table.seated()) for table in (await party.game()).tables]


async def late_in_the_tournament(party):
    """Antes of 400 end a field in a few hands."""

    def edit(game):
        late = replace(game.tables[0].tournament, hands=40)
        return replace(game, tables=tuple(replace(t, tournament=late) for t in game.tables))

    await party.stage.rewrite(party.key, edit)


@pytest.mark.parametrize("unreached", [0, 2])
@story()
async def test_a_full_table_has_a_line_and_calls_the_first_to_a_free_seat(party, unreached):
    crowd = await Crowd.gather(party, 13, unreached=unreached)
    *_, first, second = crowd.people
    assert "number 2 in line" in crowd.answers[-1].text and crowd.answers[-1].show_alert
    assert f"In line: {', '.join(crowd.names[11:])}" in crowd.table.text
    assert (await crowd.tap(first, "Join")).text == "You are number 1 in line."
    await crowd.tap(crowd.people[3], "Leave")
    assert [seat.name for seat in crowd.table.seats][-1] == crowd.names[11]
    [call] = sounds(party, party.group if unreached else first.private)
    assert f"{': a' if unreached else '🔔 A'} seat is free, and it is yours" in call
    assert (party.mentions(first), party.mentions(second)) == (bool(unreached), 0)
    assert (await crowd.tap(second, "Leave")).text == "You have left the line."
    assert "In line" not in crowd.table.text


@story()
async def test_three_in_line_get_a_quiet_table_which_merges_when_there_is_room(party):
    crowd = await Crowd.gather(party, 14, unreached=1)
    extra = crowd.people[11:]
    assert crowd.answers[-1].url and await seats(party) == [11, 3]
    assert f"Table 2: {', '.join(crowd.names[11:])}" in crowd.board.text
    assert f"{crowd.names[13]}: tap Join" in crowd.board.text and "Bank:" not in crowd.board.text
    await crowd.come_in(extra[-1])
    await crowd.tap(crowd.people[0], "Deal")
    await crowd.play_until(lambda: crowd.copy(extra[0]).bank and crowd.table.bank, *FOLDING)
    assert (crowd.copy(extra[2]).bank, crowd.table.bank) == (30, 110)
    assert "Table 2" in crowd.copy(extra[0]).text
    for person in crowd.people[1:4]:
        await party.say(person, "/leave")
    await crowd.play_until(lambda: crowd.board is None, *FOLDING, seconds=60)
    assert await seats(party) == [11]
    assert all(crowd.told(person, "moved to table 1") for person in extra)
    await party.say(crowd.people[0], "/stop")
    await crowd.play_until(lambda: party.group.find(lambda m: "The night goes" in m.text), *FOLDING)
    assert len([m for m in party.group.bot_messages if "The biggest bank" in m.text]) == 1


@story()
async def test_signing_up_holds_a_seat_for_ten_minutes(party):
    crowd = Crowd(party, 12)
    await crowd.sign_up(party.anna, 11)
    assert "Seats held for those who signed up: 11" in crowd.table.text
    answer = await crowd.tap(crowd.people[11], "Join")
    assert "held for those who signed up. You are number 1 in line" in answer.text
    await crowd.tap(crowd.people[0], "Join")
    assert [seat.name for seat in crowd.table.seats] == crowd.names[:1]
    await party.wait(10 * 60)
    assert [seat.name for seat in crowd.table.seats] == [crowd.names[0], crowd.names[11]]
    assert "Seats held" not in crowd.table.text


@pytest.mark.slow
@story()
async def test_a_tournament_of_several_tables_from_its_lobby_to_its_winner(party):
    crowd = await Crowd.gather(party, 18, "/tournament", unreached=2)
    *_, late, absent = crowd.people
    await party.wait(20)
    assert f"{', '.join(crowd.names[16:])}: tap Join" in crowd.table.text
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(20)
    assert await seats(party) == [6, 6, 6] and crowd.table is None
    assert "Level 1" in crowd.board.text and "18 of 18 left" in crowd.board.text
    game = await party.game()
    assert sum(sitter.away for table in game.tables for sitter in table.sitters) == 2
    assert all(table.hand and len(table.hand.players) == 6 for table in game.tables)
    await crowd.come_in(late)
    assert "away" not in next(s.line for s in crowd.copy(late).seats if s.name == crowd.names[16])

    await late_in_the_tournament(party)
    calls, began = len(party.telegram.calls), party.stage.world.now()
    await crowd.play_until(lambda: crowd.table and crowd.table.bank, "Open", "Call", "Bet", "Skip")
    assert len(await seats(party)) == 1 and crowd.board is None
    over = "The tournament is over"
    await crowd.play_until(lambda: "🥇" in party.last.text, "Open", "Call", "Bet", "Skip")
    await party.wait(5)
    in_group = [c for c in [*party.telegram.calls][calls:] if c.chat_id == party.group.id]
    posts = [call for call in in_group if call.method.startswith(("send", "edit"))]
    assert len(posts) <= 3 + 4 * (party.stage.world.now() - began) / 60
    assert sounds(party, party.group) == []
    assert all(name in party.last.text for name in crowd.names)
    winner = next(line for line in party.last.text.splitlines() if "🥇" in line)
    for name, person in zip(crowd.names[:-1], crowd.people, strict=False):
        assert len(crowd.told(person, over)) == 1
        outs = crowd.told(person, "You are out, in place")
        assert len(outs) == (name not in winner)
        assert all(re.search(r"place \d+ of 18", text) for text in outs)
    assert any(crowd.told(person, "You have been moved") for person in crowd.people)
    assert not absent.private.by_id
    assert winner.endswith(" · 42")
    top = await party.say(party.anna, "/top")
    assert top.text.startswith(f"League, season 1\n{winner.replace(' · ', ' ')}\n")
    assert top.button("More places")


@story()
async def test_a_club_plays_one_too_and_it_survives_a_restart_and_a_deletion(party):
    crowd = await Crowd.in_a_club(party, 13, "/invite tournament")
    _founder, *friends = crowd.people
    for name, person in zip(crowd.names, crowd.people, strict=True):
        tables = [m for m in person.private.bot_messages if "Bank:" in m.text]
        assert len(tables) == 1 and name in tables[0].text
    await party.stage.kill_copies()
    await party.stage.start_copy()
    policy = await write(party, friends[0], "/privacy")
    for _ in range(2):
        await party.tap(friends[0], policy.buttons[0], policy)
    crowd.people.remove(friends[0])
    crowd.names = [name for name in crowd.names if name != friends[0].first_name]
    hands = {crowd.copy(person).text.split("\n")[0] for person in crowd.people}
    await crowd.play_until(
        lambda: hands.isdisjoint(p.private.last_from_bot.text.split("\n")[0] for p in crowd.people),
        *FOLDING,
    )


@story()
async def test_a_late_entry_at_a_full_table_takes_the_tournament_private(party):
    crowd = await Crowd.gather(party, 11, "/tournament")
    await crowd.tap(crowd.people[0], "Deal")
    await reach(party, party.anna)
    await crowd.tap(party.anna, "Join")
    assert await seats(party) == [11, 1]
    assert "Waiting for players from the other" in party.anna.private.last_from_bot.text
    await crowd.play_until(
        lambda: crowd.told(party.anna, "Bank:") or "Bank:" in party.anna.private.last_from_bot.text,
        *FOLDING,
    )
    assert await seats(party) == [6, 6]
    await party.wait(20)
    assert len([m for m in party.group.bot_messages if "Table 1:" in m.text]) == 1


@story()
async def test_a_typed_amount_is_asked_for_at_ones_own_table(party):
    crowd = await Crowd.gather(party, 12, "/tournament")
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(10)
    movers = [person for person in crowd.people if crowd.copy(person).moves]
    assert len(movers) == 2
    for person in movers:
        await crowd.tap(person, "Amount", crowd.copy(person).message)
    for person, amount in zip(movers, (33, 44), strict=True):
        await write(party, person, str(amount), reply_to=person.private.last_from_bot)
        assert crowd.copy(person).bank == 60 + amount


@story()
async def test_a_crowded_game_waits_while_the_bot_is_out_of_the_group(party):
    crowd = await Crowd.gather(party, 12, "/tournament")
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(10)
    party.anna.remove_bot(party.group)
    await party.wait(20)
    assert await seats(party) == [6, 6]


@story()
async def test_a_burst_of_newcomers_costs_a_few_commits_each(party):
    crowd = Crowd(party, 30)
    await party.say(party.anna, "/tournament")
    store, lobby = party.stage.store, party.table.message
    with patch.object(type(store), "commit", autospec=True, side_effect=type(store).commit) as spy:
        await asyncio.gather(*(person.press(lobby, "Join") for person in crowd.people))
    assert 30 < spy.call_count < 5 * 30
    await party.wait(30)
    assert "and 12 more" in party.table.text


@story()
async def test_nobody_is_moved_from_a_lobby_while_those_who_signed_up_are_on_their_way(party):
    crowd = Crowd(party, 14)
    await reach(party, *crowd.people)
    await crowd.sign_up(party.anna, 14)
    for person in crowd.people[:12]:
        await crowd.tap(person, "Join")
    assert await seats(party) == [11, 1]
    await crowd.tap(party.anna, "Deal")
    assert await seats(party) == [9, 3]


@story()
async def test_history_is_of_ones_own_table_and_a_rematch_is_not_quiet(party):
    crowd = await Crowd.gather(party, 12, "/tournament")
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(10)
    first_hands = [crowd.copy(person).message for person in crowd.people]
    await crowd.play_until(
        lambda: all("result" in m.text or m.is_deleted for m in first_hands), *FOLDING
    )
    for person in crowd.people[::2]:
        await write(party, person, "/history")
        assert person.first_name in crowd.told(person, "The bank was")[-1]
    await party.say(party.anna, "/stop")
    await crowd.play_until(lambda: party.last.button("Rematch"), *FOLDING)
    await party.tap(party.anna, "Rematch", party.last)
    assert party.table.button("Deal")


@story()
async def test_those_who_sat_down_first_are_called_once_when_a_tournament_goes_private(party):
    crowd = await Crowd.gather(party, 13, "/tournament", unreached=13)
    assert [party.mentions(person) for person in crowd.people] == [1] * 11 + [0] * 2
    call = party.group.find(lambda message: crowd.people[0] in message.mentioned)
    assert (await crowd.tap(crowd.people[0], "Join", call)).url
    await party.say(crowd.people[0], "/deal")
    await party.wait(20)
    assert "paused. To go on, tap Join" in crowd.board.text


@story()
async def test_only_the_organiser_closes_several_tables(party):
    crowd = await Crowd.gather(party, 14)
    assert "would close every table" in (await party.say(crowd.people[12], "/stop")).text
    await party.say(crowd.people[0], "/stop")
    assert await seats(party) == []


@story()
async def test_a_founder_with_no_seat_gets_the_board_and_the_places(party):
    await write(party, party.anna, "/invite tournament seka21")
    await follow(party, party.boris, link_of(party.anna))
    await write(party, party.boris, "/join")
    for text in ("/leave", "/addbot 8", "/deal"):
        await write(party, party.anna, text)
    await party.wait(10)
    board = await follow(party, party.anna, link_of(party.anna))
    assert "9 of 9 left" in board.text and board.button("Organiser")
    await write(party, party.boris, "/leave")
    await write(party, party.anna, "/stop")
    await party.telegram.until(lambda: "is over" in party.anna.private.last_from_bot.text, 300)


@story()
async def test_a_clubs_lobby_rings_once_for_those_who_come_together(party):
    await club(party, party.anna, party.boris, party.chary, party.dina)
    await party.wait(120)
    assert [len(sounds(party, person.private)) for person in (party.anna, party.boris)] == [1, 0]
    await follow(party, egor := party.telegram.user("Egor"), link_of(party.anna))
    await write(party, egor, "/join")
    assert "Egor</b> has joined" in sounds(party, party.anna.private)[1]
