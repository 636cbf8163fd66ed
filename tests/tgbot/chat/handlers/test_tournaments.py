"""Tournaments and the ladder, as the chat shows them."""

import re
from unittest.mock import patch

import pytest

from engine.group.accounts import with_account
from engine.values import replace
from tests.conformance.scenes.alone import blind_or_most
from tests.support.party import BEST, GOOD, POOR, story
from tests.support.table_reader import press
from tgbot.core.stored.accounts import all_tallies


async def start(party, count=3, text="/tournament", **stacks):
    first, *others = list(party.people.values())[:count]
    await party.say(first, text)
    for person in others:
        await party.tap(person, "Join")

    def arrange(game):
        [table] = game.tables
        chips = table.tournament.stacks | {party.player(n): c for n, c in stacks.items()}
        tournament = replace(table.tournament, stacks=chips)
        return replace(
            game, tables=(replace(table, dealer_order=count - 1, tournament=tournament),)
        )

    await party.stage.rewrite(party.key, arrange)
    await party.tap(first, "Deal")


@story()
async def test_from_the_greeting_to_the_places_and_a_rematch(party):
    greeting = await party.say(party.anna, "/start")
    for person in (party.anna, party.boris):
        await party.tap(person, "Tournament", greeting)
    await party.tap(party.boris, "Fast")
    assert (party.table.text.split("\n")[0], list(party.chips)) == (
        "Seka · Tournament · fast",
        ["Anna", "Boris"],
    )
    await party.say(party.anna, "/stop")

    await start(party, text="/tournament fast", Anna=2950, Boris=20, Chary=30)
    assert "Level 1 · ante ↑15 in" in party.table.text
    await party.rig(Anna=GOOD, Boris=POOR, Chary="7♦ 8♣ 9♠")
    await party.play("Anna Skip, Anna Bet 50, Boris All-in 10, Chary All-in 20")
    places = party.last
    assert places.text == "The tournament is over · 1 hand\n\n🥇 Anna\n🥈 Chary\n🥉 Boris"
    assert party.group.bot_messages[-2].photo
    assert await party.balance(party.anna) == "Anna: You have 1,000 chips."
    assert (await party.say(party.anna, "/top")).text == (
        "Tournaments won, in all seasons\n🥇 Anna 1\n\n"
        "A tournament counts in the season if four or more people, and no computer, play it "
        "to its end. So does every hand of /seka."
    )
    assert "Tournaments won: 1 of 1" in (await party.say(party.anna, "/stats")).text
    for person in (party.boris, party.anna):
        await party.tap(person, "Rematch", places)
    assert ("fast" in party.table.text, party.chips) == (True, {"Boris": 1000, "Anna": 1000})


@story()
async def test_the_first_one_out_is_told_so_and_the_rest_play_on_through_a_restart(party):
    await start(party, Anna=1980, Boris=20)
    await party.rig(Anna=GOOD, Boris=POOR)
    await party.play("Anna Bet 10, Boris Call 10, Chary Fold")
    assert party.table.seats[1].line.endswith("· out")
    assert "Boris is out, in place 3." in party.table.text
    assert "out of this tournament" in (await party.tap(party.boris, "Join")).text
    await party.stage.kill_copies()
    await party.stage.start_copy()
    await party.wait(10)
    assert party.chips == {"Anna": 2000, "Chary": 980}
    assert await party.balance(party.chary) == "Chary: You have 1,000 chips.\nTournament: 980 chips"
    assert "Boris" not in party.table.text
    assert (await party.tap(party.boris, "Join")).text.endswith("Your place: 3.")
    assert "if four or more people" in (await party.say(party.boris, "/top")).text
    assert "An admin can /stop" in (await party.say(party.chary, "/stop")).text


