import pytest

from tests.support.party import GOOD, POOR, TIED, story
from tests.support.table_reader import press

WAITS = ("Fold", "Pass", "Rebuy", "Next")


@story()
async def test_from_the_greeting_to_a_first_hand(party):
    party.use_group(party.telegram.group("New", party.anna, party.boris))
    party.anna.add_bot(party.group)
    greeting = await party.say(party.anna, "/start@seka_bot play")
    assert party.group.bot_messages == [greeting]
    await party.tap(party.anna, "Play", greeting)
    assert "two players" in (await party.tap(party.anna, "Deal")).text
    await party.tap(party.boris, "Join")
    await party.tap(party.boris, "Deal")
    assert (party.table.bank, party.group.sends) == (20, 2)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("/seka 20 100", "Seka · bets 20–100"),
        ("/seka 20", "Seka · bets 20–500"),
        ("/seka 50 unlimited", "Seka · bets 50–∞"),
        ("/seka 1", "Anna: The minimum must be at least 2"),
        ("/seka 20 10", "Anna: The minimum must be at least 2"),
        ("/seka 501 1k", "Anna: The minimum can be at most half"),
        ("/seka tonight", "Anna: Give the minimum and the maximum"),
    ],
)
@story()
async def test_limits_are_for_one_table(party, text, start):
    assert (await party.say(party.anna, text)).text.startswith(start)
    await party.say(party.anna, "/stop")
    assert (await party.say(party.anna, "/seka")).text.startswith("Seka · bets 10–500")


@story()
async def test_strangers_are_refused_with_the_reason(party):
    await party.seat(2)
    assert "not seated" in (await party.tap(party.dina, "Deal")).text
    assert "you cannot close it" in (await party.say(party.dina, "/stop")).text
    assert "not seated" in (await party.say(party.dina, "/addbot")).text
    assert "not seated" in (await party.say(party.dina, "/leave")).text
    assert party.table.button("Deal")


@story()
async def test_leave_with_cards_asks_once_for_the_whole_hand(party):
    await party.deal()
    assert "again" in (await party.tap(party.boris, "Leave")).text
    await party.play("Anna Bet 10")
    await party.tap(party.boris, "Leave")
    assert party.table.mover == "Chary"
    assert await party.balance(party.boris) == "Boris: You have 990 chips."


@story()
async def test_the_mover_leaves_the_group(party):
    await party.deal()
    party.anna.leave(party.group)
    await party.wait()
    assert (party.table.mover, party.table.seats[0].line) == ("Boris", "Anna 990 · folded · left")


@story()
async def test_chips_go_back_on_leave_and_come_with_join(party):
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Fold")
    await party.tap(party.boris, "Leave")
    await party.wait(60)
    assert party.table.is_result
    await party.tap(party.boris, "Join")
    assert party.chips == {"Anna": 1000, "Boris": 980}


@story()
async def test_sit_out_and_come_back(party):
    await party.deal()
    await party.say(party.chary, "/sitout")
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    await party.wait(9)
    assert (party.table.bank, party.table.seats[2].line) == (20, "Chary 990 · sitting out")
    await party.tap(party.chary, "Join")
    await party.play("Boris Bet 10, Anna Fold")
    await party.wait(9)
    assert party.table.bank == 30


@story()
async def test_stop_lets_the_hand_finish(party):
    await party.deal()
    await party.say(party.boris, "/stop")
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    await party.wait(60)
    assert (party.table.winners, party.table.buttons) == (("Anna",), ())


@pytest.mark.parametrize("how", [{"anonymous": True}, {"channel": "News"}])
@story()
async def test_nobody_is_seated_under_a_shared_id(party, how):
    reply = await party.say(party.anna, "/seka", **how)
    assert "tap Join" in reply.text
    assert (await party.game()).accounts == {}
    assert "cannot tell who" in (await party.say(party.anna, "/balance", **how)).text
    await party.say(party.anna, "/stop", **how)
    is_admin = "anonymous" in how
    assert len((await party.game()).tables) == (0 if is_admin else 1)


@story()
async def test_a_player_who_has_blocked_the_bot_plays_like_anyone(party):
    party.boris.block_bot()
    await party.deal(2)
    await party.play("Anna Bet 10, Boris Call 10")
    assert party.table.bank == 40
    assert party.boris.private.bot_messages == []


