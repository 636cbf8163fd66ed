"""Only a button that has just come or changed makes a tap wait, and it says so."""

import pytest
from playwright.async_api import expect

from tests.tgbot.miniapp.phones import CALM_MS
from tests.tgbot.miniapp.rivals import deal_next, play, the_table
from tests.tgbot.miniapp.wire import Wire

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

CHANGED = "That button had just changed, so the tap did not count."
TWICE = "Too quick: that second tap changed nothing."


async def at_the_table(party, open_phone, script="Anna Bet 10", **options):
    await party.deal(2)
    await play(party, script)
    phone, wire = await Wire.open(party, open_phone, **options)
    await wire.run(CALM_MS)
    return phone, wire


async def annas_moves(party):
    hand = (await the_table(party))[0].hand
    own = (played for played in hand.log if played.seat == 0)
    return [f"{played.kind} {played.amount}" for played in own if played.kind != "skip"]


async def is_blind(party):
    return (await the_table(party))[0].hand.may_blind(0)


@pytest.mark.parametrize("after_ms", [100, 700])
@pytest.mark.parametrize("target", ["#hand", "#open-menu", "#buttons .skip"])
async def test_a_tap_just_after_a_deal_plays_nothing(friends, open_phone, target, after_ms):
    await friends.seat(2)
    phone, wire = await Wire.open(friends, open_phone)
    await wire.run(CALM_MS)
    await friends.tap(friends.anna, "Deal")
    await wire.carry()
    await wire.tap(phone.page.locator(target), after_ms)
    await wire.run(2000)
    assert (await the_table(friends))[0].hand.moves == 0 and await is_blind(friends)
    if target == "#open-menu":
        await expect(phone.sheet).to_be_visible()
    else:
        await expect(phone.toast).to_have_text(CHANGED)


@pytest.mark.parametrize(
    ("label", "after_ms", "move"),
    [("Call 10", 700, "call 10"), ("Call 10", 0, "call 10"), ("Fold", 100, "fold 0")],
)
async def test_a_button_that_ones_turn_leaves_unchanged_counts_at_once(
    friends, open_phone, label, after_ms, move
):
    phone, wire = await at_the_table(friends, open_phone)
    await play(friends, "Boris Call 10")
    await wire.carry()
    await wire.tap(phone.button(label), after_ms)
    assert await annas_moves(friends) == ["bet 10", move]


async def test_a_new_price_holds_both_halves_of_a_double_tap_and_no_more(friends, open_phone):
    phone, wire = await at_the_table(friends, open_phone)
    await play(friends, "Boris Raise 400")
    await wire.carry()
    for after_ms, why in (400, CHANGED), (700, TWICE):
        await wire.tap(phone.button("Call 400"), after_ms)
        await expect(phone.toast).to_have_text(why)
        assert await annas_moves(friends) == ["bet 10"]
    await wire.tap(phone.button("Call 400"), 150)
    assert await annas_moves(friends) == ["bet 10", "call 400"]


async def test_a_new_price_does_not_hold_the_button_beside_it(friends, open_phone):
    phone, wire = await at_the_table(friends, open_phone)
    await play(friends, "Boris Raise 400")
    await wire.carry()
    await wire.tap(phone.button("Fold"), 100)
    assert await annas_moves(friends) == ["bet 10", "fold 0"]


@pytest.mark.parametrize("has_touch", [False, True])
@pytest.mark.parametrize("gap_ms", [40, 700])
async def test_a_double_tap_on_a_move_ticks_nothing_and_plays_nothing_more(
    friends, open_phone, gap_ms, has_touch
):
    script = "Anna Bet 10, Boris Call 10"
    phone, wire = await at_the_table(friends, open_phone, script, has_touch=has_touch)
    box = await phone.button("Call 10").bounding_box()
    tap = phone.page.touchscreen.tap if has_touch else phone.page.mouse.click
    for _ in range(2):
        await tap(box["x"] + 20, box["y"] + 20)
        await wire.carry()
        await wire.run(gap_ms)
    await expect(phone.toast).to_have_text(TWICE)
    await play(friends, "Boris Call 10")
    assert await annas_moves(friends) == ["bet 10", "call 10"]


async def test_a_finger_that_lifts_on_a_new_price_is_told_and_pays_nothing(friends, open_phone):
    phone, wire = await at_the_table(friends, open_phone)
    await phone.button("Call 10").hover()
    await phone.page.mouse.down()
    await play(friends, "Boris Raise 400")
    await wire.run(CALM_MS)
    await phone.page.mouse.up()
    await wire.carry()
    await expect(phone.toast).to_have_text(wire.last("done")["refusal"])
    assert await annas_moves(friends) == ["bet 10"]


