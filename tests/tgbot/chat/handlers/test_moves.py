import asyncio

import pytest

from tests.support.party import story
from tests.support.table_reader import CARD
from tgbot.simulator import Fault


@story()
async def test_my_cards_is_private_explains_the_points_and_causes_no_edit(party):
    await party.deal(Boris="K♥ 9♥ 6♣")
    calls = party.calls
    answer = await party.tap(party.boris, "My cards")
    assert answer.show_alert
    assert answer.text.startswith("K♥ 9♥ 6♣\n\n30 points: three of a suit (9 + 10 + 11)")
    assert party.calls == calls
    assert not CARD.search((await party.tap(party.dina, "My cards")).text)


@pytest.mark.parametrize("label", ["Skip", "My cards", "Bet 10"])
@story()
async def test_leaving_the_blind_pass_shows_the_cards(party, label):
    await party.deal(Anna="7♠ 8♥ 9♦")
    assert (await party.tap(party.anna, label)).text.startswith("7♠ 8♥ 9♦\n\n9 points")
    assert party.table.button("Fold")


@story()
async def test_a_costly_move_takes_a_second_press_in_the_same_turn(party):
    await party.deal(chips={"Anna": 100, "Boris": 100})
    first = await party.tap(party.anna, "Skip") and await party.tap(party.anna, "Bet 50")
    assert first.show_alert
    assert "again" in first.text
    assert party.table.bank == 30
    await party.tap(party.anna, "Bet 50")
    assert party.table.bank == 80
    assert "again" in (await party.tap(party.boris, "Call 50")).text


@story()
async def test_a_large_blind_warns_first(party):
    await party.deal(chips={"Anna": 100})
    assert "a lot to bet unseen. Tap it again" in (await party.tap(party.anna, "Blind 25")).text
    assert (await party.tap(party.anna, "Blind 10")).text == "Blind 10"


@story()
async def test_exactly_half_needs_no_second_press_and_typing_never_does(party):
    await party.deal(chips={"Anna": 50})
    await party.tap(party.anna, "Skip")
    await party.tap(party.anna, "Bet 20")
    await party.say(party.boris, "/bet 500")
    assert party.table.bank == 550


@story()
async def test_five_taps_and_a_repeated_update_at_two_copies_charge_one_call(party):
    await party.stage.start_copy()
    await party.deal()
    await party.play("Anna Bet 10")
    calls, message = party.calls, party.table.message
    presses = [party.boris.press(message, "Call 10") for _ in range(5)]
    party.telegram.redeliver(presses[0].update)
    answers = await asyncio.gather(*presses)
    await party.wait()
    assert [answer.text for answer in answers] == [
        "Call 10",
        *4 * ["That button is out of date. Chary is to move."],
    ]
    assert (party.table.bank, party.calls) == (50, calls + 1)


@pytest.mark.slow
@story(turn_seconds=200_000)
async def test_a_typed_bet_that_is_sent_again_a_day_later_counts_once(party):
    await party.deal(2)
    typed = party.anna.say(party.group, "/blind 5")
    await party.play("Boris Skip, Boris Bet 10")
    await party.say(party.anna, "/bet 10")
    await party.play("Boris Call 10")
    await party.wait(24 * 3600 + 60)
    calls = party.calls
    party.telegram.redeliver(typed.update)
    await party.wait()
    assert (party.table.bank, party.calls) == (55, calls)


@story()
async def test_presses_that_cannot_count_change_nothing_and_say_how_things_stand(party):
    await party.deal()
    old = party.table
    await party.play("Anna Bet 10")
    game, calls = await party.game(), party.calls
    forged = party.table.button("Call").data.replace("call 10", "call 1")
    answers = [
        await party.chary.press(old.message, "Fold"),
        await party.dina.press(old.message, "Fold"),
        await party.boris.press(old.message, old.button("Skip")),
        await party.boris.press_data(old.message, forged),
        await party.boris.press(old.message, "Join"),
    ]
    await party.wait()
    yours = "Your move: Fold, Call 10, Raise 20–500."
    assert [answer.text for answer in answers] == [
        "It is not your turn. Boris is to move.",
        "You are not seated at this table. Tap Join to play. Boris is to move.",
        f"That button is out of date. {yours}",
        f"That button is out of date. {yours}",
        f"You are already seated. {yours}",
    ]
    assert (await party.game(), party.calls) == (game, calls)


