"""In a tournament of several tables, a move opens and writes only its own."""

import pytest

from tests.simulation.rooms import key_on
from tests.support.crowd import Crowd
from tests.support.party import story
from tests.support.private import write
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


class Opened(list):
    """How many tables each commit has had at hand."""

    def before_commit(self, change):
        return None

    def after_commit(self, group, due):
        self.append(len(group.view.tables))


@story()
async def test_a_clubs_timers_open_only_their_own_tables_after_a_commit_that_had_all(party):
    crowd = await Crowd.in_a_club(party, 15, "/invite tournament seka21")
    mover = next(person for person in crowd.people if crowd.copy(person).moves)
    await crowd.tap(mover, "Bet 10", crowd.copy(mover).message)
    await party.wait(2)
    await write(party, crowd.people[0], "/top")
    await party.wait(2)
    [bot] = party.stage.copies
    bot.groups.listen(opened := Opened())
    await party.wait(40)  # in which each table reminds its mover
    assert opened and max(opened) < 3


@story()
async def test_tables_that_a_moved_player_has_tied_together_come_apart_by_the_next_hand(party):
    crowd = await Crowd.in_a_club(party, 7, "/invite tournament seka21")
    await crowd.enter_late(party.anna)
    await crowd.play_until(lambda: crowd.copy(party.anna).bank, "Fold", "Skip", seconds=60)
    await party.wait(10)
    assert sum(bool(crowd.told(person, "moved to table 2")) for person in crowd.people) == 3
    key = key_on(crowd.copy(party.anna).message)
    _head, _rest, *tables = (await party.stage.store.load(key)).split(SEPARATOR)
    assert len(tables) == 2
