"""The page in Chromium."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from tests.support.page_clock import run_until_visible
from tests.support.party import BEST
from tests.tgbot.miniapp.pages import Page, launch, open_all
from tests.tgbot.miniapp.phones import CALM_MS, THEMES, Phone, hosted_party
from tgbot.miniapp.app import MiniApp

pytestmark = pytest.mark.asyncio(loop_scope="module")

CLOSE_AT_NEXT_FRAME = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close(); };
}"""
EDGES = """() => [...document.querySelectorAll("#buttons button:not([hidden])")]
  .map((button) => button.getBoundingClientRect()).map(({ left, right }) => [left, right])"""
COUNT_ANIMATIONS = """() => {
  const animate = Element.prototype.animate;
  window.animated = 0;
  Element.prototype.animate = function (...all) { animated++; return animate.apply(this, all); };
}"""


async def cut_off(phone, monkeypatch):
    """Until the patch is undone."""
    monkeypatch.setattr(MiniApp, "_hello", lambda *_: asyncio.sleep(0))
    await phone.page.evaluate(CLOSE_AT_NEXT_FRAME)
    await phone.tell("visibility_changed", is_visible=True)


@pytest.mark.slow
async def test_cards_lie_face_down_until_tapped_and_the_joker_is_marked(table):
    party, phone, _boris = table
    await expect(phone.page.locator("#hand .back")).to_have_count(3)
    await expect(phone.page.locator("#hand")).to_contain_text("no blind")
    assert await phone.look() == ["K♥", "9♠", "6♣"]
    await expect(phone.page.locator("#worth")).to_have_text("21two of a suit")
    await expect(phone.page.locator("#hand .joker")).to_have_attribute("data-card", "6♣")
    await phone.press(phone.page.locator("#hand"))
    await expect(phone.page.locator("#hand .back")).to_have_count(3)
    assert (await party.game()).tables[0].hand.moves == 1


@pytest.mark.slow
async def test_the_slider_and_a_typed_amount_with_a_second_tap_for_a_costly_move(table):
    _party, phone, boris = table
    await phone.page.get_by_role("slider").press("End")
    await expect(phone.button("Blind")).to_have_text("Blind 250")
    await phone.page.get_by_role("textbox").click()
    await phone.page.keyboard.type("1k")
    await expect(phone.toast).to_have_text(
        "Give a whole number that fits: Blind 5–250, Bet 10–500."
    )
    await phone.button("Bet 500").dblclick()
    await expect(phone.toast).to_contain_text("Tap it again")
    assert "moves" not in boris.me
    await phone.page.get_by_role("textbox").fill("30")
    await expect(phone.toast).to_be_empty()
    await phone.page.get_by_role("button", name="More").dblclick()
    await expect(phone.button("Bet")).to_have_text("Bet 50")
    await phone.page.get_by_role("textbox").fill("37")
    await phone.page.clock.run_for(CALM_MS)
    await phone.button("Bet 37").dblclick()
    await expect(phone.seat("Anna")).to_contain_text("bet 37")
    assert boris.moves[1] == ["call", 37, 37]
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_count(0)


@pytest.mark.slow
async def test_a_typed_amount_is_read_as_in_the_chat_and_one_that_is_none_plays_nothing(table):
    party, phone, _boris = table
    field = phone.page.get_by_role("textbox")
    for text, label in (("٧٥", "Bet 75"), ("0,25к", "Bet 250"), ("120 chips", "Bet 120")):
        await field.fill(text)
        await expect(phone.button("Bet")).to_have_text(label)
    for text in ("12.5", "50%", "2"):
        await field.fill(text)
        await expect(field).to_have_attribute("aria-invalid", "true")
        await phone.page.clock.run_for(CALM_MS)
        await phone.button("Bet").click()
        await expect(phone.toast).to_contain_text("Give a whole number that fits")
    assert (await party.game()).tables[0].hand.moves == 0


@pytest.mark.slow
async def test_a_call_in_advance_is_played_only_at_its_price(table):
    party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.tap("Call 10")
    await boris.move("call")
    await phone.see(phone.seat("Anna"), "called 10")
    await phone.tap("Call 10")
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_count(1)
    await boris.move("raise")
    await phone.live("Raise 40")
    await expect(phone.toast).to_contain_text("your call is off")
    assert (await party.game()).tables[0].hand.moves == 4


@pytest.mark.slow
async def test_a_costly_call_in_advance_asks_again(table):
    _party, phone, boris = table
    await phone.page.get_by_role("textbox").fill("400")
    await phone.tap("Bet 400")
    await phone.tap("Call 400")
    await expect(phone.toast).to_contain_text("Tap it again")
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_count(0)
    await phone.tap("Call 400")
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_count(1)
    await boris.move("call")
    await phone.see(phone.seat("Anna"), "called 400")


