"""One's cards on the page: when they turn over by themselves, and showing them afterwards."""

import pytest
from playwright.async_api import expect

from tests.support.party import POOR
from tests.support.table_reader import CARD
from tests.tgbot.miniapp.pages import launch
from tests.tgbot.miniapp.rivals import deal_next, play
from tests.tgbot.miniapp.wire import Wire

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]


@pytest.mark.parametrize(("move", "count"), [("Blind 5", 0), ("Bet 10", 3)])
async def test_they_turn_over_once_no_blind_is_at_stake(friends, open_phone, move, count):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone, person=friends.boris)
    await wire.run(2000, step_ms=1000)
    assert CARD.findall(str(wire.frames)) == []
    await play(friends, f"Anna {move}")
    await wire.run(2000, step_ms=1000)
    assert len(await phone.cards("#hand")) == len(set(CARD.findall(str(wire.frames)))) == count
    assert await phone.button("Blind").is_visible() == (count == 0)


async def test_a_switch_keeps_them_face_down(friends, open_phone):
    await friends.deal(2, Boris=POOR)
    phone, wire = await Wire.open(friends, open_phone, person=friends.boris)
    await phone.choose("Menu", "Turn my cards over for me", "Close")
    await wire.carry()
    await play(friends, "Anna Bet 10")
    await wire.run(2000, step_ms=1000)
    assert await phone.cards("#hand") == []
    await wire.tap(phone.page.locator("#hand"))
    assert await phone.cards("#hand") == POOR.split()


@pytest.mark.parametrize("is_next_hand", [True, False])
async def test_show_cards_from_last_hand_reaches_both_screens(friends, open_phone, is_next_hand):
    await friends.deal(2, Anna=POOR)
    await friends.play("Anna Skip, Anna Fold")
    if is_next_hand:
        await deal_next(friends)
    phone, other = await open_phone(), await open_phone(launch(friends, friends.dina))
    await expect(other.seat("Anna")).to_be_visible()
    await phone.choose("Menu", "Last hand")
    await expect(phone.page.locator(".stepper")).to_be_visible()
    await phone.press(phone.sheet.get_by_role("button", name="Show cards"))
    if is_next_hand:
        await expect(other.toast).to_have_text(f"Anna shows the last hand: {POOR}")
    else:
        await other.see(other.page.locator(".showing"), "Anna")
        assert await other.cards(".showing") == POOR.split()
    await friends.group.until(lambda: any(POOR in each.text for each in friends.group.bot_messages))


async def test_they_stay_face_up_when_the_hand_closes_the_table(friends, open_phone):
    await friends.deal(2, Boris=POOR)
    phone, wire = await Wire.open(friends, open_phone, person=friends.boris)
    await friends.say(friends.anna, "/stop")
    await play(friends, "Anna Bet 10")
    await wire.run(2000, step_ms=1000)
    await play(friends, "Boris Call 10, Anna Fold")
    await wire.run(6000, step_ms=1000)
    assert await phone.button("Rematch").is_visible()
    assert await phone.page.locator("#hand").is_visible()
    assert await phone.cards("#hand") == POOR.split()
