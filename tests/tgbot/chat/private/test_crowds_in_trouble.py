"""A game of several tables survives all that one table does."""

import pytest

from engine.group.commands import HoldSeats, NewSeason
from engine.values import replace
from tests.simulation.rooms import key_on
from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import follow, link_of, reach, sounds, write
from tgbot.chat.state import barred
from tgbot.chat.state.following import chat_of
from tgbot.core.auditing import audit_group
from tgbot.core.screens import player_id
from tgbot.core.stored.document import DOCUMENT
from tgbot.simulator import Fault
from tgbot.store.protocol import Commit
from tgbot.upkeep.restoring import refreshed

FOLDING = ("Fold", "Skip")
FIELD, LINE = "/tournament seka21", "/seka seka21"  # Seven fill a table.


async def under_way(party, command):
    crowd = await Crowd.gather(party, 10, command)
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(20)
    assert [bool(table.live_hand) for table in (await party.game()).tables] == [True, True]
    return crowd


async def every_table_deals_on(party, crowd):
    hands = {table.id: table.number for table in (await party.game()).tables}
    assert len(hands) == 2
    for _ in range(100):
        await crowd.step(*FOLDING)
        game = await party.game()
        if all(game.table(table).number > number for table, number in hands.items()):
            return
    raise AssertionError("a table has stuck")


def at_table(crowd, label):
    copies = ((person, crowd.copy(person)) for person in crowd.people)
    return [person for person, copy in copies if copy and f"Table {label}" in copy.text]


def boards(chat):
    return [message for message in chat.bot_messages if "Table 1:" in message.text]


@pytest.mark.parametrize("command", [FIELD, LINE])
@story(group={"supergroup": False})
async def test_an_upgrade_a_new_season_and_a_new_rule_leave_one_board(party, command):
    async def new_season(change):
        change.apply(NewSeason())

    crowd = await under_way(party, command)
    party.anna.upgrade(party.group)
    party.group = party.group.upgraded_to
    await party.wait(1)
    await party.say(party.anna, "/settings quiet always")
    await party.stage.change(party.key, new_season)
    await every_table_deals_on(party, crowd)
    await party.wait(20)
    assert len(boards(party.group)) == 1


@story(group={"forum": True})
async def test_a_player_at_any_table_fetches_a_game_that_has_lost_its_place(party):
    crowd = await under_way(party, FIELD)
    elsewhere = party.anna.create_topic(party.group, "Red")
    party.anna.close_topic(party.group, None)
    await party.stage.change(party.key, _lose_general)
    await party.say(at_table(crowd, 2)[0], "/seka", topic=elsewhere)
    await every_table_deals_on(party, crowd)
    assert [board.topic for board in boards(party.group)][-1:] == [elsewhere]


async def _lose_general(change):
    barred.lose_topic(change, None)


@story()
async def test_a_stop_is_taken_back_from_any_table_and_its_button_outlasts_an_extra_one(party):
    crowd = await under_way(party, LINE)
    first, *others = at_table(crowd, 2)

    async def put_in_charge(change):
        change.apply(HoldSeats(1, (), organiser=player_id(party.key, first.id)))

    await party.stage.change(party.key, put_in_charge)
    notice = await party.say(first, "/stop 5")
    await party.say(first, "/stop cancel")
    assert notice.is_deleted
    await write(party, first, "/stop 5")
    await party.wait(5)
    notice = first.private.find(lambda m: m.button("Play on") and "Bank:" not in m.text)
    for person in (first, *others):
        await party.say(person, "/leave")
    assert len((await party.game()).tables) == 1
    assert notice.button("Play on").data.split(":")[1] == "1"


@story()
async def test_a_plan_that_takes_a_crowded_lobbys_place_calls_all_who_waited_in_it(party):
    await party.say(party.anna, "/schedule zone London")
    await party.say(party.anna, "/schedule in 10 min fast tournament")
    crowd = await Crowd.gather(party, 10, LINE)
    before = [len(sounds(party, person.private)) for person in crowd.people]
    await party.wait(11 * 60)
    assert (await party.game()).tables[0].tournament
    for person, count in zip(crowd.people, before, strict=True):
        assert len(sounds(party, person.private)) + party.mentions(person) == count + 1


