"""An ending for ordinary play."""

import re

import pytest

from engine.computer.level import Level
from engine.games import GAMES
from engine.rules import MOST_CHIPS, Limits
from tests.support.party import TIED, story
from tgbot.chat.render.scores import summary_message
from tgbot.chat.state.posts import Summary
from tgbot.core.stored.night import Night
from tgbot.languages.language import language


async def fold(party):
    mover = await party.group.until(lambda: party.table.mover)
    await party.play(f"{mover} Skip, {mover} Fold")


@story(pause_seconds=1)
async def test_two_more_hands_are_counted_down_and_a_svara_is_not_one(party):
    await party.deal(2)
    await party.say(party.boris, "/stop 2")
    assert "Closing after 2 more hands." in party.table.text
    await fold(party)
    await party.group.until(lambda: party.table.mover)
    assert "Closing after 1 more hand." in party.table.text
    await party.rig(**TIED)
    await party.play("Boris Bet 10, Anna Call 10, Boris Open 10, Anna Call 10, Boris Open")
    await fold(party)
    await party.group.until(lambda: party.table.mover)
    assert "closes after this hand" in party.table.text
    await fold(party)
    assert ((await party.game()).tables, party.last.text[:7]) == ((), "Summary")


@pytest.mark.parametrize("text", ["/stop 30m", "/stop in 30 minutes", "/stop 30 мин", "/stop 30м"])
@story(turn_seconds=3600)
async def test_a_time_lets_the_hand_that_it_falls_in_end(party, text):
    await party.deal(2)
    await party.say(party.boris, text)
    await party.wait(600)
    await fold(party)
    assert "Closing in 20 min." in party.table.text
    await party.wait(1300)
    await fold(party)
    assert (await party.game()).tables == ()


@story()
async def test_a_time_closes_a_table_that_waits(party):
    await party.seat(2)
    await party.say(party.boris, "/stop 2m")
    await party.wait(121)
    assert (await party.game()).tables == ()


@story()
async def test_any_seated_player_takes_a_stop_back_unless_an_admin_asked(party):
    await party.deal()
    notice = await party.say(party.boris, "/stop")
    assert "not seated at this table" in (await party.tap(party.dina, "Play on", notice)).text
    await party.tap(party.chary, "Play on", notice)
    assert (notice.text, "clos" in party.table.text) == ("The game goes on.", False)

    notice = await party.say(party.anna, "/stop 5")
    assert "only an admin" in (await party.tap(party.boris, "Play on", notice)).text
    assert "only an admin" in (await party.say(party.boris, "/stop 500")).text
    assert "goes on" in (await party.say(party.anna, "/stop cancel")).text
    for text, cause in (("/stop soon", "number of hands"), ("/stop 1000", "at most 999")):
        assert cause in (await party.say(party.anna, text)).text


@story()
async def test_the_summary_crowns_the_winner_and_offers_the_same_table_again(party):
    await party.say(party.anna, "/seka 20 100")
    await party.deal(2)
    await party.play("Anna Bet 20, Boris Fold")
    summary = await party.say(party.anna, "/stop")
    assert summary.text.endswith("👑 The night goes to Anna.")
    for person in (party.boris, party.anna):
        await party.tap(person, "Rematch", summary)
    assert ("bets 20–100" in party.table.text, party.chips) == (True, {"Boris": 980, "Anna": 1020})


@story()
async def test_a_rematch_seats_the_computers_once_but_none_that_was_kicked(party):
    await party.seat(2)
    for level in ("easy", "normal", "hard"):
        await party.say(party.anna, f"/addbot {level}")
    await party.tap(party.anna, "Deal")
    await party.tap(party.anna, "Onyx", await party.say(party.anna, "/kick"))
    await party.say(party.anna, "/stop")
    summary = await party.group.until(lambda: party.last.button("Rematch") and party.last, 900)
    for person in (party.boris, party.anna):
        await party.tap(person, "Rematch", summary)
    assert re.findall(r"🤖 \w+ \((\w+)\)", party.table.text) == ["easy", "hard"]
    assert party.table.button("Deal")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_rematch_of_the_fullest_table_fits_its_button(game):
    night = Night(hands=1, nets={"anna": 0})
    limits, computers = Limits(MOST_CHIPS // 2, MOST_CHIPS), (Level.HARD,) * (game.most_players - 1)
    summary = Summary(1, night, limits, game=game.key, computers=computers)
    [[button]] = summary_message(language("en"), b"", summary, {"anna": "Anna"}).keyboard
    assert len(button["callback_data"].rpartition(":")[0]) + len(f":{2**40}") <= 64


@story()
async def test_play_on_stays_only_while_it_can_take_a_stop_back(party):
    def offers():
        return [m.text for m in party.group.bot_messages if [b.text for b in m.buttons] == [label]]

    label = "Play on"
    await party.deal(2)
    await party.say(party.boris, "/stop 5")
    await party.say(party.boris, "/stop 3")
    assert offers() == ["Closing after 3 more hands."]
    await party.say(party.boris, "/stop cancel")
    assert offers() == []

    notice = await party.say(party.boris, "/stop 3")
    await fold(party)
    await party.group.until(lambda: party.table.mover)
    await fold(party)
    await party.tap(party.anna, label)
    assert (offers(), notice.text) == ([], "The game goes on.")

    await party.group.until(lambda: party.table.mover)
    notice = await party.say(party.boris, "/stop")
    data = notice.button(label).data
    await party.say(party.boris, "/stop cancel")
    assert "not about to close" in (await party.dina.press_data(notice, data)).text
    await party.say(party.boris, "/stop")
    await fold(party)
    assert offers() == []
    await party.say(party.boris, "/seka")
    assert "has already closed" in (await party.boris.press_data(notice, data)).text


@story()
async def test_a_rematch_in_private_brings_back_the_computer_that_left_with_its_player(party):
    party.use_group(party.anna.private)
    await party.say(party.anna, "/seka")
    await party.tap(party.anna, "Hard")
    await party.say(party.anna, "/leave")
    summary = await party.group.until(lambda: party.last.button("Rematch") and party.last)
    await party.tap(party.anna, "Rematch", summary)
    await party.tap(party.anna, "Deal")
    await party.group.until(lambda: party.table.bank)
    assert "🤖 Amber" in party.table.text
    assert [a.level for a in (await party.game()).accounts.values() if a.level] == [Level.HARD]
