"""The page in Chromium."""

import asyncio

import pytest
import pytest_asyncio
from playwright.async_api import expect

from tests.support.page_clock import run_until_visible
from tests.support.party import BEST, POOR
from tests.support.programs import require
from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.pages import Page, launch, open_all
from tests.tgbot.miniapp.phones import CALM_MS, THEMES, Phone, hosted_party
from tests.tgbot.miniapp.scenes import scenes
from tgbot.miniapp.app import MiniApp

pytestmark = pytest.mark.asyncio(loop_scope="module")

CLOSE_AT_NEXT_FRAME = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close(); };
}"""
TIME_THE_GUARD = """() => {
  const buttons = document.querySelector("#buttons");
  addEventListener("click", (tap) => (window.tappedAt = tap.timeStamp), true);
  const note = () => buttons.inert || (window.liveAt = performance.now());
  new MutationObserver(note).observe(buttons, { attributeFilter: ["inert"] });
}"""
TAP_THE_PANEL = """() => document.querySelector("#controls")
  .dispatchEvent(new MouseEvent("click", { detail: 1, bubbles: true }))"""
KEEP_TAPPING = """() => {
  setInterval(() => document.querySelector("#controls").click(), 100);
}"""
EDGES = """() => [...document.querySelectorAll("#buttons button")]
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


async def tap_when_half_the_guard_is_gone(phone):
    await expect(phone.page.locator("#buttons[inert]")).to_be_attached()
    await phone.page.clock.run_for(400)
    await phone.page.evaluate(TAP_THE_PANEL)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium(require("chromium")) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def table(browser):
    """Anna, on a phone, is first to move against Boris. The page must raise and fetch nothing."""
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        await party.deal(2, Anna="K♥ 9♠ 6♣", Boris=POOR)
        phone = await Phone.open(browser, launch(party, party.anna))
        await phone.live("Skip")
        yield party, phone, await Page.open(party, party.boris)
        await phone.page.close()
    assert phone.errors == []
    assert all(url.startswith(party.telegram.main_app_url) for url in phone.addresses)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "language"),
    [(11, "ru"), (2, "en"), (4, "tk"), (6, "kk"), (7, "uz"), (9, "az"), (11, "en")],
)
async def test_nothing_overlaps_on_a_small_phone_and_names_stay_text(browser, size, language):
    async with hosted_party(size, turn_seconds=3600, pause_seconds=600) as party:
        async for name, phone in scenes(browser, party, size, language):
            assert (name, await phone.clashes(), phone.errors) == (name, [], [])
            names = await phone.page.locator(".name").all_inner_texts()
            assert size < 11 or "<b>Jeren</b>" in names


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
    await phone.page.get_by_role("textbox").press_sequentially("1k")
    await phone.button("Bet 500").dblclick()
    await expect(phone.page.locator("#toast")).to_contain_text("Tap it again")
    assert "moves" not in boris.me
    await phone.page.get_by_role("textbox").fill("30")
    await expect(phone.page.locator("#toast")).to_be_empty()
    await phone.page.get_by_role("button", name="More").dblclick()
    await expect(phone.button("Bet")).to_have_text("Bet 50")
    await phone.page.get_by_role("textbox").fill("37")
    await phone.page.clock.run_for(CALM_MS)
    await phone.button("Bet 37").dblclick()
    await expect(phone.seat("Anna")).to_contain_text("bet 37")
    assert boris.moves[1] == ["call", 37, 37]
    await expect(phone.page.locator("[aria-pressed=true]")).to_have_count(0)


@pytest.mark.slow
async def test_a_call_in_advance_is_played_only_at_its_price(table):
    party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.tap("Call 10")
    await boris.move("call")
    await expect(phone.seat("Anna")).to_contain_text("called 10")
    await phone.tap("Call 10")
    await expect(phone.page.locator("[aria-pressed=true]")).to_have_count(1)
    await boris.move("raise")
    await phone.live("Raise 40")
    await expect(phone.page.locator("#toast")).to_contain_text("your call is off")
    assert (await party.game()).tables[0].hand.moves == 4


@pytest.mark.slow
async def test_a_costly_call_in_advance_asks_again(table):
    _party, phone, boris = table
    await phone.page.get_by_role("textbox").fill("400")
    await phone.tap("Bet 400")
    await phone.tap("Call 400")
    await expect(phone.page.locator("#toast")).to_contain_text("Tap it again")
    await expect(phone.page.locator("[aria-pressed=true]")).to_have_count(0)
    await phone.tap("Call 400")
    await expect(phone.page.locator("[aria-pressed=true]")).to_have_count(1)
    await boris.move("call")
    await expect(phone.seat("Anna")).to_contain_text("called 400")


