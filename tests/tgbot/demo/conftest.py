"""A browser for each file of tests, and a demo and a tab for each test."""

import pytest_asyncio
from playwright.async_api import expect

from tests.support.page_clock import stop_clock
from tests.support.programs import require
from tests.tgbot.demo.browsing import PATIENCE_MS, PHONE, button, chromium
from tgbot.demo.launch import open_demo


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def window():
    async with chromium(require("chromium")) as browser:
        window = await browser.new_context(viewport=PHONE)
        window.set_default_timeout(PATIENCE_MS)
        await stop_clock(window)
        await window.new_page()
        yield window


@pytest_asyncio.fixture(loop_scope="module")
async def demo():
    async with open_demo(0) as demo:
        yield demo
    assert demo.group.telegram.violations == []


@pytest_asyncio.fixture(loop_scope="module")
async def tabs(window):
    """The window's first tab stays, since opening a window takes far longer than a tab."""
    yield window
    for tab in window.pages[1:]:
        await tab.close()


@pytest_asyncio.fixture(loop_scope="module")
async def page(tabs, demo):
    """Every test also checks that the page raised nothing, and asked only its own server."""
    page, addresses, errors = await tabs.new_page(), [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("websocket", lambda socket: addresses.append(socket.url.replace("ws:", "http:")))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    await page.goto(demo.url)
    await expect(button(page, "Deal")).to_be_in_viewport()
    yield page
    assert [url for url in addresses if not url.startswith(f"{demo.url}/")] == []
    assert errors == []
