"""Each platform's start command, run as that platform would run it. No platform is called."""

import asyncio
import re
import shlex
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest
import yaml

from tests.deploy.recipes import (
    BACKUP_NAME,
    DOCKERFILE,
    IMAGE,
    ROOT,
    backup_folder,
    commands,
    put_backup,
    section,
)
from tests.support.fixtures import *  # noqa: F403
from tests.support.friends import Friends
from tests.support.hosting import seka_with
from tests.support.programs import free_port
from tgbot.host.settings import OWN_ROUTES, parse_settings

FLY = tomllib.loads((ROOT / "deploy/fly.toml").read_text())
[RENDER] = yaml.safe_load((ROOT / "deploy/render.yaml").read_text())["services"]
RAILWAY = dict(re.findall(r"^\| (.*) \| `(.*)` \|", section("platforms.md", "Railway"), re.M))
RAILWAY_VARIABLES = dict(line.split("=") for line in commands("platforms.md", "Railway").split())


def test_the_recipes_agree_with_the_image_and_the_bot():
    service = FLY["http_service"]

    starts = {FLY["processes"]["app"], RAILWAY["Start command"], RENDER["dockerCommand"]}
    assert starts == {"seka run --platform"}
    files = [FLY["build"]["dockerfile"], RENDER["dockerfilePath"]]
    files.append(RAILWAY_VARIABLES["RAILWAY_DOCKERFILE_PATH"])
    assert {ROOT / file for file in files} == {ROOT / "deploy/Dockerfile"}
    checks = service["checks"][0]["path"], RAILWAY["Healthcheck path"], RENDER["healthCheckPath"]
    assert set(checks) <= set(OWN_ROUTES)
    assert parse_settings(IMAGE, on_platform=True).port == service["internal_port"]
    assert parse_settings(IMAGE | {"PORT": "10000"}, on_platform=True).port == 10000
    assert (FLY["restart"], RAILWAY["Restart policy"]) == ([{"policy": "always"}], "Always")


@pytest.mark.parametrize("store", [{}, {"REDIS_URL": "redis://store:6379"}])
@pytest.mark.parametrize(
    ("volume", "variables"),
    [
        (FLY["mounts"]["destination"], FLY.get("env", {})),
        (RAILWAY["Volume's mount path"], RAILWAY_VARIABLES),
        (RENDER["disk"]["mountPath"], {v["key"]: v.get("value") for v in RENDER["envVars"]}),
    ],
    ids=["fly", "railway", "render"],
)
def test_the_data_and_the_backups_are_on_the_volume(volume, variables, store):
    given = IMAGE | variables | store | {"SEKA_BOT_TOKEN": ""}

    assert parse_settings(given, on_platform=True).data_dir == Path(volume)
    assert backup_folder(given).is_relative_to(volume)


@pytest.mark.slow
async def test_railways_recipe_plays_on_after_a_deploy(telegram, new_bot, tmp_path):
    port, volume = free_port(), tmp_path / "volume"
    volume.mkdir()
    variables = IMAGE | RAILWAY_VARIABLES | {"PORT": port, "SEKA_HOST": "127.0.0.1"}
    variables |= {"SEKA_DATA_DIR": volume, "RAILWAY_VOLUME_MOUNT_PATH": volume}
    del variables["SEKA_BOT_TOKEN"]
    _, *arguments = shlex.split(RAILWAY["Start command"])

    async def deploy():
        bot = new_bot(program=seka_with(**variables), port=None)
        bot.launch(*arguments)
        await bot.logged("is dealing")
        bot.settings["port"] = port
        assert (await bot.request("GET", RAILWAY["Healthcheck path"]))[0] == 200
        return bot

    old, friends = await deploy(), Friends(telegram, 2)
    await friends.sit_down()
    asked = time.monotonic()
    assert await old.stop() == 0
    assert time.monotonic() - asked < int(variables["RAILWAY_DEPLOYMENT_DRAINING_SECONDS"])

    await deploy()
    await friends.play(1)
    friends.check_banks()


@pytest.mark.slow
async def test_a_restore_beside_the_running_bot(new_bot, api_url):
    bot = new_bot()
    volume = bot.settings["data_dir"]
    await bot.start()
    put_backup(volume)
    (volume / "some-list").write_text("")

    script = f'seka() {{ {sys.executable} -m tgbot "$@"; }}\n'
    script += commands("platforms.md", "Restoring").replace("/data", str(volume))
    variables = {"PATH": "/usr/bin:/bin", "FILE": BACKUP_NAME, "SEKA_API_URL": api_url}
    shell = ["sh", "-ec", script]
    await asyncio.to_thread(subprocess.run, shell, cwd=volume, env=variables, check=True)

    assert (volume / "restored/some-list").exists()
    assert "Every group balances." in (await bot.command("audit", data_dir=volume / "restored")).out


def test_flys_shell_is_the_bots_own_user():
    page = (ROOT / "docs/platforms.md").read_text()
    shells = [use for use in re.findall(r"fly ssh console[^`\n]*", page) if "chown" not in use]

    assert shells
    assert all(" -u seka" in shell for shell in shells)


def test_the_image_needs_neither_buildx_nor_a_volume_line_which_railway_refuses():
    assert not re.search(r"--mount|--link|--chmod|<<|^# syntax|^VOLUME", DOCKERFILE, re.M)


@pytest.mark.slow
@pytest.mark.parametrize("has_flag", [True, False])
async def test_a_platforms_variables(has_flag, telegram, new_bot, redis):
    port, own_port = free_port(), free_port()
    url = f"http://127.0.0.1:{port}"
    program = seka_with(PORT=port, REDIS_URL=redis.url, RENDER_EXTERNAL_URL=url)
    bot = new_bot(program=program, port=None if has_flag else own_port)
    bot.launch("run", *["--platform"] * has_flag)
    await bot.logged("is dealing")
    await Friends(telegram, 2).sit_down()

    assert bool(redis.command("DBSIZE")) == has_flag
    assert (telegram.webhook and telegram.webhook.url) == (f"{url}/webhook" if has_flag else None)
    assert ("REDIS_URL is set, but is ignored" in bot.output) != has_flag
    assert ("The data folder" in bot.output) != has_flag


async def test_an_ignored_port_is_a_warning(new_bot):
    doctor = await new_bot(program=seka_with(PORT=10000), port=None).command("doctor")
    assert (doctor.code, "warning PORT is set, but is ignored" in doctor.err) == (0, True)