@story()
async def test_a_clubs_rematch_calls_the_players_of_every_table(party):
    crowd = Crowd(party, 9)
    founder, *friends = crowd.people
    await write(party, founder, "/invite")
    for friend in friends:
        await follow(party, friend, link_of(founder))
    await crowd.deal_in_the_club("/invite tournament seka21")  # It calls all, once in three hours.
    await write(party, founder, "/stop")
    await crowd.play_until(lambda: crowd.told(founder, "🥇"), *FOLDING, seconds=60)
    before = [len(sounds(party, friend.private)) for friend in friends]
    await write(party, founder, "/invite")
    await party.wait(5)
    assert [len(sounds(party, f.private)) for f in friends] == [count + 1 for count in before]


@story()
async def test_a_move_is_told_even_after_an_outage(party):
    crowd = await under_way(party, LINE)
    moved, *others = at_table(crowd, 2)
    await party.say(crowd.people[0], "/leave")
    outage = party.telegram.inject(
        lambda call: Fault.bad_gateway() if "moved to" in call.string("text") else None, times=None
    )
    for person in others:
        await party.say(person, "/leave")
    await party.wait(90)
    outage.stop()
    await party.wait(15)
    assert moved.private.find(lambda message: "moved to table 1" in message.text)


@story()
async def test_an_old_backup_of_a_tournament_plays_on_at_every_table(party):
    crowd = await Crowd.gather(party, 7, FIELD)
    await crowd.tap(crowd.people[0], "Deal")
    await write(party, party.anna, "/start")
    await crowd.tap(party.anna, "Join")
    crowd.people, crowd.names = [*crowd.people, party.anna], [*crowd.names, "Anna"]
    store = party.stage.store
    await party.stage.kill_copies()
    saved = await store.snapshot(party.key)
    await party.wait(3600)
    restored = refreshed(saved, party.stage.world.entropy)
    await store.commit(Commit(party.key, saved.document, restored.document, 0, saved.tables))
    await party.stage.start_copy()
    await party.wait(20)
    await crowd.play_until(lambda: crowd.told(party.anna, "Bank:"), *FOLDING, seconds=60)
    await every_table_deals_on(party, crowd)
    assert len(boards(party.group)) == 1


@pytest.mark.parametrize("command", [FIELD, LINE])
@story()
async def test_a_ban_closes_every_table_and_returns_the_bets(party, command):
    async def ban(change):
        barred.close_tables(change)

    crowd = await under_way(party, command)
    await party.stage.change(party.key, ban)
    await party.wait(20)
    assert (await party.game()).tables == () and boards(party.group) == []
    assert not any(copy.moves for copy in map(crowd.copy, crowd.people) if copy)


@story()
async def test_the_audit_finds_a_player_at_two_tables(party):
    await under_way(party, LINE)
    snapshot = await party.stage.store.snapshot(party.key)
    document = DOCUMENT.decode(snapshot.document)
    first, second = document.group.tables
    second = replace(second, sitters=(*second.sitters, first.sitters[0]))
    document.group = replace(document.group, tables=(first, second))
    books = audit_group(replace(snapshot, document=DOCUMENT.encode(document)), [])
    assert books.problem == "a player is at two tables"


@story()
async def test_the_board_follows_a_table_that_plays_while_the_first_one_thinks(party):
    crowd = await under_way(party, FIELD)
    second, before = at_table(crowd, 2), crowd.board.text
    crowd.people, crowd.names = second, [person.first_name for person in second]
    await crowd.play_until(lambda: "result" in crowd.copy(second[0]).text, *FOLDING)
    await party.wait(16)
    assert "1,040" in crowd.board.text and "1,040" not in before


