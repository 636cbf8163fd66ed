"""Commits that wait share a transaction, and so a sync of the disk, but not each other's fate."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tgbot.host.world import World
from tgbot.store.protocol import Commit, StoreDown
from tgbot.store.sqlite import SqliteStore


@pytest.fixture
def file(tmp_path):
    return tmp_path / "seka.sqlite3"


async def test_commits_that_wait_share_one_trip_to_the_disk(file):
    trips = []

    def offload(work):
        trips.append(work)
        return asyncio.to_thread(work)

    store = SqliteStore(file, World(offload_waiting=offload))
    await asyncio.gather(*(store.commit(Commit(str(n), None, b"1")) for n in range(200)))
    assert len(trips) == 1
    with closing(sqlite3.connect(file)) as other:
        assert other.execute("SELECT count(*) FROM documents").fetchone() == (200,)
    await store.close()


@pytest.mark.parametrize(("undoes", "kept"), [("ABORT", b"1"), ("ROLLBACK", None)])
async def test_a_commit_that_fails_leaves_nothing_and_the_others_are_told_the_truth(
    file, undoes, kept
):
    store = SqliteStore(file, World())
    with closing(sqlite3.connect(file)) as other:
        failure = f"SELECT RAISE({undoes}, 'damaged')"
        other.execute(f"CREATE TRIGGER fail BEFORE INSERT ON records BEGIN {failure}; END")
    commits = [Commit("a", None, b"1"), Commit("b", None, b"1", records={"r": b"1"})]
    commits.append(Commit("c", None, b"1"))
    outcomes = await asyncio.gather(*map(store.commit, commits), return_exceptions=True)
    stored = [await store.load(key) for key in "abc"]
    assert stored == [kept, None, kept]
    assert [type(each) for each in outcomes] == [type(None) if s else StoreDown for s in stored]
    await store.close()


async def test_reads_go_on_while_another_program_holds_the_file(file):
    store = SqliteStore(file, World())
    await store.commit(Commit("a", None, b"1"))
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(store.commit(Commit("a", b"1", b"2")))
        reading = asyncio.create_task(store.load("a"))
        assert await reading == b"1"
    assert await writing is None
    await store.close()
