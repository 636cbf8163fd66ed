"""An admin who bars the bot cannot void a hand by it."""

import pytest

from tests.support.party import story
from tests.support.slow_cases import slow
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.simulator import Fault

FORUM, WEEK = {"forum": True}, 7 * 24 * 3600


async def bets_are_back(party):
    snapshot = await party.stage.store.snapshot(party.key)
    accounts = [value for name, value in snapshot.records.items() if name.startswith("account")]
    chips = [b'"chips":1000,' in account for account in accounts]
    return (await party.game()).tables == () and chips == [True] * 3


async def bet_in_a_topic(party, opening="/seka"):
    """Returns the topic, and who is to move with a bank of 50."""
    topic = party.anna.create_topic(party.group, "Cards")
    await party.say(party.anna, opening, topic=topic)
    for person, label in [(party.boris, "Join"), (party.chary, "Join"), (party.anna, "Deal")]:
        await party.tap(person, label)
    await party.play(f"{party.table.mover} Bet 20")
    return topic, party.table.mover


async def goes_on(party, mover, topic):
    table = party.table
    assert (table.message.topic, table.mover, table.bank) == (topic, mover, 50)
    await party.play(f"{mover} Call 20")
    assert (party.table.message.topic, party.table.bank) == (topic, 70)


@pytest.mark.parametrize("opening", ["/seka", "/tournament"])
@pytest.mark.parametrize("end", ["close_topic", "delete_topic"])
@story(group=FORUM)
async def test_a_hand_goes_on_in_general_with_a_fresh_clock(party, end, opening):
    topic, mover = await bet_in_a_topic(party, opening)
    await party.wait(15)
    await party.say(party.dina, "/help", topic=topic)
    assert {message.topic for message in party.group.bot_messages} == {topic}
    getattr(party.anna, end)(party.group, topic)
    await party.wait(55)
    assert [m.topic for m in party.group.bot_messages if m.button("Fold")] == [None]
    assert party.group.find(lambda m: m.topic is None and "the game goes on here" in m.text)
    await goes_on(party, mover, None)


@app_story(group=FORUM)
async def test_a_players_page_follows_the_table(party):
    topic, mover = await bet_in_a_topic(party)
    page = await Page.open(party, party.people[mover])
    party.anna.close_topic(party.group, topic)
    await party.wait(1)
    await page.move("call")
    assert page.table["bank"] == 70


@story(group=FORUM)
async def test_with_general_closed_too_it_waits_for_its_topic(party):
    topic, mover = await bet_in_a_topic(party)
    for each in (None, topic):
        party.anna.close_topic(party.group, each)
    await party.wait(3600)
    party.anna.reopen_topic(party.group, topic)
    await party.wait(1)
    await goes_on(party, mover, topic)


@story(group=FORUM)
async def test_with_nowhere_to_go_it_comes_to_where_a_player_asks(party):
    topic, mover = await bet_in_a_topic(party)
    other = party.anna.create_topic(party.group, "Other")
    party.anna.close_topic(party.group, None)
    party.anna.delete_topic(party.group, topic)
    await party.wait(600)
    await party.say(party.boris, "/seka", topic=other)
    await party.wait(1)
    await goes_on(party, mover, other)


@pytest.mark.parametrize("seconds", [100, 800])
@story(group=FORUM)
async def test_it_waits_for_general_to_be_free_and_holds_up_no_other_table(party, seconds):
    topic, mover = await bet_in_a_topic(party)
    await party.say(party.dina, "/seka")
    party.anna.delete_topic(party.group, topic)
    await party.wait(seconds)
    assert "Dina" in (await party.say(party.dina, "/balance")).text
    await party.say(party.dina, "/stop")
    await party.wait(2)
    await goes_on(party, mover, None)


@story(group=FORUM)
async def test_a_lobby_closes_with_its_topic(party):
    topic = party.anna.create_topic(party.group, "Cards")
    await party.say(party.anna, "/seka", topic=topic)
    party.anna.close_topic(party.group, topic)
    await party.wait(1)
    assert (await party.game()).tables == ()
    assert {message.topic for message in party.group.bot_messages} == {topic}


def delete(party, topic):
    party.anna.delete_topic(party.group, topic)


def close_unheard(party, topic):
    party.group.set_closed(topic, True)


@pytest.mark.parametrize("opening", ["/seka", "/tournament", "/seka quiet"])
@pytest.mark.parametrize("end", [delete, close_unheard])
@story(group=FORUM, group_rate=20)
async def test_the_players_of_a_lobby_whose_topic_is_gone_sit_elsewhere_at_once(
    party, end, opening
):
    topic = party.anna.create_topic(party.group, "Cards")
    await party.say(party.anna, opening, topic=topic)
    end(party, topic)
    await party.say(party.anna, "/seka")
    await party.wait(1)
    assert (party.last.topic, party.chips) == (None, {"Anna": 1000})
    assert len((await party.game()).tables) == 1


@story(group=FORUM)
async def test_so_do_those_of_a_table_that_waits_between_hands_by_a_tap(party):
    topic = party.anna.create_topic(party.group, "Cards")
    await party.say(party.anna, "/seka", topic=topic)
    await party.tap(party.boris, "Join")
    await party.tap(party.anna, "Deal")
    await party.play(f"{party.table.mover} Skip, {party.table.mover} Fold")
    await party.tap(party.anna, "Leave")
    await party.wait(20)
    delete(party, topic)
    await party.say(party.dina, "/seka")
    assert (await party.tap(party.boris, "Join")).text == "You are seated."


def close(party, topic):
    party.anna.close_topic(party.group, topic)


