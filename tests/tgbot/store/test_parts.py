"""A document in parts is one document to its readers, and only its new parts are written."""

import pytest

from tgbot.store.parts import SEPARATOR
from tgbot.store.protocol import Commit, Unreadable


def document(*pieces):
    return SEPARATOR.join(piece.encode() for piece in pieces)


FIRST, SECOND = document("head 1", "a one", "b two"), document("head 2", "a one", "c three")


async def test_it_is_read_whole_and_leaves_no_old_part_behind(store):
    await store.commit(Commit("1", None, FIRST, records={"own": b"record"}))
    assert await store.commit(Commit("1", FIRST, SECOND)) is None
    assert await store.commit(Commit("1", FIRST, SECOND)) is None
    snapshot = await store.snapshot("1")
    assert (await store.load("1"), snapshot.document) == (SECOND, SECOND)
    assert snapshot.records == {"own": b"record"}
    await store.commit(Commit("1", SECOND, b"plain"))
    assert (await store.snapshot("1")).records == {"own": b"record"}


async def test_a_rejected_commit_writes_no_part_and_gets_the_whole_document(store):
    await store.commit(Commit("1", None, FIRST))
    await store.commit(Commit("1", FIRST, SECOND))
    rejected = await store.commit(Commit("1", FIRST, document("head 3", "d four", "b two")))
    assert rejected.document == await store.load("1") == SECOND
    assert (await store.snapshot("1")).records == {}


async def test_a_part_that_is_replaced_during_a_read_is_read_again(store, monkeypatch):
    await store.commit(Commit("1", None, FIRST))
    records = store.records

    async def overtaken(key, names):
        monkeypatch.setattr(store, "records", records)
        await store.commit(Commit("1", FIRST, SECOND))
        return await records(key, names)

    monkeypatch.setattr(store, "records", overtaken)
    assert await store.load("1") == SECOND


async def test_a_part_that_is_lost_makes_it_unreadable(store):
    await store.commit(Commit("1", None, FIRST))
    await store.commit(Commit("1", FIRST, SECOND, records={"part:a": None}))
    with pytest.raises(Unreadable):
        await store.load("1")
