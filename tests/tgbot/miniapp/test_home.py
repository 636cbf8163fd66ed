"""An evening in the browser: the home screen, the choice of game, Rematch and the standings."""

import pytest
from playwright.async_api import expect

from tests.support.private import write
from tests.tgbot.miniapp.pages import launch
from tests.tgbot.miniapp.phones import CALM_MS
from tests.tgbot.miniapp.rivals import play, the_table
from tests.tgbot.miniapp.wire import Wire

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]


async def at_home(party, open_phone, person):
    await write(party, person, "/start")
    opening = launch(party, person)
    url = opening.url.partition("?")[0] + "?tgWebAppStartParam=home"
    return await open_phone(opening._replace(url=url))


async def test_home_says_whose_turn_it_is_and_leads_to_the_table(friends, open_phone):
    await friends.deal(2)
    phone = await at_home(friends, open_phone, friends.boris)
    place = phone.page.get_by_role("button", name="Friday")
    await expect(place).to_have_text("FridayAnna is to move.")
    await play(friends, "Anna Bet 10")
    await phone.see(place, "Your move")
    await phone.press(place)
    await phone.tap("Call 10")
    await phone.see(phone.seat("Boris"), "called 10")


async def test_practice(friends, open_phone):
    await friends.seat(2)
    phone = await at_home(friends, open_phone, friends.dina)
    await expect(phone.page.locator("#cover-text")).to_contain_text("not playing anywhere yet")
    await phone.choose("Practice")
    await phone.tap("Easy")
    await phone.see(phone.page.locator("#hand"))
    await expect(phone.page.locator(".seat")).to_have_count(2)


async def test_leaving_a_ladder_match_asks_twice(friends, open_phone):
    await friends.seat(2)
    phone = await at_home(friends, open_phone, friends.dina)
    await phone.choose("Ladder")
    # The computer may move first, and may fold.
    await phone.see(phone.page.locator("#buttons :is(.move, .main):visible").first)
    await phone.choose("Menu", "Leave")
    await expect(phone.toast).to_have_text("This ends the match. Tap Leave again to give it up.")
    await phone.choose("Leave")
    await expect(phone.toast).to_have_text("You have given up the match.")


async def test_invite_friends_opens_a_club_and_its_link(friends, open_phone):
    await friends.seat(2)
    phone = await at_home(friends, open_phone, friends.dina)
    await phone.choose("Invite friends")
    await expect(phone.page.locator("#venue")).to_contain_text("Club")
    await phone.choose("Invite friends")
    first, second = await phone.sent("web_app_open_tg_link")
    assert first == second and first["path_full"].startswith("/share/url?")
    await phone.choose("Game", "Svara")
    await expect(phone.page.locator("#title")).to_have_text("Svara")


async def test_the_second_half_of_the_tap_that_led_home_starts_nothing(friends, open_phone):
    await friends.seat(2)
    await write(friends, friends.anna, "/start")
    phone = await open_phone()
    await phone.choose("Menu", "Your tables")
    await phone.page.get_by_role("button", name="Ladder").click()
    await expect(phone.toast).to_contain_text("the tap did not count")
    assert [frame for frame in phone.frames if frame["is"] == "go"] == []


async def test_choosing_the_game_the_standings_and_a_rematch(friends, open_phone):
    await friends.seat(2)
    phone = await open_phone()
    await phone.choose("Game", "Svara")
    await expect(phone.page.locator("#title")).to_have_text("Svara")
    await phone.tap("Deal")
    await friends.say(friends.anna, "/stop")
    await play(friends, "Anna Skip, Anna Fold")
    await phone.live("Rematch")
    await phone.choose("Menu", "Standings")
    await expect(phone.sheet).to_contain_text("Season 1")
    await expect(phone.sheet).to_contain_text("Boris")
    await phone.choose("Close")
    await phone.see(phone.sheet, "Summary of the night")
    await phone.choose("Rematch")
    await phone.see(phone.page.locator("#notes"), "Waiting for players.")
    table, _awaited = await the_table(friends)
    assert (table.id, table.rules.game_key) == (2, "svara32")