async def test_a_tick_stands_in_for_no_later_turns_move(friends, open_phone):
    phone, wire = await at_the_table(friends, open_phone)
    await wire.tap(phone.button("Call 10"))
    await wire.run(CALM_MS)
    await play(friends, "Boris Call 10, Boris Call 10")
    await wire.carry()
    await wire.tap(phone.button("Call 10"), 300)
    await expect(phone.toast).to_have_text(CHANGED)
    assert await annas_moves(friends) == ["bet 10", "call 10"]


@pytest.mark.parametrize("is_closed", [False, True])
@pytest.mark.parametrize("label", ["Call 10", "Fold", "Raise 20"])
async def test_a_move_behind_one_that_has_no_answer_is_refused_at_once(
    friends, open_phone, label, is_closed
):
    phone, wire = await at_the_table(friends, open_phone, "Anna Bet 10, Boris Call 10")
    if is_closed:
        wire.close()
    else:
        wire.holds_answers = True
    await wire.tap(phone.button("Call 10"), 250)
    await wire.tap(phone.button(label), CALM_MS)
    await expect(phone.toast).to_contain_text("Your earlier tap is still on its way")
    wire.mend()
    await wire.run(2500)
    assert wire.last("done")["refusal"] is None
    assert await annas_moves(friends) == ["bet 10", "call 10"]


async def test_a_tap_behind_one_that_has_no_answer_counts_if_it_can(friends, open_phone):
    phone, wire = await at_the_table(friends, open_phone)
    wire.holds_taps = True
    for label in "Call 10", "Fold":
        await wire.tap(phone.button(label), 100)
    wire.mend()
    await wire.carry()
    await expect(phone.page.locator("[aria-pressed=true]:visible")).to_have_text(["Fold"])


async def test_a_tap_for_a_menu_that_ones_turn_has_just_closed_is_told(friends, open_phone):
    phone, wire = await at_the_table(friends, open_phone)
    await wire.tap(phone.page.locator("#open-menu"))
    await phone.sheet.get_by_role("button", name="Standings").hover()
    await play(friends, "Boris Call 10")
    await wire.run(300)
    await phone.tap_here()
    await expect(phone.toast).to_have_text(CHANGED)


@pytest.mark.parametrize("taps", [1, 2])
@pytest.mark.parametrize("under", ["#slider", "#more", "#amount"])
async def test_a_touch_that_closes_a_sheet_leaves_the_amount_under_it_alone(
    friends, open_phone, under, taps
):
    script = "Anna Bet 10, Boris Call 10"
    phone, wire = await at_the_table(friends, open_phone, script, has_touch=True)
    amount, box = phone.page.locator("#amount"), await phone.page.locator(under).bounding_box()
    await wire.tap(phone.page.locator("#open-menu"))
    await wire.run(CALM_MS)
    # Which of a sheet's buttons lies there depends on the screen and the language.
    await phone.page.locator("#close-sheet").evaluate(
        """(node, { x, y, width, height }) => node.style.cssText = `position: fixed; z-index: 9;
          left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`""",
        box,
    )
    await phone.come_to_rest()
    middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for _ in range(taps):
        await phone.page.touchscreen.tap(*middle)
        await wire.run(100)
    await expect(phone.sheet).to_be_hidden()
    assert await amount.input_value() == "10"
    if taps == 1:
        await expect(phone.toast).not_to_have_text(CHANGED)
        assert await phone.page.evaluate("document.activeElement.id") != "amount"
    elif under != "#amount":
        await expect(phone.toast).to_have_text(CHANGED)
        await wire.run(CALM_MS)
        await phone.page.touchscreen.tap(*middle)
        assert await amount.input_value() != "10"


@pytest.mark.parametrize("has_heard", [True, False])
async def test_leave_warns_of_a_hand_that_was_dealt_behind_the_menu(friends, open_phone, has_heard):
    await friends.seat(2)
    phone, wire = await Wire.open(friends, open_phone, person=friends.boris)
    await wire.tap(phone.page.locator("#open-menu"))
    await wire.run(CALM_MS)
    wire.holds_answers = not has_heard
    await deal_next(friends)
    await wire.carry()
    await wire.tap(phone.sheet.get_by_role("button", name="Leave"), 100)
    wire.mend()
    await wire.carry()
    await expect(phone.toast).to_contain_text("You are still in this hand. Tap Leave again")
    assert (await the_table(friends))[0].holds_cards(friends.player("Boris"))
