"""The menu's item that asks for calls in private. The test puts the link into the frames itself."""

import json

import pytest
from playwright.async_api import expect

from tests.tgbot.miniapp.pages import launch
from tests.tgbot.miniapp.phones import Phone, hosted_party

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

LINK = "https://t.me/seka_bot?start=calls"
ASKED = ("web_app_request_write_access", "")
OPENED = ("web_app_open_tg_link", {"path_full": "/seka_bot?start=calls"})
KEEP_THE_SOCKET = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) { (window.socket = this), send.call(this, text); };"""


async def open_menu(browser, party, version="8.0"):
    opening = launch(party, party.anna)
    phone = await Phone.open(browser, opening, script=KEEP_THE_SOCKET, version=version)
    await phone.live("Skip")
    words = newest(phone, "words")
    await hear(phone, words | {"words": words["words"] | {"callMe": "Call me"}})
    await show_link(phone, LINK)
    await phone.press(phone.page.get_by_role("button", name="Menu"))
    return phone


def newest(phone, kind):
    return next(frame for frame in reversed(phone.frames) if frame["is"] == kind)


async def hear(phone, frame):
    await phone.page.evaluate("(data) => socket.onmessage({ data })", json.dumps(frame))


async def show_link(phone, link):
    view = newest(phone, "view")
    me = {name: value for name, value in view["me"].items() if name != "callLink"}
    await hear(phone, view | {"me": me | ({"callLink": link} if link else {})})


@pytest.mark.parametrize(
    ("version", "may_write", "event"),
    [
        ("6.9", False, ASKED),
        ("6.10", False, ASKED),
        ("8.0", False, ASKED),
        ("6.8", False, OPENED),
        ("8.0", True, OPENED),
    ],
)
async def test_it_asks_where_it_can_and_else_opens_the_link(browser, version, may_write, event):
    async with hosted_party(turn_seconds=3600) as party:
        await party.deal(2)
        if may_write:
            party.anna.private.members[party.telegram.bot.id] = "member"
        phone = await open_menu(browser, party, version)
        await phone.press(phone.page.get_by_role("button", name="Call me"))
        await expect(phone.page.get_by_role("dialog")).to_be_hidden()
        sent = [(kind, data) for kind, _ in (ASKED, OPENED) for data in await phone.sent(kind)]
        assert (sent, phone.errors) == ([event], [])
        await phone.page.close()


async def test_the_page_says_that_it_has_been_allowed(browser):
    async with hosted_party(turn_seconds=3600) as party:
        await party.deal(2)
        phone = await open_menu(browser, party)
        await phone.press(phone.page.get_by_role("button", name="Call me"))
        await phone.tell("write_access_requested", status="cancelled")
        await expect(phone.toast).not_to_contain_text("call you")
        await phone.tell("write_access_requested", status="allowed")
        await expect(phone.toast).to_have_text("I will call you in private.")
        await phone.page.close()


async def test_it_goes_with_the_link_even_from_an_open_menu(browser):
    async with hosted_party(turn_seconds=3600) as party:
        await party.deal(2)
        phone = await open_menu(browser, party)
        item = phone.page.get_by_role("button", name="Call me")
        await expect(item).to_be_visible()
        await show_link(phone, None)
        await expect(item).to_have_count(0)

        await phone.page.keyboard.press("Escape")
        await phone.press(phone.page.get_by_role("button", name="Menu"))
        await expect(phone.page.get_by_role("button", name="Back to the chat")).to_be_visible()
        await expect(item).to_have_count(0)
        await phone.page.close()
