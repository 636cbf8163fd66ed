"""The coach's buttons in the browser."""

import pytest
from playwright.async_api import expect

from tests.support.party import BEST, POOR
from tests.tgbot.miniapp.phones import CALM_MS
from tests.tgbot.miniapp.rivals import play
from tests.tgbot.miniapp.test_home import at_home
from tests.tgbot.miniapp.wire import Wire

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]


async def test_a_result_offers_a_review_and_a_game_with_people_no_hint(friends, open_phone):
    await friends.deal(2, Anna=BEST, Boris=POOR)
    phone, wire = await Wire.open(friends, open_phone)
    await wire.run(CALM_MS)
    await expect(phone.page.locator("#buttons .skip")).to_be_visible()
    await expect(phone.page.locator("#ask-hint")).to_be_hidden()
    await play(friends, "Anna Skip, Anna Fold")
    await wire.run(4000)
    await wire.tap(phone.page.get_by_role("button", name="Review"))
    await expect(phone.sheet).to_contain_text("Review of hand 1")
    await expect(phone.sheet).to_contain_text("Fold loses")


async def test_a_hint_is_not_headed_by_a_call_to_move(friends, open_phone):
    await friends.seat(2)
    phone = await at_home(friends, open_phone, friends.dina)
    await phone.choose("Practice")
    await phone.see(phone.button("Easy"))
    friends.use_group(friends.dina.private)
    await friends.fix_dealer(2)
    await phone.tap("Easy")
    await phone.press(phone.page.locator("#ask-hint"))
    await expect(phone.sheet).to_contain_text("I would play")
    await expect(phone.page.locator("#sheet-turn")).to_have_text("Your move")
    await expect(phone.page.locator("#sheet-turn")).to_be_hidden()
