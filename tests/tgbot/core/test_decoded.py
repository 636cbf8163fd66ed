"""A change starts from the last commit's document, without reading it again."""

import pytest

from tests.support.party import story
from tgbot.core.stored.audience import Flash
from tgbot.core.stored.document import DOCUMENT


@story()
async def test_a_change_starts_from_just_what_is_stored(party):
    async def compare(change):
        assert change.document == DOCUMENT.decode(await party.stage.store.load(party.key))
        compared.append(change.group)

    compared = []
    await party.deal(2)
    for move in ("Anna Bet 10", "Boris Fold"):
        await party.play(move)
        await party.stage.change(party.key, compare)
    await party.stage.change(party.key, compare)

    assert compared[0] != compared[1]
    assert compared[1] is compared[2]


@story()
async def test_a_change_that_fails_leaves_no_trace_in_the_one_before_or_after(party):
    async def react(change):
        change.flash(Flash(1, party.player("Anna"), change.now, "👍"))

    async def react_and_fail(change):
        await react(change)
        change.speak("ru")
        raise ValueError

    await party.deal(2)
    [copy] = party.stage.copies
    before = await copy.groups.change(party.key, react)
    with pytest.raises(ValueError):
        await copy.groups.change(party.key, react_and_fail)
    after = await copy.groups.change(party.key, react)

    assert (len(before.flashes(1)), len(after.flashes(1))) == (1, 2)
    assert before.language == after.language != "ru"