@story()
async def test_buttons_of_a_table_that_is_gone_do_not_reach_the_next_one(party):
    await party.deal(2)
    old = party.table
    await party.say(party.anna, "/stop")
    await party.play("Anna Skip, Anna Fold")
    await party.deal(2)
    game, calls = await party.game(), party.calls
    for button in old.buttons:
        answer = await party.tap(party.anna, button, old.message)
        assert answer.text.startswith("That button is out of date. Your move: Blind 5")
    assert (await party.game(), party.calls) == (game, calls)


@pytest.mark.parametrize("text", ["/bet 1,000", "/bet 1 000", "/BET@Seka_Bot 1k", "/bet ١٠٠٠"])
@story()
async def test_typed_amounts(party, text):
    await party.say(party.anna, "/settings maximum unlimited")
    await party.deal(chips={"Anna": 5000})
    await party.play("Anna Skip")
    await party.say(party.anna, text)
    assert party.table.bank == 1030


@pytest.mark.parametrize("text", ["/bet 12.5", "/bet -5", "/bet", "/bet 15", "/bet 501"])
@story()
async def test_any_other_amount_gets_the_legal_range(party, text):
    await party.deal()
    await party.play("Anna Bet 10")
    reply = await party.say(party.boris, text)
    assert reply.text == "Boris: Give a whole number that fits: Call 10, Raise 20–500."
    assert party.table.bank == 40


@story()
async def test_bet_is_a_blind_only_where_no_bet_is_on_offer(party):
    await party.deal()
    await party.say(party.anna, "/bet 300")
    assert party.table.seats[0].line == "Anna 690 · bet 300"
    await party.play("Boris Fold, Chary Fold, Boris Blind 5")
    await party.say(party.chary, "/bet 20")
    assert party.table.seats[2].line == "Chary 960 · blind 20"


@story()
async def test_blind_and_open_can_be_typed(party):
    await party.deal(2)
    await party.say(party.anna, "/blind 12")
    assert party.table.seats[0].line == "Anna 978 · blind 12"
    assert "not possible" in (await party.say(party.boris, "/open 24")).text
    assert "not your turn" in (await party.say(party.anna, "/bet 24")).text
    await party.play("Boris Skip, Boris Bet 24")
    await party.say(party.anna, "/open 33")
    await party.play("Boris Call 33")
    await party.say(party.anna, "/open")
    assert (party.table.is_result, party.table.bank) == (True, 122)


@story()
async def test_edited_talk_and_other_bots_commands_are_ignored(party):
    party.anna.promote(party.group, party.telegram.bot)
    await party.deal()
    calls = party.calls
    party.anna.edit(party.anna.say(party.group, "hello"), "bet 5")
    party.anna.edit(party.anna.say(party.group, "nice", reply_to=party.last), "nice one")
    party.anna.edit(party.anna.say(party.group, "/wether"), "/weather")
    await party.say(party.anna, "/bet@other_bot 5")
    assert (party.table.bank, party.calls) == (30, calls)