@story()
async def test_an_admin_kicks_anyone_and_a_player_only_a_computer(party):
    await party.seat()
    assert "Admins can unseat" in (await party.say(party.boris, "/kick")).text
    await party.say(party.boris, "/addbot easy")
    menu = await party.say(party.boris, "/kick")
    assert [button.text for button in menu.buttons] == ["🤖 Amber", "Cancel"]
    assert "Only an admin" in (await party.tap(party.dina, "Amber", menu)).text
    await party.tap(party.boris, "Amber", menu)
    assert (menu.text, "Amber" in party.table.text) == ("Amber is no longer seated.", False)

    menu = await party.say(party.anna, "/kick")
    assert "Only an admin" in (await party.tap(party.boris, "Chary", menu)).text
    await party.tap(party.anna, "Chary", menu)
    assert list(party.chips) == ["Anna", "Boris"]


@story(group={"forum": True})
async def test_topics_have_their_own_tables_up_to_a_cap_and_a_player_sits_at_one(party):
    topics = [party.anna.create_topic(party.group, f"Table {n}") for n in range(5)]
    for person, topic in zip(party.people.values(), topics, strict=False):
        lobby = await party.say(person, "/seka", topic=topic)
        assert (lobby.topic, lobby.text.count("1,000")) == (topic, 1)
    assert "another table" in (await party.tap(party.anna, "Join", lobby)).text
    refusal = await party.say(party.telegram.user("Emil"), "/seka", topic=topics[4])
    assert ("already has 4 tables" in refusal.text, refusal.topic) == (True, topics[4])


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@story(group_rate=20, global_rate=30)
async def test_practice_in_a_private_chat_costs_one_call_for_each_move_of_the_person(party, level):
    party.use_group(party.anna.private)
    for _ in range(3):
        await party.say(party.anna, f"/addbot {level}")
    assert party.table.text.count(f"({level})") == 3
    await party.tap(party.anna, "Deal")
    calls, presses = party.calls, 0
    while (await party.game()).hands < 12:
        await party.wait(5)
        table = party.table
        assert ("▶" in table.text) == (table.mover == "Anna")
        cheap = [move.button for move in table.moves if move.cost <= 50]
        if button := (cheap[-1] if cheap else next(filter(None, map(table.button, WAITS)))):
            presses += 1
            await press(party.anna, table, button)
    assert party.calls - calls <= presses + 4  # the pictures
    net = (await party.say(party.anna, "/stats")).text.split("Net result: ")[1].split()[0]
    assert f" Anna {net}\n" in (await party.say(party.anna, "/top")).text + "\n"


@story()
async def test_the_lobby_button_seats_a_computer_which_leaves_with_the_last_person(party):
    await party.seat(1)
    await party.tap(party.anna, "Add computer")
    assert "🤖 Amber (normal) 1,000" in party.table.text
    assert "Choose a level" in (await party.say(party.anna, "/addbot genius")).text
    await party.tap(party.anna, "Leave")
    assert (await party.game()).accounts == {}


@story()
async def test_only_allowed_chats_play_and_others_are_told_once(party):
    await party.deal()
    stranger = party.telegram.group("Other", party.dina, with_bot=True)
    await party.stage.kill_copies()
    party.stage.configure(allowed_chats=stranger.id)
    await party.stage.start_copy()
    for _ in range(3):
        reply = await party.say(party.anna, "/seka")
    assert reply.text.endswith(f"id is {party.group.id}.")
    assert party.group.sends == 2
    assert "my host has allowed" in (await party.tap(party.anna, "Skip")).text
    await party.wait(60)
    assert (await party.game()).tables == ()

    party.use_group(stranger)
    assert (await party.say(party.dina, "/seka")).button("Join")
    party.use_group(party.dina.private)
    assert (await party.say(party.dina, "/privacy")).button("Delete")
    assert "my host has allowed" in (await party.say(party.dina, "/seka")).text


@story(pause_seconds=1)
async def test_a_results_seat_buttons_do_nothing_once_they_have_been_taken_off(party):
    await party.deal(2, Anna=GOOD, Boris=POOR)
    await party.play("Anna Bet 10, Boris Call 10, Anna Open 10, Boris Call 10, Anna Open")
    result = party.table
    await party.wait(2)
    game = await party.game()
    assert result.message.buttons == []
    for person, label in ((party.chary, "Join"), (party.anna, "Leave"), (party.anna, "Sit out")):
        answer = await party.tap(person, result.button(label), result.message)
        assert "out of date" in answer.text
    assert await party.game() == game
    await party.say(party.anna, "/stop")
    await party.play("Boris Skip, Boris Fold")
    answer = await party.tap(party.chary, result.button("Join"), result.message)
    assert "No table is open" in answer.text