async def test_a_hand_by_keyboard_and_screen_reader_with_a_buzz_for_each_turn(table):
    party, phone, boris = table
    await party.rig(Anna=BEST)
    await phone.page.evaluate(COUNT_ANIMATIONS)
    await phone.button("Bet 10").press("Enter")
    await phone.live("Fold")
    await boris.move("call")
    await phone.live("Open 10")
    for _ in range(7):  # Past the four parts of the slider, Fold and Call.
        await phone.page.keyboard.press("Tab")
    await phone.page.keyboard.press("Enter")
    await expect(phone.seat("Anna")).to_contain_text("opens for 10")
    await boris.move("call")
    await phone.live("Open")
    await phone.page.locator("#buttons .show").press("Space")
    await expect(phone.page.get_by_role("log")).to_contain_text("Anna wins.")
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
    await phone.press(phone.button("Blind 5"))
    await expect(phone.page.locator("#toast")).to_contain_text("first tap will be sent")
    monkeypatch.undo()
    await run_until_visible(phone.seat("Anna").filter(has_text="bet 10"))
    await expect(phone.page.locator("#banner")).to_be_hidden()
    assert (await party.game()).tables[0].hand.moves == 1


@pytest.mark.slow
async def test_a_tap_that_is_lost_with_the_connection_is_said_to_wait(table):
    party, phone, _boris = table
    await phone.page.evaluate(CLOSE_AT_NEXT_FRAME)
    await phone.press(phone.button("Bet 10"))
    await expect(phone.page.locator("#toast")).to_contain_text("first tap will be sent")
    await phone.page.clock.run_for(500)  # Enough to connect again, but not for a toast to fade.
    await expect(phone.seat("Anna")).to_contain_text("bet 10")
    await expect(phone.page.locator("#toast")).to_be_empty()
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
    await expect(phone.page.locator(".seat.winner")).to_contain_text("+10")
    assert await phone.page.evaluate("animated + document.getAnimations().length") == 0


@pytest.mark.slow
async def test_it_follows_the_clients_theme_insets_and_visibility(table):
    party, phone, _boris = table
    await phone.tell("theme_changed", theme_params=THEMES["dark"])
    await expect(phone.page.locator("#controls")).to_have_css("background-color", "rgb(29, 39, 51)")
    await phone.tell("safe_area_changed", top=20, bottom=30)
    await phone.tell("content_safe_area_changed", top=40)
    await phone.tell("viewport_changed", height=400, is_state_stable=True)
    assert (await phone.page.locator("h1").bounding_box())["y"] >= 60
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
    await expect(sheet).to_contain_text("Tap Leave again")
    assert "note" not in boris.seat("Anna")
    await phone.press(sheet.get_by_role("button", name="Leave"))
    await expect(phone.page.locator("#toast")).to_contain_text("You have left the table.")


@pytest.mark.slow
async def test_a_double_tap_on_a_sheet_does_not_reach_what_is_under_it(table):
    party, phone, _boris = table
    await phone.page.get_by_role("button", name="Menu").click()
    await phone.double_tap(phone.page.get_by_role("button", name="Sit out"))
    await expect(phone.page.locator("#toast")).to_contain_text("You sit out")
    await party.wait(0.5)
    assert (await party.game()).tables[0].hand.moves == 0


@pytest.mark.slow
async def test_a_slow_double_tap_on_a_move_ticks_nothing_in_advance(table):
    _party, phone, _boris = table
    await phone.page.evaluate(TIME_THE_GUARD)
    await phone.tap("Bet 10")
    await phone.live("Fold")
    assert await phone.page.evaluate("liveAt - tappedAt") > 1000


@pytest.mark.slow
async def test_a_slow_double_tap_cannot_reach_the_buttons_that_come_next(table):
    _party, phone, _boris = table
    await phone.page.evaluate(TIME_THE_GUARD)
    await phone.tap("Skip")
    await phone.live("Fold")
    assert await phone.page.evaluate("liveAt - tappedAt") > 800


@pytest.mark.slow
async def test_ticks_show_what_will_happen_while_there_is_no_connection(table, monkeypatch):
    _party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.tap("Call 10")
    await cut_off(phone, monkeypatch)
    await run_until_visible(phone.page.locator("#banner"))
    await phone.tap("Fold")
    await expect(phone.page.locator("#toast")).to_contain_text("that was not sent")
    await expect(phone.page.locator("[aria-pressed=true]")).to_have_text(["Call 10"])
    await boris.move("call")
    assert boris.seat("Anna")["note"] == "called 10"


