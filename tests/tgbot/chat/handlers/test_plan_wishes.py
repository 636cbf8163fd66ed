"""Moving, skipping and answering by words. It is Friday 15 January 2027, 09:00 in Berlin."""

import pytest

from tests.support.party import story
from tests.support.private import club, write
from tests.tgbot.chat.handlers.test_planning import labels, lines, live_cards, plan, skip_to

SATURDAYS = "📅 Seka · Sat, Jan 16 20:00 (Berlin) · Every week"
WEEK = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def offered(menu):
    return [label.split(" ", 1)[1] for label in labels(menu)]


@pytest.mark.parametrize(
    ("when", "texts"),
    [
        (
            "Sat, Jan 16 21:00",
            "move it 1 hour later; an hour later; на час позже; перенеси позже на 1 час; "
            "перенести субботу на час позже; move from 20:00 to 21:00; move 8pm to 9pm; "
            "change 20:00 to 21:00; move sat 20:00 to 21:00; move from 20 to 21; "
            "перенести с 20 на 21; move sat to 9pm; move to sat 21:00 to 23:00",
        ),
        ("Sat, Jan 16 20:30", "move 30 min later; перенести на полчаса позже"),
        ("Sat, Jan 16 19:00", "1 hour earlier; на годину раніше; move from 8pm to 7pm"),
        ("Sun, Jan 17 21:00", "move sat 8pm to sun 9pm; перенести с субботы на воскресенье в 21"),
        ("Sun, Jan 17 20:00", "move a day later; move to sun, same time; отложить на день позже"),
        (
            "Sat, Jan 23 20:00",
            "move to next week; postpone till next week; move sat to next week, same time; "
            "postpone a week; move by 7 days; перенести на следующую неделю; отложить на неделю; "
            "перенеси на след неделю; перенести на наступний тиждень; haftaya ertele; "
            "премести за следващата седмица; pindah ke minggu depan; келесі аптаға ауыстыру",
        ),
        ("Sat, Jan 23 21:00", "move to next week 9pm; перенести на следующую неделю в 21"),
    ],
)
@story()
async def test_a_move_starts_from_the_plans_own_time(party, when, texts):
    await plan(party, "every sat 20:00")
    for text in texts.split("; "):
        card = await party.say(party.boris, f"/schedule {text}")
        if text == "an hour later" or text == "на час позже":  # With no verb, it may be from now.
            await party.tap(party.boris, f"Move to {when}", card)
        assert card.text.startswith(f"📅 Seka · {when} (Berlin) · Every week\nYour time"), text
        await party.say(party.boris, "/schedule move to 16.01 20:00")


@story()
async def test_a_move_that_may_mean_more_than_one_thing_is_asked_about(party):
    card = await plan(party, "every sat 20:00")
    either_way = ["Sat, Jan 16 19:30", "Sat, Jan 16 20:30"]
    for text, times in {
        "move by 30 min": either_way,
        "30 dakika ertele": either_way,
        "move it back 30 min": either_way,
        "перенести на 2 часа": ["Sat, Jan 16 18:00", "Sat, Jan 16 22:00"],
        "1 saat sonra taşı": ["Fri, Jan 15 10:00", "Sat, Jan 16 21:00"],
        "move in 2 hours": ["Fri, Jan 15 11:00"],
        "перенести на 2 дня": ["Sat, Jan 16 14:00", "Mon, Jan 18 20:00"],
        "move by a day": ["Fri, Jan 15 20:00", "Sun, Jan 17 20:00"],
        "next week": [f"{day}, Jan {18 + n} 20:00" for n, day in enumerate(WEEK)],
        "move from 10pm to 9pm": ["Sat, Jan 16 21:00"],
        "move from 21:00 to 22:00": ["Sat, Jan 16 21:00", "Sat, Jan 16 22:00"],
        "move from 8 to 9": ["Sat, Jan 16 09:00", "Sat, Jan 16 21:00"],
        "move our game from 20:00 to 21:00": ["Sat, Jan 16 21:00"],
        "move to 21:00 maybe": ["Sat, Jan 16 21:00"],
    }.items():
        menu = await party.say(party.boris, f"/schedule {text}")
        assert [label[-17:] for label in labels(menu) if "Jan" in label] == times, text
        assert lines(card)[0] == SATURDAYS


@story()
async def test_a_move_to_another_day_offers_the_old_hour_and_remembers_which_plan(party):
    await plan(party, "fri 20:30")
    await party.say(party.boris, "/schedule add sun 18:00")
    await party.tap(party.boris, "20:30", await party.say(party.boris, "/schedule move fri to sat"))
    planned = [lines(card)[0][9:26] for card in live_cards(party)]
    assert planned == ["Sun, Jan 17 18:00", "Sat, Jan 16 20:30"]


@story()
async def test_what_would_change_nothing_is_not_confirmed(party):
    assert "No game is planned" in (await party.say(party.boris, "/schedule move to 8pm")).text
    await plan(party, "every sat 20:00")
    await party.say(party.boris, "/schedule add mon 20:00")
    for text in ("add mon 20:00", "add 23.01 20:00", "move sat to 8pm", "move mon to sat 8pm"):
        assert "already planned" in (await party.say(party.boris, f"/schedule {text}")).text, text
    assert len(live_cards(party)) == 2


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("cancel this week", [16]),
        ("отменить на следующей неделе", [23]),
        ("cancel tomorrow", [16]),
        ("cancel 30.01", [30]),
        ("cancel just once", [16, 23]),
    ],
)
@story()
async def test_one_game_of_a_weekly_plan_is_cancelled_apart_from_the_rest(party, text, days):
    await plan(party, "every sat 20:00")
    menu = await party.say(party.boris, f"/schedule {text}")
    assert offered(menu) == [*(f"Only Sat, Jan {day} 20:00" for day in days), "Every week"]
    await party.tap(party.boris, menu.buttons[0], menu)
    head, skipped, _coming = lines(menu)
    assert (head.endswith("Every week"), skipped) == (True, f"Skipped: Sat, Jan {days[0]}")
    await party.tap(party.boris, "Every week", await party.say(party.boris, "/schedule cancel sun"))
    assert (party.last.text, live_cards(party)) == ("The game is cancelled.", [])


