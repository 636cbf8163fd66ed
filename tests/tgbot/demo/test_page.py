import json
import re

import pytest
from playwright.async_api import expect

from tests.support.page_clock import run_until_visible
from tests.tgbot.demo.browsing import (
    annas_hand,
    button,
    overflows,
    play_out,
    press,
    send,
)
from tgbot.demo.launch import open_demo

# One browser serves the whole file, so its tests share one event loop.
pytestmark = pytest.mark.asyncio(loop_scope="module")

CARD = r"(?:10|[6-9JQKA])[♠♥♦♣]"


async def tab_to_and_enter(target):
    """Reach a button with nothing but Tab, from a focus that no edit has dropped."""
    page = target.page
    assert await page.evaluate("document.activeElement.matches('button, .keyboard, .scroller')")
    await target.wait_for()
    for _ in range(40):
        if await target.evaluate("(node) => node === document.activeElement"):
            await page.keyboard.press("Enter")
            return
        is_before = await target.evaluate(
            "(node) => node.compareDocumentPosition(document.activeElement) === 4"
        )
        await page.keyboard.press("Shift+Tab" if is_before else "Tab")
    pytest.fail("Tab does not reach the button")


async def test_a_hand_is_played_to_its_result_by_clicks(page):
    await expect(page.locator("header")).to_contain_text("Demo on a simulator")
    await expect(page.locator("article").last).to_contain_text(re.compile("Anna.*🤖.*🤖", re.S))

    await button(page, "Deal").click()
    table = await annas_hand(page)
    assert not await overflows(page)
    await play_out(table)

    await expect(table).to_contain_text(re.compile("🏆|Svara!"))
    await expect(table).not_to_contain_text("▶")
    assert not await overflows(page)

    await send(page, "/verify")
    async with page.expect_download() as started:
        await page.locator("a.file").click()
    download = await started.value
    assert download.suggested_filename.endswith(".json")
    assert json.loads((await download.path()).read_bytes())


@pytest.mark.slow
async def test_a_hand_is_played_by_keyboard(page):
    for _ in ("the people", "the two chats", "Add chatter", "the chat"):
        await page.keyboard.press("Tab")
    await tab_to_and_enter(button(page, "Deal"))
    table = await annas_hand(page)
    await expect(table.locator(".keyboard")).to_be_focused()

    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("ArrowDown")
    await expect(table.locator(".row").nth(1).locator("button").first).to_be_focused()
    await play_out(table, tab_to_and_enter)

    await expect(table).to_contain_text("· result")
    await expect(page.locator(".keyboard:focus-within")).to_have_count(1)


@pytest.mark.slow
async def test_the_focus_stays_on_its_button_through_an_edit(page, demo):
    await button(page, "Leave").focus()
    redrawn = await button(page, "Leave").element_handle()
    group = demo.group
    await group.owner.press(group.chat.last_from_bot, "Deal")

    await redrawn.wait_for_element_state("hidden")
    await expect(page.locator(":focus")).to_have_text("Leave")


@pytest.mark.slow
async def test_two_tabs_share_the_chat_but_not_the_answers(page, tabs, demo):
    other = await tabs.new_page()
    await other.goto(demo.url)
    await other.get_by_role("radio", name="Boris").check()
    await button(other, "Join").click()
    await expect(other.get_by_role("status")).to_contain_text("seated")
    await expect(page.locator("article").last).to_contain_text("Boris")
    await expect(page.get_by_role("status")).to_be_empty()

    await other.reload()
    await send(other, "hello")
    await expect(other.locator("article.mine")).to_contain_text(["hello"])
    await expect(page.locator("article:not(.mine)").last).to_contain_text("Borishello")

    await button(page, "Deal").click()
    await button(page, "My cards").click()
    await expect(page.get_by_role("alertdialog")).to_contain_text(re.compile(f"({CARD} ?){{3}}"))
    assert await page.evaluate("document.querySelector('dialog').matches(':modal')")
    assert not re.search(CARD, await other.locator("body").text_content())
    await page.keyboard.press("Escape")
    await expect(button(page, "My cards")).to_be_focused()


