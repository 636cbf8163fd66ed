"""The Mini App in the demo's frame, which speaks the bridge as Telegram Web does."""

import pytest
from playwright.async_api import expect

from tests.tgbot.demo.browsing import button, overflows, press
from tests.tgbot.miniapp.phones import CALM_MS

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.slow
async def test_each_person_opens_their_own_from_the_tables_button(page):
    await button(page, "Live table").click()
    annas = page.frame_locator("iframe[name=Anna]")
    await expect(annas.locator("#bottom")).to_contain_text("Anna")
    await page.emulate_media(color_scheme="dark")
    await expect(annas.locator("#controls")).to_have_css("background-color", "rgb(33, 33, 33)")

    await page.get_by_role("radio", name="Boris").check()
    await press(page, button(page, "Join"))
    await page.get_by_role("radio", name="Anna").check()
    await expect(annas.locator(".seat")).to_have_count(4)
    await annas.get_by_role("button", name="Menu").click()
    await page.get_by_role("button", name="Back", exact=True).click()
    await expect(annas.get_by_role("dialog")).to_be_hidden()
    await page.clock.run_for(CALM_MS)
    await annas.get_by_role("button", name="Menu").click()
    await annas.get_by_role("button", name="Back to the chat").click()
    await expect(button(page, "Deal")).to_be_in_viewport()


@pytest.mark.slow
async def test_the_private_chats_menu_button_opens_the_home_screen(page):
    menu_button = page.get_by_role("button", name="Seka", exact=True)
    await page.get_by_role("radio", name="Private chat").check()
    await page.get_by_role("button", name="Start").click()
    await expect(menu_button).to_be_in_viewport(ratio=1)
    assert not await overflows(page)
    await page.get_by_role("radio", name="Group").check()
    await expect(menu_button).to_be_hidden()

    await page.get_by_role("radio", name="Private chat").check()
    await menu_button.click()
    annas = page.frame_locator("iframe[name=Anna]")
    choices = annas.locator("#cover-buttons button")
    await expect(choices).to_contain_text(["Friday cards", "Practice", "Ladder", "Invite friends"])
    await expect(choices).to_have_count(4)
    await choices.first.click()
    await expect(annas.locator("#bottom")).to_contain_text("Anna")
    await expect(annas.locator(".seat")).to_have_count(3)
