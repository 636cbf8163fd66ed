"""A quiet table is played in private chats, and the group has one board."""

import pytest

from tests.support.party import story
from tests.support.private import (
    copy_of,
    follow,
    move,
    mover_among,
    quiet_table,
    reach,
    showdown,
    sounds,
    tables_of,
    tap,
    write,
)
from tests.support.table_reader import CARD
from tgbot.simulator import Fault


async def dealt(party, count=3, **cards):
    people = list(party.people.values())[:count]
    board = await quiet_table(party, *people)
    await party.fix_dealer(count)
    await tap(party, party.anna, "Deal")
    await party.rig(**cards)
    return board, people


@story()
async def test_the_group_has_one_board_and_each_player_a_message_a_hand(party):
    board, people = await dealt(party, Anna="A♠ A♥ A♦", Boris="K♠ Q♠ 7♥", Chary="7♠ 8♥ 9♦")
    edits = party.group.edits
    await showdown(party, people)
    await party.wait(10)
    assert party.group.bot_messages == [board] and party.group.edits == edits + 1
    assert board.text.splitlines()[:3] == [
        "Seka · quiet table",
        "Playing: Anna, Boris, and Chary",
        "Last hand: Anna won, +60.",
    ]
    assert [button.text for button in board.buttons] == ["Join", "Leave", "⚙️ Organiser"]
    for person in people:
        first, second = tables_of(person)
        assert (first.winners, first.moves, second.bank) == (("Anna",), (), 30)
        assert bool(second.moves) == (person is party.boris)
    assert sounds(party, party.group) == []


@story()
async def test_each_copy_has_only_its_readers_cards(party):
    hands = {"Anna": "A♠ A♥ A♦", "Boris": "K♠ Q♠ 7♥", "Chary": "7♠ 8♥ 9♦"}
    _board, people = await dealt(party, **hands)
    await tap(party, party.chary, "My cards")
    assert [len(CARD.findall(copy_of(person).text)) for person in people] == [0, 0, 3]
    await move(party, people, "Bet")
    for person in people:
        assert " ".join(CARD.findall(copy_of(person).text)) == hands[person.first_name]


@story()
async def test_join_seats_a_newcomer_when_they_arrive_and_its_link_is_theirs_alone(party):
    board = await party.say(party.anna, "/seka quiet")
    answer = await party.tap(party.boris, "Join", board)
    assert "Boris" not in board.text
    assert "did not confirm" in (await follow(party, party.chary, answer.url)).text
    await follow(party, party.boris, answer.url)
    assert "Playing: Anna and Boris" in board.text
    await follow(party, party.boris, answer.url)
    assert len(tables_of(party.boris)) == 1


@story()
async def test_join_works_where_telegram_hides_the_members_but_not_for_a_leaver(party):
    party.group.hides_members = True
    board = await party.say(party.anna, "/seka quiet")
    await follow(party, party.boris, (await party.tap(party.boris, "Join", board)).url)
    url = (await party.tap(party.chary, "Join", board)).url
    party.chary.leave(party.group)
    await party.wait()
    assert "did not confirm" in (await follow(party, party.chary, url)).text
    assert "Playing: Anna and Boris\n" in board.text


@story()
async def test_the_boards_buttons_outlast_the_hands(party):
    board, people = await dealt(party, 2)
    join, leave, _organiser = board.buttons
    for _ in range(3):
        await showdown(party, people)
    await reach(party, party.chary)
    assert (await party.tap(party.chary, join, board)).text == "You play from the next hand."
    assert copy_of(party.chary) is not None
    await party.tap(party.chary, leave, board)
    assert "Chary" not in board.text


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        ("/seka quiet svara 20 200", "Svara · Friday · bets 20–200"),
        ("/seka 20 200 Quiet", "Seka · Friday · bets 20–200"),
        ("/seka svara quiet", "Svara · Friday · bets 10–500"),
        ("/svara quiet", "Svara · Friday · bets 10–500"),
        ("/seka тихо", "Seka · Friday · bets 10–500"),
        ("/tournament quiet fast", "Seka · Friday · tournament · fast"),
    ],
)
@story()
async def test_the_word_goes_with_the_game_and_the_limits(party, command, heading):
    board = await quiet_table(party, party.anna, command=command)
    assert "quiet table" in board.text
    assert copy_of(party.anna).text.splitlines()[0].lower() == heading.lower()