@story()
async def test_a_tournament_that_everyone_walks_away_from_pauses_and_then_places_them(party):
    await start(party, 2)
    await party.play("Anna Bet 10, Boris Fold")
    for person in (party.anna, party.boris):
        assert "you pay each ante" in (await party.tap(person, "Leave")).text
    await party.wait(14 * 60)
    assert "paused" in party.table.text
    await party.wait(62)
    assert party.last.text.endswith("It ended early, so the chips decided.\n\n🥇 Anna\n2. Boris")


@story()
async def test_whoever_is_away_is_told_how_to_stop_paying_for_nothing(party):
    await start(party)
    await party.say(party.chary, "/sitout")
    await party.play("Anna Bet 10, Boris Fold, Chary Fold")
    assert "Chary: While you are away, you pay each ante" in party.table.text
    assert party.mentions(party.chary) == 0


@pytest.mark.parametrize(("mentions", "calls"), [("automatic", 1), ("never", 0)])
@story()
async def test_whoever_the_clock_sent_away_is_called_back_once(party, mentions, calls):
    await party.say(party.anna, f"/settings mentions {mentions}")
    await start(party)
    for _ in range(600):
        await party.wait(1)
        if (mover := party.table.mover) in ("Anna", "Boris"):
            move = party.table.button("Fold" if mover == "Boris" else "Bet")
            move = move or party.table.button("Skip") or party.table.button("Call")
            await press(party.people[mover], party.table, move)
    hints = [c.string("text") for c in party.telegram.calls if "are away" in str(c.params)]
    assert len(hints) > 3
    assert sum(f"tg://user?id={party.chary.id}" in hint for hint in hints) == calls


@story()
async def test_a_tournament_that_the_clock_has_paused_calls_its_players(party):
    await start(party, 2)
    await party.play("Anna Bet 10")
    await party.group.until(lambda: "hand 2" in party.table.text, timeout=120)
    await party.say(party.anna, "/sitout")
    await party.group.until(lambda: "paused" in party.table.text, timeout=120)
    assert "⏰ Boris: The tournament is paused" in party.table.text
    assert party.table.message.buzzes(party.boris)


@story()
async def test_whoever_may_enter_is_told_the_ante(party):
    await party.say(party.anna, "/tournament fast")
    assert "Level 1 · ante 10→15 in 2 hands" in party.table.text
    await party.tap(party.boris, "Join")
    await party.tap(party.anna, "Deal")
    answer = await party.tap(party.chary, "Join")
    assert answer.text == "You play from the next hand. Everyone antes 10."
    await party.play(f"{party.table.mover} Skip, {party.table.mover} Fold")
    await party.group.until(lambda: party.table.mover)
    assert (await party.tap(party.dina, "Join")).text.endswith("Everyone antes 15.")


@story()
async def test_a_rematch_seats_the_computers_once_even_those_that_were_out(party):
    await party.say(party.anna, "/tournament")
    for level in ("hard", "easy"):
        await party.say(party.anna, f"/addbot {level}")
    await party.tap(party.boris, "Join")

    def knock_out_amber(game):
        [table] = game.tables
        anna, amber, _onyx, _boris = table.tournament.stacks
        tournament = table.tournament.with_stack(anna, 2000).with_stack(amber, 0)
        sitters = tuple(sitter for sitter in table.sitters if sitter.player != amber)
        table = replace(table, sitters=sitters, tournament=tournament.after_payment({amber: -1000}))
        return replace(game, tables=(table,))

    await party.stage.rewrite(party.key, knock_out_amber)
    await party.tap(party.anna, "Deal")
    await party.say(party.anna, "/stop")
    for person in (party.anna, party.boris):
        await party.say(person, "/leave")
    places = await party.group.until(lambda: party.last.button("Rematch") and party.last, 300)
    for person in (party.boris, party.anna):
        await party.tap(person, "Rematch", places)
    assert party.table.text.split("\n\n")[1] == (
        "Boris 1,000\n🤖 Amber (hard) 1,000\n🤖 Onyx (easy) 1,000\nAnna 1,000"
    )