@story()
async def test_the_board_stops_asking_someone_to_come_in_once_they_can_be_reached(party):
    crowd = await Crowd.gather(party, 11, LINE)
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(20)
    blocker = next(person for person in at_table(crowd, 2) if not crowd.copy(person).moves)
    blocker.block_bot()
    await party.wait(20)
    assert f"{blocker.first_name}: tap Join" in crowd.board.text
    blocker.unblock_bot()
    await write(party, blocker, "/start")
    await party.wait(16)
    assert "tap Join" not in crowd.board.text


@story()
async def test_a_tournaments_last_hand_is_the_last_at_every_table(party):
    crowd = await under_way(party, FIELD)
    await party.say(party.anna, "/stop 1")
    await party.wait(20)
    second = at_table(crowd, 2)
    crowd.people, crowd.names = second, [person.first_name for person in second]
    await crowd.play_until(lambda: "hand 3" in crowd.copy(second[0]).text, *FOLDING, seconds=30)
    assert [table.stopping.hands for table in (await party.game()).tables] == [0, 0]


async def go(party, person, way):
    if way == "leaves the group":
        person.leave(party.group)
    elif way == "deletes":
        policy = await party.say(person, "/privacy")
        for _ in range(2):
            await party.tap(person, policy.buttons[0], policy)
    else:
        await party.say(person, "/leave")
    await party.wait(20)


WAYS_TO_GO = ["leaves the group", "deletes", "leaves the table"]


@pytest.mark.parametrize("way", WAYS_TO_GO)
@story()
async def test_the_board_asks_nobody_who_has_gone_to_come_in(party, way):
    crowd = await Crowd.gather(party, 10, FIELD, unreached=2)
    await crowd.tap(crowd.people[0], "Deal")
    await go(party, crowd.people[8], way)
    assert f"\n{crowd.names[9]}: tap Join" in crowd.board.text


@story()
async def test_a_moved_player_reads_the_result_then_the_news_and_then_the_new_table(party):
    crowd = await Crowd.in_a_club(party, 7, "/invite tournament seka21")
    await crowd.enter_late(party.anna)
    outage = party.telegram.inject(
        lambda call: Fault.bad_gateway() if "moved to" in call.string("text") else None, times=None
    )
    await crowd.play_until(lambda: crowd.copy(party.anna).bank, *FOLDING, seconds=60)
    outage.stop()
    await party.wait(15)
    moved = [person for person in crowd.people if crowd.told(person, "moved to table 2")]
    assert len(moved) == 3 and any(crowd.copy(person).moves for person in moved)
    for person in moved:
        *_, result, news, table = (message.text for message in person.private.bot_messages)
        assert "result" in result and "moved to table 2" in news and "Table 2" in table


@pytest.mark.parametrize("way", WAYS_TO_GO)
@story()
async def test_a_seat_is_not_held_for_someone_who_has_gone(party, way):
    crowd = Crowd(party, 2)
    await crowd.sign_up(party.anna, 2)
    assert "signed up: 2" in party.group.find(lambda m: m.button("Deal")).text
    await go(party, crowd.people[0], way)
    assert "signed up: 1" in party.group.find(lambda m: m.button("Deal")).text


@story()
async def test_only_a_clubs_founder_is_taken_for_it_at_whichever_table(party):
    crowd = await Crowd.in_a_club(party, 9, "/invite tournament seka21")
    founder = crowd.people[0]
    [bot], key, found = party.stage.copies, key_on(crowd.copy(founder).message), {}

    async def look(change):
        found[change.view.status(max(change.view.tables)).label] = chat_of(change).founder

    await bot.groups.change_only(key, look)  # which stores each table apart
    found.clear()
    for person in crowd.people:
        await bot.groups.change_only(key, look, focus=[person.id])
    assert len(found) == 2 and set(found.values()) == {player_id(key, founder.id), None}


