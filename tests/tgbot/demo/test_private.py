"""The private chat beside the group, and the ways into it. The tests write the bot's part."""

from urllib.parse import parse_qs, quote, urlencode, urlsplit

import pytest
from playwright.async_api import expect

from tests.tgbot.demo.browsing import PHONE, button, keys, overflows, post, send

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

WIDE = {"width": 1200, "height": 700}
START = "https://t.me/seka_bot?start="
INVITATION = "<b>Cards</b> & tea?"
SHARE = "https://t.me/share/url?" + urlencode(
    {"url": f"{START}club-1_", "text": INVITATION}, quote_via=quote
)


def reachable(demo, name="Anna"):
    """Their private chat, opened without a word to the bot."""
    chat = demo.group.people[name].private
    chat.members[chat.bot.id] = "member"
    return chat


async def play_as(page, name):
    await page.get_by_role("radio", name=name).check()


async def open_app(page):
    await button(page, "Live table").click()
    await expect(page.frame_locator("iframe").locator("#bottom")).to_contain_text("Anna")
    return page.frame("Anna")


async def ask_client(app, event, **data):
    script = (
        "([eventType, eventData]) => parent.postMessage(JSON.stringify({eventType, eventData}))"
    )
    await app.evaluate(script, [event, data])


async def test_a_wide_window_has_both_chats_each_with_its_own_text_box(page, demo):
    await page.set_viewport_size(WIDE)
    group, private = page.locator("#group"), page.locator("#private")
    await private.get_by_role("button", name="Start").click()
    await send(private, "between us")
    await send(group, "to all")
    await expect(private.locator("article.mine").last).to_contain_text("between us")
    await expect(group.locator("article.mine").last).to_contain_text("to all")
    await expect(group).not_to_contain_text("between us")
    left, right = await group.bounding_box(), await private.bounding_box()
    assert (left["y"], left["x"] + left["width"] <= right["x"]) == (right["y"], True)
    assert not await overflows(page)

    await play_as(page, "Boris")
    await expect(private.locator("article")).to_have_count(0)
    await expect(group).to_contain_text("to all")
    await page.set_viewport_size(PHONE)
    await expect(private).to_have_count(0)


async def test_the_focus_follows_a_reposted_keyboard_within_its_own_chat(page, demo):
    await page.set_viewport_size(WIDE)
    await post(demo, "Psst", reachable(demo), reply_markup=keys("Fold", callback_data="x"))
    old = await post(demo, "Above", reply_markup=keys("Go", callback_data="y"))
    await button(page, "Go").focus()
    await post(demo, "Below", reply_markup=keys("Stay", callback_data="z"))
    demo.group.chat.remove(old)
    await expect(page.locator("#group .keyboard", has_text="Stay")).to_be_focused()


async def test_a_bell_marks_what_sounded_and_a_phone_marks_the_unread_chat(page, demo):
    tab = page.locator("#chats label", has_text="Private chat")
    await post(demo, "Hush", reachable(demo), disable_notification=True)
    await expect(tab).to_have_class("unread")
    await post(demo, "Your turn", reachable(demo))
    await expect(tab).to_have_class("unread buzzed")
    await tab.click()
    await expect(page.locator("article")).to_have_count(2)
    await expect(page.locator("article.sounded")).to_contain_text(["Your turn"])
    await expect(page.locator("article.sounded")).to_have_count(1)
    await play_as(page, "Group")
    await expect(tab).to_have_class("")


@pytest.mark.parametrize("text", [f"At {START}x-1.", f'<a href="{START}x-1">x-1</a>'])
async def test_a_link_in_a_text_starts_the_bot(page, demo, text):
    await post(demo, f"{text} https://example.com/x-1", disable_notification=True)
    await page.get_by_role("button", name="x-1").click()
    await expect(page.locator("#private article.mine")).to_contain_text(["/start x-1"])


async def test_a_link_in_an_answer_starts_the_bot(page, demo):
    telegram = demo.group.telegram
    await telegram.call("deleteWebhook")  # so that the bot does not answer first
    await post(demo, "Board", reply_markup=keys("Sit", callback_data="sit"))
    await button(page, "Sit").click()
    [waiting] = await telegram.until(lambda: list(telegram.updates.pending))
    answer = {"callback_query_id": waiting.update.payload["id"], "url": f"{START}seat"}
    await telegram.call("answerCallbackQuery", answer)
    await expect(page.locator("#private article.mine")).to_contain_text(["/start seat"])


