"""Dealing with no seat, pausing, and starting without the late."""

import pytest

from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import club, copy_of, follow, move, reach, tap, write
from tests.tgbot.miniapp.pages import Page, app_story

WHO_MAY = "That is for whoever opened or planned this game, and for"
PAUSED = "paused the game. It goes on within an hour."


def labels(message):
    return [button.text for button in message.buttons]


async def opened_by_boris(party, command="/seka", **how):
    """He has no seat, and is no admin."""
    await party.say(party.boris, command, **how)
    for person in (party.chary, party.dina):
        await party.tap(person, "Join")
    await party.tap(party.boris, "Leave")


async def fold_out(party):
    while party.table.mover:
        await party.play(f"{party.table.mover} {'Skip' if party.table.button('Skip') else 'Fold'}")


@pytest.mark.parametrize("name", ["Anna", "Boris"])
@pytest.mark.parametrize("way", ["button", "typed", "menu", "private"])
@story(group={"forum": True})
async def test_an_admin_or_the_opener_deals_with_no_seat(party, name, way):
    person, topic = party.people[name], party.anna.create_topic(party.group, "Cards")
    await opened_by_boris(party, topic=topic)
    await party.tap(party.anna, "Join")
    await party.tap(party.anna, "Leave")
    assert "not seated" in (await party.tap(party.telegram.user("Egor"), "Deal")).text
    if way == "button":
        await party.tap(person, "Deal")
    elif way == "menu":
        await party.tap(person, "Organiser")
        await party.tap(person, "Deal", party.last)
        assert not party.group.find(lambda message: message.text.startswith("Organiser"))
    elif way == "typed":
        await party.say(person, "/deal", topic=topic)
    else:
        await write(party, person, "/deal")
    assert (party.table.bank, list(party.chips)) == (20, ["Chary", "Dina"])


@story()
async def test_the_one_button_is_on_the_lobby_alone_and_tells_others_who_may(party):
    await party.seat()
    answer = await party.tap(party.boris, "Organiser")
    assert answer.show_alert and WHO_MAY in answer.text and len(party.group.bot_messages) == 1
    await party.tap(party.anna, "Organiser")
    menu = party.last
    assert labels(menu) == ["Deal", "Keep someone out", "Done"]
    assert WHO_MAY in (await party.tap(party.boris, "Done", menu)).text
    assert "not begun" in (await party.say(party.anna, "/pause")).text
    await party.tap(party.anna, "Deal", menu)
    seen = labels(party.table.message)
    await fold_out(party)
    assert not {"⚙️ Organiser", "Pause", "Resume"} & {*seen, *labels(party.table.message)}
    assert not (await write(party, party.anna, "/seka")).button("Organiser")


@pytest.mark.parametrize("way", ["table", "notice", "typed", "private", "hour"])
@story()
async def test_a_pause_waits_for_the_hand_and_ends(party, way):
    await opened_by_boris(party)
    await party.tap(party.boris, "Deal")
    assert WHO_MAY in (await party.say(party.chary, "/pause")).text
    assert "nothing after it" in (await party.say(party.boris, "/pause 10 min")).text
    notice = await party.say(party.boris, "/pause please")
    assert PAUSED in notice.text and "A pause follows this hand." in party.table.text
    await fold_out(party)
    await party.wait(59 * 60)
    assert party.table.is_result and PAUSED in party.table.text
    assert WHO_MAY in (await party.tap(party.chary, "Resume")).text
    if way in ("table", "notice"):
        await party.tap(party.boris, "Resume", notice if way == "notice" else None)
    elif way == "typed":
        await party.say(party.anna, "/Resume!")
    elif way == "private":
        assert "The game goes on." in (await write(party, party.boris, "/resume")).text
    await party.wait(70 if way == "hour" else 10)
    assert party.table.mover and "hand 2" in party.table.text
    assert "not paused" in (await party.say(party.boris, "/resume")).text


@story()
async def test_the_planner_starts_without_the_late_and_the_line_gets_their_seats(party):
    crowd = Crowd(party, 12)
    await crowd.sign_up(party.boris, 11)
    for person in (crowd.people[0], crowd.people[11]):
        await crowd.tap(person, "Join")
    await crowd.tap(party.boris, "Organiser")
    menu = party.last
    assert f"for {', '.join(crowd.names[1:9])} and 2 more." in menu.text
    assert labels(menu) == ["Deal", "Start without the late", "Done"]
    admins = await party.say(party.anna, "/organiser")
    assert "Only an admin" in (await party.tap(party.boris, "Keep someone out", admins)).text
    await party.tap(party.boris, "Start without the late", menu)
    assert (crowd.table.bank, len(crowd.table.seats)) == (20, 2)
    assert (await party.game()).tables[0].gathering.held == ()


@story()
async def test_the_board_pauses_every_table_and_only_the_organisers_copy_resumes(party):
    crowd = await Crowd.gather(party, 12, "/tournament")
    await crowd.tap(party.anna, "Deal")
    await party.wait(20)
    await crowd.tap(party.anna, "Organiser", crowd.board)
    await party.tap(party.anna, "Pause", party.last)
    copies = lambda: map(crowd.copy, crowd.people)  # noqa: E731
    await crowd.play_until(lambda: all(PAUSED in c.text for c in copies()), "Fold", "Skip")
    await party.wait(60)
    assert PAUSED in crowd.board.text
    assert [bool(copy.button("Resume")) for copy in copies()] == [True] + [False] * 11
    await crowd.tap(crowd.people[0], "Resume", crowd.copy(crowd.people[0]).message)
    await party.wait(10)
    assert sum(bool(copy.moves) for copy in copies()) == 2


