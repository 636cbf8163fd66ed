"""No backup, store or setting in a checkout reaches a commit or an image. All else does."""

import asyncio
import io
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.deploy.recipes import BACKUP_NAME, ROOT
from tests.support.fixtures import *  # noqa: F403
from tests.support.programs import require

ANY_NAME = "monday chips.json notes.md backup.toml x.py .hidden old/friday state/list"
KNOWN_KINDS = f"""
    seka.backup {BACKUP_NAME} seka.backup.1 seka.backup-old seka.bak backup.jsonl
    seka.backup.age seka.backup.gz monday.age monday.gpg monday.tar.gz monday.zip monday.zst
    .seka.backup.x1y2z3_a .monday.x1y2z3_a backups/monday data/list
    seka.sqlite3 seka.sqlite3-wal seka.sqlite3-shm seka.sqlite3-journal old.sqlite seka.db
    dump.rdb appendonly.aof appendonlydir/appendonly.aof.manifest appendonlydir/other
    .env .env.local .env.txt .env~ .envrc seka.env seka.env.old
"""
FOLDERS = ["", "deploy", "docs/games", "engine", "tgbot/miniapp/page", "tests", "tests/formats"]
PRIVATE = ANY_NAME.split() + [f"./{f}/{name}" for f in FOLDERS for name in KNOWN_KINDS.split()]
PRIVATE += ["tests/formats/2/seka.sqlite3-wal", "tests/formats/2/.env"]
WELCOME = """
    fly.toml render.yaml CHANGELOG.md LICENSE .github/workflows/ci.yml .ci/lint docs/backups.md
    tgbot/upkeep/backups.py tgbot/pictures/profile.jpg tests/tgbot/cli/test_backup.py
    tests/formats/99/backup.jsonl tests/formats/99/seka.sqlite3 tests/formats/99/seen.json
"""


def git(folder, *words):
    """Without the developer's own settings, which may ignore more."""
    variables = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    command = [require("git"), "-c", "safe.directory=*", *words]
    return subprocess.check_output(command, cwd=folder, env=variables, text=True)


def tracked(folder):
    return set(git(folder, "ls-files", "-z").split("\0")) - {""}


def package():
    return {name for name in tracked(ROOT) if name.startswith(("engine/", "tgbot/"))}


def write(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("")


@pytest.fixture
def checkout(tmp_path):
    """The project's files in a new repository, with none of them added yet."""
    folder = tmp_path / "checkout"
    write(folder, names := tracked(ROOT))
    for name in names:
        shutil.copy(ROOT / name, folder / name)
    git(folder, "init", "--quiet")
    return folder


def test_git_adds_the_project_and_nothing_private(checkout):
    write(checkout, PRIVATE + WELCOME.split())
    git(checkout, "add", "-A")

    assert tracked(checkout) == tracked(ROOT) | set(WELCOME.split())


@pytest.mark.slow
async def test_a_real_backup_and_store_leave_the_checkout_clean(checkout, new_bot):
    git(checkout, "add", "-A")
    bot = new_bot(data_dir=checkout / "live")
    await bot.start()
    for name in ("seka.backup", "monday"):
        assert (await bot.command("backup", checkout / name)).code == 0
    git(checkout, "add", "-A")

    assert tracked(checkout) == tracked(ROOT)


@pytest.mark.slow
def test_the_sdist_and_the_wheel_hold_the_project_and_nothing_private(checkout):
    # Unlike git, hatchling looks inside a top folder that is ignored.
    write(checkout, set(PRIVATE) - {"old/friday", "state/list"})
    subprocess.run([sys.executable, "-m", "build", "--sdist", "--wheel", checkout], check=True)

    with tarfile.open(*checkout.glob("dist/*.tar.gz")) as sdist:
        assert {name.partition("/")[2] for name in sdist.getnames()} == tracked(ROOT) | {"PKG-INFO"}
    with zipfile.ZipFile(*checkout.glob("dist/*.whl")) as wheel:
        shipped = {name for name in package() if not name.startswith("engine/computer/solver/")}
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == shipped


@pytest.mark.slow
async def test_the_build_context_is_the_whole_package_and_nothing_private(
    checkout, compose, tmp_path
):
    """Compose packs it, and sends it to a stand-in for Docker's engine."""
    write(checkout, PRIVATE)
    (checkout / ".env").write_text("SEKA_BOT_TOKEN=123:not-real\nSEKA_DOMAIN=seka.example.com\n")
    sent = set()

    async def build(request):
        with tarfile.open(fileobj=io.BytesIO(await request.content.read())) as context:
            sent.update(member.name for member in context if member.isfile())
        return web.Response(status=501)

    async def ping(request):
        return web.Response(text="OK")

    app = web.Application()
    app.add_routes([web.get("/_ping", ping), web.post("/{version}/build", build)])
    async with TestServer(app) as engine:
        variables = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        variables |= {"DOCKER_HOST": f"tcp://127.0.0.1:{engine.port}", "DOCKER_BUILDKIT": "0"}
        command = [*compose, "build", "bot"]
        await asyncio.to_thread(subprocess.run, command, cwd=checkout, env=variables, timeout=60)

    assert sent == package() | {"pyproject.toml", "README.md", ".dockerignore", "deploy/Dockerfile"}