async def at_a_closed_table(party, open_phone):
    await party.deal(2)
    phone, wire = await Wire.open(party, open_phone)
    await party.say(party.anna, "/stop")
    await play(party, "Anna Skip, Anna Fold")
    await wire.run(2000)
    return phone, wire


async def test_the_summary_has_the_button_that_it_covers(friends, open_phone):
    phone, wire = await at_a_closed_table(friends, open_phone)
    await wire.run(2000)
    await wire.tap(phone.sheet.get_by_role("button", name="Rematch"), CALM_MS)
    await expect(phone.page.locator("#notes")).to_have_text("Waiting for players.")
    await expect(phone.sheet).to_be_hidden()


@pytest.mark.parametrize("taps", [["Menu"], ["Menu", "Standings"], ["This hand", "Last hand"]])
async def test_the_summary_waits_for_a_sheet_that_was_asked_for(friends, open_phone, taps):
    phone, wire = await at_a_closed_table(friends, open_phone)
    for name in taps:
        await wire.tap(phone.page.get_by_role("button", name=name))
    await wire.run(6000)
    await expect(phone.page.locator("#sheet-title")).to_have_text(taps[-1])
    await wire.tap(phone.page.get_by_role("button", name="Close"))
    await wire.run(500)
    await expect(phone.page.locator("#sheet-title")).to_have_text("Summary of the night")


async def test_the_summary_waits_for_the_connection(friends, open_phone):
    phone, wire = await at_a_closed_table(friends, open_phone)
    wire.close()
    await wire.run(3000)
    assert await phone.toast.inner_text() == ""
    wire.mend()
    await wire.run(30_000, 1000)
    await expect(phone.sheet).to_contain_text("Summary of the night")


async def test_home_hears_nothing_of_a_summary_that_was_not_waited_for(friends, open_phone):
    phone, wire = await at_a_closed_table(friends, open_phone)
    await wire.tap(phone.page.get_by_role("button", name="Your tables"))
    await wire.run(3000)
    await expect(phone.page.locator("#cover")).to_be_visible()
    assert await phone.toast.inner_text() == "" and await phone.sheet.is_hidden()


async def test_a_summary_that_a_rematch_overtakes_does_not_cover_the_new_table(friends, open_phone):
    phone, wire = await at_a_closed_table(friends, open_phone)
    wire.holds_taps = True
    await wire.tap(phone.button("Rematch"), 500)
    await wire.run(1500)
    wire.mend()
    await wire.carry()
    assert wire.last("sheet")["sheet"] == "summary"
    await expect(phone.page.locator("#notes")).to_have_text("Waiting for players.")
    assert await phone.sheet.is_hidden()


async def test_a_tournament_that_ends_early_says_so_and_names_no_button(friends, open_phone):
    await friends.say(friends.anna, "/tournament")
    phone = await open_phone()
    notes = phone.page.locator("#notes")
    await expect(notes).to_have_text("Waiting for players.")
    await friends.tap(friends.boris, "Join")
    await friends.fix_dealer(2)
    await phone.tap("Deal")
    await friends.say(friends.anna, "/stop")
    await play(friends, "Anna Skip, Anna Fold")
    await phone.see(notes, "It ended early, so the chips decided.")


async def test_the_rules_are_one_tap_away_until_the_deal(friends, open_phone):
    await friends.seat(2)
    phone = await open_phone()
    await phone.choose("Rules")
    await expect(phone.sheet).to_contain_text("Seka in a minute")
    await phone.choose("Close")
    await phone.tap("Deal")
    await phone.see(phone.page.locator("#hand"))
    await expect(phone.page.locator("#open-rules")).to_have_attribute("hidden", "")


async def test_play_on_takes_back_end_the_game(friends, open_phone):
    await friends.deal(2)
    phone = await open_phone()
    await phone.live("Skip")
    await phone.choose("Menu", "End the game", "End the game")
    await phone.see(phone.page.locator("#about"), "The table closes after this hand.")
    await phone.choose("Menu", "Play on")
    await phone.see(phone.toast, "The game goes on.")
    assert (await the_table(friends))[0].stopping is None
