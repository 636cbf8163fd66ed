"""In a tournament of several tables, a move opens and writes only its own."""

import pytest

from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.stored import contents
from tgbot.core.stored.document import DOCUMENT
from tgbot.store.parts import SEPARATOR
from tgbot.store.protocol import Unreadable


async def dealt(party, count=17):
    crowd = await Crowd.gather(party, count, "/tournament")
    await crowd.tap(crowd.people[0], "Deal")
    await party.wait(18)
    return crowd


@story()
async def test_a_move_and_its_edits_leave_the_other_tables_as_they_were_stored(party):
    crowd = await dealt(party)
    mover = next(person for person in crowd.people if crowd.copy(person).moves)
    _head, *before = (await party.stage.store.load(party.key)).split(SEPARATOR)
    await crowd.tap(mover, "Bet 10", crowd.copy(mover).message)
    head, *after = (await party.stage.store.load(party.key)).split(SEPARATOR)
    [written] = set(after) - set(before)
    assert len(after) == len(before) == 4
    at_table = [seat.name for seat in crowd.copy(mover).seats]
    assert [name for name in crowd.names if f'"{name}"'.encode() in head + written] == sorted(
        at_table, key=crowd.names.index
    )
    banks = [crowd.copy(p).bank for p in crowd.people if p.first_name in at_table]
    assert banks == [10 * len(at_table) + 10] * len(at_table)


@story()
async def test_every_tables_clock_runs_while_another_table_commits(party):
    crowd = await dealt(party)
    busy = [p for p in crowd.people if "Table 1" in crowd.copy(p).text]
    crowd.people, crowd.names = busy, [person.first_name for person in busy]
    for _second in range(70):
        await party.wait(1)
        for person in busy:
            for message in person.private.bot_messages[-1:]:
                if button := message.button("Skip") or message.button("Fold"):
                    await person.press(message, button)
    _first, *others = (await party.game()).tables
    assert [sum(played.late for played in table.hand.log) for table in others] == [1, 1]


@story()
async def test_a_damaged_part_is_refused(party):
    await dealt(party, 12)
    stored = await party.stage.store.load(party.key)
    assert len(contents(stored).chat.people) == 12
    with pytest.raises(Unreadable):
        DOCUMENT.decode(stored[:-9])
