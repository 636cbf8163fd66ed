"""Playing alone, in a private chat."""

import pytest

from tests.support.party import story
from tests.support.table_reader import CARD, press


async def start(party, level="Easy"):
    party.use_group(party.anna.private)
    await party.tap(party.anna, "Play", await party.say(party.anna, "/start"))
    assert party.rows[0] == ["Easy", "Normal", "Hard"]
    await party.tap(party.anna, level)
    await party.wait(1)


async def go_on(party):
    """Stay in and open when one may. Returns the label that was pressed."""
    table = party.table
    wanted = ("Skip", "Open", "Call", "Bet", "All-in", "Rebuy", "Next")
    button = next(filter(None, map(table.button, wanted)))
    await press(party.anna, table, button)
    await party.wait(1)
    return button.text


@pytest.mark.parametrize("level", ["Easy", "Normal", "Hard"])
@story()
async def test_play_and_a_level_deal_the_cards(party, level):
    await start(party, level)
    assert (await party.game()).hands == 1
    assert ("🤖 Amber" in party.table.text, party.table.button("Join")) == (True, None)


@story()
async def test_nothing_hurries_a_player_and_one_message_serves_every_hand(party):
    await start(party)
    while await go_on(party) != "Next":
        game = await party.game()
        await party.wait(1200)
        assert await party.game() == game
    for _ in range(60):
        await go_on(party)
    assert (await party.game()).hands > 8
    assert len([message for message in party.group.bot_messages if not message.photo]) == 2
    assert party.mentions(party.anna) == 0


@story()
async def test_the_first_hand_is_guided_and_shows_the_cards_once_they_are_seen(party):
    await start(party)
    guided = []
    while not guided or party.table.mover:
        if party.table.mover:
            guided.append("💡" in party.table.text)
            is_blind = party.table.button("Skip") is not None
            assert len(CARD.findall(party.table.text)) == (0 if is_blind else 3)
        await go_on(party)
    assert all(guided)
    assert "That is a whole hand" in party.table.text
    while not party.table.mover:
        await go_on(party)
    assert "💡" not in party.table.text


@story()
async def test_the_guide_can_be_skipped_and_leave_ends_the_game(party):
    await start(party)
    while not party.table.mover:  # The computer may have folded at once.
        await go_on(party)
    await party.tap(party.anna, "End the guide")
    assert "💡" not in party.table.text
    await press(party.anna, party.table, party.table.button("Leave"))
    await party.wait(1)
    assert (await party.game()).tables == ()


@story()
async def test_talk_gets_a_hint_and_a_number_is_a_move(party):
    party.use_group(party.anna.private)
    assert "Send /seka to play" in (await party.say(party.anna, "hello?")).text
    party.anna.send_sticker(party.group, "👍")
    await party.wait()
    assert len(party.group.bot_messages) == 2
    await start(party)
    if party.table.button("Skip"):
        await go_on(party)
    await party.say(party.anna, "123")
    assert 123 in [played.amount for played in (await party.game()).tables[0].hand.log]
    assert party.group.messages[-1] is party.table.message
