"""Make docs/demo.png from a real hand: `python -m tests.tgbot.demo.screenshot`.

It needs a phone's fonts: on Debian, fonts-roboto-unhinted and fonts-noto-color-emoji.
"""

import asyncio
import re
import shutil
import sys
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.async_api import expect

from tests.tgbot.demo.browsing import (
    BETWEEN_PRESSES_MS,
    annas_hand,
    button,
    chromium,
    make_move,
    next_move,
    press,
    send,
)
from tgbot.demo.launch import open_demo

TARGET = Path(__file__).parents[3] / "docs" / "demo.png"
VIEW = {"width": 380, "height": 660}
SCALE = 1.5
GAP = CORNER = 24
MOST_DEALS = 100
SETTLING_MS = 1800


async def view(page):
    await page.mouse.move(0, 0)
    await expect(page.locator("#toast")).to_be_empty()
    await page.wait_for_timeout(SETTLING_MS)
    return Image.open(BytesIO(await page.screenshot())).convert("RGB")


async def three_views(page):
    """Anna's turn on both screens, and the result. None unless she wins at a showdown."""
    for _ in range(2):
        await send(page, "/addbot easy")
    await send(page, "/seka")
    await press(page, button(page, "Deal"))
    table = await annas_hand(page)
    if await button(table, "Skip").count():
        await make_move(table, button(table, "Skip"))
    if not (await next_move(table) and await button(table, "Call").count()):
        return None

    if not re.search("three of|two aces", await press(page, button(table, "My cards"))):
        return None
    chat = await view(page)
    await button(table, "Live table").click()
    app = page.frame_locator("iframe")
    await expect(app.locator("#hand .face")).to_have_count(3)
    turn = await view(page)

    moves = app.locator("#controls:not([aria-busy=true]) #buttons")
    staying_in = moves.locator(":is(.call, .all-in, .declare, .show):visible").last
    for _ in range(MOST_DEALS):
        await expect(staying_in.or_(app.locator(".seat.winner")).first).to_be_visible()
        if await app.locator(".seat.winner").count():
            break
        await page.wait_for_timeout(BETWEEN_PRESSES_MS)
        await staying_in.click()
        await page.wait_for_timeout(BETWEEN_PRESSES_MS)
    has_won = await app.locator("#hand.winner").count() and await app.locator(".showing").count()
    return (chat, turn, await view(page)) if has_won else None


def side_by_side(views):
    """With round corners on a clear ground, to suit a light page and a dark one."""
    width, height = views[0].size
    sheet = Image.new("RGB", (len(views) * (width + GAP) - GAP, height), "white")
    outside = Image.new("1", sheet.size, 1)
    for index, each in enumerate(views):
        left = index * (width + GAP)
        frame = (left, 0, left + width - 1, height - 1)
        sheet.paste(each, (left, 0))
        ImageDraw.Draw(sheet).rounded_rectangle(frame, CORNER, outline="#9aa5ad", width=2)
        ImageDraw.Draw(outside).rounded_rectangle(frame, CORNER, fill=0)
    # A palette makes the file much smaller. Its last entry is kept for the ground.
    small = sheet.quantize(palette=sheet.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=8))
    small.putpalette([*small.getpalette()[: 3 * 255], 255, 255, 255])
    small.paste(255, mask=outside)
    small.info["transparency"] = 255
    return small


async def main():
    async with chromium(shutil.which("chromium") or sys.exit("Install chromium.")) as browser:
        page = await browser.new_page(viewport=VIEW, device_scale_factor=SCALE)
        await page.clock.install()  # It runs, and `press` puts it forward.
        for _ in range(MOST_DEALS):
            async with open_demo(0) as demo:
                await page.goto(demo.url)
                if views := await three_views(page):
                    side_by_side(views).save(TARGET, optimize=True)
                    print(f"{TARGET}: {TARGET.stat().st_size // 1024} KB")
                    return
    sys.exit(f"None of {MOST_DEALS} deals made a good picture. Run this again.")


if __name__ == "__main__":
    asyncio.run(main())