@pytest.mark.parametrize("words", ["quiet always", "quiet on", "quiet tables always"])
@story()
async def test_an_admin_makes_every_table_quiet_from_its_next_hand(party, words):
    await reach(party, party.anna, party.boris)
    await party.deal(2)
    assert "Only an admin" in (await party.say(party.boris, f"/settings {words}")).text
    await party.say(party.anna, f"/settings {words}")
    await party.play("Anna Skip, Anna Fold")
    await party.wait(9)
    assert "quiet table" in party.last.text and copy_of(party.boris).moves
    await party.say(party.anna, "/settings quiet off")
    await showdown(party, [party.anna, party.boris])
    await party.wait(9)
    assert party.last is party.table.message and party.table.moves
    assert not any("quiet table" in message.text for message in party.group.bot_messages)


@story()
async def test_the_table_comes_to_the_group_for_the_turn_of_someone_who_has_blocked_the_bot(party):
    _board, people = await dealt(party)
    party.boris.block_bot()
    await move(party, people, "Bet")
    assert party.table.mover == "Boris" and party.table.message.buzzes(party.boris)
    await party.wait(55)
    await party.tap(party.boris, "Call 10")
    [board] = party.group.bot_messages
    assert "quiet table" in board.text and copy_of(party.chary).moves


@story()
async def test_a_turn_rings_unless_its_player_has_only_just_tapped(party):
    _board, people = await dealt(party, 2)
    await move(party, people, "Bet")
    await move(party, people, "Raise")
    assert [len(sounds(party, person.private)) for person in people] == [0, 0]
    await party.wait(9)
    await move(party, people, "Raise")
    assert [len(sounds(party, person.private)) for person in people] == [0, 1]
    assert len(tables_of(party.boris)) == 1


@story()
async def test_the_clock_starts_when_the_movers_own_copy_shows_the_turn(party):
    _board, people = await dealt(party)
    party.telegram.inject(Fault.flood(4), chat=party.boris.private)
    await move(party, people, "Bet")
    assert copy_of(party.chary).mover == "Boris" and not copy_of(party.boris).moves
    await party.wait(63)
    assert copy_of(party.boris).moves
    await party.wait(2)
    assert copy_of(party.chary).moves


@pytest.mark.parametrize("count", [2, 4])
@story(group_rate=20, global_rate=30)
async def test_a_move_costs_two_commits_however_many_chats_show_it(party, count, monkeypatch):
    _board, people = await dealt(party, count)
    await party.wait(15)
    commits, commit = [], party.stage.store.commit
    monkeypatch.setattr(party.stage.store, "commit", lambda c: commits.append(c.key) or commit(c))
    await move(party, people, "Bet")
    await party.wait(3)
    assert commits == [party.key] * 2
    assert [copy_of(person).mover for person in people] == ["Boris"] * count


@story()
async def test_amount_and_typed_moves_work_in_private(party):
    await dealt(party)
    await tap(party, party.anna, "Amount")
    prompt = party.anna.private.last_from_bot
    assert prompt.force_reply and prompt.text.startswith("Friday\n")
    await write(party, party.anna, "75", reply_to=prompt)
    assert prompt.is_deleted and party.anna.private.last_from_bot is copy_of(party.anna).message
    await write(party, party.boris, "raise 150")
    assert (
        "It is not your turn. Chary is to move." in (await write(party, party.boris, "/fold")).text
    )
    await write(party, party.chary, "/fold")
    assert (copy_of(party.anna).bank, mover_among([party.anna])) == (255, party.anna)


@story()
async def test_show_cards_reaches_every_copy_of_the_result(party):
    await dealt(party, 2, Anna="7♠ 8♥ 9♦")
    await tap(party, party.anna, "Skip")
    await tap(party, party.anna, "Fold")
    await party.wait(10)
    await tap(party, party.anna, "Show cards", tables_of(party.anna)[0].message)
    assert tables_of(party.boris)[0].seats[0].cards == ("7♠", "8♥", "9♦")


