"""Drive the demo's page in headless Chromium, for the tests and for the README's picture."""

import re
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

PATIENCE_MS = 30_000
# A second press any sooner would be taken for a slip of the thumb.
BETWEEN_PRESSES_MS = 900
PHONE = {"width": 360, "height": 640}

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# In order of preference: the cheapest ways to stay in a hand until the cards are shown.
_STAYING_IN = ("Skip", "Open", "Call", "All-in", "Bet")

expect.set_options(timeout=PATIENCE_MS)


@asynccontextmanager
async def chromium(path):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        await browser.close()


def button(within, label):
    """The newest inline button whose label starts so, after an optional emoji."""
    pattern = re.compile(rf"^\W*{re.escape(label)}")
    return within.locator(".keyboard button", has_text=pattern).last


async def send(page, text):
    await page.get_by_role("combobox").fill(text)
    await page.get_by_role("combobox").press("Enter")


async def post(demo, text, chat=None, **params):
    """Send or edit a message as the bot."""
    chat = chat or demo.group.chat
    params |= {"chat_id": chat.id, "text": text, "parse_mode": "HTML"}
    method = "editMessageText" if "message_id" in params else "sendMessage"
    assert (await demo.group.telegram.call(method, params))[0] == 200
    return chat.last_from_bot


def keys(label, **action):
    return {"inline_keyboard": [[{"text": label, **action}]]}


async def click(target):
    await target.click()


async def overflows(page):
    return await page.evaluate(
        """[...document.querySelectorAll("html, .scroller, .bubble, .keyboard button")]
            .some((node) => node.scrollWidth > node.clientWidth)"""
    )


async def annas_hand(page):
    """Wait for her turn and return its message. The computers may fold a hand before she moves."""
    text = await page.locator("article", has_text="▶ Anna").last.text_content()
    return page.locator("article", has_text=re.search(r"Seka · hand \d+ ·", text)[0]).last


async def next_move(table):
    """Wait for Anna's turn and return her button, or None once the hand is over."""
    await expect(table).to_contain_text(re.compile("▶ Anna|· result"))
    labels = await table.locator(".keyboard button").all_inner_texts()
    fitting = [label for move in _STAYING_IN for label in labels if label.startswith(move)]
    return table.get_by_role("button", name=fitting[0], exact=True) if fitting else None


async def make_move(table, move, activate=click):
    """Make it, through any alert, and wait until the table shows it."""
    page, text = table.page, table.locator(".text")
    before = await text.text_content()
    while "again" in await press(page, move, activate):
        pass
    await expect(text).not_to_have_text(before)


async def press(page, target, activate=click):
    """Press a button, close its alert if it has one, and return the bot's answer."""
    await page.wait_for_timeout(BETWEEN_PRESSES_MS)  # The bot's own guard is on real time.
    await page.clock.run_for(BETWEEN_PRESSES_MS)
    async with page.expect_response("**/press") as response:
        await activate(target)
    answer = await (await response.value).json()
    if answer["alert"]:
        await expect(page.get_by_role("alertdialog")).to_be_visible()
        await page.clock.run_for(BETWEEN_PRESSES_MS)
        await activate(page.get_by_role("button", name="OK", exact=True))
        await expect(page.get_by_role("alertdialog")).to_be_hidden()
    return answer["text"]


async def play_out(table, activate=click):
    while move := await next_move(table):
        await make_move(table, move, activate)
