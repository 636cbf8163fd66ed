"""/notify and /schedule. A story begins on Friday 15 January 2027, at 09:00 in Berlin."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.support.party import story
from tests.support.private import club, tap, write
from tgbot.chat.render.buttons import Button, button_data


async def skip_to(party, text):
    """The bot is stopped meanwhile, which also shows that a plan survives that."""
    moment = datetime.fromisoformat(f"2027-{text}").replace(tzinfo=ZoneInfo("Europe/Berlin"))
    await party.stage.kill_copies()
    await party.wait(moment.timestamp() - party.stage.world.now() - 3)
    await party.stage.start_copy()
    await party.wait(6)


def lines(card):
    """But for the reader's own time."""
    head, _own, *rest = card.text.split("\n")
    return head, *rest


def labels(message):
    return [button.text for button in message.buttons]


def live_cards(party):
    return [message for message in party.group.bot_messages if message.button("I am in")]


async def plan(party, text):
    menu = await party.say(party.boris, f"/schedule {text}")
    await party.tap(party.boris, "Berlin 09:00", menu)
    return menu


@story()
async def test_those_who_asked_are_called_five_to_a_message_and_not_again_soon(party):
    guests = [party.telegram.user(f"Guest {letter}") for letter in "EFGHIJ"]
    for person in (*guests, party.anna, party.boris, party.boris):
        await party.say(person, "/notify")
    for _ in range(2):
        await party.say(party.anna, "/seka")
        await party.say(party.anna, "/stop")
    calls = [message for message in party.group.bot_messages if "🔔" in message.text]
    assert [len(message.mentioned) for message in calls] == [5, 1]
    assert all(any(message.buzzes(guest) for message in calls) for guest in guests)
    assert (party.mentions(party.anna), party.mentions(party.boris)) == (0, 0)
    guests[0].leave(party.group)
    await party.wait()
    await skip_to(party, "01-15 12:01")
    await party.say(party.anna, "/tournament")
    assert [party.mentions(guest) for guest in guests] == [1, 2, 2, 2, 2, 2]


@story()
async def test_a_planned_game_collects_reminds_and_opens(party):
    card = await plan(party, "fri 20:00")
    for person, label in (
        (party.chary, "I am in"),
        (party.dina, "I am in"),
        (party.dina, "Not me"),
    ):
        await party.tap(person, label, card)
    assert lines(card) == ("📅 Seka · Fri, Jan 15 20:00 (Berlin)", "Coming: Boris and Chary")
    await skip_to(party, "01-15 19:30")
    assert party.last.text == "🔔 Boris and Chary: the game begins within half an hour."
    await skip_to(party, "01-15 20:00")
    await party.tap(party.chary, "Join")
    assert (party.chips, party.mentions(party.boris)) == ({"Chary": 1000}, 2)
    assert "no longer planned" in (await party.tap(party.dina, "I am in", card)).text


@story()
async def test_by_buttons_alone_and_cancelled_by_its_planner_or_an_admin(party):
    menu = await plan(party, "")
    for label in ("Tomorrow", "21:00", "Every week"):
        await party.tap(party.boris, label, menu)
    assert "Sat, Jan 16 21:00 (Berlin) · Every week" in menu.text
    assert "Only its planner" in (await party.tap(party.chary, "Cancel", menu)).text
    assert "Only its planner" in (await party.say(party.chary, "/schedule move 8pm")).text
    assert "Only an admin" in (await party.say(party.chary, "/schedule zone Paris")).text
    for _ in range(2):
        await party.tap(party.anna, "Cancel", menu)
    await skip_to(party, "01-16 21:00")
    assert (menu.text, party.table) == ("The game is cancelled.", None)