@story()
async def test_when_only_computers_are_left_the_places_say_that_the_chips_decided(party):
    await party.say(party.anna, "/tournament fast")
    for _ in range(2):
        await party.say(party.anna, "/addbot easy")

    def impoverish(game):
        [table] = game.tables
        stacks = dict(zip(table.tournament.stacks, (10, 1490, 1500), strict=True))
        return replace(
            game, tables=(replace(table, tournament=replace(table.tournament, stacks=stacks)),)
        )

    await party.stage.rewrite(party.key, impoverish)
    await party.tap(party.anna, "Deal")
    await party.rig(Anna=POOR)
    await party.group.until(lambda: "🥇" in party.last.text, timeout=300)
    assert "It ended early" in party.last.text and party.last.text.endswith("\n3. Anna")
    assert party.group.bot_messages[-2].text == "Tournament"


@story(group={"forum": True})
async def test_whoever_has_left_a_tournament_can_sit_at_another_table(party):
    await start(party)
    cup = party.table.message
    await party.say(party.chary, "/leave")
    await party.say(party.chary, "/seka", topic=party.anna.create_topic(party.group, "Other"))
    assert party.chips == {"Chary": 1000}
    assert "another table" in (await party.tap(party.chary, "Join", cup)).text


@story()
async def test_whoever_has_left_sees_their_chips_but_plays_no_hands(party):
    await start(party)
    await party.say(party.chary, "/leave")
    await party.play("Anna Bet 10, Boris Fold")
    await party.wait(9)
    await party.play("Boris Bet 10, Anna Fold")
    assert party.chips["Chary"] == 980
    assert await party.balance(party.chary) == (
        "Chary: You have 1,000 chips.\nTournament: 980 chips"
    )
    assert "Most hands played: 2 · Anna and Boris" in (await party.say(party.anna, "/stats")).text


@pytest.mark.parametrize(("rungs", "is_marked"), [(5, False), (6, True)])
@story()
async def test_the_greeting_marks_a_finished_ladder(party, rungs, is_marked):
    def climb(game):
        account = game.accounts[party.player("Anna")]
        climbed = replace(account, tally=replace(account.tally, rungs=rungs))
        return with_account(game, party.player("Anna"), climbed)

    party.use_group(party.anna.private)
    await party.tap(party.anna, "Ladder 1/6", await party.say(party.anna, "/start"))
    await party.stage.rewrite(party.key, climb)
    await party.wait(60)
    greeting = await party.say(party.anna, "/start")
    assert greeting.button("Ladder 6/6: Onyx")
    assert greeting.text.endswith("👑 You have beaten the whole ladder!") == is_marked


@story()
async def test_the_audit_covers_a_tournaments_chips(party):
    await start(party, 2, Anna=1001)
    [problem] = (await party.stage.audit()).problems
    assert "a tournament holds 2,001 chips, but 2,000" in problem
    await party.stage.store.delete(party.key)


@story()
async def test_the_ladder_goes_on_tomorrow_from_the_last_win(party):
    party.use_group(party.anna.private)
    await party.tap(party.anna, "Ladder 1/6: Pearl", await party.say(party.anna, "/start"))
    for _ in range(400):
        await party.wait(1)
        if "match is over" in party.last.text:
            break
        table = party.table
        if table.mover:
            await party.rig(Anna=BEST)
        wanted = ("Bet", "Open", "Call", "All-in", "Skip", "Next")
        await press(party.anna, table, next(filter(None, map(table.button, wanted))))
    assert party.last.text.endswith(
        " hands\n\nYou have beaten Pearl: step 1 of 6 is yours.\n\n"
        "Next opponent: Coral.\n💡 Pays to the end with any cards, and never raises."
    )
    assert party.last.button("Ladder 2/6: Coral")
    await party.stage.kill_copies()
    await party.wait(24 * 3600)
    await party.stage.start_copy()
    await party.tap(party.anna, "Ladder 2/6", await party.say(party.anna, "/start"))
    await party.wait(1)
    title, figures = party.table.text.split("\n")[:2]
    assert ("Coral" in party.table.text, "hand 1 " in title) == (True, True)
    assert figures.endswith("· Ladder 2/6")
    await party.say(party.anna, "/leave")
    await party.wait(5)
    assert "Beat Coral to take step 2 of 6.\n💡 Pays" in party.last.text
    [serial] = re.findall(r"hand 1 \(#(\d+)\) · result", party.table.text)
    assert "Coral" in (await party.say(party.anna, f"/history #{serial}")).text


