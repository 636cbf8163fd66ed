"""The backups that make themselves."""

import asyncio
import os
import shutil
import stat
import time
from dataclasses import replace

import pytest

from tests.support.bot_process import eventually
from tests.support.friends import Friends
from tests.support.hosting import has_started
from tgbot.cli.backup import backup
from tgbot.cli.doctor import doctor
from tgbot.cli.owner_commands import status
from tgbot.cli.restore import restore
from tgbot.host.errors import Fault
from tgbot.upkeep import backup_file, backups, lost_store

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    for name in ("_FIRST_SECONDS", "_CHECK_SECONDS", "_RETRY_SECONDS"):
        monkeypatch.setattr(backups, name, 0.05)


def left_earlier(folder, kind, days, bot=7000001):
    """Its own time is new, as after a copying."""
    folder.mkdir(exist_ok=True)
    stamp = time.strftime("%Y%m%d-%H%M%S", time.gmtime(time.time() - days * DAY))
    (path := folder / f"{kind}-{bot}-{stamp}.backup").touch()
    return path


def daily(folder, days, bot=7000001):
    return left_earlier(folder, "daily", days, bot)


async def test_a_day_later_there_is_a_new_one_that_restores(host, telegram, tmp_path, capsys):
    old = daily(tmp_path / "backups", 0.9)
    bot, party = await host(), Friends(telegram, 2)
    await party.sit_down()
    await status(bot.settings)
    assert f"The newest backup is 22 hours old: {old}" in capsys.readouterr().out
    os.utime(old, (time.time() - DAY,) * 2)
    [new] = await eventually(lambda: set(old.parent.glob("daily*")) - {old})
    assert stat.S_IMODE(new.stat().st_mode) == 0o600
    await restore(replace(bot.settings, data_dir=tmp_path / "new"), new)
    assert "Groups: 1." in capsys.readouterr().out


async def test_seven_are_kept_and_nothing_of_anyone_elses_is_touched(host, tmp_path, caplog):
    folder = tmp_path / "elsewhere"
    olds = [daily(folder, days) for days in range(1, 10)]
    olds.append(left_earlier(folder, "before-upgrade", 8))
    olds.append(left_earlier(folder, ".daily", 1))
    kept = {
        *olds[:6],
        daily(folder, 0, bot=7000002),
        daily(folder, 30, bot=7000002),
        left_earlier(folder, "mine", 30),
        left_earlier(folder, "before-upgrade", 6),
    }
    await host(backup_dir=folder)
    await eventually(lambda: "the daily backup is" in caplog.text)
    found = set(folder.iterdir())
    assert (kept - found, len(found - kept)) == (set(), 1)


async def test_one_copy_makes_them_and_another_when_that_has_gone(host, tmp_path, caplog):
    first = await host(backup_dir=tmp_path / "a")
    await eventually(lambda: "the daily backup is" in caplog.text)
    await host(backup_dir=tmp_path / "b")
    await eventually(lambda: "another copy sees to backups" in caplog.text)
    await asyncio.sleep(0.3)
    assert not (tmp_path / "b").exists()
    await first.stop()
    await eventually(lambda: list(tmp_path.glob("b/daily*")))


async def test_off_makes_none(host, tmp_path, capsys):
    bot = await host(backup_dir="OFF")
    await asyncio.sleep(0.3)
    await status(bot.settings)
    assert "Backups are off" in capsys.readouterr().out
    assert not list(tmp_path.rglob("*.backup"))


@pytest.mark.parametrize("trouble", ["nearly full", "File exists"])
async def test_a_backup_that_fails_costs_an_alarm_and_no_move(
    host, telegram, tmp_path, monkeypatch, trouble
):
    olga, folder = has_started(telegram.user("Olga")), tmp_path / "backups"
    olds = [daily(folder, days) for days in range(1, 9)]
    with monkeypatch.context() as patch:
        if trouble == "nearly full":
            disk = shutil.disk_usage(folder)._replace(free=1 << 20)
            patch.setattr(backup_file.shutil, "disk_usage", lambda _: disk)
        else:
            (folder := tmp_path / "file").touch()
        await host(owners=olga.id, backup_dir=folder)
        alarm = await olga.private.until(lambda: olga.private.last_from_bot, 60)
        assert "The daily backup fails" in alarm.text and trouble in alarm.text
        party = Friends(telegram, 2)
        await party.sit_down()
        await party.play(1)
        assert set((tmp_path / "backups").glob("daily*")) == set(olds)
    (tmp_path / "file").unlink(missing_ok=True)
    await olga.private.until(lambda: "works again" in olga.private.last_from_bot.text, 60)


@pytest.mark.parametrize("when", ["while it runs", "between two runs"])
async def test_a_store_that_is_emptied_raises_an_alarm_and_keeps_its_last_backup(
    host, telegram, redis, tmp_path, monkeypatch, when
):
    monkeypatch.setattr(lost_store, "_CHECK_SECONDS", 0.05)
    olga, folder = has_started(telegram.user("Olga")), tmp_path / "backups"
    bot = await host(redis_url=redis.url, owners=olga.id)
    await Friends(telegram, 2).sit_down()
    await backup(bot.settings, good := daily(folder, -0.1))
    if when == "between two runs":
        await bot.stop()
    redis.command("FLUSHALL")
    if when == "between two runs":
        bot = await host(redis_url=redis.url, owners=olga.id)
    alarm = await olga.private.until(lambda: olga.private.last_from_bot, 60)
    kept = folder / f"lost-{good.name}"
    assert f"The store was found empty, and {kept} has groups" in alarm.text
    assert kept not in [each.path for each in backups.backups_in(bot.settings, backups.DAILY)]
    with pytest.raises(Fault, match="FAIL: backups"):
        await doctor(bot.settings)
    await bot.stop()
    await restore(bot.settings, kept)
    assert (good.exists(), lost_store.describe_loss(bot.settings)) == (True, None)


async def test_the_doctor_fails_a_folder_that_takes_no_backup(host, tmp_path, capsys):
    (tmp_path / "file").touch()
    bot = await host(backup_dir=tmp_path / "file/backups")
    with pytest.raises(Fault, match="FAIL: backups"):
        await doctor(bot.settings)
    assert "Not a directory. Let the bot write there" in capsys.readouterr().out
