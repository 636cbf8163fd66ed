"""A change costs at most one send or edit, and a hand two more. A call to a player is extra."""

import pytest

from tests.support.friends import Friends
from tests.support.party import BEST, POOR, story
from tests.support.table_reader import read_table
from tgbot.simulator import Fault

SHOWDOWN = "Anna Bet 10, Boris Call 10, Chary Fold, Anna Open 10, Boris Call 10, Anna Open"


def waiting_edits(friends):
    """A result gets its last edit when Show cards stops working."""
    return sum(bool(message.button("Show cards")) for message in friends.chat.bot_messages)


@story(pause_seconds=0, turn_seconds=3600)
async def test_friends_count_every_call_and_a_reminder_is_the_only_extra(party):
    friends = Friends(party.telegram, 2, seed=2)
    await friends.sit_down()
    await friends.play(3)
    await friends.turn()
    await party.wait(59)
    calls = friends.calls + waiting_edits(friends)
    assert (friends.reminders, friends.budget) == (0, calls)

    await party.wait(2)
    assert (friends.reminders, friends.budget, friends.calls) == (1, calls + 1, calls)

    # From now on that player is called as their turn begins, by a post in the place of an edit.
    await friends.play(3)
    await friends.turn()
    await party.wait(1)
    assert sum(map(party.mentions, friends.people.values())) > 1
    assert (friends.reminders, friends.budget) == (1, friends.calls + waiting_edits(friends))


async def join_as_the_table_deals_on(party):
    """Returns a result that has a picture. The edit for Dina's Join is still on its way."""
    await party.deal(3, Anna=BEST, Boris=POOR)
    await party.play(SHOWDOWN)
    result = party.table.message
    assert party.last.photo
    await party.wait(7)
    party.telegram.inject(Fault.hang(3), method="editMessageText")
    await party.tap(party.dina, "Join")
    return result


@story()
async def test_an_edit_that_the_next_deal_overtakes_is_a_pictured_hands_last(party):
    result = await join_as_the_table_deals_on(party)
    calls = party.calls
    await party.wait(5)
    assert "Dina" in result.text
    assert "hand 2" in party.table.text
    assert party.calls - calls == 2  # the join, and the next hand's post


@pytest.mark.parametrize("seconds", [0, 2], ids=["before the deal", "after the deal"])
@story()
async def test_cards_that_are_shown_during_that_edit_still_appear(party, seconds):
    result = await join_as_the_table_deals_on(party)
    calls = party.calls
    await party.wait(seconds)
    await party.tap(party.chary, "Show cards", result)
    await party.wait(5)
    assert len(read_table(result, party.people).seats[2].cards) == 3
    assert party.calls - calls == 3