@story()
async def test_those_who_are_coming_hear_of_a_move_and_of_a_cancellation(party):
    card = await plan(party, "fri 20:00")
    await party.tap(party.chary, "I am in", card)
    await party.say(party.boris, "/schedule move to fri 21:00")
    call, moved = party.group.bot_messages[-2:]
    assert moved.text.endswith("21:00 (Berlin)\nComing: Boris and Chary")
    assert call.text == "🔔 Chary: the game has moved to Fri, Jan 15 21:00 (Berlin)."
    await party.tap(party.dina, "I am in", moved)
    assert moved.text.endswith("21:00 (Berlin)\nComing: Boris, Chary, and Dina")
    await party.say(party.boris, "/schedule cancel")
    assert [party.mentions(person) for person in (party.boris, party.chary, party.dina)] == [
        0,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("text", "label", "when"),
    [
        ("sun 21:00", "Move", "Sun, Jan 17 21:00"),
        ("in 2 hours", "Move", "Fri, Jan 15 11:00"),
        ("move to sat", "21:00", "Sat, Jan 16 21:00"),
        ("move to sat 9pm", None, "Sat, Jan 16 21:00"),
        ("move to 21:00", None, "Sun, Jan 17 21:00"),
    ],
)
@story()
async def test_a_weekly_game_that_moves_stays_weekly(party, text, label, when):
    await plan(party, "every sun 20:00")
    card = await party.say(party.boris, f"/schedule {text}")
    if label:
        await party.tap(party.boris, label, card)
    assert f"{when} (Berlin) · Every week" in card.text
    await party.tap(party.boris, "Every week", card)
    assert "Every week" not in card.text


@pytest.mark.parametrize(
    ("planned", "text", "choices"),
    [
        ("fri 20:00", "21:00", ["Move to Fri, Jan 15 21:00", "Add Fri, Jan 15 21:00"]),
        ("sun 20:00", "21:00", ["Move to Sun, Jan 17 21:00", "Add Fri, Jan 15 21:00"]),
        ("sun 20:00", "00:30", ["Move to Mon, Jan 18 00:30", "Add Sat, Jan 16 00:30"]),
        ("fri 20:00", "move 08:00", ["Move to Sat, Jan 16 08:00"]),
        ("fri 21:00", "move 08:00", ["Move to Sat, Jan 16 08:00"]),
        ("24.01 20:00", "move sun 21:00", [f"Move to Sun, Jan {day} 21:00" for day in (17, 24)]),
        ("every fri 20:00", "in 10 min", ["Move to Fri, Jan 15 09:10", "Add Fri, Jan 15 09:10"]),
        ("every fri 20:00", "sat 8pm", ["Move to Sat, Jan 16 20:00", "Add Sat, Jan 16 20:00"]),
    ],
)
@story()
async def test_a_new_time_changes_no_plan_unasked(party, planned, text, choices):
    card = await plan(party, planned)
    before = card.text
    menu = await party.say(party.boris, f"/schedule {text}")
    assert ([label[2:] for label in labels(menu)], card.text) == (choices, before)


@story()
async def test_an_ambiguous_day_with_no_hour_offers_the_hours_of_both(party):
    menu = await plan(party, "next sun")
    assert {button.text[:-6] for button in menu.buttons} == {"Sun, Jan 17", "Sun, Jan 24"}


@story()
async def test_a_group_plans_and_is_corrected_in_its_own_language(party):
    await party.say(party.anna, "/language uk")
    await party.say(party.anna, "/schedule zone Львів")
    assert "/schedule щопʼятниці о 20:00" in (await party.say(party.anna, "/schedule колись")).text
    card = await party.say(party.anna, "/schedule післязавтра 20:00 турнір")
    assert "Турнір · нд, 17 січ. 20:00 (Київ)" in card.text


@story()
async def test_a_plan_has_one_live_card(party):
    cards = [await plan(party, "fri 20:00")]
    for words in ("", "move to fri 21:00", "zone Moscow"):
        cards.append(await party.say(party.boris, f"/schedule {words}"))
        assert live_cards(party) == cards[-1:]
    assert lines(cards[-1]) == ("📅 Seka · Fri, Jan 15 21:00 (Moscow)", "Coming: Boris")
    await party.say(party.boris, "/schedule cancel")
    assert [(card.text, len(card.buttons)) for card in cards] == [
        *[("📅 This card is old. /schedule shows the plan.", 0)] * 3,
        ("The game is cancelled.", 0),
    ]


