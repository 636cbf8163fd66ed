"""The page when its connection dies with no close."""

from functools import partial

import pytest
from playwright.async_api import expect

from tests.tgbot.miniapp.phones import Phone, hosted_party
from tests.tgbot.miniapp.rivals import deal_next, play, the_table
from tests.tgbot.miniapp.wire import Wire

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]


@pytest.mark.parametrize("tapped", [None, "#open-log", "#buttons .skip"])
async def test_there_is_a_sign_within_three_seconds(friends, open_phone, tapped):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone)
    banner = phone.page.locator("#banner")
    wire.die()
    await wire.run(2000)
    if tapped:
        await wire.tap(phone.page.locator(tapped))
    await wire.run(1000)
    assert await banner.is_visible() and await banner.inner_text() == "Connecting…"
    wire.mend()
    await wire.run(6000, step_ms=1000)
    assert await banner.is_hidden()
    assert (await the_table(friends))[0].hand.moves == (tapped == "#buttons .skip")


async def test_a_player_whose_turn_it_is_is_back_soon_after_a_long_drop(friends, open_phone):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone, "Math.random = () => 0.999;")
    wire.close()
    await wire.run(10_000)
    assert await phone.page.locator("#banner").is_visible()
    wire.mend()
    await wire.run(2500)
    assert await phone.page.locator("#banner").is_hidden()


async def test_a_sheet_that_never_comes_is_said_to_be_lost(friends, open_phone):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone)
    wire.die()
    await wire.tap(phone.page.locator("#open-log"))
    await wire.run(6000, step_ms=1000)
    await expect(phone.toast).to_have_text("There is no connection, so that was not sent.")


async def test_the_chat_calls_a_player_whose_page_never_hears_of_their_turn(browser):
    async with hosted_party(turn_seconds=15) as party:
        await party.seat(2)
        phone, _wire = await Wire.open(party, partial(Phone.open, browser), person=party.boris)
        await deal_next(party)
        await play(party, "Anna Bet 10")
        await party.group.until(lambda: party.mentions(party.boris), timeout=30)
        assert party.table.mover == "Boris"
        await phone.page.close()
