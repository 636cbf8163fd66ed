"""A page says so when the bot has been removed from its table's group, or muted there."""

import pytest

from tests.tgbot.miniapp.pages import Page, app_story, open_all

BARRED = "I cannot write in this table's chat."
CLOSED = "The table closed because I could not write in its chat."


@pytest.mark.parametrize(("bar", "let_in"), [("remove_bot", "add_bot"), ("mute_bot", "unmute_bot")])
@app_story()
async def test_a_hand_that_waits_says_why_until_the_bot_is_back(party, bar, let_in):
    await party.deal(2)
    anna = await Page.open(party, party.anna)
    assert "trouble" not in anna.table
    getattr(party.anna, bar)(party.group)
    await anna.move("bet")
    for _ in range(10):  # The bot tries again meanwhile.
        await party.wait(20)
        assert (anna.table["trouble"], anna.table["isResult"]) == (BARRED, False)
    getattr(party.anna, let_in)(party.group)
    await party.wait(5)
    assert "trouble" not in anna.table and "clock" in anna.table


@app_story()
async def test_the_table_says_why_it_has_closed_and_so_does_a_rematch(party):
    await party.deal(2)
    anna, boris = await open_all(party, 2)
    party.anna.remove_bot(party.group)
    await party.wait(1)
    assert anna.table["trouble"] == BARRED
    await anna.move("bet")
    await boris.move("fold")
    await party.wait(10)
    assert anna.table["notes"][-1] == CLOSED and "trouble" not in anna.table
    assert await anna.do("open") is None
    await party.wait(10)
    assert (anna.table["id"], anna.table["notes"]) == (2, [CLOSED])


@app_story()
async def test_a_lobby_says_why_it_has_closed(party):
    await party.seat(2)
    boris = await Page.open(party, party.boris)
    party.anna.remove_bot(party.group)
    await party.wait(1)
    assert boris.table["notes"] == [CLOSED]