@story()
async def test_cancel_needs_a_second_tap_by_the_same_person_within_a_minute(party):
    card = await plan(party, "fri 20:00")
    for person, pause in ((party.anna, 0), (party.boris, 61), (party.boris, 0)):
        answer = await party.tap(person, "Cancel", card)
        assert ("again" in answer.text, answer.show_alert, "20:00" in card.text) == (True,) * 3
        await party.wait(pause)
    await party.tap(party.boris, "Cancel", card)
    assert card.text == "The game is cancelled."


@story()
async def test_a_game_in_half_an_hour_opens_then(party):
    card = await plan(party, "in 30 min")
    assert "Fri, Jan 15 09:30" in card.text
    assert "at most a year" in (await party.say(party.boris, "/schedule in 9999 hours")).text
    await skip_to(party, "01-15 09:30")
    assert party.table.button("Deal")


@story()
async def test_a_planned_tournament_stays_one_through_its_menus_and_a_move(party):
    menu = await plan(party, "fast svara tournament")
    for label in ("Tomorrow", "21:00"):
        await party.tap(party.boris, label, menu)
    assert menu.text.startswith("📅 Svara · Tournament · fast · Sat, Jan 16 21:00")
    await party.say(party.boris, "/schedule move to fri 20:00")
    await skip_to(party, "01-15 20:00")
    assert party.table.text.startswith("Svara · Tournament · fast\n")


@story()
async def test_what_is_played_can_be_changed_without_the_time(party):
    card = await plan(party, "fri 20:00, tournament")
    assert card.text.startswith("📅 Seka · Tournament · Fri, Jan 15 20:00")
    assert "Only its planner" in (await party.say(party.chary, "/schedule seka 21")).text
    card = await party.say(party.boris, "/schedule seka 21")
    assert card.text.startswith("📅 Seka 21 · Fri, Jan 15 20:00")
    card = await party.say(party.boris, "/schedule tournament")
    assert card.text.startswith("📅 Seka 21 · Tournament · Fri, Jan 15 20:00")


@story()
async def test_the_question_of_the_zone_can_be_answered_by_a_reply(party):
    question = await party.say(party.boris, "/schedule fri 20:00")
    await party.say(party.boris, "paris", reply_to=question)
    assert lines(party.last) == ("📅 Seka · Fri, Jan 15 20:00 (Paris)", "Coming: Boris")


@story()
async def test_a_planner_who_corrects_the_zone_keeps_the_hour(party):
    await plan(party, "every fri 20:00")
    card = await party.say(party.boris, "/schedule zone Moscow")
    assert "Fri, Jan 15 20:00 (Moscow) · Every week" in card.text
    await skip_to(party, "01-15 18:00")
    assert party.table.button("Deal")


@story()
async def test_an_ambiguous_date_is_asked_about_and_a_bad_one_explained(party):
    menu = await plan(party, "03/04 20:00")
    assert [button.text for button in menu.buttons] == ["Thu, Mar 4 20:00", "Sat, Apr 3 20:00"]
    assert (await party.stage.document(party.group)).chat.calendar.plans == []
    for text, cause in (("soon", "not understand: soon"), ("today 07:00", "has passed")):
        assert cause in (await party.say(party.boris, f"/schedule {text}")).text


@story()
async def test_a_weekly_game_keeps_its_hour_in_summer_and_stops_when_nobody_comes_twice(party):
    await plan(party, "weekly 21.03 20:00")
    await skip_to(party, "03-21 20:00")
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    await party.say(party.anna, "/stop")
    for eve, day in (("03-27", "03-28"), ("04-03", "04-04")):
        await skip_to(party, f"{eve} 20:00")
        assert party.last.text.endswith("20:00 (Berlin)\nWho is coming?")
        await skip_to(party, f"{day} 19:59")
        assert (await party.game()).tables == ()
        await party.wait(60)
        assert party.table.button("Deal")
    await skip_to(party, "04-10 20:00")
    assert party.group.find(lambda message: "weekly game has stopped" in message.text)
    assert (await party.stage.store.snapshot(party.key)).due is None


