"""Backups that are old, or that have been through other hands."""

import codecs
import gzip
import io
import lzma
import zipfile
from pathlib import Path

import pytest

from tests.support.friends import Friends
from tests.support.stored import contents
from tgbot.cli.backup import backup
from tgbot.cli.restore import restore
from tgbot.host.errors import Fault
from tgbot.host.settings import parse_settings
from tgbot.store.archive import ArchiveWriter, is_archive, read_archive
from tgbot.store.opening import open_store
from tgbot.store.protocol import Receipt, Snapshot
from tgbot.upkeep.bans import set_ban

ENTRIES = [Receipt("-1", 7, b"\r\n"), Snapshot("-1", b"a\r\n", {"r": b"\0"}, 10.5, 1)]


def archived(entries):
    archive = ArchiveWriter(file := io.BytesIO())
    for entry in entries:
        archive.add(entry)
    archive.finish()
    return file.getvalue()


def folder(path):
    return parse_settings({"SEKA_DATA_DIR": str(path)})


async def stored_table(settings, chat):
    async with open_store(settings) as store:
        return contents(await store.load(str(chat.id))).group.tables[0]


async def test_an_older_backup_gets_a_fresh_deck_and_is_drawn_again(host, telegram, tmp_path):
    bot, party, file = await host(), Friends(telegram, 3), tmp_path / "seka.backup"
    await party.sit_down()
    async with open_store(bot.settings) as store:
        await set_ban(store, {-5}, is_banned=True)
    then, saved = await party.turn(), await stored_table(bot.settings, party.chat)
    await backup(bot.settings, file)
    assert b"host:run" not in file.read_bytes()
    await party.play(2)
    await bot.stop()
    last = party.chat.last_message_id

    empty = await host(data_dir=tmp_path / "new")  # Having run, with no players, fills nothing.
    await empty.stop()
    await restore(empty.settings, file)
    table = await stored_table(empty.settings, party.chat)
    assert (table.hand, table.deck) == (saved.hand, saved.deck)
    assert table.next_deck.secret != saved.next_deck.secret

    restored = await host(data_dir=tmp_path / "new")
    await party.until(lambda: party.table.message.id > last)
    now = party.table
    assert (now.mover, now.bank, now.chips) == (then.mover, then.bank, then.chips)
    assert not restored.bot.chat_filter.allows(-5)
    await party.step()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r\r\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "ascii"),
        (codecs.BOM_UTF8, "ascii"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_backup_that_went_through_windows(mark, encoding, line_end):
    content = mark + archived(ENTRIES).decode().replace("\n", line_end).encode(encoding)
    assert is_archive(content[:100])
    assert list(read_archive(io.BytesIO(content))) == ENTRIES


@pytest.mark.parametrize(("due", "tables"), [(None, 10**30), (None, 2**62), (None, -1), (1e300, 1)])
async def test_an_absurd_number_under_a_valid_checksum(due, tables, tmp_path):
    file = tmp_path / "seka.backup"
    file.write_bytes(archived([Snapshot("-1", b"{}", {}, due, tables)]))
    with pytest.raises(Fault, match=r"Cannot restore .* of '-1' is impossible"):
        await restore(folder(tmp_path / "new"), file)
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    "change",
    [
        bytes.rstrip,
        lambda whole: whole + b"\n",
        lambda whole: b"\r\n" + whole + b"\r\n \r\n",
        lambda whole: whole.replace(b"\n", b" \n\n"),
        lambda whole: whole.replace(b"\n", b"\r"),
        lambda whole: whole.decode().rstrip().encode("utf-16-le"),
    ],
)
def test_a_backup_that_went_through_an_editor(change):
    assert list(read_archive(io.BytesIO(change(archived(ENTRIES))))) == ENTRIES


def zipped(whole):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as packed:
        packed.writestr("seka.backup", whole)
    return file.getvalue()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (gzip.compress, "packed with gzip. Unpack"),
        (lzma.compress, "packed with xz"),
        (zipped, "zip archive"),
        (lambda _: (Path(__file__).parents[2] / "formats/2/seka.sqlite3").read_bytes(), "SQLite"),
        (lambda _: b"REDIS0010", "Redis's own file"),
        (lambda _: b"age-encryption.org/v1\n", "Decrypt"),
        (lambda _: b"", "is empty"),
        (lambda _: b'{"hand":1}', "not a Seka backup"),
        (lambda whole: whole[:-30], "cut short"),
        (lambda whole: whole.replace(b'"seka_backup":1', b'"seka_backup":2'), "newer release"),
    ],
)
async def test_what_is_no_backup_is_named(change, cause, tmp_path):
    (file := tmp_path / "file").write_bytes(change(archived(ENTRIES)))
    with pytest.raises(Fault, match=cause):
        await restore(folder(tmp_path / "new"), file)