async def test_a_hand_by_keyboard_and_screen_reader_with_a_buzz_for_each_turn(table):
    party, phone, boris = table
    await party.rig(Anna=BEST)
    await phone.page.evaluate(COUNT_ANIMATIONS)
    await phone.button("Bet 10").press("Enter")
    await phone.live("Fold")
    await boris.move("call")
    await phone.live("Open 10")
    for _ in range(8):  # Past the four parts of the slider, the face, Fold and Call.
        await phone.page.keyboard.press("Tab")
    await phone.page.keyboard.press("Enter")
    await expect(phone.seat("Anna")).to_contain_text("opens for 10")
    await boris.move("call")
    await phone.live("Open")
    await phone.page.locator("#buttons .show").press("Space")
    await phone.see(phone.page.get_by_role("log"), "Anna wins.")
    tree = await phone.page.locator("#table").aria_snapshot()
    assert "Boris, 970, dealer, 7♠ 8♥ 9♦: 9, high card" in tree
    assert await phone.cards("#hand.winner") == BEST.split()
    assert len(await phone.sent("web_app_trigger_haptic_feedback")) == 3
    assert await phone.page.evaluate("animated") > 0


@pytest.mark.slow
async def test_a_tap_without_a_connection_is_said_to_wait_and_counts_once(table, monkeypatch):
    party, phone, _boris = table
    await cut_off(phone, monkeypatch)
    await expect(phone.page.locator("#banner")).to_have_text("Connecting…")
    await phone.press(phone.button("Bet 10"))
    await expect(phone.toast).to_contain_text("tap will be sent")
    await phone.press(phone.button("Blind 5"))
    await expect(phone.toast).to_contain_text("this one did not count")
    monkeypatch.undo()
    await run_until_visible(phone.seat("Anna").filter(has_text="bet 10"))
    await expect(phone.page.locator("#banner")).to_be_hidden()
    assert (await party.game()).tables[0].hand.moves == 1


@pytest.mark.slow
async def test_a_tap_that_is_lost_with_the_connection_is_said_to_wait(table):
    party, phone, _boris = table
    await phone.page.evaluate(CLOSE_AT_NEXT_FRAME)
    await phone.press(phone.button("Bet 10"))
    await expect(phone.toast).to_contain_text("tap will be sent")
    await phone.page.clock.run_for(500)  # Enough to connect again, but not for a toast to fade.
    await expect(phone.seat("Anna")).to_contain_text("bet 10")
    await expect(phone.toast).to_be_empty()
    assert (await party.game()).tables[0].hand.moves == 1


@pytest.mark.slow
async def test_nothing_moves_under_reduced_motion(table):
    _party, phone, boris = table
    await phone.page.emulate_media(reduced_motion="reduce")
    await phone.page.evaluate(COUNT_ANIMATIONS)
    await phone.look()
    await phone.tap("Bet 10")
    await expect(phone.seat("Anna")).to_contain_text("bet 10")
    await boris.move("fold")
    await phone.see(phone.page.locator(".seat.winner"), "+10")
    assert await phone.page.evaluate("animated + document.getAnimations().length") == 0


@pytest.mark.slow
async def test_it_follows_the_clients_theme_insets_and_visibility(table):
    party, phone, _boris = table
    await phone.tell("theme_changed", theme_params=THEMES["dark"])
    await expect(phone.page.locator("#controls")).to_have_css("background-color", "rgb(29, 39, 51)")
    await phone.tell("safe_area_changed", top=20, bottom=30)
    await phone.tell("content_safe_area_changed", top=40)
    await phone.tell("viewport_changed", height=400, is_state_stable=True)
    assert (await phone.page.locator("#title").bounding_box())["y"] >= 60
    box = await phone.button("Skip").bounding_box()
    assert box["y"] + box["height"] <= 400 - 30

    assert not party.last.button("Skip")
    await phone.tell("visibility_changed", is_visible=False)
    await party.group.until(lambda: party.last.button("Skip"))


@pytest.mark.slow
async def test_the_menu_has_the_rules_and_asks_twice_before_giving_up_a_hand(table):
    _party, phone, boris = table
    sheet = phone.page.get_by_role("dialog")
    menu = phone.page.get_by_role("button", name="Menu")
    await menu.click()
    await sheet.get_by_role("button", name="Rules").click()
    await expect(sheet).to_contain_text("Everyone antes 10.")
    await expect(sheet).to_contain_text("Your move · 60 min")
    await phone.tell("back_button_pressed")
    await phone.press(menu)
    await phone.double_tap(sheet.get_by_role("button", name="Leave"))
    await expect(phone.toast).to_contain_text("Tap Leave again")
    assert "note" not in boris.seat("Anna")
    await phone.press(sheet.get_by_role("button", name="Leave"))
    await expect(phone.toast).to_contain_text("You have left the table.")