async def all_in_private(party):
    """The first table has the board, and the group sees nothing else of the second."""
    crowd = Crowd(party, 10)
    await reach(party, *crowd.people)
    await party.say(party.anna, "/settings quiet always")
    await party.say(crowd.people[0], LINE)
    for person in crowd.people[1:]:
        await party.say(person, "/join")
    await party.say(crowd.people[0], "/deal")
    await party.wait(20)
    assert [bool(table.live_hand) for table in (await party.game()).tables] == [True, True]
    return crowd


@pytest.mark.parametrize("late", ["tap", "post"])
@story()
async def test_a_merged_table_is_let_go_though_its_message_turns_up_late(party, late):
    def post_of_a_hand(fault):
        return lambda call: fault if "Bank:" in call.string("text") else None

    crowd = await all_in_private(party)
    second, group = at_table(crowd, 2), party.group
    mover = next(person for person in second if crowd.copy(person).moves)
    others = [person for person in second if person is not mover]
    fault = Fault.bad_gateway() if late == "tap" else Fault.apply_then_hang(8)
    party.telegram.inject(post_of_a_hand(fault), method="sendMessage", chat=group)
    mover.block_bot()  # So the group is shown their turn.
    await party.telegram.until(lambda: group.find(lambda m: "Bank:" in m.text), 10)
    shown = group.find(lambda m: "Bank:" in m.text)
    fold = shown.buttons[0]
    owed = party.telegram.inject(Fault.bad_gateway(), chat=others[0].private, times=None)
    for person in (*others, mover):
        person.say(group, "/leave")
    await party.wait(10)
    assert len((await party.game()).tables) == 1
    if late == "tap":
        await mover.press(shown, fold)
    owed.stop()
    await party.wait(20)
    [bot] = party.stage.copies
    assert shown.is_deleted
    assert {message.table for message in chat_of(await bot.groups.read(party.key)).messages} == {1}


@story()
async def test_a_board_shows_at_once_that_one_table_is_left(party):
    crowd = await all_in_private(party)
    board = await party.say(party.anna, "/seka")
    assert "Table 2:" in board.text
    for person in at_table(crowd, 2):
        person.say(party.group, "/leave")
    await party.wait(8)
    assert len((await party.game()).tables) == 1
    assert "Table 2:" not in board.text


@pytest.mark.parametrize("slow", ["sendMessage", "deleteMessage"])
@story()
async def test_a_slow_call_does_not_keep_new_messages_out_of_the_store(party, slow):
    crowd = Crowd(party, 3)
    founder, *friends = crowd.people
    await write(party, founder, "/invite")
    for friend in friends:
        await follow(party, friend, link_of(founder))
        await crowd.tap(friend, "Join", crowd.copy(friend).message)
    await party.wait(10)
    for person in crowd.people:  # A lobby that is buried is posted again as the hand.
        await write(party, person, "/balance")
    await party.wait(10)
    party.telegram.inject(Fault.hang(5), chat=friends[0].private)
    party.telegram.inject(Fault.hang(5), method=slow, chat=friends[1].private)
    await founder.press(founder.private.find(lambda m: m.button("Deal")), "Deal")
    await party.wait(0.8)
    posted = [person for person in crowd.people if crowd.copy(person).bank]
    assert len(posted) == 1 + (slow == "deleteMessage")
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await party.wait(15)
    for person in posted:
        assert sum("Bank:" in message.text for message in person.private.bot_messages) == 1


@story()
async def test_an_old_hands_button_does_not_make_a_stray_of_the_new_hands_message(party):
    async def doubt_every_copy(change):
        for message in chat_of(change).messages:
            for copy in message.copies.values():
                copy.delivery.may_be_posted()

    crowd = await Crowd.in_a_club(party, 3, "/invite")
    mover = next(person for person in crowd.people if crowd.copy(person).moves)
    old = crowd.copy(mover).moves[0].button
    await crowd.play_until(lambda: "hand 2" in crowd.copy(mover).text, *FOLDING, seconds=60)
    new = crowd.copy(mover).message
    await party.stage.change(key_on(new), doubt_every_copy)
    await party.wait(5)
    await mover.press(new, old)
    await party.wait(2)
    assert not new.is_deleted