async def test_a_shared_link_reaches_only_the_friend_who_was_chosen(page, demo):
    inbox = page.get_by_label("Shared with you")
    await post(demo, "Invite", reply_markup=keys("Share", url=SHARE))
    await button(page, "Share").click()
    options = page.get_by_role("dialog").get_by_role("button")
    await expect(options).to_have_text(["Boris", "Chary", "The group", "Cancel"])
    await options.first.click()
    await expect(page.locator("#people .buzzed")).to_have_text(["Boris"])
    await play_as(page, "Chary")
    await expect(inbox).to_be_hidden()

    await play_as(page, "Boris")
    await expect(inbox).to_contain_text(f"Anna sent you{START}club-1_\n{INVITATION}")
    await inbox.get_by_role("button", name="club-1_").click()
    await expect(page.locator("#private article.mine")).to_contain_text(["/start club-1_"])
    await expect(inbox).to_be_hidden()
    assert demo.group.people["Boris"].private.messages[0].text == "/start club-1_"


async def test_a_link_is_shared_with_the_group_or_not_at_all(page, demo):
    await post(demo, "Invite", reply_markup=keys("Share", url=SHARE))
    for choice in ("Cancel", "The group"):
        await button(page, "Share").click()
        await page.get_by_role("button", name=choice).click()
    await expect(page.locator("article.mine", has_text=INVITATION)).to_have_count(1)
    await play_as(page, "Chary")
    await page.get_by_role("button", name="club-1_").click()
    await expect(page.locator("#private article.mine")).to_contain_text(["/start club-1_"])


@pytest.mark.parametrize(("way_back", "starts"), [("Unblock bot", 1), ("Restart", 2)])
async def test_the_bot_is_blocked_and_let_back(page, demo, way_back, starts):
    chat = demo.group.owner.private
    await play_as(page, "Private chat")
    await expect(page.get_by_role("button", name="Block bot")).to_be_hidden()
    await page.get_by_role("button", name="Start").click()
    await page.get_by_role("button", name="Block bot").click()
    await expect(page.get_by_role("combobox")).to_be_hidden()
    assert chat.bot_status == "kicked"
    await page.get_by_role("button", name=way_back).click()
    await expect(page.get_by_role("combobox")).to_be_visible()
    await expect(page.locator("article.mine")).to_have_count(starts)
    assert chat.bot_status == "member"


async def test_each_web_app_button_opens_the_table_that_it_names(page, demo):
    [link] = (url for url in demo.group.chat.last_from_bot.links if "startapp" in url)
    start = link.rpartition("=")[2]
    app = f"{demo.group.telegram.main_app_url}?tgWebAppStartParam="
    row = [{"text": word, "web_app": {"url": app + word}} for word in ("other", start)]
    await post(demo, "Tables", reachable(demo), reply_markup={"inline_keyboard": [row]})
    await play_as(page, "Private chat")
    await button(page, start).click()
    address = urlsplit(await page.locator("iframe").get_attribute("src"))
    assert parse_qs(address.query) == {"tgWebAppStartParam": [start]}
    await expect(page.frame_locator("iframe").locator("#bottom")).to_contain_text("Anna")


@pytest.mark.parametrize(("choice", "status"), [("Allow", "allowed"), ("Cancel", "cancelled")])
async def test_the_mini_app_asks_for_leave_to_write(page, demo, choice, status):
    app = await open_app(page)
    await app.evaluate(
        """addEventListener("message", ({ data }) => {
          const { eventType, eventData } = JSON.parse(data);
          if (eventType === "write_access_requested") document.body.title = eventData.status;
        })"""
    )
    await ask_client(app, "web_app_request_write_access")
    await page.get_by_role("button", name=choice).click()
    await expect(app.locator("body")).to_have_attribute("title", status)
    assert demo.group.telegram.may_write_to(demo.group.owner) == (status == "allowed")

    await page.locator("#close-app").click()
    await play_as(page, "Private chat")
    notices = ["You allowed this bot to message you."] if status == "allowed" else []
    await expect(page.locator("article.notice .bubble")).to_have_text(notices)


async def test_the_mini_app_opens_a_start_link(page):
    await ask_client(await open_app(page), "web_app_open_tg_link", path_full="/seka_bot?start=x")
    await expect(page.locator("#private article.mine")).to_be_visible()
    await expect(page.locator("#private article.mine")).to_contain_text(["/start x"])
