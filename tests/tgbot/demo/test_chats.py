"""The page as a Telegram app. Where it can, a test writes the bot's part itself."""

import re

import pytest
from playwright.async_api import expect

from tests.tgbot.demo.browsing import BETWEEN_PRESSES_MS, button, keys, overflows, post, send
from tgbot.simulator import Upload

pytestmark = pytest.mark.asyncio(loop_scope="module")


def mention(demo, name):
    return f'<a href="tg://user?id={demo.group.people[name].id}">{name}</a>'


async def answer_presses(page, text="", alert=False):
    """Stand in for the bot, and return the list that the data of each press is added to."""
    pressed = []

    async def answer(route):
        pressed.append(route.request.post_data_json["data"])
        await route.fulfill(json={"text": text, "alert": alert})

    await page.route("**/press", answer)
    return pressed


async def pause(page):
    """As between two presses. The round trip gives any press before it the time to be heard."""
    await page.clock.run_for(BETWEEN_PRESSES_MS)
    await page.evaluate("fetch('/').then((answer) => answer.text())")


@pytest.mark.slow
async def test_any_message_can_be_replied_to(page, demo):
    said = demo.group.people["Boris"].say(demo.group.chat, "tea?")
    await page.get_by_label("Reply to Boris").click()
    await expect(page.locator(".reply")).to_contain_text("tea?")
    await send(page, "yes please")

    await expect(page.locator("article.mine .quote")).to_have_text("Boristea?")
    assert demo.group.chat.find(lambda message: message.text == "yes please").reply_to is said
    await expect(page.locator(".reply")).to_be_hidden()

    await page.get_by_label("Reply to Boris").click()
    await page.get_by_role("radio", name="Chary").check()
    await expect(page.locator(".reply")).to_be_hidden()


@pytest.mark.slow
async def test_a_prompt_selects_itself_only_for_whom_it_mentions(page, demo):
    await post(demo, "@boris, how much?", reply_markup={"force_reply": True, "selective": True})
    await expect(page.get_by_role("log")).to_contain_text("how much?")
    await expect(page.locator(".reply")).to_be_hidden()
    await page.get_by_role("radio", name="Boris").check()
    await expect(page.locator(".reply")).to_contain_text("how much?")


@pytest.mark.slow
async def test_each_person_has_a_private_chat_that_begins_with_start(page, demo):
    await page.get_by_role("radio", name="Private chat").check()
    await expect(page.locator("article")).to_have_count(0)
    await expect(page.get_by_role("combobox")).to_be_hidden()
    await page.get_by_role("button", name="Start").click()
    await expect(page.locator("article.mine")).to_contain_text("/start")

    async with page.expect_response("**/press") as response:
        await button(page, "Play").click()
    assert (await response.value).ok
    files = {"photo": Upload.blank_picture()}
    params = {"chat_id": demo.group.owner.id, "caption": "<b>Bank</b> 40", "parse_mode": "HTML"}
    await demo.group.telegram.call("sendPhoto", params, files)
    await page.reload()
    photo = page.locator("article", has=page.get_by_alt_text("Bank 40"))
    await expect(photo.locator(".text b")).to_have_text("Bank")
    width = "(image) => image.decode().then(() => image.naturalWidth)"
    assert await photo.locator(".photo img").evaluate(width) == 320

    await page.get_by_role("radio", name="Boris").check()
    await expect(page.get_by_role("button", name="Start")).to_be_visible()
    await expect(page.locator("article")).to_have_count(0)
    await page.get_by_role("radio", name="Group").check()
    await expect(button(page, "Deal")).to_be_visible()
    await expect(page.get_by_role("log")).not_to_contain_text("/start")


@pytest.mark.slow
async def test_a_start_link_opens_the_private_chat(page, demo):
    await post(demo, "Psst", reply_markup=keys("Follow", url="https://t.me/seka_bot?start=rules"))
    await button(page, "Follow").click()
    await expect(page.get_by_role("radio", name="Private chat")).to_be_checked()
    await expect(page.locator("article.mine")).to_contain_text(["/start rules"])


@pytest.mark.slow
async def test_the_menu_follows_the_language_of_each_chat(page, demo):
    group, russian = demo.group, re.compile("[а-я]")
    await send(page, "/language ru")
    await group.telegram.until(
        lambda: russian.search(group.telegram.commands_for(group.owner, group.chat)["seka"])
    )
    await group.telegram.delivered()
    group.people["Boris"].say(group.chat, "ура")
    await expect(page.get_by_role("log")).to_contain_text("ура")
    await page.get_by_label("Show the commands").click()
    await expect(page.get_by_role("option", name="/seka")).to_contain_text(russian)

    await page.get_by_role("radio", name="Private chat").check()
    await page.get_by_role("button", name="Start").click()
    await page.get_by_label("Show the commands").click()
    await expect(page.get_by_role("option", name="/seka")).not_to_contain_text(russian)


