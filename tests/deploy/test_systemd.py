"""deploy/seka.service as systemd reads it. The service is not started."""

import asyncio
import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.deploy.recipes import BACKUP_NAME, ROOT, backup_folder, commands, put_backup
from tests.support.fixtures import *  # noqa: F403
from tests.support.friends import Friends
from tests.support.programs import require

UNIT, SCRIPT = ROOT / "deploy/seka.service", ROOT / "deploy/seka"
SERVICE = dict(re.findall(r"^(\w+)=(.*)", UNIT.read_text().replace("%S", "/var/lib"), re.M))
SEKA, STATE = "/opt/seka/bin/seka", f"/var/lib/{SERVICE['StateDirectory']}"


@pytest.fixture
def analyze(tmp_path):
    program = require("systemd-analyze")
    # systemd insists that the command exists.
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/opt/seka/bin/seka", sys.executable))
    return lambda *words: subprocess.run([program, *words, unit], capture_output=True, text=True)


def test_systemd_accepts_every_line(analyze):
    result = analyze("verify")

    assert result.returncode == 0, result.stderr
    # A misspelt key is only a warning.
    assert UNIT.name not in result.stderr


def test_systemd_rates_the_exposure_at_two_out_of_ten_or_less(analyze):
    result = analyze("security", "--offline=true", "--threshold=20")

    assert result.returncode == 0, result.stdout + result.stderr


def scripts_words():
    """The properties that deploy/seka gives to systemd-run, and the command."""
    words = shlex.split(SCRIPT.read_text().replace("\\\n", ""), comments=True)[2:]
    properties = dict(word.split("=")[1:] for word in words if word.startswith("--property="))
    return properties, [word for word in words if not word.startswith("--")]


def test_the_script_runs_a_command_as_the_unit_runs_the_bot():
    properties, command = scripts_words()

    assert os.access(SCRIPT, os.X_OK)
    assert command == [*shlex.split(SERVICE["ExecStart"])[:-1], "$@"]
    # A dynamic user has its unit's name.
    assert properties.items() <= ({"User": UNIT.stem} | SERVICE).items()
    assert {"DynamicUser", "User", "EnvironmentFile", "StateDirectory"} <= properties.keys()


def test_data_and_backups_are_in_the_state_folder():
    variables = dict(pair.split("=") for pair in SERVICE["Environment"].split())

    assert f"--setenv=SEKA_DATA_DIR={STATE} " in SCRIPT.read_text()
    assert variables["SEKA_DATA_DIR"] == STATE
    assert str(backup_folder(variables)) == f"{STATE}/backups"


@pytest.mark.slow
async def test_the_steps_of_a_restore(telegram, new_bot, api_url):
    bot = new_bot()
    state = bot.settings["data_dir"]
    await bot.start()
    await (friends := Friends(telegram, 2)).sit_down()
    bot.kill()  # so that SQLite leaves its log behind
    put_backup(state)

    properties, command = scripts_words()
    seka = " ".join(command).replace(SEKA, f"{sys.executable} -m tgbot")
    script = f"""
        systemctl() {{ echo "$@"; }}
        seka() (cd {properties["WorkingDirectory"]} && {seka})
        {commands("servers.md", "Restoring under systemd")}
    """.replace(STATE, str(state))
    variables = {"PATH": os.defpath, "FILE": BACKUP_NAME, "SEKA_API_URL": api_url}
    variables["SEKA_DATA_DIR"] = str(state)
    shell = ["sh", "-ec", script]
    said = await asyncio.to_thread(subprocess.check_output, shell, env=variables, text=True)

    assert re.fullmatch(r"stop seka\nRestored .*\nstart seka\n", said, re.S)
    assert "Every group balances." in (await bot.command("audit")).out
    assert str(friends.chat.id) not in (await bot.command("groups")).out
    [replaced] = state.glob("replaced-*")
    assert str(friends.chat.id) in (await bot.command("groups", data_dir=replaced)).out