@story()
async def test_a_game_that_an_outage_made_hours_late_is_not_opened(party):
    await plan(party, "8pm")
    await skip_to(party, "01-16 03:00")
    assert (party.table, party.mentions(party.boris)) == (None, 0)
    await party.wait(10)
    assert (
        "Fri, Jan 15 20:00 (Berlin): I was offline at the time of the planned game"
        in party.last.text
    )
    assert not party.group.find(lambda message: message.button("I am in"))
    assert sum("I was offline" in message.text for message in party.group.bot_messages) == 1
    assert party.last.text.endswith("Sorry!")


@pytest.mark.parametrize("end", ["close_topic", "delete_topic"])
@story(group={"forum": True})
async def test_those_coming_hear_in_general_that_a_plan_has_lost_its_topic(party, end):
    topic, other = (party.anna.create_topic(party.group, name) for name in ("Cards", "Talk"))
    await party.say(party.anna, "/schedule zone Berlin")
    await party.say(party.boris, "/schedule 8pm", topic=topic)
    party.anna.close_topic(party.group, other)
    await party.wait(10)
    assert party.mentions(party.boris) == 0
    getattr(party.anna, end)(party.group, topic)
    await party.wait(10)
    await skip_to(party, "01-15 19:31")  # Of a deleted topic, only a failed post tells.
    await party.wait(10)
    assert party.last.text.startswith("🔔 Boris: The game is cancelled, as its topic is closed.")
    assert [m.topic for m in party.group.bot_messages if m.mentioned] == [None]
    assert party.last.buzzes(party.boris)


@pytest.mark.parametrize(
    ("text", "comes", "back_at", "news"),
    [
        ("8pm", True, "01-15 20:00", ["🔔 Boris: The game is cancelled"]),
        ("8pm", False, "01-15 20:00", []),
        ("8pm", True, "01-15 23:00", ["I was offline"]),
        ("every fri 8pm", True, "01-15 20:00", ["🔔 Boris: The game is cancelled"]),
        ("every fri 8pm", False, "01-15 20:00", ["🔔 The game is cancelled"]),
        ("every fri 8pm", True, "01-15 23:00", ["I was offline", "🔔 The game is cancelled"]),
    ],
)
@story(group={"forum": True})
async def test_a_topic_that_is_deleted_after_the_reminder(party, text, comes, back_at, news):
    topic = party.anna.create_topic(party.group, "Cards")
    await party.say(party.anna, "/schedule zone Berlin")
    card = await party.say(party.boris, f"/schedule {text}", topic=topic)
    await party.tap(party.boris, "I am in" if comes else "Not me", card)
    await skip_to(party, "01-15 19:45")
    party.anna.delete_topic(party.group, topic)
    before = len(party.group.bot_messages)
    await skip_to(party, back_at)
    await party.wait(30)
    told = [message.text for message in party.group.bot_messages[before:]]
    assert len(told) == len(news) and all(map(str.__contains__, told, news)), told


@story()
async def test_a_weekly_game_that_was_missed_shows_its_next_date(party):
    await plan(party, "every fri 8pm")
    await skip_to(party, "01-16 03:00")
    await party.wait(10)
    assert "I was offline" in party.last.text
    assert party.last.text.endswith("The next game: Fri, Jan 22 20:00 (Berlin).")
    assert "Fri, Jan 22 20:00" in party.group.find(lambda message: message.button("I am in")).text


@story()
async def test_a_monthly_season_ends_with_its_champion_who_is_remembered(party):
    await party.say(party.anna, "/schedule zone Berlin")
    await party.say(party.anna, "/settings seasons monthly")
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    await party.say(party.anna, "/stop")
    await skip_to(party, "01-31 23:59")
    assert party.last.text.startswith("Summary")
    await party.wait(60)
    assert party.last.text.startswith("👑 Season 1: Anna +10\n")
    assert await party.balance(party.boris) == "Boris: You have 1,000 chips."
    await skip_to(party, "04-01 00:00")
    stats = (await party.say(party.boris, "/stats")).text
    assert (stats.endswith("Champions\nSeason 1: Anna +10"), (await party.game()).season) == (
        True,
        2,
    )