@pytest.mark.parametrize("seconds", [1, 30])
@pytest.mark.parametrize("end", [close, close_unheard, delete])
@story(group=FORUM, group_rate=20)
async def test_a_hand_whose_end_was_never_drawn_leaves_no_moves_in_its_topic(party, end, seconds):
    topic, mover = await bet_in_a_topic(party)
    await party.play(f"{mover} Fold")
    outage = party.telegram.inject(Fault.server_error(), chat=party.group, times=None)
    await party.tap(party.people[party.table.mover], "Fold")
    await party.wait(seconds)
    end(party, topic)
    outage.stop()
    await party.wait(60)
    assert not [m for m in party.group.bot_messages if m.topic == topic and m.button("Fold")]


@pytest.mark.parametrize("end", [close, close_unheard])
@story(group=FORUM)
async def test_a_result_stays_in_a_topic_that_is_closed(party, end):
    topic, mover = await bet_in_a_topic(party)
    await party.play(f"{mover} Fold")
    await party.play(f"{party.table.mover} Fold")
    result = party.table.message
    end(party, topic)
    await party.wait(60)
    assert "result" in result.text and not result.is_deleted


@story(group=FORUM)
async def test_a_table_whose_topic_stands_keeps_its_player_and_is_left_as_it_is(party):
    topic = party.anna.create_topic(party.group, "Cards")
    first = await party.say(party.anna, "/seka", topic=topic)
    await party.say(party.dina, "/seka")
    calls = party.calls
    answer = await party.tap(party.anna, "Join")
    assert "at another table" in answer.text and answer.seconds < 1
    assert (party.calls, first.is_deleted, "Anna" in first.text) == (calls, False, True)


@story(group=FORUM)
async def test_a_hand_whose_topic_is_gone_comes_to_the_player_who_asks_for_a_table(party):
    topic, mover = await bet_in_a_topic(party)
    delete(party, topic)
    await party.say(party.boris, "/seka")
    await party.wait(1)
    await goes_on(party, mover, None)


@pytest.mark.parametrize("seconds", [1, 600, slow(3 * 3600)])
@pytest.mark.parametrize("ways", [("remove_bot", "add_bot"), ("mute_bot", "unmute_bot")])
@story()
async def test_a_hand_waits_for_a_bot_that_is_removed_or_muted(party, ways, seconds):
    await party.deal()
    await party.play("Anna Bet 20")
    getattr(party.anna, ways[0])(party.group)
    await party.wait(seconds)
    getattr(party.anna, ways[1])(party.group)
    await party.wait(40)
    await goes_on(party, "Boris", None)


@story()
async def test_a_tap_on_a_table_that_cannot_be_redrawn_says_why(party):
    await party.deal()
    party.anna.mute_bot(party.group)
    await party.tap(party.anna, "Bet 10")
    answer = await party.tap(party.anna, "Bet 10")
    assert answer.show_alert and "not allowed to post here, so the table waits" in answer.text
    assert (await party.tap(party.boris, "My cards")).text[:3].strip()[-1] in "♠♥♦♣"


@story()
async def test_after_a_week_the_bets_go_back(party):
    await party.deal()
    await party.play("Anna Bet 20")
    party.anna.remove_bot(party.group)
    await party.wait(1)
    await party.stage.kill_copies()
    await party.wait(WEEK)
    await party.stage.start_copy()
    await party.wait(2)
    assert await bets_are_back(party)
    party.anna.add_bot(party.group)
    await party.wait(1)
    await party.tap(party.anna, "Play", party.last)
    assert party.chips == {"Anna": 1000}


@pytest.mark.parametrize(
    "fault",
    [
        Fault.error(400, "Bad Request: chat not found"),
        Fault.error(400, "Bad Request: TOPIC_CLOSED"),
        Fault.error(403, "Forbidden: bot was kicked from the supergroup chat"),
        Fault.error(403, "Forbidden: bot is not a member of the group chat"),
        Fault.error(403, "Forbidden: the group chat was deleted"),
        Fault.error(403, "Forbidden: bot was blocked by the user"),
    ],
)
@story()
async def test_a_chat_that_is_gone_is_tried_ever_more_seldom_and_folds_nobody(party, fault):
    await party.deal()
    refusals = party.telegram.inject(fault, chat=party.group, times=None)
    await party.tap(party.anna, "Bet 10")
    await party.wait(600)
    assert ((await party.game()).tables[0].hand.moves, refusals.hits) == (1, 12)
    await party.stage.kill_copies()
    await party.wait(WEEK)
    await party.stage.start_copy()
    await party.wait(600)
    assert await bets_are_back(party)
    assert refusals.hits <= 14


@pytest.mark.parametrize("typed", ["/start", "/start@seka_bot play"])
@pytest.mark.parametrize("seconds", [0, 1])
@story(group=FORUM)
async def test_start_in_a_topic_greets_though_general_is_closed(party, typed, seconds):
    forum = party.telegram.group("New", party.anna, forum=True)
    topic = party.anna.create_topic(forum, "Cards")
    party.anna.close_topic(forum, None)
    party.anna.add_bot(forum, admin=True)
    await party.wait(seconds)
    party.anna.say(forum, typed, topic=topic)
    await party.wait(1)
    assert [(m.topic, bool(m.button("Play"))) for m in forum.bot_messages] == [(topic, True)]


@story()
async def test_start_is_answered_each_time_but_an_adding_by_link_greets_once(party):
    group = party.telegram.group("New", party.anna)
    party.anna.add_bot(group)
    for count, typed in enumerate(["/start@seka_bot play", "/start", "/start"], 1):
        await party.wait(1)
        party.anna.say(group, typed)
        await party.wait(1)
        assert len(group.bot_messages) == count
