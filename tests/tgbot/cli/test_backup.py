import asyncio
import stat

import pytest

from tests.support.bot_process import TOKEN, eventually
from tests.support.friends import Friends
from tgbot.cli import progress
from tgbot.cli.backup import backup
from tgbot.cli.restore import restore
from tgbot.core.stored.host import is_passing
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import parse_settings
from tgbot.store.archive import ArchiveWriter
from tgbot.store.opening import open_store
from tgbot.store.protocol import Commit, Receipt, Snapshot, StoreDown
from tgbot.store.sqlite import SqliteStore


@pytest.mark.slow
async def test_a_hand_moves_from_sqlite_to_redis_to_a_cluster(
    telegram, new_bot, redis, cluster, tmp_path
):
    file, bot, party = tmp_path / "seka.backup", new_bot(), Friends(telegram, 3)
    await bot.start()
    await party.sit_down()
    await party.play(2)

    for url in (redis.url, cluster.url):
        table = await party.turn()
        assert (await bot.command("backup", file)).code == 0
        bot.kill()

        bot = new_bot(redis_url=url)
        restored = await bot.command("restore", file)
        assert (restored.code, restored.err) == (0, "")
        await bot.start()
        await party.until(lambda old=table.message: old.is_deleted)
        posted_again = party.table
        await party.move(table, table.moves[0])  # a button that the last store signed
        await party.moved_on(posted_again)
        await party.play(2)

    await party.turn()
    party.check()
    party.check_banks()
    assert f"chips held {party.issued:,}," in (await bot.command("audit")).out
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert TOKEN.encode() not in file.read_bytes()


@pytest.mark.slow
async def test_a_backup_taken_in_the_middle_of_play_balances(telegram, new_bot, tmp_path):
    file, bot, party = tmp_path / "seka.backup", new_bot(), Friends(telegram, 3)
    await bot.start()
    await party.sit_down()
    saving = asyncio.create_task(bot.command("backup", file))
    while not saving.done():
        await party.step()
    assert (await saving).code == 0
    bot.kill()

    elsewhere = new_bot()
    assert (await elsewhere.command("restore", file)).code == 0
    audit = await elsewhere.command("audit")
    assert (audit.code, "groups 1," in audit.out) == (0, True)


@pytest.mark.slow
async def test_a_restore_that_is_stopped_takes_back_what_it_wrote(new_bot, redis):
    bot = new_bot(redis_url=redis.url)
    with (bot.folder / "large").open("wb") as file:
        archive = ArchiveWriter(file)
        for number in range(50_000):
            archive.add(Snapshot(str(-number), b"a document", {}, None, 0))
        archive.finish()

    bot.launch("restore", "large")
    await eventually(lambda: redis.command("DBSIZE") > 200)
    assert await bot.stop() == 1
    assert bot.output.splitlines()[-1].startswith("seka: Stopped before the end")
    assert redis.command("KEYS", "*:doc:*") == redis.command("KEYS", "*:keys") == []


def store_at(folder):
    return parse_settings({"SEKA_DATA_DIR": str(folder)})


async def contents(settings):
    async with open_store(settings) as store:
        keys = store.keys()
        snapshots = [await store.snapshot(key) async for key in keys if not is_passing(key)]
        return snapshots, [receipt async for receipt in store.receipts()]


@pytest.fixture
async def source(tmp_path):
    settings = store_at(tmp_path / "source")
    async with open_store(settings) as store:
        for key in ("-1", "-2", "-3"):
            records, receipt = {"a": b"\xff\n"}, Receipt(key, 7, b"yes")
            await store.commit(Commit(key, None, b"a document", 10.5, 1, records, receipt))
    return settings


@pytest.fixture
async def file(source, tmp_path):
    await backup(source, tmp_path / "seka.backup")
    return tmp_path / "seka.backup"


@pytest.fixture
def target(tmp_path):
    return store_at(tmp_path / "target")


async def test_everything_comes_back_and_long_runs_show_progress(
    source, target, file, monkeypatch, capsys
):
    monkeypatch.setattr(progress, "_EVERY_SECONDS", 0)
    await backup(source, file)
    await restore(target, file)
    assert await contents(target) == await contents(source)
    shown = capsys.readouterr().err
    assert all(f"Entries {doing}: 6 so far" in shown for doing in ("saved", "checked", "restored"))


async def test_any_cut_or_altered_file_is_refused(target, file):
    whole = file.read_bytes()
    lines = whole.splitlines(keepends=True)
    spoiled = [whole[:length] for length in range(len(whole) - 1)]
    spoiled += [
        whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole) - 1)
    ]
    spoiled += [b"".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))]
    spoiled += [whole + whole, whole + b"x\n"]
    for content in spoiled:
        file.unlink()  # ext4 waits for the disk whenever a file is written over.
        file.write_bytes(content)
        with pytest.raises(Fault, match="Cannot restore"):
            await restore(target, file)
    assert not target.data_dir.exists()


async def test_a_store_that_is_not_empty_is_refused(target, file):
    async with open_store(target) as store:
        await store.commit(Commit("-9", None, b"another group"))
    before = await contents(target)
    with pytest.raises(Fault, match="is not empty"):
        await restore(target, file)
    assert await contents(target) == before


async def test_a_restore_that_fails_takes_back_what_it_wrote(target, file, monkeypatch):
    commit = SqliteStore.commit

    async def commit_and_fail(store, entry):
        await commit(store, entry)
        if entry.key == "-2":
            raise StoreDown("the answer was lost")

    monkeypatch.setattr(SqliteStore, "commit", commit_and_fail)
    with pytest.raises(Fault, match="the answer was lost"):
        await restore(target, file)
    assert await contents(target) == ([], [])


async def test_a_backup_overwrites_nothing_of_value(source, target, file):
    database = source.data_dir / "seka.sqlite3"
    with pytest.raises(BadSetting, match="is not a backup"):
        await backup(source, database)

    good = file.read_bytes()
    assert await contents(target) == ([], [])
    with pytest.raises(Fault, match="was not replaced"):
        await backup(target, file)
    assert file.read_bytes() == good
    assert sorted(path.name for path in file.parent.iterdir()) == [file.name, "source", "target"]


async def test_a_path_that_cannot_be_used(source, target, tmp_path):
    with pytest.raises(Fault, match="Cannot write"):
        await backup(source, tmp_path / "no folder" / "seka.backup")
    with pytest.raises(BadSetting, match="Cannot read"):
        await restore(target, tmp_path / "no file")
