"""Pictures to judge the page by.

`python -m tests.tgbot.miniapp.screenshots FOLDER [LANGUAGE [WIDTHxHEIGHT [THEME]]]`
"""

import asyncio
import shutil
import sys
from pathlib import Path

from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.scenes import projector, scenes, show


async def main(recorded, folder, language="en", size="360x568", theme="light"):
    viewport = dict(zip(("width", "height"), map(int, size.split("x")), strict=True))
    path = shutil.which("chromium") or sys.exit("Install chromium.")
    async with chromium(path) as browser, projector(browser, viewport=viewport) as page:
        for at, scene in enumerate(each for each in recorded if each.language == language):
            await show(page, scene, theme)
            name = f"{at:03} {scene.name.replace(':', '')}, {scene.seats} seats.png"
            await page.screenshot(path=Path(folder) / name)


if __name__ == "__main__":
    asyncio.run(main(scenes(), *sys.argv[1:]))