@story()
async def test_deleting_removes_a_player_from_the_lists_the_records_and_the_titles(party):
    await party.say(party.boris, "/notify")
    await plan(party, "8pm")
    await party.deal(2)
    await party.play("Anna Skip, Anna Fold")
    await party.tap(party.anna, "Start a new", await party.say(party.anna, "/settings new season"))
    await party.say(party.anna, "/stop")
    page = await party.say(party.boris, "/privacy")
    for _ in range(2):
        await party.tap(party.boris, "Delete", page)
    stored = repr(await party.stage.store.snapshot(party.key))
    assert ("Boris" in stored, str(party.boris.id) in stored) == (False, False)
    await party.say(party.boris, "/seka")
    stats = (await party.say(party.boris, "/stats")).text
    assert (stats.startswith("You have played no hand"), "Boris" in stats) == (True, False)


@story()
async def test_a_weekly_game_goes_on_for_whoever_signs_up_after_its_second_miss(party):
    await plan(party, "every fri 20:00")
    for moment in ("01-15 20:00", "01-21 20:00", "01-22 20:00", "01-24 12:00"):
        await skip_to(party, moment)
    await party.tap(party.chary, "I am in", *live_cards(party))
    for moment in ("01-28 20:00", "01-29 19:30"):
        await skip_to(party, moment)
    assert party.last.text == "🔔 Chary: the game begins within half an hour."
    for moment in ("01-29 20:00", "02-04 20:00"):
        await skip_to(party, moment)
    await party.wait(30)
    assert party.group.find(lambda message: "weekly game has stopped" in message.text)
    assert not any(message.button("I am in") for message in party.group.bot_messages)


@pytest.mark.parametrize(
    ("planned", "opened", "heading", "is_replaced"),
    [
        ("fast tournament", "/seka", "Seka · Tournament · fast", True),
        ("fast tournament", "/tournament", "Seka · Tournament · fast", True),
        ("svara", "/seka", "Svara · bets", True),
        ("", "/tournament", "Seka · bets", True),
        ("", "/seka svara", "Svara · bets", False),
        ("tournament", "/tournament", "Seka · Tournament", False),
    ],
)
@story()
async def test_a_plan_replaces_an_undealt_lobby_of_another_game_and_calls_its_people_too(
    party, planned, opened, heading, is_replaced
):
    await plan(party, f"in 10 min {planned}")
    await party.say(party.anna, opened)
    await party.wait(11 * 60)
    assert party.table.text.startswith(heading)
    assert ("Anna" in party.chips, party.mentions(party.anna)) == (not is_replaced, is_replaced)
    assert party.mentions(party.boris) == 1


@pytest.mark.parametrize(
    ("planned", "start"),
    [("fri 20:00", "That game is no"), ("every fri 20:00", "Fri, Jan 22 20:00 (Berlin): You are")],
)
@story()
async def test_whoever_taps_a_card_late_is_pointed_to_the_table(party, planned, start):
    card = await plan(party, planned)
    await skip_to(party, "01-15 20:00")
    answer = (await party.tap(party.dina, "I am in", card)).text
    assert answer.startswith(start)
    assert answer.endswith("A table is open now: /seka shows it.")


@story()
async def test_a_date_that_has_just_passed_is_shown_with_next_year(party):
    assert "Fri, Jan 14, 2028 20:00" in (await plan(party, "14.01 20:00")).text


@pytest.mark.parametrize("text", ["завтра в 20 турнир по сваре", "tournament of svara sat 20:00"])
@story()
async def test_a_tournament_may_be_of_a_game(party, text):
    await plan(party, text)
    assert "Svara · Tournament · Sat, Jan 16 20:00" in party.last.text


@story()
async def test_only_those_who_were_called_have_quiet_hours(party):
    await party.say(party.anna, "/notify")
    for opener, calls in ((party.anna, 0), (party.boris, 1), (party.boris, 1)):
        await party.say(opener, "/seka")
        await party.say(opener, "/stop")
        assert party.mentions(party.anna) == calls