@story()
async def test_the_summary_reaches_the_group_and_the_players_and_the_rematch_is_quiet(party):
    board, people = await dealt(party, 2, Anna="A♠ A♥ A♦", Boris="7♠ 8♥ 9♦")
    await write(party, party.boris, "/stop")
    await showdown(party, people)
    await party.wait(1)
    assert "closed" in board.text and board.buttons == []
    assert party.anna.private.last_from_bot.text.startswith("Friday\nSummary of the night")
    answer = await party.tap(party.boris, "Rematch", party.last)
    assert "quiet table" in party.last.text and answer.url
    assert copy_of(party.boris).bank is None
    assert not party.group.find(lambda message: message.photo)


@story(group={"forum": True})
async def test_a_rematch_from_a_private_chat_opens_in_the_tables_topic(party):
    topic, pair = party.anna.create_topic(party.group, "Cards"), (party.anna, party.boris)
    await quiet_table(party, *pair, topic=topic)
    await tap(party, party.anna, "Deal")
    await party.rig(Anna="A♠ A♥ A♦", Boris="7♠ 8♥ 9♦")
    await write(party, party.boris, "/stop")
    await showdown(party, pair)
    for person in pair:
        await tap(party, person, "Rematch", person.private.last_from_bot)
    assert party.last.topic == topic and "Playing: Anna and Boris" in party.last.text
    assert copy_of(party.anna).button("Deal")


@story()
async def test_the_board_tells_an_opener_who_cannot_be_reached_what_to_do(party):
    board = await party.say(party.anna, "/seka quiet")
    assert "Anna: tap Join" in board.text
    await follow(party, party.anna, (await party.tap(party.anna, "Join", board)).url)
    assert "Anna: tap Join" not in board.text


@story(group={"forum": True})
async def test_a_group_has_room_for_twelve_tables_when_they_are_quiet(party):
    for number in range(13):
        person = party.telegram.user(f"Player {number}")
        topic = party.anna.create_topic(party.group, str(number))
        reply = await party.say(person, "/seka quiet", topic=topic)
    assert "already has 12 tables" in reply.text


@story(group={"supergroup": False})
async def test_copies_play_on_through_an_upgrade_and_a_restart(party):
    _board, people = await dealt(party)
    party.use_group(party.anna.upgrade(party.group))
    await party.wait(1)
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await showdown(party, people)
    await party.wait(1)
    [board] = party.group.bot_messages
    assert "Last hand" in board.text and len(tables_of(party.anna)) == 1


@story()
async def test_a_hand_is_finished_in_private_after_the_bot_is_removed(party):
    _board, people = await dealt(party, Anna="A♠ A♥ A♦", Boris="K♠ Q♠ 7♥", Chary="7♠ 8♥ 9♦")
    party.anna.remove_bot(party.group)
    await showdown(party, people)
    await party.wait(60)
    [result] = tables_of(party.boris)
    assert result.winners == ("Anna",) and "The table is closed." in result.text
    assert (await party.game()).tables == ()


@story()
async def test_deleting_ones_data_takes_the_copy_and_the_id_away(party):
    await dealt(party)
    page = await write(party, party.anna, "/privacy")
    for _ in range(2):
        await tap(party, party.anna, "Delete", page)
    await party.wait(5)
    assert tables_of(party.anna) == []
    assert str(party.anna.id).encode() not in await party.stage.store.load(party.key)
    assert "Anna" not in party.last.text + copy_of(party.boris).text


@pytest.mark.parametrize(("is_reached", "sends"), [(False, 1), (True, 0)])
@story()
async def test_a_typed_join_makes_one_post_at_most(party, is_reached, sends):
    await dealt(party, 2)
    await reach(party, *[party.chary] * is_reached)
    before = party.group.sends
    board = await party.say(party.chary, "/join")
    await party.wait(20)
    assert (party.group.sends - before, party.group.bot_messages) == (sends, [board])
    assert ("Chary" in board.text, "Join takes you there" in board.text) == (is_reached, True)


@pytest.mark.parametrize("command", ["/seka", "/seka quiet"])
@story()
async def test_join_in_private_says_why_it_leads_to_no_table_of_the_group(party, command):
    await reach(party, party.anna, party.boris)
    await party.tap(party.boris, "Join", await party.say(party.anna, command))
    await party.say(party.anna, "/kick Boris")
    answer = await write(party, party.boris, "/join")
    assert answer.text == "Friday\nAn admin is keeping you out of the game."
    await write(party, party.chary, "/join")
    assert party.chary.private.find(lambda message: "This is practice" in message.text)
