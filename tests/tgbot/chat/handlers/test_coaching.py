"""Reviews and hints, and whom they reach."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace as with_fields
from unittest.mock import patch

import pytest

from engine.values import replace
from tests.support import private
from tests.support.felt import parse_move
from tests.support.party import BEST, GOOD, POOR, story
from tests.support.stage import TOKEN, DirectRequest, Stage
from tests.tgbot.miniapp.pages import Page, app_story
from tgbot.store.protocol import StoreDown
from tgbot.telegram.api.client import Api
from tgbot.telegram.intake.polling import Poller

FOLDED_ACES = re.compile(
    r"Fold loses \d+ chips on average\.\sBetter: (Bet|Open) \d+\.\sChance to win: 99%\. "
    r"Playing to the end costs \d+ to win \d+: that needs \d+%\."
)
NO_MISTAKE = "I found no mistake that cost much."
BUSY = "The coach is busy. Ask in a moment."


class Thorough(Stage):
    effort = 1


class SlowCoach(Stage):
    seconds = 3

    def __init__(self, **settings):
        super().__init__(**settings)
        line = asyncio.Lock()

        async def offload(work):
            async with line:
                await asyncio.sleep(self.seconds)
                return work()

        self.world = with_fields(self.world, offload_coaching=offload)


@asynccontextmanager
async def polling(party):
    await party.telegram.call("deleteWebhook")
    stage, [copy] = party.stage, party.stage.copies
    api = Api(stage.settings.api_url, TOKEN, DirectRequest(party.telegram), stage.metrics)
    poller = asyncio.create_task(Poller(copy.router, api, copy.uptime, stage.metrics).run())
    await party.wait(1)
    try:
        yield
    finally:
        poller.cancel()
        await asyncio.wait([poller])


async def fold_three_aces(party):
    await party.deal(2, Anna=BEST, Boris=POOR)
    await party.play("Anna Skip, Anna Fold")


def said_in_group(party):
    calls = (call for call in party.telegram.calls if call.chat_id == party.group.id)
    return "\n".join(call.string("text") + call.string("reply_markup") for call in calls)


async def practise(party, cards=BEST):
    """Anna is first, against one easy computer."""
    party.use_group(party.anna.private)
    await party.say(party.anna, "/seka")
    await party.fix_dealer(2)
    await party.tap(party.anna, "Easy", party.last)
    await party.rig(Anna=cards)


async def fold_in_practice(party, cards):
    """In the next hand. A computer that is first looks and bets."""
    moves = map(parse_move, ("Skip", "Bet 10"))
    with patch("engine.computer.player.choose_move", side_effect=moves):
        await party.tap(party.anna, "Next")
    await party.rig(Anna=cards)
    await party.play("Anna Skip, Anna Fold" if "Skip" in party.rows[0] else "Anna Fold")


@story(on=Thorough)
async def test_a_player_who_cannot_be_written_to_gets_an_alert(party):
    await fold_three_aces(party)
    button = await party.say(party.anna, "/review")
    answer = await party.tap(party.anna, "Review", button)
    assert FOLDED_ACES.fullmatch(answer.text) and answer.show_alert
    assert "You made no move" in (await party.tap(party.boris, "Review", button)).text
    assert "You were not in that hand" in (await party.tap(party.dina, "Review", button)).text
    assert "Better" not in said_in_group(party)
    assert "Review" not in str(party.rows)
    stored = await party.stage.store.snapshot(party.key)
    assert b"Better" not in stored.document + b"".join(stored.records.values())


@story()
async def test_a_reachable_player_is_told_in_private(party):
    await private.reach(party, party.anna)
    await fold_three_aces(party)
    assert "to our private chat" in (await party.say(party.anna, "/review")).text
    told = party.anna.private.last_from_bot
    assert "Review of hand 1" in told.text and FOLDED_ACES.search(told.text)
    assert "Better" not in said_in_group(party)
    for typed in ("/review", "/review last", "/review hand 1", "Review", "/разбор 1"):
        again = await private.write(party, party.anna, typed)
        assert again is not told and again.text == told.text


@story()
async def test_a_verdict_in_a_crowd_says_that_it_is_an_estimate(party):
    await party.deal(3, Anna=BEST, Boris=POOR)
    await party.play("Anna Skip, Anna Fold, Boris Fold")
    button = await party.say(party.anna, "/review")
    answer = await party.tap(party.anna, "Review", button)
    assert FOLDED_ACES.match(answer.text) and answer.text.endswith("This is an estimate.")
    assert (await party.tap(party.boris, "Review", button)).text == NO_MISTAKE


@story()
async def test_unshown_cards_last_until_the_next_hand_ends_and_shown_ones_for_good(party):
    await party.deal(3, Anna=BEST, Boris=POOR)
    await party.play("Anna Skip, Anna Fold, Boris Fold")
    await party.tap(party.boris, "Show cards")
    button = await party.say(party.anna, "/review")
    await party.group.until(lambda: party.table.moves)
    assert FOLDED_ACES.match((await party.tap(party.anna, "Review", button)).text)
    await party.play("Boris Skip, Boris Fold, Chary Fold")
    assert "never shown" in (await party.tap(party.anna, "Review", button)).text
    await party.say(party.anna, "/stop")
    assert (await party.tap(party.boris, "Review", button)).text == NO_MISTAKE


@pytest.mark.parametrize(
    ("name", "typed", "why"),
    [
        ("Anna", "/review", "still in play"),
        ("Anna", "/review 1", "still in play"),
        ("Anna", "/review 2", "not among the last"),
        ("Anna", "/review 0", "not among the last"),
        ("Anna", "/review 999999999999", "not among the last"),
        ("Anna", "/review soon", "Give the number of a hand"),
        ("Dina", "/review", "You have not finished a hand here"),
        ("Anna", "/hint", "Hints are for practice"),
    ],
)
@story()
async def test_what_cannot_be_answered_is_told_why(party, name, typed, why):
    await party.deal(2)
    assert why in (await party.say(party.people[name], typed)).text


@story()
async def test_a_hand_whose_first_moves_are_forgotten_is_refused(party):
    def drag_on(game):
        [table] = game.tables
        return replace(game, tables=(replace(table, hand=replace(table.hand, moves=200)),))

    await party.deal(2)
    await party.stage.rewrite(party.key, drag_on)
    await party.play("Anna Skip, Anna Fold")
    assert "too many moves" in (await party.say(party.anna, "/review")).text


@story()
async def test_a_private_result_has_the_button_after_the_next_deal_too(party):
    people = party.anna, party.boris
    await private.quiet_table(party, *people)
    await party.fix_dealer(2)
    await private.tap(party, party.anna, "Deal")
    await party.rig(Anna=BEST, Boris=POOR)
    await private.move(party, people, "Skip")
    await private.move(party, people, "Fold")
    result = private.copy_of(party.anna).message
    assert FOLDED_ACES.fullmatch((await private.tap(party, party.anna, "Review", result)).text)
    await party.telegram.until(lambda: private.mover_among(people), 100)
    assert FOLDED_ACES.fullmatch((await private.tap(party, party.anna, "Review", result)).text)
    assert "Review" not in said_in_group(party)


@story(on=SlowCoach)
async def test_a_crowd_of_questions_is_refused_at_once_and_holds_up_no_move(party):
    await party.deal(4)
    await party.play("Anna Skip, Anna Fold, Boris Fold, Chary Fold")
    button = await party.say(party.anna, "/review")
    await party.group.until(lambda: party.table.moves)
    clock = party.stage.world.now

    async def ask(person):
        answer = await person.press(button, "Review")
        return answer.text, round(clock() - began)

    began = clock()
    with patch("tgbot.core.coach._MOST_IN_LINE", 2):
        asked = asyncio.gather(*map(ask, (party.anna, party.dina, party.chary, party.boris)))
        await party.wait()
        assert (await party.tap(party.dina, "My cards (no blind)")).show_alert
        assert clock() - began < 1
        answers = await asked
    assert [(text == BUSY, seconds) for text, seconds in answers] == [
        (False, 3),
        (False, 0),  # She made no move.
        (True, 4),
        (True, 0),
    ]
    assert party.stage.metrics.registry.get_sample_value("seka_coach_refusals_total") == 2
    text, seconds = await ask(party.chary)
    assert text != BUSY and seconds == 6


@story(on=SlowCoach)
async def test_one_persons_questions_take_one_place_in_line(party):
    party.stage.seconds = 1.5
    await party.deal(2)
    for first, second in [("Anna", "Boris"), ("Boris", "Anna")] * 3:
        await party.play(f"{first} Skip, {first} Bet 10, {second} Fold")
        await party.tap(party.people[first], "Show cards")
        await party.group.until(lambda: party.table.moves, 100)
    await party.play("Anna Skip, Anna Fold")
    buttons = [await party.say(party.anna, f"/review {hand}") for hand in (1, 3, 5, 7)]
    other = await party.say(party.boris, "/review 2")
    async with polling(party):
        flood = [party.anna.press(button, "Review") for button in buttons]
        await party.wait(0.1)
        answer = await party.boris.press(other, "Review")
        assert answer.text != BUSY and answer.seconds < 3.1
        assert [(await press).text == BUSY for press in flood] == [False, True, True, True]


@story(on=SlowCoach)
async def test_a_question_holds_back_no_polled_update(party):
    await fold_three_aces(party)
    button = await party.say(party.anna, "/review")
    await party.group.until(lambda: party.table.moves)
    async with polling(party):
        asked = party.anna.press(button, "Review")
        for person in (party.boris, party.anna, party.boris):
            await party.wait(0.1)
            assert (await person.press(party.table.message, "My cards")).seconds < 0.1
        assert (await asked).text.startswith("Fold loses")


@pytest.mark.parametrize(
    ("broken", "error", "text"),
    [
        ("engine.coach.review.review", ZeroDivisionError, "Something is wrong on my side"),
        ("tgbot.core.coach.Coach._read", StoreDown("it is away"), BUSY),
    ],
)
@story()
async def test_a_coach_that_fails_says_so(party, broken, error, text):
    await fold_three_aces(party)
    button = await party.say(party.anna, "/review")
    await private.reach(party, party.anna)
    with patch(broken, side_effect=error):
        assert text in (await party.tap(party.anna, "Review", button)).text
        assert text in (await private.write(party, party.anna, "/review")).text
    assert bool(party.errors) == (text != BUSY)
    party.errors.clear()


@story(on=Thorough)
async def test_a_hint_spares_the_blind_and_then_judges_the_cards(party):
    await practise(party)
    await party.tap(party.anna, "End the guide")
    before = await party.game()
    unseen = (await party.tap(party.anna, "Hint")).text
    assert "I have not looked at your cards" in unseen and await party.game() == before
    await party.rig(Anna=POOR)
    assert (await party.tap(party.anna, "Hint")).text == unseen
    await party.rig(Anna=BEST)
    await party.play("Anna Skip")
    assert len(party.rows) <= 4 and sum(map(len, party.rows)) <= 10
    seen = (await party.tap(party.anna, "Hint")).text
    assert re.match(r"I would play: (Bet|Open) \d+\.\nChance to win: 99%", seen)
    assert (await party.say(party.anna, "/hint")).text == f"Hint\n{seen}"


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("/hint", "I would play"),
        ("/review", "still in play"),
        ("/balance", "You have"),
        ("/top", "No bank has been paid"),
        ("/seka", "Bank: 20"),
    ],
)
@story(group_rate=20, global_rate=30)
async def test_practice_goes_at_the_pace_of_a_private_chat(party, typed, answer):
    await practise(party)
    await party.wait(10)
    for _ in range(60):
        asked = party.anna.say(party.group, typed)
        await party.wait(1.2)
        assert party.last.id > asked.id and answer in party.last.text


@story()
async def test_the_ladder_has_no_hint(party):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/ladder")
    await party.group.until(lambda: party.table.moves)
    assert "Hint" not in str(party.rows)
    assert "not for the ladder" in (await party.say(party.anna, "/hint")).text


@story()
async def test_a_practice_game_ends_with_the_most_frequent_mistake(party):
    await practise(party)
    await party.play("Anna Skip, Anna Fold")
    assert FOLDED_ACES.fullmatch((await party.tap(party.anna, "Review")).text)
    await fold_in_practice(party, POOR)
    await fold_in_practice(party, GOOD)
    with patch("engine.computer.player.choose_move", return_value=parse_move("Blind 5")):
        await party.tap(party.anna, "Next")
    assert "Review of hand 3\nFold loses" in (await party.say(party.anna, "/review")).text
    await party.say(party.anna, "/leave")
    await party.wait(5)
    summary = party.group.find(lambda message: "Summary of the night" in message.text)
    assert "most frequent mistake: folding a hand that was worth the price (×2)" in summary.text


@story()
async def test_a_seat_in_a_group_that_has_never_played_raises_no_question(party):
    await party.seat(2)
    await practise(party)
    await party.play("Anna Skip, Anna Fold")
    assert FOLDED_ACES.search((await party.say(party.anna, "/review")).text)


@story(on=SlowCoach)
async def test_a_practice_hand_is_skipped_while_the_coach_is_busy(party):
    await practise(party)
    await party.play("Anna Skip, Anna Fold")
    await fold_in_practice(party, GOOD)
    await party.wait(10)
    await party.say(party.anna, "/leave")
    assert "(×1)" in party.group.find(lambda message: "Summary" in message.text).text


@app_story()
async def test_the_page_offers_a_review_to_those_who_moved(party):
    await fold_three_aces(party)
    anna, boris = await Page.open(party, party.anna), await Page.open(party, party.boris)
    assert "coach" not in boris.me
    assert await anna.do("review", value=anna.me["coach"]["value"]) is None
    sheet = anna.last("sheet")
    assert FOLDED_ACES.fullmatch(" ".join(block[0][0] for block in sheet["blocks"]))
    assert "Better" not in "".join(boris.texts) + said_in_group(party)
    await party.telegram.until(lambda: boris.moves)
    await anna.read("last")
    assert [offer["do"] for offer in anna.last("sheet")["offers"]] == ["show", "review"]
    assert "coach" not in boris.me
    assert "Hints are for practice" in await boris.do("hint")


@app_story()
async def test_a_past_hand_on_the_page_has_a_review_only_if_the_coach_can_answer(party):
    async def offers(page, number):
        await page.read("hand", number=number)
        return [(offer["do"], offer["value"]) for offer in page.last("sheet").get("offers", ())]

    await party.deal(3, Anna=BEST, Boris=POOR)
    await party.play("Anna Skip, Anna Fold, Boris Fold")
    await party.tap(party.boris, "Show cards")
    await party.play("Boris Skip, Boris Fold, Chary Fold")
    anna, boris, chary = [await Page.open(party, p) for p in (party.anna, party.boris, party.chary)]
    assert await offers(anna, 1) == []  # Her cards are forgotten.
    assert await offers(anna, 2) == []  # She made no move.
    for page, number in ((boris, 1), (chary, 2)):
        assert await offers(page, number) == [("review", str(number))]
        assert await page.do("review", value=str(number)) is None
        assert page.last("sheet")["title"] == f"Review of hand {number}"


@app_story(app_url="https://127.0.0.1:9/app/")
async def test_the_page_offers_a_hint_in_practice(party):
    await practise(party)
    page = await Page.open(party, party.anna)
    assert page.me["coach"]["do"] == "hint" and await page.do("hint") is None
    assert "not looked" in str(page.last("sheet")["blocks"])
    assert page.me["isBlind"] and "hand" not in page.me