@story()
async def test_a_clubs_founder_runs_a_game_that_they_do_not_play(party):
    players = party.boris, party.chary
    await club(party, party.anna, *players)
    await write(party, party.anna, "/stop")
    await write(party, party.boris, "/seka")  # which is practice, and must not take /pause
    await follow(party, party.chary, party.anna.private.find(lambda m: m.links).links[0])
    await tap(party, party.chary, "Join")
    await tap(
        party,
        party.boris,
        "Join",
        party.boris.private.find(lambda m: "Club" in m.text and m.button("Join")),
    )
    assert not copy_of(party.chary).button("Organiser")
    assert "club's founder" in (await write(party, party.chary, "/pause")).text
    menu = await write(party, party.anna, "/organiser")
    await tap(party, party.anna, "Deal", menu)
    assert "club's founder" in (await write(party, party.boris, "/pause")).text
    notice = await write(party, party.anna, "/pause")
    for kind in ("Skip", "Fold"):
        await move(party, players, kind)
    await party.wait(60)
    assert PAUSED in copy_of(party.chary).text and not copy_of(party.chary).button("Resume")
    await tap(party, party.anna, "Resume", notice)
    await party.wait(10)
    assert copy_of(party.chary).mover


@story()
async def test_a_clubs_lobby_has_the_button_for_its_founder(party):
    await club(party, party.anna, party.boris, party.chary)
    assert [bool(copy_of(p).button("Organiser")) for p in (party.anna, party.boris)] == [
        True,
        False,
    ]
    await tap(party, party.anna, "Leave")
    await tap(party, party.anna, "Deal")
    assert copy_of(party.boris).bank == 20


@story()
async def test_with_no_game_a_private_pause_says_what_it_is_for(party):
    await write(party, party.anna, "/seka")
    assert "a game that you run" in (await write(party, party.anna, "/pause")).text


@story()
async def test_someone_in_line_can_leave_it_from_their_private_chat(party):
    crowd = await Crowd.gather(party, 12)
    await reach(party, crowd.people[11])
    await write(party, crowd.people[11], "/leave")
    assert "In line" not in crowd.table.text


@app_story()
async def test_the_page_offers_the_organiser_resume(party):
    await party.deal(2)
    await party.say(party.anna, "/pause")
    await fold_out(party)
    pages = [await Page.open(party, person) for person in (party.anna, party.boris)]
    offered = [[offer["do"] for offer in page.me.get("buttons", [])] for page in pages]
    assert ["resume" in each for each in offered] == [True, False]


@pytest.mark.parametrize("end", ["typed", "table", "hour", "stop"])
@story(group={"forum": True})
async def test_no_button_to_resume_outlasts_the_pause_in_any_chat(party, end):
    topic = party.anna.create_topic(party.group, "Cards")
    await opened_by_boris(party, topic=topic)
    await party.tap(party.boris, "Deal")
    await write(party, party.boris, "/pause")
    await party.say(party.anna, "/organiser", topic=topic)
    await fold_out(party)

    def buttons():
        messages = [*party.group.bot_messages, *party.boris.private.bot_messages]
        return sum("Resume" in labels(message) for message in messages)

    assert buttons() == 3
    if end == "table":
        await party.tap(party.boris, "Resume")
    elif end != "hour":
        await party.say(party.anna, "/stop" if end == "stop" else "/resume", topic=topic)
    await party.wait(3610 if end == "hour" else 10)
    assert buttons() == 0


@story(group={"forum": True})
async def test_the_menu_in_a_topic_becomes_the_notice_and_then_says_that_the_game_goes_on(party):
    topic = party.anna.create_topic(party.group, "Cards")
    await opened_by_boris(party, topic=topic)
    await party.tap(party.boris, "Deal")
    menu = await party.say(party.boris, "/organiser", topic=topic)
    await party.tap(party.boris, "Pause", menu)
    await party.tap(party.boris, "Resume", menu)
    await party.wait(10)
    assert (menu.text, labels(menu), menu.is_deleted) == ("The game goes on.", [], False)


@story()
async def test_a_stops_notice_in_private_goes_when_the_stop_is_taken_back(party):
    await opened_by_boris(party)
    await party.tap(party.boris, "Deal")
    notices = []
    for hands in (5, 3):
        await write(party, party.boris, f"/stop {hands}")
        await party.wait(5)
        notices.append(party.boris.private.last_from_bot)
    assert [notice.is_deleted for notice in notices] == [True, False]
    await party.say(party.dina, "/stop cancel")
    assert notices[1].is_deleted


@pytest.mark.parametrize("command", ["/deal", "/fold", "/bet 20"])
@story()
async def test_a_player_who_tries_to_go_on_hears_of_the_pause(party, command):
    await party.deal()
    await party.say(party.anna, "/pause")
    await fold_out(party)
    answer = await party.say(party.boris, command)
    assert answer.text.startswith("Boris: ") and answer.text.count("has paused the game") == 1


@story()
async def test_a_typed_join_to_a_private_table_promises_no_hand_to_someone_unreached(party):
    crowd = await Crowd.gather(party, 14)
    await party.say(party.anna, "/deal")
    await party.wait(10)
    await party.say(party.dina, "/join")
    assert party.group.find(
        lambda message: message.text == "Dina: tap Join, so that I can send you the table."
    )
    assert not party.group.find(lambda message: "You play from" in message.text)
    await crowd.come_in(party.dina)
    assert "Table 2" in party.dina.private.last_from_bot.text
