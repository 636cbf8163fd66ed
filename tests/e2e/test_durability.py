"""A host who changes nothing loses no chip, or is stopped at the start with the cure."""

import asyncio
import re
import shlex
import shutil
from contextlib import nullcontext
from dataclasses import replace

import pytest

from tests.support.bot_process import eventually
from tests.support.friends import Friends
from tests.support.hosting import seka_with
from tests.support.installing import CHECKOUT
from tests.support.redis_server import RedisServer
from tgbot.host import disks
from tgbot.host.errors import BadSetting
from tgbot.host.settings import parse_settings
from tgbot.store.redis import connect
from tgbot.upkeep import durability

STOCK = ["--appendonly", "no", "--appendfsync", "everysec"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [STOCK, ["--maxmemory-policy", "allkeys-lru"], [*STOCK, "--maxmemory-policy", "volatile-ttl"]],
)
async def test_a_redis_that_loses_chips_is_refused_and_the_cure_works(
    options, telegram, new_bot, tmp_path
):
    with RedisServer(tmp_path / "redis", options) as redis:
        bot = new_bot(redis_url=redis.url, webhook=True)
        refused = await bot.command("run")
        [line] = refused.err.splitlines()
        assert (refused.code, redis.command("DBSIZE"), list(telegram.calls)) == (2, 0, [])
        assert "and restart Redis" in line and "config set" not in line  # Its file may have chips.
        await bot.command("restore", CHECKOUT / "tests/formats/2/backup.jsonl")
        for cure in re.findall("`redis-cli (.*?)`", (await bot.command("run")).err):
            redis.command(*shlex.split(cure))
        await bot.start()
        assert "groups 4," in (await bot.command("audit")).out


@pytest.mark.slow
@pytest.mark.parametrize("has_its_file", [True, False])
async def test_the_cure_for_a_redis_that_has_forgotten_its_file_keeps_the_newest_chips(
    has_its_file, telegram, new_bot, tmp_path
):
    """Its host left redis.conf as it was, so it comes back from an older snapshot."""
    folder, party = tmp_path / "redis", Friends(telegram, 2)

    def bot_on(redis):
        return new_bot(redis_url=redis.url, data_dir=tmp_path / "data")

    async def hands_in(redis):
        return re.search(r"hands dealt (\d+)", (await bot_on(redis).command("groups")).out)[1]

    with RedisServer(folder) as redis:
        await (bot := bot_on(redis)).start()
        await party.sit_down()
        await bot.logged("the daily backup is")
        redis.command("SAVE")
        await party.play(2)
        await party.turn()
        bot.kill()
        newest = await hands_in(redis)
    if not has_its_file:  # Then the snapshot is all that there is.
        shutil.rmtree(folder / "appendonlydir")
    with RedisServer(folder, STOCK) as redis:
        assert await hands_in(redis) == "1" != newest
        refused = await bot_on(redis).command("run")
        assert (refused.code, "config set" in refused.err) == (2, False)
        assert re.search("`seka backup.*restart Redis.*empty.*`seka restore", refused.err)
        assert (await bot_on(redis).command("backup", tmp_path / "saved")).code == 0
    with RedisServer(folder) as redis:
        assert bool(redis.command("DBSIZE")) == has_its_file
        if not has_its_file:
            await bot_on(redis).command("restore", tmp_path / "saved")
        assert await hands_in(redis) == (newest if has_its_file else "1")


@pytest.mark.slow
async def test_the_check_can_be_turned_off_and_a_hidden_setting_is_no_reason(new_bot, tmp_path):
    with RedisServer(tmp_path / "a", STOCK) as redis:
        await new_bot(redis_url=redis.url, durability_check="off").start()
    hidden = ["--rename-command", "CONFIG", "", "--rename-command", "INFO", ""]
    with RedisServer(tmp_path / "b", [*STOCK, *hidden]) as redis:
        await (bot := new_bot(redis_url=redis.url)).start()
        assert "hides its settings" in bot.output


async def test_a_redis_that_forgets_its_settings_raises_an_alarm(redis, monkeypatch):
    monkeypatch.setattr(durability, "_CHECK_SECONDS", 0.02)
    monitor = durability.RedisMonitor(store := connect(redis.url))
    task = asyncio.create_task(monitor.run())
    redis.command("CONFIG", "SET", "appendonly", "no")
    assert "appendonly no" in await eventually(lambda: monitor.trouble)
    task.cancel()
    await store.close()


@pytest.mark.parametrize(("flags", "variables"), [(["--platform"], {}), ([], {"SEKA_IN_IMAGE": 1})])
async def test_a_data_folder_on_no_volume_is_refused(new_bot, flags, variables):
    bot = new_bot(program=seka_with(**variables))
    refused = await bot.command("run", *flags)
    [line] = refused.err.splitlines()
    assert (refused.code, "Put SEKA_DATA_DIR on a volume" in line) == (2, True)
    assert not bot.settings["data_dir"].exists()


@pytest.mark.parametrize(
    ("mounts", "values", "is_refused"),
    [
        ("overlay / overlay rw", {}, True),
        ("/dev/vda / ext4 rw\n/dev/vdb /database ext4 rw", {}, True),
        ("/dev/vda / ext4 rw\ntmpfs /data tmpfs rw", {}, True),
        ("overlay / overlay rw", {"RAILWAY_VOLUME_MOUNT_PATH": "/app/data"}, True),
        ("overlay / overlay rw\n/dev/vdb /data ext4 rw", {}, False),
        ("overlay / overlay rw", {"RAILWAY_VOLUME_MOUNT_PATH": "/data"}, False),
        ("overlay / overlay rw", {"REDIS_URL": "redis://127.0.0.1:9"}, False),
        ("overlay / overlay rw", {"SEKA_DURABILITY_CHECK": "off"}, False),
    ],
)
def test_what_counts_as_a_volume(mounts, values, is_refused, tmp_path, monkeypatch):
    monkeypatch.setattr(disks, "_MOUNTS", tmp_path / "mounts")
    (tmp_path / "mounts").write_text(mounts)
    settings = parse_settings({"SEKA_DATA_DIR": "/data"} | values, on_platform=True)
    with pytest.raises(BadSetting) if is_refused else nullcontext():
        durability.refuse_grave(settings, durability.disk_risks(settings))
    elsewhere = replace(settings, needs_volume=False)
    assert not any(risk.is_grave for risk in durability.disk_risks(elsewhere))


@pytest.mark.slow
async def test_a_redis_that_a_platform_adds_does_not_hide_the_chips(telegram, new_bot, redis):
    await (bot := new_bot()).start()
    await Friends(telegram, 2).sit_down()
    await bot.stop()
    moved = new_bot(program=seka_with(REDIS_URL=redis.url), data_dir=bot.settings["data_dir"])
    refused = await moved.command("run", "--platform")
    assert (refused.code, "is empty, and the chips are in" in refused.err) == (2, True)
