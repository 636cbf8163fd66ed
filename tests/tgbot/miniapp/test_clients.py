"""Clients that are old, that forbid things, or that cannot run the page at all."""

from urllib.parse import parse_qsl

import pytest
from playwright.async_api import expect

from tests.support.private import write
from tests.tgbot.miniapp.pages import launch
from tgbot.languages.language import language
from tgbot.miniapp.render.words import NO_PAGE
from tgbot.miniapp.site import page_files
from tgbot.simulator.launches import sign

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

NO_STORAGE = """
for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FULL_STORAGE = """
Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };"""
NEVER_OPENS = "window.WebSocket = class { close() {} };"
ALWAYS_CLOSES = """
window.WebSocket = class { constructor() { setTimeout(() => this.onclose()); } close() {} };"""


def signed_again(party, edit):
    opening = launch(party, party.anna)
    fields = dict(parse_qsl(opening.init_data))
    del fields["hash"]
    return opening._replace(init_data=sign(party.stage.settings.token, fields | edit(fields)))


@pytest.mark.parametrize("script", ["", NO_STORAGE], ids=["storage", "none"])
async def test_old_init_data_gets_in_after_it_is_me(friends, open_phone, script):
    await friends.deal(2)
    old = signed_again(friends, lambda fields: {"auth_date": str(int(fields["auth_date"]) - 86400)})
    phone = await open_phone(old, script=script)
    await phone.choose("It is me")
    await expect(phone.page.locator("#table")).to_be_hidden()
    [link] = await phone.sent("web_app_open_tg_link")
    await write(friends, friends.anna, "/start " + link["path_full"].partition("start=")[2])
    await phone.tap("Bet 10")
    await phone.see(phone.seat("Anna"), "bet 10")
    if not script:
        await phone.page.reload()
        await expect(phone.seat("Anna")).to_contain_text("bet 10")


@pytest.mark.parametrize("code", ["en", "ru"])
async def test_scripts_that_cannot_run_point_to_the_chat(friends, open_phone, monkeypatch, code):
    await friends.seat(2)
    files = page_files()
    monkeypatch.setitem(files, "line.js", files["words.js"])  # It lacks what app.js imports.
    user = f'{{"id":{friends.anna.id},"language_code":"{code}"}}'
    phone = await open_phone(signed_again(friends, lambda _: {"user": user}))
    await phone.page.clock.run_for(8000)
    await expect(phone.page.locator("#last-resort p:visible")).to_have_text(language(code)(NO_PAGE))
    assert "Line" in phone.errors.pop()


@pytest.mark.parametrize("script", [NEVER_OPENS, ALWAYS_CLOSES], ids=["hangs", "closes"])
async def test_a_socket_that_never_opens_points_to_the_chat(friends, open_phone, script):
    await friends.seat(2)
    phone = await open_phone(script=script)
    text = phone.page.locator("#last-resort p:visible")
    await phone.page.clock.run_for(7000)
    await expect(text).to_be_hidden()
    await phone.page.clock.run_for(1000)
    await expect(text).to_have_text(NO_PAGE)


@pytest.mark.parametrize(("version", "count"), [("7.10", 1), ("7.7", 1), ("10.0", 1), ("7.6", 0)])
async def test_versions_are_not_decimals(friends, open_phone, version, count):
    await friends.seat(2)
    phone = await open_phone(version=version)
    await expect(phone.seat("Anna")).to_be_visible()
    assert len(await phone.sent("web_app_setup_swipe_behavior")) == count


@pytest.mark.parametrize("script", [NO_STORAGE, FULL_STORAGE], ids=["forbidden", "full"])
async def test_without_storage_it_plays_and_a_switch_lasts_as_long_as_the_page(
    friends, open_phone, script
):
    await friends.seat(2)
    phone = await open_phone(script=script)
    await phone.tap("Deal")
    await phone.tap("Bet 10")
    await phone.choose("Menu", "Sound", "Close", "Menu")
    await expect(phone.sheet.get_by_role("button", name="Sound", pressed=False)).to_be_visible()


async def test_a_switch_works_when_storage_has_filled_up_since_it_was_saved(friends, open_phone):
    await friends.seat(2)
    phone = await open_phone(script='localStorage.setItem("seka sound", "true");' + FULL_STORAGE)
    await phone.choose("Menu", "Sound")
    await expect(phone.sheet.get_by_role("button", name="Sound", pressed=False)).to_be_visible()