@story()
async def test_a_command_that_telegram_held_back_does_not_land_in_a_later_turn(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Call 10")
    update = {"message_id": 99, "chat": party.group.json(), "from": party.anna.json()}
    update |= {"date": int(party.stage.world.now()) - 100, "text": "/bet 200"}
    party.telegram.updates.add("message", update, ("chat", party.group.id))
    await party.wait()
    assert ("late" in party.last.text, party.table.bank) == (True, 40)


@story()
async def test_a_custom_amount_by_button_and_reply(party):
    await party.deal()
    await party.play("Anna Bet 10")
    await party.say(party.boris, "77", reply_to=party.table.message)
    assert party.table.bank == 40

    await party.tap(party.boris, "Amount")
    prompt = party.last
    assert prompt.force_reply["selective"]
    assert prompt.text == "Boris, reply with your amount: Call 10, Raise 20–500."
    assert "not your turn" in (await party.say(party.chary, "50", reply_to=prompt)).text
    await party.say(party.boris, "77", reply_to=prompt)
    assert party.table.seats[1].line == "Boris 913 · raised 77"
    assert not party.group.find(lambda message: message.force_reply)


@pytest.mark.parametrize(
    ("reply", "deed"),
    [
        ("60", "raised 60"),
        ("Raise 120", "raised 120"),
        ("raise to 120!", "raised 120"),
        ("bet 40", "raised 40"),
        ("open 30", "opens for 30"),
        ("call", "called 10"),
        ("max", "raised 500"),
        ("fold", "folded"),
    ],
)
@story()
async def test_a_wrong_reply_asks_again_and_a_right_one_counts(party, reply, deed):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Call 10")
    await party.tap(party.anna, "Amount")
    for wrong in ("600", "hmm", "all-in 40 000"):
        prompt = await party.say(party.anna, wrong, reply_to=party.last)
        assert prompt.force_reply and prompt.text.startswith("That does not fit. Anna, reply")
    await party.say(party.anna, reply, reply_to=prompt)
    assert f"· {deed}" in party.table.seats[0].line


@story()
async def test_a_moves_own_name_works_as_a_command_and_in_reply_to_the_table(party):
    await party.deal()
    for name, text in (("Anna", "/skip"), ("Anna", "/raise 20"), ("Boris", "/call")):
        await party.say(party.people[name], text)
    await party.say(party.chary, "raise 50", reply_to=party.table.message)
    await party.say(party.anna, "/fold")
    deeds = [seat.line.split(" · ")[1] for seat in party.table.seats]
    assert deeds == ["folded", "called 20", "raised 50"]


@story()
async def test_words_after_a_moves_command_play_nothing_and_the_advice_can_be_followed(party):
    await party.deal(2)
    await party.play("Anna Bet 10")
    for text, answer in (
        ("/fold 10", "Send /fold with nothing after it."),
        ("/call Anna", "Send /call with nothing after it."),
        ("/duel Anna", "That move is not possible now."),
    ):
        assert answer in (await party.say(party.boris, text)).text
    assert party.table.mover == "Boris"


@story()
async def test_a_typed_bet_counts_when_the_hosts_clock_is_two_minutes_fast(party):
    party.telegram.clock = lambda: party.stage.world.now() - 120
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await party.deal()
    await party.say(party.anna, "/bet 40")
    assert party.table.bank == 70


@story()
async def test_talk_in_reply_to_the_table_gets_no_answer(party):
    await party.deal(2)
    calls = party.calls
    for person, text in ((party.anna, "good luck"), (party.boris, "call"), (party.dina, "21")):
        await party.say(person, text, reply_to=party.table.message)
    assert party.calls == calls


@story()
async def test_my_cards_says_what_share_of_hands_it_beats(party):
    await party.deal(Anna="A♠ A♥ A♦", Boris="9♠ 7♠ A♣", Chary="7♥ 8♦ 7♣")
    people = (party.anna, party.boris, party.chary)
    answers = [(await party.tap(person, "My cards")).text for person in people]
    # Below 16 points are 1,932 high cards and 96 fifteens, of 5,456.
    assert [text.partition("beats ")[2] for text in answers] == [
        f"{share}% of all hands." for share in (99, 37, 0)
    ]


@story()
async def test_auto_fold_costs_no_edit_survives_a_double_tap_and_can_be_taken_back(party):
    await party.deal(4)
    calls = party.calls
    for person in (party.boris, party.boris, party.chary):
        await party.tap(person, "Auto-fold")
    await party.wait(3)
    assert (await party.tap(party.chary, "Auto-fold")).text == "Auto-fold is off."
    assert party.calls == calls
    await party.play("Anna Bet 10")
    assert (party.table.mover, party.table.seats[1].line) == ("Chary", "Boris 990 · folded")


@story()
async def test_a_prompt_that_could_not_be_posted_can_be_asked_for_once_more(party):
    await party.deal()
    party.telegram.inject(Fault.error(400, "Bad Request: not enough rights"), method="sendMessage")
    for _ in range(3):
        await party.tap(party.anna, "Amount")
    assert [bool(message.force_reply) for message in party.group.bot_messages] == [False, True]
