"""Pictures to judge the felt by: `python -m tests.tgbot.miniapp.screenshots FOLDER [LANGUAGE]`."""

import asyncio
import shutil
import sys
from io import BytesIO
from itertools import product
from pathlib import Path

from PIL import Image

from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.phones import SCREEN, THEMES, hosted_party
from tests.tgbot.miniapp.scenes import scenes


async def main(folder, language="en"):
    Path(folder).mkdir(parents=True, exist_ok=True)
    async with chromium(shutil.which("chromium") or sys.exit("Install chromium.")) as browser:
        for size, theme in product((2, 6, 11), THEMES):
            async with hosted_party(size, pause_seconds=30) as party:
                sheet = Image.new("RGB", (5 * (SCREEN["width"] + 8), SCREEN["height"]), "grey")
                left = 0
                async for _name, phone in scenes(browser, party, size, language, theme=theme):
                    sheet.paste(Image.open(BytesIO(await phone.page.screenshot())), (left, 0))
                    left += SCREEN["width"] + 8
                sheet.save(Path(folder) / f"{size}-{theme}.png")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
