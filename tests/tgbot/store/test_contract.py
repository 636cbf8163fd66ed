"""What every store must do, alike."""

import asyncio
import time

import pytest

from tgbot.store.protocol import LONGEST_BOOKING, Commit, Receipt, Rejected, Snapshot

NOW = 1_800_000_000.125
BINARY = bytes(range(256))


async def listed(items):
    return [item async for item in items]


async def test_an_empty_store(store):
    await store.ping()
    assert await store.load("-1") is None
    assert await store.snapshot("-1") is None
    assert await store.records("-1", ["a", "b"]) == [None, None]
    assert await store.records("-1", []) == []
    assert await store.claim(NOW, NOW + 5) == []
    assert await store.open_tables() == 0
    assert await listed(store.keys()) == await listed(store.receipts()) == []


async def test_a_commit_is_read_back_whole(store):
    records = {"document": b"not the document", "tables": b"nor the count", "имя:{1}": BINARY}
    assert await store.commit(Commit("-1", None, BINARY, NOW, 2, records)) is None
    assert await store.load("-1") == BINARY
    assert await store.records("-1", [*records, "none"]) == [*records.values(), None]
    assert await store.snapshot("-1") == Snapshot("-1", BINARY, records, NOW, 2)


@pytest.mark.parametrize("nothing", [None, b""])
async def test_records_stay_until_deleted(store, nothing):
    await store.commit(Commit("-1", None, b"1", records={"a": b"A", "b": b"B", "c": b"C"}))
    await store.commit(Commit("-1", b"1", b"2", records={"a": nothing, "b": b"new"}))
    assert (await store.snapshot("-1")).records == {"b": b"new", "c": b"C"}


@pytest.mark.parametrize("expected", [None, b"older"])
async def test_a_stale_commit_writes_nothing(store, expected):
    await store.commit(Commit("-1", None, b"1", NOW, 1, {"a": b"A"}))
    before = await store.snapshot("-1")
    stale = Commit("-1", expected, b"2", None, 0, {"a": None}, Receipt("-1", 7, b"yes"))
    assert await store.commit(stale) == Rejected(b"1", None)
    assert await store.snapshot("-1") == before
    assert await listed(store.receipts()) == []


async def test_a_commit_does_not_revive_a_document_that_is_gone(store):
    assert await store.commit(Commit("-1", b"1", b"2")) == Rejected(None, None)
    assert await listed(store.keys()) == []


async def test_one_of_many_racing_commits_wins(store):
    await store.commit(Commit("-1", None, b"start"))
    commits = [Commit("-1", b"start", b"%d" % n, records={"by": b"%d" % n}) for n in range(150)]
    outcomes = await asyncio.gather(*map(store.commit, commits))
    assert outcomes.count(None) == 1
    winner = commits[outcomes.index(None)].document
    assert set(outcomes) == {None, Rejected(winner, None)}
    assert await store.records("-1", ["by"]) == [winner]


async def test_racing_writers_lose_no_change(store):
    async def add_one():
        stored = await store.load("-1")
        mark = b"%d," % id(asyncio.current_task())
        while rejected := await store.commit(Commit("-1", stored, (stored or b"") + mark)):
            stored = rejected.document

    await asyncio.gather(*(add_one() for _ in range(20)))
    assert (await store.load("-1")).count(b",") == 20


async def test_a_commit_sent_twice_counts_once(store):
    commit = Commit("-1", None, b"1", NOW, 3, receipt=Receipt("-1", 7, b"yes"))
    assert [await store.commit(commit), await store.commit(commit)] == [None, None]
    assert await store.open_tables() == 3

    await store.commit(Commit("-1", b"1", b"2"))
    assert await store.commit(commit) == Rejected(b"2", b"yes")


@pytest.mark.parametrize("answer", [b"", b"yes"])
@pytest.mark.parametrize("update", [0, 7, 2**70])
async def test_a_repeated_update_gets_its_first_answer(store, update, answer):
    await store.commit(Commit("-1", None, b"1", receipt=Receipt("-1", update, answer)))
    assert [receipt async for receipt in store.receipts()] == [Receipt("-1", update, answer)]
    assert [await store.answer(key, update) for key in ("-1", "-2")] == [answer, None]
    again = Commit("-1", b"1", b"2", receipt=Receipt("-1", update, b"another"))
    assert await store.commit(again) == Rejected(b"1", answer)
    assert await store.commit(Commit("-2", None, b"1", receipt=Receipt("-2", update, b""))) is None


async def test_receipts_can_be_listed_and_put_back(store):
    receipts = [Receipt(f"person:{n % 9}", n, b"%d" % n if n else b"") for n in range(1100)]
    await store.put_receipts([])
    await store.put_receipts(receipts)
    assert sorted(await listed(store.receipts()), key=lambda r: r.update) == receipts
    repeat = Commit("person:5", None, b"1", receipt=Receipt("person:5", 5, b""))
    assert await store.commit(repeat) == Rejected(None, b"5")