@pytest.mark.parametrize("name", ["Boris", "boris!", "@Boris", "BORIS "])
@story()
async def test_kick_takes_a_name(party, name):
    await party.seat()
    assert "Admins can unseat" in (await party.say(party.chary, f"/kick {name}")).text
    assert list(party.chips) == ["Anna", "Boris", "Chary"]
    assert (await party.say(party.anna, f"/kick {name}")).text.startswith("Boris is kept out")
    assert list(party.chips) == ["Anna", "Chary"]


@story()
async def test_kick_asks_about_a_name_that_fits_nobody_or_several(party):
    await party.seat(2)
    await party.tap(party.telegram.user("Boris"), "Join")
    asked = "Who gives up their seat?\nA person stays out of every game until they are let back in."
    for name in ("Bor", "Dina", "Boris", "?"):
        menu = await party.say(party.anna, f"/kick {name}")
        assert (menu.text, len(menu.buttons)) == (asked, 4)
    assert party.group.find(lambda message: "Nobody at the table has that name" in message.text)


@story()
async def test_a_player_can_kick_a_computer_by_name_but_no_person(party):
    await party.seat(2)
    await party.say(party.boris, "/addbot easy")
    assert "Only an admin" in (await party.say(party.boris, "/kick Anna")).text
    assert (await party.say(party.boris, "/kick amber")).text == "Amber is no longer seated."


@story()
async def test_a_kicked_player_plays_the_hand_and_its_svara_out(party):
    await party.deal(**TIED)
    await party.play("Anna Bet 10")
    menu = await party.say(party.anna, "/kick")
    await party.tap(party.anna, "Boris", menu)
    assert menu.text == "Boris is kept out of every game here. They play this hand out first."
    await party.play("Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open")
    await party.tap(party.chary, "Pass")
    await party.play("Boris Bet 10, Anna Fold")
    assert (party.table.winners, party.chips["Boris"]) == (("Boris",), 1040)
    await party.wait(9)
    assert list(party.chips) == ["Anna", "Chary"]


@story()
async def test_with_no_rebuys_the_table_says_who_has_won_and_ends(party):
    await party.say(party.anna, "/settings rebuys never")
    await party.deal(2, {"Boris": 15}, Anna=GOOD, Boris=POOR)
    await party.play("Anna Bet 10, Boris All-in 5")
    assert "Anna has won the game" in party.table.text
    assert ((await party.game()).tables, party.last.text[:7]) == ((), "Summary")


@story()
async def test_a_join_keeps_a_lobby_open(party):
    await party.seat(1)
    await party.wait(895)
    await party.tap(party.boris, "Join")
    await party.wait(890)
    assert party.table.button("Deal")


@story()
async def test_a_new_name_shows_with_the_same_chips(party):
    await party.deal(2)
    party.boris.rename("Boris the Bold")
    await party.tap(party.boris, "Skip")  # Not his turn, but it is he.
    assert party.table.seats[1].line == "Boris the Bold 990 · dealer"


@story()
async def test_a_command_in_a_caption_works_and_an_unknown_one_is_answered(party):
    party.anna.send_photo(party.group, "/seka")
    await party.wait()
    assert party.table.button("Rules")
    assert await party.say(party.anna, "/weather") is party.table.message
    assert "do not know that" in (await party.say(party.anna, "/weather@seka_bot")).text


@story()
async def test_seka_seats_its_sender_at_a_table_that_everyone_has_left(party):
    await party.seat(1)
    await party.tap(party.anna, "Leave")
    for person in (party.boris, party.chary):
        await party.say(person, "/seka")
    assert list(party.chips) == ["Boris"]


@story()
async def test_a_leaver_who_joins_again_is_still_marked_as_out_of_the_hand(party):
    await party.deal()
    await party.say(party.boris, "/leave")
    await party.tap(party.boris, "Join")
    assert party.table.seats[1].line == "Boris 990 · left, back next hand"