@pytest.mark.slow
@pytest.mark.parametrize("next_label", ["Call 20", "Call 50", "Fold"])
async def test_a_second_enter_does_not_play_the_next_turn(page, demo, next_label):
    pressed = await answer_presses(page)
    table = await post(demo, "One", reply_markup=keys("Call 20", callback_data="first"))
    await button(page, "Call 20").press("Enter")
    await post(demo, "Two", message_id=table.id, reply_markup=keys(next_label, callback_data="x"))
    await expect(page.locator("article").last).to_contain_text("Two")

    for _ in ("at once", "later"):
        await page.keyboard.press("Enter")
        await pause(page)
    assert pressed == ["first"]


@pytest.mark.slow
async def test_a_held_or_doubled_enter_leaves_a_warning_on_show(page, demo):
    pressed = await answer_presses(page, "Tap it again.", alert=True)
    await post(demo, "One", reply_markup=keys("Blind 250", callback_data="blind"))
    await button(page, "Blind 250").press("Enter")
    await expect(page.get_by_role("alertdialog")).to_be_visible()
    await page.keyboard.down("Enter")
    await pause(page)
    for _ in range(3):
        await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await expect(page.get_by_role("alertdialog")).to_be_visible()

    await page.keyboard.press("Enter")
    await page.keyboard.press("Enter")
    await expect(page.get_by_role("alertdialog")).to_be_hidden()
    await pause(page)
    assert pressed == ["blind"]
    async with page.expect_response("**/press"):
        await page.keyboard.press("Enter")
    assert pressed == ["blind", "blind"]


@pytest.mark.slow
async def test_a_posted_mention_buzzes_its_person_until_they_look(page, demo):
    buzzed = page.locator("#people .buzzed")
    quiet = await post(demo, mention(demo, "Chary"), disable_notification=True)
    await post(demo, f"{mention(demo, 'Anna')}, edited", message_id=quiet.id)
    await post(demo, f"{mention(demo, 'Boris')}, your move")
    await expect(buzzed).to_have_text(["Boris"])
    assert "🔔" not in await page.title()
    await page.get_by_role("radio", name="Boris").check()
    await expect(buzzed).to_have_count(0)

    await post(demo, f"{mention(demo, 'Boris')}, again")
    await expect(page).to_have_title(re.compile("🔔 Boris"))
    await page.locator("article.calling .text").last.click()
    await expect(page).not_to_have_title(re.compile("🔔"))


@pytest.mark.slow
async def test_one_tap_adds_a_screenful_of_chatter_that_the_bot_does_not_hear(page, demo):
    chat = demo.group.chat
    before = chat.last_message_id
    async with page.expect_response("**/chatter"):
        await page.get_by_role("button", name="Add chatter").click()

    said = [message for message in chat.messages if message.id > before and not message.from_bot]
    assert [message.update for message in said] == [None] * 5
    assert {message.sender.first_name for message in said} == {"Boris", "Chary"}
    await expect(page.locator("article", has_text=said[-1].text)).to_be_in_viewport()


@pytest.mark.slow
async def test_a_date_with_a_format_is_shown_in_the_readers_own_zone(page, demo):
    session = await page.context.new_cdp_session(page)
    await session.send("Emulation.setTimezoneOverride", {"timezoneId": "Asia/Tokyo"})
    formatted, as_is = (
        f'<tg-time unix="1800000000"{f}>08:00</tg-time>' for f in (' format="wt"', "")
    )
    await post(demo, f"Yours: {formatted}. Ours: {as_is}")
    await expect(page.locator("article").last).to_contain_text("Yours: Friday 5:00 PM. Ours: 08:00")


@pytest.mark.slow
async def test_spoilers_and_long_quotes_unfold_by_a_tap(page, demo):
    lines = "\n".join(f"line {number}" for number in range(8))
    await post(demo, f"<tg-spoiler>A♥</tg-spoiler>\n<blockquote expandable>{lines}</blockquote>")
    spoiler, quote = page.locator(".spoiler").last, page.locator(".expandable").last
    await expect(spoiler).to_have_css("color", "rgba(0, 0, 0, 0)")
    await expect(spoiler.locator(".red")).to_be_hidden()
    await spoiler.click()
    await expect(spoiler.locator(".red")).to_be_visible()

    folded = (await quote.bounding_box())["height"]
    await quote.press("Enter")
    assert (await quote.bounding_box())["height"] > 2 * folded
    assert not await overflows(page)
