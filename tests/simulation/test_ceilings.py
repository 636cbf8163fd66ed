"""An allowance needs a fault of the right kind, place and time, which pays only so often."""

from types import SimpleNamespace

import pytest

from tests.simulation import allowances
from tests.simulation.journal import Journal

ALL = [each for each in vars(allowances).values() if isinstance(each, allowances.Allowance)]
ROOM = SimpleNamespace(key="-1", chat=SimpleNamespace(id=-1))


@pytest.mark.parametrize("allowance", ALL, ids=lambda allowance: allowance.name)
def test_one_more_than_the_ceiling_is_an_objection(allowance):
    for kind, ceiling in allowance.ceilings.items():
        journal = Journal(lambda: 100)
        journal.fault(kind)
        for _ in range(ceiling):
            journal.allow(allowance, ROOM, since=90)
        assert journal.objections == []
        journal.allow(allowance, ROOM, since=90)
        assert [each.check for each in journal.objections] == ["ceiling"]
        assert journal.allowances == {allowance.name: ceiling + 1}


@pytest.mark.parametrize(
    ("kind", "chat", "times", "pays"),
    [
        ("table deleted", -1, (90, 110), True),
        ("bot muted", -1, (90, 110), False),
        ("table deleted", -2, (90, 110), False),
        ("table deleted", -1, (101, 110), False),
        ("table deleted", -1, (90, 99), False),
    ],
)
def test_a_fault_pays_only_for_what_it_can_have_caused(kind, chat, times, pays):
    journal = Journal(lambda: 100)
    journal.fault(kind, chat=chat)
    journal.allow(allowances.DELETED_TURN, ROOM, *times)
    assert (journal.objections == []) == pays
