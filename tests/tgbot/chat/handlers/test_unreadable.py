"""A group that this copy cannot read."""

import pytest

from tests.support.party import story
from tgbot.store.protocol import Commit

NEWER = [(b'{"format":', b'{"format":9'), (b'"stamp"', b'"from_the_future":1,"stamp"')]


async def spoil(party, old, new):
    """Returns what puts the group back as it was."""
    store, good = party.stage.store, await party.stage.store.load(party.key)
    await store.commit(Commit(party.key, good, bad := good.replace(old, new, 1)))

    async def mend():
        assert await store.commit(Commit(party.key, bad, good)) is None
        party.errors.clear()

    return mend


@pytest.mark.parametrize(("old", "new"), NEWER)
@story(turn_seconds=3600)
async def test_an_update_for_a_newer_format_is_left_for_a_copy_that_can_read_it(party, old, new):
    await party.deal(2)
    mend = await spoil(party, old, new)
    party.anna.press(party.table.message, "Bet 10")
    party.boris.say(party.group, "/balance")
    await party.wait(5)
    assert party.telegram.pending == 2
    await mend()
    await party.wait(10)
    assert party.table.mover == "Boris"
    assert party.group.find(lambda message: "Boris: You have" in message.text)


@story(turn_seconds=3600)
async def test_with_no_newer_copy_its_players_are_told_in_the_end(party):
    await party.deal(2)
    mend = await spoil(party, *NEWER[0])
    party.boris.say(party.group, "/balance")
    await party.wait(250)
    assert (party.telegram.pending, "nothing was changed" in party.last.text) == (0, True)
    assert "nothing was changed" in (await party.tap(party.anna, "Bet 10")).text
    await mend()


@story(turn_seconds=3600)
async def test_commands_to_a_damaged_group_are_answered_without_a_flood(party):
    await party.deal(2)
    mend, sends = await spoil(party, b'"group"', b"junk"), party.group.sends
    for _ in range(10):
        assert "nothing was changed" in (await party.say(party.boris, "/top")).text
    assert party.group.sends == sends + 1
    await mend()