@pytest.mark.slow
async def test_an_amount_is_asked_of_one_person_and_typed_as_a_reply(page, demo):
    await button(page, "Deal").click()
    table = await annas_hand(page)
    await press(page, button(table, "Amount"))
    await expect(page.locator(".reply")).to_be_visible()
    await expect(page.get_by_role("combobox")).to_be_focused()

    await page.get_by_role("radio", name="Chary").check()
    await expect(page.locator(".reply")).to_be_hidden()
    await page.get_by_role("radio", name="Anna").check()
    # The prompt's first line ends with the most that she may pay. Other lines name other moves.
    prompt = await page.locator(".reply-text").text_content()
    most = re.findall(r"\d+", prompt.splitlines()[0])[-1]
    await send(page, most)

    await expect(page.locator("article.mine .quote")).to_contain_text("Seka Bot")
    await expect(table).not_to_contain_text(re.compile(r"Anna 99\d"))
    await expect(page.locator(".reply")).to_be_hidden()


@pytest.mark.slow
async def test_the_menu_fits_the_person_and_rules_bring_a_picture(page):
    await page.get_by_label("Show the commands").click()
    await expect(page.get_by_role("option", name="/settings")).to_have_count(1)
    await page.get_by_role("radio", name="Boris").check()
    await page.get_by_label("Show the commands").click()
    await expect(page.get_by_role("option", name="/stats")).to_have_count(1)
    await expect(page.get_by_role("option", name="/settings")).to_have_count(0)

    await page.keyboard.type("/ru")
    await page.keyboard.press("ArrowDown")
    await page.keyboard.press("Enter")

    await expect(page.locator("article", has_text="Seka in a minute")).to_be_in_viewport()
    picture = page.locator(".photo img")
    await picture.scroll_into_view_if_needed()
    await expect(picture).to_be_in_viewport()
    assert await picture.evaluate("(image) => image.decode().then(() => image.naturalWidth)") > 0
    assert not await overflows(page)


@pytest.mark.slow
async def test_names_and_typed_markup_stay_text(page, demo):
    typed = "😀 <img src=x onerror=alert(1)><b>bold</b> &amp; /help " + "w" * 300
    await send(page, typed)
    mine = page.locator("article.mine .text").last
    await expect(mine).to_contain_text(typed)
    await expect(mine.locator("img, b")).to_have_count(0)
    await expect(mine.get_by_role("button")).to_have_text("/help")

    stranger = demo.group.telegram.user("<i>Eve</i>")
    await stranger.press(demo.group.chat.last_from_bot, "Join")
    stranger.say(demo.group.chat, "hi")
    await expect(page.locator(".sender").last).to_have_text("<i>Eve</i>")
    await expect(page.locator("article.wide")).to_contain_text("Eve")
    await expect(page.locator("article i")).to_have_count(0)
    assert not await overflows(page)


@pytest.mark.slow
async def test_a_closed_table_is_opened_again_by_a_tap(page):
    await send(page, "/stop")
    closed = page.locator("article", has_text="closed")
    await closed.get_by_role("button", name="/seka").click()
    await button(page, "Add computer").click()
    await expect(button(page, "Deal")).to_be_in_viewport()

    # The table is posted again below, and the old copy is deleted.
    await send(page, "/seka")
    await expect(page.locator("article.mine", has_text="/seka")).to_have_count(3)
    await expect(page.locator("article").last).to_contain_text("Deal")
    await expect(page.get_by_role("button", name="Deal", exact=True)).to_have_count(1)


@pytest.mark.slow
async def test_the_page_says_when_the_demo_stops_and_follows_a_new_one(tabs):
    page = await tabs.new_page()
    async with open_demo(0) as first:
        await page.goto(first.url)
        await send(page, "from the first run")
        await expect(page.get_by_role("log")).to_contain_text("from the first run")
    await expect(page.get_by_role("alert")).to_contain_text("The demo has stopped")
    await send(page, "lost")
    await expect(page.get_by_role("status")).to_contain_text("not sent")
    await expect(page.get_by_role("combobox")).to_have_value("lost")

    async with open_demo(int(first.url.rpartition(":")[2])):
        await run_until_visible(page.locator("body", has_not=page.get_by_role("alert")))
        await expect(page.get_by_role("alert")).to_be_hidden()
        await expect(page.get_by_role("log")).not_to_contain_text("from the first run")
        await expect(button(page, "Deal")).to_be_visible()