@story()
async def test_one_who_opens_a_table_is_called_to_the_next_though_others_were_to_theirs(party):
    for person in (party.anna, party.boris):
        await party.say(person, "/notify")
    for opener in (party.anna, party.chary):
        await party.say(opener, "/seka")
        await party.say(opener, "/stop")
    assert (party.mentions(party.anna), party.mentions(party.boris)) == (1, 1)


@story()
async def test_a_card_and_a_move_give_the_time_for_each_readers_own_zone(party):
    card = await plan(party, "fri 20:00")
    await party.tap(party.chary, "I am in", card)
    card = await party.say(party.boris, "/schedule move to 21:00")
    at = datetime(2027, 1, 15, 21, tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    for message in (card, party.group.find(lambda message: "has moved" in message.text)):
        [date] = [entity for entity in message.entities if entity.type == "date_time"]
        assert (date.extra["unix_time"], date.extra["date_time_format"][-1]) == (at, "t")


@pytest.mark.parametrize(
    ("text", "start", "taps", "planned"),
    [
        ("Wed 20th", "At which", ["19:00"], "Wed, Jan 20 19:00 (Berlin)"),
        ("sat 8pm <EST>", "I did not understand: <EST>", ["20:00"], "Sat, Jan 16 20:00 (Berlin)"),
        ("sat-ish", "I did not", ["Another time", "Sun", "21:00"], "Sun, Jan 17 21:00 (Berlin)"),
        ("whenever", "I did not understand: whenever", ["Today", "22:00"], "Jan 15 22:00 (Berlin)"),
        ("weekly", "Every week · On which day", ["Sun", "21:00"], "21:00 (Berlin) · Every week"),
        ("31.10 02:30", "At which", ["02:30 CET"], "Oct 31, 2027 02:30 CET (Berlin)"),
    ],
)
@story()
async def test_buttons_finish_what_was_not_wholly_understood(party, text, start, taps, planned):
    menu = await plan(party, text)
    assert menu.text.startswith(start)
    for label in taps:
        await party.tap(party.boris, label, menu)
    assert lines(menu)[0].endswith(planned)


@pytest.mark.parametrize("how", ["zone by button", "zone by reply", "hour", "move"])
@story()
async def test_a_plan_stays_its_organisers_whoever_helps(party, how):
    question = await party.say(party.boris, "/schedule sat" + " 20:00" * (how != "hour"))
    if how == "zone by reply":
        await party.say(party.chary, "Berlin", reply_to=question)
    else:
        await party.tap(party.chary, "Berlin 09:00", question)
    if how == "hour":
        await party.tap(party.chary, "20:00", question)
    if how == "move":
        await party.say(party.anna, "/schedule move to sat 21:00")
    assert "Only its planner" in (await party.say(party.chary, "/schedule отменить")).text
    card = await party.say(party.boris, "/schedule move to sun 19:00")
    assert lines(card) == ("📅 Seka · Sun, Jan 17 19:00 (Berlin)", "Coming: Boris")
    assert (await party.say(party.boris, "/schedule отменить")).text == "The game is cancelled."


@story()
async def test_five_plans_are_listed_and_a_sixth_is_refused(party):
    card = await plan(party, "every fri 20:00")
    await party.tap(party.chary, "Another time", card)
    menu = party.last
    for label in ("Tomorrow", "19:00", "Add"):
        await party.tap(party.chary, label, menu)
    assert lines(menu) == ("📅 Seka · Sat, Jan 16 19:00 (Berlin)", "Coming: Chary")
    await party.tap(party.dina, "Add a plan", await party.say(party.dina, "/schedule"))
    menu = party.last
    for label in ("Today", "12:00"):
        await party.tap(party.dina, label, menu)
    for day in ("sun", "mon"):
        await party.say(party.dina, f"/schedule add {day} 20:00 tournament")
    assert "5 plans are the most" in (await party.say(party.dina, "/schedule add 8pm")).text
    menu = await party.say(party.dina, "/schedule tue 20:00")
    assert "5 plans are the most" in menu.text
    assert [label.split()[1] for label in labels(menu)] == ["Move"] * 3  # her own
    listed = await party.say(party.anna, "/schedule")
    assert [label[4:] for label in labels(listed)] == [
        *("Fri, Jan 15 12:00", "Fri, Jan 15 20:00", "Sat, Jan 16 19:00"),
        *("Sun, Jan 17 20:00", "Mon, Jan 18 20:00"),
    ]
    await party.tap(party.anna, "Sat", listed)
    await party.tap(party.anna, "I am in", party.last)
    assert (lines(party.last)[1], lines(card)[1]) == ("Coming: Chary and Anna", "Coming: Boris")


@story()
async def test_with_several_plans_it_asks_which_to_cancel_move_or_change(party):
    friday = await plan(party, "fri 20:00")
    await party.say(party.chary, "/schedule add sat 20:00")
    await party.tap(party.anna, "Sat", await party.say(party.anna, "/schedule tournament"))
    saturday = await party.say(party.chary, "/schedule 21:00")
    await party.tap(party.chary, "Move to Sat", saturday)
    assert lines(saturday)[0] == "📅 Seka · Tournament · Sat, Jan 16 21:00 (Berlin)"
    menu = await party.say(party.anna, "/schedule cancel")
    assert "Only its planner" in (await party.tap(party.chary, "Fri", menu)).text
    await party.tap(party.chary, "Sat", menu)
    assert saturday.text == menu.text == "The game is cancelled."
    assert lines(friday)[0] == "📅 Seka · Fri, Jan 15 20:00 (Berlin)"
    assert lines(friday) == lines(await party.say(party.dina, "/schedule"))


@story()
async def test_a_plan_is_not_made_twice_or_cancelled_by_the_name_of_another_day(party):
    card = await plan(party, "fri 20:00")
    assert card.text == (await party.say(party.chary, "/schedule today 8pm")).text
    assert "Which game" in (await party.say(party.boris, "/schedule cancel sat")).text
    menu = await party.say(party.chary, "/schedule sat 20:00")
    add = menu.button("Add")
    await party.tap(party.chary, add, menu)
    assert "closed" in (await party.chary.press_data(menu, add.data)).text
    assert len((await party.stage.document(party.group)).chat.calendar.plans) == 2


@story()
async def test_a_question_that_nobody_answers_is_forgotten_after_a_day(party):
    await plan(party, "")
    await skip_to(party, "01-16 09:01")
    assert str(party.boris.id) not in repr(await party.stage.store.snapshot(party.key))


@pytest.mark.parametrize("is_typed", [False, True])
@story()
async def test_one_week_of_a_weekly_game_is_skipped(party, is_typed):
    card = await plan(party, "every fri 20:00")
    await party.tap(party.chary, "I am in", card)
    assert "Only its planner" in (await party.tap(party.chary, "Skip a week", card)).text
    if is_typed:
        card = await party.say(party.boris, "/schedule skip")
    else:
        assert "again" in (await party.tap(party.boris, "Skip a week", card)).text
        await party.tap(party.boris, "Skip a week", card)
    assert lines(card) == (
        "📅 Seka · Fri, Jan 22 20:00 (Berlin) · Every week",
        "Skipped: Fri, Jan 15",
        "Who is coming?",
    )
    told = party.group.find(lambda message: message.buzzes(party.chary))
    assert told.text == "🔔 Chary: The game is cancelled.\nFri, Jan 15 20:00 (Berlin)"
    await skip_to(party, "01-15 20:00")
    assert party.table is None
    await skip_to(party, "01-22 20:00")
    assert party.table.button("Deal")


@story()
async def test_a_skipped_week_is_not_one_in_which_nobody_came(party):
    await plan(party, "every fri 20:00")
    for moment in ("01-15 20:00", "01-21 20:00"):
        await skip_to(party, moment)
    await party.say(party.boris, "/schedule skip")
    for moment in ("01-28 20:00", "01-29 20:00"):
        await skip_to(party, moment)
    assert party.table.button("Deal")


@story()
async def test_of_two_plans_for_one_moment_the_second_opens_when_the_first_has_closed(party):
    await plan(party, "in 10 min")
    await party.say(party.chary, "/schedule add 09:10 tournament")
    await party.wait(11 * 60)
    assert party.table.text.startswith("Seka · bets")
    [waits] = [m for m in party.group.bot_messages if m.text.startswith("🔔 Chary")]
    assert "as soon as the table in its way closes" in waits.text
    await party.say(party.anna, "/stop")
    await party.wait(10)
    assert party.table.text.startswith("Seka · Tournament")
    assert (party.mentions(party.boris), party.mentions(party.chary)) == (1, 2)


@story(turn_seconds=3600)
async def test_a_plan_waits_an_hour_for_another_game_and_calls_nobody_to_that(party):
    await party.say(party.dina, "/schedule zone Berlin")
    await party.say(party.dina, "/schedule in 10 min fast tournament")
    await party.deal(2)
    await party.wait(50 * 60)
    await party.play("Anna Bet 10")
    await party.wait(21 * 60)
    assert party.group.find(lambda message: message.text.endswith("and send /tournament fast"))
    assert not party.group.find(lambda message: "it is time" in message.text)
    assert (party.mentions(party.dina), party.table.mover) == (1, "Boris")


@story()
async def test_a_club_has_a_card_for_each_plan_and_speaks_of_its_founder(party):
    anna, boris, chary = party.anna, party.boris, party.chary
    await club(party, anna, boris, chary)
    assert "this club" in (await write(party, boris, "/schedule fri 20:00")).text
    await write(party, boris, "Berlin")
    await write(party, boris, "/schedule add sat 20:00")
    cards = [message for message in chary.private.bot_messages if message.button("I am in")]
    assert "the club's founder" in (await tap(party, chary, "Cancel", cards[0])).text
    await tap(party, anna, "Sat", await write(party, anna, "/schedule cancel"))
    assert ["cancelled" in card.text for card in cards] == [False, True]


@pytest.mark.parametrize(
    ("action", "value", "heading"),
    [
        ("time", "1800126000 1 svara32 tournament", "Svara · Tournament · Sat, Jan 16 20:00"),
        ("time", "1800126000 0 ", "Seka · Sat, Jan 16 20:00"),
        ("day", f"{datetime(2027, 1, 16).toordinal()} seka21", "Seka 21 · Sat, Jan 16 20:00"),
    ],
)
@story()
async def test_the_menus_that_release_2_posted_still_work(party, action, value, heading):
    menu = await plan(party, "")
    secret = (await party.stage.document(party.group)).chat.secret
    await party.chary.press_data(menu, button_data(secret, Button(action, value=value)))
    await party.wait(5)
    if action == "day":
        await party.tap(party.chary, "20:00", menu)
    weekly = " · Every week" * (" 1 " in value)
    assert lines(menu) == (f"📅 {heading} (Berlin){weekly}", "Coming: Chary")


@pytest.mark.parametrize("word", ["off", "Cancel!", "отменить"])
@story()
async def test_a_word_for_cancel_takes_one_off_the_list(party, word):
    await party.say(party.boris, "/notify")
    assert "will not call" in (await party.say(party.boris, f"/notify {word}")).text


@pytest.mark.parametrize("by_menu", [False, True])
@story()
async def test_the_call_to_those_who_were_coming_is_the_answer_to_a_typed_cancel(party, by_menu):
    card = await plan(party, "fri 20:00")
    await party.tap(party.chary, "I am in", card)
    menu = await party.say(party.boris, "/schedule cancel" + " fri" * by_menu)
    if by_menu:
        await party.tap(party.boris, menu.buttons[0], menu)
    said = [message for message in party.group.bot_messages if "cancelled" in message.text]
    assert said == [card, party.last] and party.last.buzzes(party.chary)
    assert not any(message.buttons for message in party.group.bot_messages if message.id >= card.id)
