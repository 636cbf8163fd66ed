"""The package as a host installs it, away from the checkout."""

import asyncio
import shutil
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.friends import Friends
from tests.support.installing import CHECKOUT, PACKAGES, install, run
from tests.support.programs import require


@pytest.fixture
def source(tmp_path):
    """A repository of its own, so that what is tested is the working tree."""
    git, folder = require("git"), tmp_path / "source"
    for package in PACKAGES:
        shutil.copytree(
            CHECKOUT / package, folder / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, folder)
    author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    run(git, *author, "-c", "commit.gpgsign=false", "commit", "-m", "Test", cwd=folder)
    return folder


def build_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    [wheel] = source.glob("dist/*.whl")
    files = (path for package in PACKAGES for path in (source / package).rglob("*"))
    wanted = {path.relative_to(source).as_posix() for path in files if path.is_file()}
    wanted = {name for name in wanted if not name.startswith("engine/computer/solver/")}
    assert {".po", ".ttf", ".npz", ".html"} <= {Path(name).suffix for name in wanted}
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == wanted
    return wheel


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_an_installed_bot_plays(origin, source, tmp_path, telegram, new_bot):
    requirement = build_wheel(source) if origin == "wheel" else f"git+{source.as_uri()}"
    seka = await asyncio.to_thread(install, requirement, tmp_path / "venv")
    shutil.rmtree(source)
    bot, party = new_bot(program=[seka]), Friends(telegram, 2)
    await bot.start()
    await party.sit_down()
    await party.play(1)

    # A picture with Russian words needs the catalogues and the fonts.
    irina = telegram.user("Ирина", language_code="ru")
    chat = irina.private
    irina.say(chat, "/rules")
    await chat.until(lambda: chat.find(lambda message: message.photo), 60)
    await chat.until(lambda: chat.find(lambda message: "свар" in message.text.lower()), 60)
    assert await bot.stop() == 0
    assert " error " not in bot.output


async def test_the_version_is_the_changelogs_top_heading(new_bot):
    heading = (CHECKOUT / "CHANGELOG.md").read_text().partition("\n")[0]
    assert heading == f"# {(await new_bot().command('--version')).out.strip()}"