@story()
async def test_next_week_is_skipped_and_this_one_played(party):
    await plan(party, "every sat 20:00")
    card = await party.say(party.boris, "/schedule skip next week")
    assert lines(card) == (SATURDAYS, "Skipped: Sat, Jan 23", "Coming: Boris")
    card = await party.say(party.boris, "/schedule move to sun 19:00")
    assert lines(card)[1] == "Skipped: Sun, Jan 24"
    await skip_to(party, "01-17 19:00")
    assert party.table.button("Deal")
    assert "Sun, Jan 31 19:00" in (await party.say(party.boris, "/schedule")).text


@story()
async def test_a_second_skip_asks_and_a_move_takes_a_skip_back(party):
    await plan(party, "every sat 20:00")
    for _ in range(2):
        menu = await party.say(party.boris, "/schedule skip")
    assert menu.text.endswith("Skipped: Sat, Jan 16\nWhich game skips a week?")
    assert offered(menu) == ["Sat, Jan 23 20:00"]
    card = await party.say(party.boris, "/schedule move to tomorrow 20:00")
    assert lines(card) == (SATURDAYS, "Who is coming?")


@pytest.mark.parametrize(
    ("begun", "replies", "planned"),
    [
        ("", ["sat 8pm"], "Seka · Sat, Jan 16 20:00 (Berlin)"),
        ("sat", ["20:30"], "Seka · Sat, Jan 16 20:30 (Berlin)"),
        ("sat", ["sun 20:30"], "Seka · Sun, Jan 17 20:30 (Berlin)"),
        ("sat", ["in 2 hours"], "Seka · Fri, Jan 15 11:00 (Berlin)"),
        ("sat", ["07:00"], "Seka · Sat, Jan 16 07:00 (Berlin)"),
        (
            "weekly svara",
            ["hm", "sun", "?", "8", "8pm"],
            "Svara · Sun, Jan 17 20:00 (Berlin) · Every week",
        ),
    ],
)
@story()
async def test_a_question_takes_a_typed_reply(party, begun, replies, planned):
    question = await plan(party, begun)
    for text in replies:
        question = await party.say(party.chary, text, reply_to=question)
    assert lines(question) == (f"📅 {planned}", "Coming: Boris")
    assert [m for m in party.group.bot_messages if m.buttons] == [question]


@pytest.mark.parametrize(
    ("begun", "reply"), [("sun", "no"), ("cancel sat", "no"), ("cancel sat", "👍")]
)
@story()
async def test_no_reply_cancels_a_game(party, begun, reply):
    card = await plan(party, "every sat 20:00")
    question = await party.say(party.boris, f"/schedule {begun}")
    answer = await party.say(party.boris, reply, reply_to=question)
    assert answer is not question
    assert (lines(card)[0], "changed nothing" in answer.text) == (SATURDAYS, reply == "no")


@story()
async def test_in_a_club_an_answer_needs_no_reply(party):
    await club(party, party.anna, party.boris)
    for text in ("/schedule", "Berlin", "sat"):
        await write(party, party.boris, text)
        await party.wait(2)
    assert "only deal cards" in (await write(party, party.anna, "20:30")).text
    question = party.boris.private.last_from_bot
    assert "not understand" in (await write(party, party.boris, "late", reply_to=question)).text
    assert "Sat, Jan 16 20:30 (Berlin)" in (await write(party, party.boris, "20:30")).text


@story()
async def test_a_typed_zone_is_confirmed_and_an_unknown_one_named(party):
    assert (await party.say(party.boris, "/schedule zone Paris")).text == "Time zone: Paris"
    assert str(party.boris.id) not in repr(await party.stage.store.snapshot(party.key))
    question = await party.say(party.boris, "/schedule zone")
    assert "not know" in (await party.say(party.boris, "Atlantis", reply_to=question)).text
    assert (await party.say(party.boris, "Baku", reply_to=question)).text == "Time zone: Baku"


@story()
async def test_nobody_is_offered_a_plan_that_they_cannot_change(party):
    await plan(party, "every sat 20:00")
    await party.say(party.boris, "/schedule add sun 20:00")
    for text in ("cancel", "skip", "move to 21:00", "move to mon", "1 hour earlier", "svara"):
        answer = await party.say(party.chary, f"/schedule {text}")
        assert ("Only its planner" in answer.text, labels(answer)) == (True, []), text
    menu = await party.say(party.chary, "/schedule mon 20:00")
    assert offered(menu) == ["Add Mon, Jan 18 20:00"]


@story()
async def test_the_list_gives_each_plans_time_in_its_readers_own_zone(party):
    await plan(party, "sat 20:00")
    await party.say(party.boris, "/schedule add sun 18:00")
    listed = await party.say(party.chary, "/schedule")
    times = [entity.text for entity in listed.entities if entity.type == "date_time"]
    assert times == ["Sat, Jan 16 20:00 (Berlin)", "Sun, Jan 17 18:00 (Berlin)"]
