"""Two friends with no group, from the first tap of an invitation to a showdown."""

import re
from itertools import cycle

import pytest
from playwright.async_api import expect

from tests.tgbot.demo.browsing import button, make_move, press

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

CARD = r"(?:10|[6-9JQKA])[♠♥♦♣]"


async def play_as(page, name):
    await page.get_by_role("radio", name=name).check()


async def test_an_invitation_leads_from_the_greeting_to_a_showdown(page, demo):
    group_before = demo.group.chat.version
    await play_as(page, "Private chat")
    await page.get_by_role("button", name="Start").click()
    await press(page, button(page, "Invite friends"))
    await button(page.locator("article", has_text="Waiting for players"), "Invite friends").click()
    await page.get_by_role("dialog").get_by_role("button", name="Boris").click()

    await play_as(page, "Boris")
    await page.get_by_label("Shared with you").get_by_role("button", name="t.me/").click()
    await press(page, button(page.locator("#private"), "Join"))
    await press(page, button(page.locator("#private"), "Deal"))

    table = page.locator("#private article", has_text="hand 1 ·").last
    is_annas_turn = "▶ Anna" in await table.inner_text()  # Either may deal first.
    players = ("Anna", "Boris") if is_annas_turn else ("Boris", "Anna")
    for name, label in zip(cycle(players), ("Bet", "Call", "Open", "Call", "Open")):
        await play_as(page, name)
        await expect(table).to_contain_text(f"▶ {name}")
        await make_move(table, button(table, label))

    for name in ("Anna", "Boris"):
        await play_as(page, name)
        await expect(table).to_contain_text("· result")
        assert len(set(re.findall(CARD, await table.inner_text()))) == 6
    assert demo.group.chat.version == group_before