@pytest.mark.slow
async def test_a_double_tap_on_a_sheet_does_not_reach_what_is_under_it(table):
    party, phone, _boris = table
    await phone.page.get_by_role("button", name="Menu").click()
    await phone.double_tap(phone.page.get_by_role("button", name="Sit out"))
    # Either may come last: the answer to the first tap, or the word on the second.
    await expect(phone.toast).to_contain_text(re.compile("You sit out|Too quick"))
    await party.wait(0.5)
    played = (await party.game()).tables[0]
    assert played.hand.moves == 0 and played.sitter(party.player("Anna")).away
    await expect(phone.page.locator("#amount")).to_have_value("5")


@pytest.mark.slow
async def test_ticks_show_what_will_happen_while_there_is_no_connection(table, monkeypatch):
    _party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.tap("Call 10")
    await cut_off(phone, monkeypatch)
    await run_until_visible(phone.page.locator("#banner"))
    await phone.tap("Fold")
    await expect(phone.toast).to_contain_text("that was not sent")
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_text(["Call 10"])
    await boris.move("call")
    assert boris.seat("Anna")["note"] == "called 10"


@pytest.mark.slow
async def test_a_move_in_advance_lies_within_the_turns_own_button(browser):
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        await party.deal(3)
        anna, boris, chary = await open_all(party, 3)
        phone = await Phone.open(browser, launch(party, party.chary))
        for count in (3, 4):  # Open is offered from one's second turn.
            await anna.move("bet" if count == 3 else "call")
            await expect(phone.page.locator(".toggle:visible")).to_have_count(2)
            early = await phone.page.evaluate(EDGES)
            await boris.move("call")
            await expect(phone.page.locator(".move:visible")).to_have_count(count)
            fold, call, *_others = await phone.page.evaluate(EDGES)
            for (left, right), (low, high) in zip(early, (fold, call), strict=True):
                assert low - 1 <= left < right <= high + 1
            await chary.move("call")
        await phone.page.close()


@pytest.mark.slow
async def test_neither_a_blind_nor_show_cards_comes_up_where_fold_was(browser):
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        await party.seat(2)
        await party.tap(party.anna, "Deal")
        first = party.table.mover
        [second] = (party.people[name] for name in ("Anna", "Boris") if name != first)
        mover = await Page.open(party, party.people[first])
        phone = await Phone.open(browser, launch(party, second))
        await phone.live("Fold")
        [(_left, right), *_others] = await phone.page.evaluate(EDGES)
        await mover.move("blind")
        await phone.live("Blind")
        assert (await phone.page.evaluate(EDGES))[0][0] > right
        for label in ("Skip", "Fold"):
            await phone.tap(label)
        await phone.live("Show cards")
        assert (await phone.page.evaluate(EDGES))[0][0] > right
        await phone.page.close()


@pytest.mark.slow
async def test_one_tap_changes_a_move_in_advance(table):
    _party, phone, boris = table
    await phone.tap("Bet 10")
    for label in ("Call 10", "Fold", "Call 10"):
        await phone.tap(label)
        await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_text([label])
        if label == "Fold":
            await expect(phone.toast).to_contain_text("You fold when your turn")
    await boris.move("call")
    await phone.see(phone.seat("Anna"), "called 10")


async def test_a_call_in_advance_is_paid_once_though_the_connection_drops(table, monkeypatch):
    party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.tap("Call 10")
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_count(1)
    await cut_off(phone, monkeypatch)
    await boris.move("call")
    assert boris.seat("Anna")["paid"] == 30
    await boris.move("call")
    monkeypatch.undo()
    await run_until_visible(phone.button("Open 10"))
    await phone.live("Open 10")
    assert boris.seat("Anna")["paid"] == 30
    assert (await party.game()).tables[0].hand.moves == 4


@pytest.mark.slow
async def test_a_rematch_takes_the_places_away_but_no_other_sheet(browser):
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        await party.say(party.anna, "/tournament")
        await party.tap(party.boris, "Join")
        await party.tap(party.anna, "Deal")
        phone = await Phone.open(browser, launch(party, party.anna))
        sheet = phone.page.get_by_role("dialog")
        await party.say(party.anna, "/stop")
        mover = await Page.open(party, party.people[party.table.mover])
        await mover.move("skip")
        await mover.move("fold")
        await run_until_visible(sheet.filter(has_text="The tournament is over"))
        await party.say(party.anna, "/tournament")
        await expect(sheet).to_be_hidden()
        await phone.press(phone.page.get_by_role("button", name="Menu"))
        await party.tap(party.boris, "Join")
        await expect(phone.seat("Boris")).to_be_attached()
        await expect(sheet).to_be_visible()
        await phone.page.close()


@pytest.mark.slow
async def test_someone_seated_from_the_line_hides_no_player_of_the_hand(browser):
    async with hosted_party(11, turn_seconds=3600) as party:
        await party.deal(11)
        (lola := party.telegram.user("Lola")).join(party.group)
        phone = await Phone.open(browser, launch(party, lola))
        await phone.tap("Join")
        await party.say(party.boris, "/leave")
        await phone.see(phone.page.locator("#status"), "You play from the next hand.")
        await expect(phone.page.locator(".seat", has_text="990")).to_have_count(11)
        await phone.page.close()