@story()
async def test_the_hand_that_ends_a_match_keeps_its_review(party):
    party.use_group(party.anna.private)
    with patch("engine.computer.habits.styled_move", blind_or_most):
        await party.tap(party.anna, "Ladder 1/6", await party.say(party.anna, "/start"))
        await party.wait(5)
        await party.rig(Anna=BEST)
        for move in "/skip", "/bet 500", "/allin":
            await party.say(party.anna, move)
            await party.wait(5)
    assert party.last.text.startswith("The match is over · 1 hand")
    answer = await party.tap(party.anna, "Review", party.table.message)
    assert answer.text.startswith("Bet 500 loses")


@story()
async def test_whatever_reopens_an_unfinished_match_of_the_ladder_says_so(party):
    party.use_group(party.anna.private)
    greeting = await party.say(party.anna, "/start")
    await party.tap(party.anna, "Ladder 1/6", greeting)
    await party.wait(5)
    why = "Your ladder match with Pearl is unfinished, so it goes on."
    for label in ("Play", "Ladder 1/6"):
        answer = await party.tap(party.anna, label, greeting)
        assert (answer.text.startswith(why), answer.show_alert) == (True, True)
    for command in ("/seka", "/tournament", "/seka svara 20"):
        seen = party.last.id
        await party.say(party.anna, command)
        assert any(why in m.text for m in party.group.bot_messages if m.id > seen), command


@pytest.mark.parametrize("count", [2, 3, 4])
@story()
async def test_nobody_wins_while_everyone_looks_away(party, count):
    await start(party, count, "/tournament fast")
    await party.group.until(lambda: "paused" in party.table.text, timeout=900)
    await party.wait(5)
    assert all(map(party.table.message.buzzes, list(party.people.values())[:count]))
    assert "After 15 minutes, the chips decide it." in party.table.text
    assert min(party.chips.values()) > 900
    await party.wait(15 * 60)
    assert party.group.find(lambda message: "It ended early" in message.text)
    tallies = all_tallies(await party.stage.store.snapshot(party.key), {}).values()
    assert [(tally.tournaments, tally.tournaments_won) for tally in tallies] == [(1, 0)] * count


@pytest.mark.parametrize("others_return", [True, False])
@story()
async def test_the_first_one_back_from_a_pause_waits_a_minute_for_the_rest(party, others_return):
    await start(party, 3, "/tournament fast")
    await party.group.until(lambda: "paused" in party.table.text, timeout=900)
    await party.wait(120)
    paused, hands = party.table.message, (await party.game()).hands
    await party.tap(party.boris, "Join")
    await party.wait(30)
    call = party.table.message
    assert call is not paused and call.buzzes(party.anna) and call.buzzes(party.chary)
    assert (await party.game()).hands == hands
    if others_return:
        await party.tap(party.anna, "Join")
        await party.tap(party.chary, "Join")
    await party.wait(5 if others_return else 35)
    assert (await party.game()).hands > hands


@story()
async def test_leaving_a_match_between_its_hands_needs_a_second_tap(party):
    party.use_group(party.anna.private)
    await party.tap(party.anna, "Ladder 1/6", await party.say(party.anna, "/start"))
    await party.wait(5)
    while not party.table.button("Next"):
        await party.tap(party.anna, "Fold" if party.table.button("Fold") else "Skip")
        await party.wait(5)
    assert "This ends the match" in (await party.tap(party.anna, "Leave")).text
    assert (await party.game()).tables
    assert (await party.tap(party.anna, "Leave")).text == "You have given up the match."
    assert not (await party.game()).tables
