"""Chromium, and phones at a table. A test that uses them runs on its module's loop."""

import pytest_asyncio

from tests.support.party import POOR
from tests.support.programs import require
from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.pages import Page, launch
from tests.tgbot.miniapp.phones import Phone, hosted_party


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium(require("chromium")) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def friends():
    """A party whose clocks never run out in a test."""
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        yield party


@pytest_asyncio.fixture(loop_scope="module")
async def open_phone(browser, friends):
    """Opens Anna's page, unless told otherwise. No page may raise, or fetch from another host."""
    phones = []

    async def open_phone(opening=None, **options):
        phones.append(
            await Phone.open(browser, opening or launch(friends, friends.anna), **options)
        )
        return phones[-1]

    yield open_phone
    for phone in phones:
        await phone.page.close()
    for phone in phones:
        assert phone.errors == []
        assert all(url.startswith(friends.telegram.main_app_url) for url in phone.addresses)


@pytest_asyncio.fixture(loop_scope="module")
async def table(friends, open_phone):
    """Anna, on a phone, is first to move against Boris."""
    await friends.deal(2, Anna="K♥ 9♠ 6♣", Boris=POOR)
    phone = await open_phone()
    await phone.live("Skip")
    return friends, phone, await Page.open(friends, friends.boris)