@pytest.mark.slow
async def test_buttons_stay_dimmed_for_as_long_as_a_tap_would_be_a_second_one(table):
    _party, phone, _boris = table
    await phone.page.evaluate(TIME_THE_GUARD)
    await phone.tap("Skip")
    await tap_when_half_the_guard_is_gone(phone)
    await phone.live("Fold")
    assert await phone.page.evaluate("liveAt - tappedAt") > 800


@pytest.mark.slow
async def test_tapping_on_at_dimmed_buttons_does_not_keep_them_dimmed(table):
    _party, phone, _boris = table
    await phone.tap("Skip")
    await phone.live("Fold")
    await phone.page.evaluate(KEEP_TAPPING)
    await phone.tap("Bet 10")
    await phone.live("Call 10")
    await expect(phone.page.locator("#buttons:not([inert])")).to_be_attached()


@pytest.mark.slow
async def test_a_move_in_advance_lies_within_the_turns_own_button(browser):
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        await party.deal(3)
        anna, boris, chary = await open_all(party, 3)
        phone = await Phone.open(browser, launch(party, party.chary))
        for count in (3, 4):  # Open is offered from one's second turn.
            await anna.move("bet" if count == 3 else "call")
            await expect(phone.page.locator(".toggle")).to_have_count(2)
            early = await phone.page.evaluate(EDGES)
            await boris.move("call")
            await expect(phone.page.locator(".move")).to_have_count(count)
            fold, call, *_others = await phone.page.evaluate(EDGES)
            for (left, right), (low, high) in zip(early, (fold, call), strict=True):
                assert low - 1 <= left < right <= high + 1
            await chary.move("call")
        await phone.page.close()


@pytest.mark.slow
async def test_a_tap_that_was_aimed_at_a_cheaper_call_is_told_so_and_holds_the_buttons(table):
    _party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.live("Call 10")
    await phone.page.evaluate(TIME_THE_GUARD)
    await boris.move("raise", 400)
    await tap_when_half_the_guard_is_gone(phone)
    await expect(phone.page.locator("#toast")).to_contain_text("The price has changed")
    await phone.live("Call 400")
    assert await phone.page.evaluate("liveAt - tappedAt") > 2000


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
        await expect(phone.page.locator("[aria-pressed=true]")).to_have_text([label])
        if label == "Fold":
            await expect(phone.page.locator("#toast")).to_contain_text("You fold when your turn")
    await boris.move("call")
    await expect(phone.seat("Anna")).to_contain_text("called 10")


async def test_a_call_in_advance_is_paid_once_though_the_connection_drops(table, monkeypatch):
    party, phone, boris = table
    await phone.tap("Bet 10")
    await phone.tap("Call 10")
    await expect(phone.page.locator("[aria-pressed=true]")).to_have_count(1)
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
async def test_a_large_win_covers_no_part_of_a_number(browser):
    async with hosted_party(turn_seconds=3600, pause_seconds=600) as party:
        for text in ("/settings chips 1000000", "/settings maximum unlimited"):
            await party.say(party.anna, text)
        await party.deal(2, Anna=BEST, Boris=POOR)
        anna, boris = await Page.open(party, party.anna), await Page.open(party, party.boris)
        await anna.move("bet", 999_990)
        await boris.move("call")
        phone = await Phone.open(browser, launch(party, party.dina))
        note = phone.seat("Anna").locator(".note")
        await expect(note).to_have_text("+1,000,000")
        assert await note.evaluate("node => node.scrollWidth <= node.clientWidth")
        await expect(phone.seat("Anna").locator(".chips")).to_be_hidden()
        await phone.page.close()


@pytest.mark.slow
async def test_many_side_pots_leave_ones_own_seat_in_sight(browser):
    async with hosted_party(11, turn_seconds=3600, pause_seconds=600) as party:
        names = list(party.people)
        short = {names[3]: "A♠ A♥ A♦", names[5]: "K♠ K♥ K♦", names[6]: "Q♠ Q♥ Q♦"}
        await party.deal(11, chips=dict(zip(short, (25, 45, 70), strict=True)))
        await party.rig(**short, Kemal="J♠ J♥ J♦")
        await party.stage.change(party.key, lambda c: c.choose_language(party.anna.id, "ru"))
        pages = [await Page.open(party, person) for person in party.people.values()]
        await pages[0].move("bet", 120)
        while mover := next((page for page in pages if page.moves), None):
            kinds = {kind for kind, _low, _high in mover.moves}
            await mover.move(next(k for k in ("show", "declare", "call", "all-in") if k in kinds))
        phone = await Phone.open(browser, launch(party, party.anna))
        await expect(phone.page.locator("#notes p")).to_have_count(4)
        await phone.come_to_rest()
        assert await phone.clashes() == []
        await phone.page.close()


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
