"""docker-compose.yml as Compose reads it. No container is started."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.deploy.recipes import BACKUP_NAME, ROOT, backup_folder, commands, put_backup
from tests.support.fixtures import *  # noqa: F403
from tests.support.friends import Friends
from tests.support.programs import require
from tests.support.redis_server import RedisServer

REQUIRED = {"SEKA_BOT_TOKEN": "123:not-a-real-token", "SEKA_DOMAIN": "seka.example.com"}


@pytest.fixture
def configure(compose, tmp_path):
    """Runs `config` on a copy, away from the developer's own .env and variables."""
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}

    def run(settings):
        if settings:
            (tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in settings.items()))
        return subprocess.run(
            [*compose, "config", "--format", "json"],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
        )

    return run


@pytest.fixture
def project(configure):
    result = configure(REQUIRED)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_a_token_and_a_domain_are_enough(project):
    services = project["services"]
    bot = services["bot"]["environment"]

    assert bot["SEKA_BOT_TOKEN"] == REQUIRED["SEKA_BOT_TOKEN"]
    assert bot["SEKA_WEBHOOK_URL"] == "https://seka.example.com/webhook"
    assert bot["SEKA_REDIS_URL"] == "redis://redis:6379"
    assert services["caddy"]["environment"] == {"SEKA_DOMAIN": "seka.example.com"}


@pytest.mark.parametrize(
    ("missing", "cure"), [("SEKA_BOT_TOKEN", "@BotFather"), ("SEKA_DOMAIN", "public name")]
)
def test_a_missing_setting_is_named_with_its_cure(configure, missing, cure):
    result = configure({name: value for name, value in REQUIRED.items() if name != missing})

    assert result.returncode != 0
    assert missing in result.stderr
    assert cure in result.stderr
    assert REQUIRED["SEKA_BOT_TOKEN"] not in result.stderr


def test_without_a_dotenv_the_message_asks_for_one(configure):
    result = configure({})

    assert result.returncode != 0
    assert ".env" in result.stderr


def test_other_settings_pass_through_but_cannot_hide_the_bot_from_caddy(configure):
    passed = {"SEKA_TURN_SECONDS": "30", "SEKA_REDIS_URL": "redis+cluster://store:7000"}
    result = configure(REQUIRED | passed | {"SEKA_HOST": "127.0.0.1", "SEKA_PORT": "9000"})
    bot = json.loads(result.stdout)["services"]["bot"]["environment"]

    assert passed.items() <= bot.items()
    assert bot["SEKA_HOST"] == "0.0.0.0"
    assert f"{{$CADDY_BOT_PORT:{bot['SEKA_PORT']}}}" in (ROOT / "deploy/Caddyfile").read_text()


def test_only_caddy_is_published_and_only_the_bot_reaches_redis(project):
    services = project["services"]
    (store,) = services["redis"]["networks"]

    assert [name for name, service in services.items() if service.get("ports")] == ["caddy"]
    assert {name for name in services if store in services[name]["networks"]} == {"bot", "redis"}
    assert project["networks"][store]["internal"]
    assert services["bot"]["networks"].keys() & services["caddy"]["networks"].keys()


def test_mounted_files_exist_and_data_is_kept_in_volumes(project, tmp_path):
    for name in ("redis", "caddy"):
        config, data = project["services"][name]["volumes"]
        assert (ROOT / Path(config["source"]).relative_to(tmp_path)).is_file()
        assert (data["type"], data["target"]) == ("volume", "/data")


@pytest.mark.parametrize("settings", [{}, {"SEKA_DATA_DIR": "/home/anna/seka"}])
def test_backups_go_to_a_named_volume(configure, settings):
    project = json.loads(configure(REQUIRED | settings).stdout)
    bot = project["services"]["bot"]
    [volume] = bot["volumes"]

    assert (volume["type"], volume["source"] in project["volumes"]) == ("volume", True)
    assert bot["environment"]["SEKA_DATA_DIR"] == volume["target"]
    assert str(backup_folder(bot["environment"])) == f"{volume['target']}/backups"


@pytest.mark.slow
async def test_the_steps_of_a_restore(project, telegram, new_bot, redis):
    """Each service is a plain process, and its /data a folder."""
    bot = new_bot(redis_url=redis.url)
    await bot.start()
    await (friends := Friends(telegram, 2)).sit_down()
    volumes = {"bot": bot.settings["data_dir"], "redis": redis.folder}
    put_backup(volumes["bot"])
    assert volumes.keys() <= project["services"].keys()

    script = 'docker() { echo "$@"; }\n' + commands("servers.md", "Restoring under Compose")
    variables = {"PATH": os.defpath, "FILE": BACKUP_NAME}
    steps = subprocess.check_output(["sh", "-ec", script], env=variables, text=True)
    for step in steps.splitlines():
        match step.split():
            case ["compose", "stop", "bot", "redis"]:
                await bot.stop()
                redis.kill()
            case ["compose", "run", "--rm", service, program, *words]:
                words = [word.replace("/data", str(volumes[service])) for word in words]
                if program == "seka":
                    redis.start()  # as depends_on does
                    assert (await bot.command(*words)).code == 0
                else:
                    subprocess.run([program, *words], check=True)
            case ["compose", "up", "-d"]:
                await bot.start()
            case _:
                pytest.fail(f"this test does not know {step}")

    assert (await bot.request("GET", "/readyz"))[0] == 200
    assert "Every group balances." in (await bot.command("audit")).out
    assert str(friends.chat.id) not in (await bot.command("groups")).out
    assert list(redis.folder.glob("replaced-*/*.aof"))


def test_the_health_check_of_redis_follows_the_server(project, tmp_path):
    require("redis-cli")
    _, check = project["services"]["redis"]["healthcheck"]["test"]

    with RedisServer(tmp_path / "redis") as server:
        check = check.replace("redis-cli", f"redis-cli -p {server.port}")
        assert subprocess.run(check, shell=True).returncode == 0
    assert subprocess.run(check, shell=True).returncode != 0
