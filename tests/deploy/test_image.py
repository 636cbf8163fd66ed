"""The parts of the image that can be checked without a Docker engine."""

import asyncio
import json
import re
import shlex
import sys
import tomllib
from itertools import pairwise
from pathlib import PurePosixPath

from aiohttp import web
from aiohttp.test_utils import RawTestServer

from tests.deploy.recipes import DOCKERFILE, IMAGE, ROOT


async def health_check(port, variable="SEKA_PORT"):
    _, *arguments = json.loads(re.search(r"^HEALTHCHECK .* CMD (.*)", DOCKERFILE, re.M)[1])
    check = await asyncio.create_subprocess_exec(
        sys.executable, *arguments, env={variable: str(port)}
    )
    return await check.wait()


async def test_the_health_check_passes_only_while_the_bot_is_ready():
    statuses = {"/readyz": 200}

    async def answer(request):
        return web.Response(status=statuses[request.path])

    async with RawTestServer(answer) as bot:
        port = bot.port
        assert await health_check(port) == 0
        assert await health_check(port, "PORT") == await health_check(f"{port} # ours") == 0
        statuses["/readyz"] = 503
        assert await health_check(port) == 1
    assert await health_check(port) == 1


def test_the_bot_can_tell_that_it_is_in_the_image():
    assert IMAGE["SEKA_IN_IMAGE"] == "1"


def test_the_user_can_log_in_as_render_requires():
    steps = re.search(r"^RUN (useradd .*)", DOCKERFILE, re.M)[1].split("&&")
    useradd, install, link = map(shlex.split, steps)
    user, made = (dict(pairwise(words)) for words in (useradd, install))
    home = PurePosixPath(user["--home-dir"])

    assert f"\nUSER {user['--uid']}\n" in DOCKERFILE
    assert (user["--shell"], user["--password"]) == ("/bin/bash", "*")
    assert not home.is_relative_to(IMAGE["SEKA_DATA_DIR"])
    assert {str(home), str(home / ".ssh"), IMAGE["SEKA_DATA_DIR"]} <= set(install)
    assert (made["--owner"], made["--mode"]) == (useradd[-1], "700")
    assert link[-2:] == ["/opt/seka/bin/seka", "/usr/local/bin/seka"]


def test_the_build_context_is_what_the_wheel_needs_and_no_more():
    pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = pyproject["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    first, *rules = (line for line in lines if not line.startswith("#"))

    assert first == "*"
    assert {rule[1:] for rule in rules if rule.startswith("!")} == {
        "pyproject.toml",
        pyproject["project"]["readme"],
        *packages,
    }