async def test_a_claim_takes_what_is_due_and_gives_it_back_later(store):
    for key, due in {"past": NOW - 1, "now": NOW, "soon": NOW + 0.001, "never": None}.items():
        await store.commit(Commit(key, None, b"1", due))
    assert sorted(await store.claim(NOW, NOW + 5)) == ["now", "past"]
    assert await store.claim(NOW + 4, NOW + 9) == ["soon"]

    await store.commit(Commit("past", b"1", b"2", due=None))
    assert await store.claim(NOW + 5, NOW + 10) == ["now"]


async def test_many_calls_at_once_and_each_key_claimed_once(store):
    keys = [str(-n) for n in range(520)]
    await asyncio.gather(*(store.commit(Commit(key, None, key.encode(), NOW, 1)) for key in keys))
    assert await asyncio.gather(*map(store.load, keys)) == [key.encode() for key in keys]
    assert sorted(await listed(store.keys())) == sorted(keys)
    assert await asyncio.gather(*(store.open_tables() for _ in range(110))) == [len(keys)] * 110

    claims = await asyncio.gather(*(store.claim(NOW, NOW + 5) for _ in range(4)))
    assert sorted(key for claim in claims for key in claim) == sorted(keys)


async def test_bookings_never_overlap(store):
    starts = await asyncio.gather(*(store.reserve(NOW, 0.25) for _ in range(120)))
    assert sorted(starts) == [NOW + n / 4 for n in range(120)]
    assert await store.reserve(NOW + 31, 1) == NOW + 31


async def test_a_booking_from_a_clock_that_jumped_is_forgotten(store):
    await store.reserve(NOW + 2 * LONGEST_BOOKING, 1)
    assert await store.reserve(NOW, 1) == NOW


async def test_open_tables_follow_commits_and_deletions(store):
    await store.commit(Commit("-1", None, b"1", NOW, 2, {"a": b"A"}))
    await store.commit(Commit("-2", None, b"1", None, 4))
    await store.commit(Commit("-2", b"1", b"2", None, 3))
    assert await store.open_tables() == 5

    await store.delete("-1")
    await store.delete("never there")
    assert await store.open_tables() == 3
    assert await listed(store.keys()) == ["-2"]
    assert await store.records("-1", ["a"]) == [None]
    assert await store.claim(NOW, NOW + 5) == []


async def test_a_snapshot_is_of_one_instant(store):
    async def write():
        for n in range(1, 60):
            await store.commit(Commit("-1", b"%d" % (n - 1), b"%d" % n, n, n, {"a": b"%d" % n}))

    await store.commit(Commit("-1", None, b"0", 0, 0, {"a": b"0"}))
    writing = asyncio.create_task(write())
    while not writing.done():
        snapshot = await store.snapshot("-1")
        n = int(snapshot.document)
        assert snapshot == Snapshot("-1", b"%d" % n, {"a": b"%d" % n}, n, n)
    await writing


async def test_a_cancelled_caller_stops_wherever_the_call_had_got_to(store):
    async def keep_calling():
        for _ in range(100):
            await store.load("-1")

    await store.ping()
    for turns_of_the_loop in range(1, 30):
        caller = asyncio.create_task(keep_calling())
        for _ in range(turns_of_the_loop):
            await asyncio.sleep(0)
        assert caller.cancel()
        await asyncio.wait([caller])
        assert caller.cancelled()


async def test_a_key_is_discarded_only_as_it_was_read(store):
    await store.commit(Commit("-1", None, b"2", NOW, 1, {"a": b"A"}))
    assert await store.discard("-1", b"1") == Rejected(b"2", None)
    assert await store.load("-1") == b"2"

    assert [await store.discard("-1", b"2"), await store.discard("-1", b"2")] == [None, None]
    assert await listed(store.keys()) == await store.claim(NOW, NOW + 5) == []
    assert (await store.records("-1", ["a"]), await store.open_tables()) == ([None], 0)


async def test_the_time_is_that_of_the_stores_machine(store):
    before, told, after = time.time(), await store.time(), time.time()
    assert before - 0.001 <= told <= after + 0.001


async def test_a_watcher_hears_of_the_changes_that_others_make(store):
    heard = asyncio.Queue()
    await store.commit(Commit("-1", None, b"too early"))
    listening = asyncio.create_task(store.listen("a", heard.put_nowait))
    async with asyncio.timeout(30):
        assert await heard.get() == ""
        for key in ("-1", "-2", "-3"):
            await store.watch(key, "a")
        await store.commit(Commit("-3", None, b"its own", copy="a"))
        await store.commit(Commit("-3", b"refused", b"2", copy="b"))
        await store.commit(Commit("-2", None, b"1", copy="b"))
        await store.delete("-1")
        assert {await heard.get(), await heard.get()} == {"-1", "-2"}
    listening.cancel()
    await asyncio.wait([listening])
    assert listening.cancelled() and heard.empty()


async def test_a_keys_receipts_can_be_dropped(store):
    receipts = [Receipt(key, update, b"") for key in ("-1", "-12", "1") for update in (-5, 5)]
    await store.put_receipts(receipts)
    await store.drop_receipts({"-1", "1"})
    await store.scrub()
    assert {receipt async for receipt in store.receipts()} == set(receipts[2:4])
