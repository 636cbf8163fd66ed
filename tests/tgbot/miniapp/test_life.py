"""Sounds and reactions."""

import pytest
from playwright.async_api import expect

from tests.tgbot.miniapp.pages import Page, launch
from tests.tgbot.miniapp.rivals import play
from tests.tgbot.miniapp.wire import Wire
from tgbot.core.stored import audience

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.slow]

COUNT_TONES = """
const make = AudioContext.prototype.createOscillator;
window.tones = 0;
AudioContext.prototype.createOscillator = function () { return tones++, make.call(this); };
// There is no speaker, so this stands for a browser that wants a tap first.
window.wantsTap = true;
addEventListener("click", () => (wantsTap = false), true);
Object.defineProperty(AudioContext.prototype, "state", {
  get: () => (wantsTap ? "suspended" : "running"),
});
"""
TURN, CHIPS, WIN = 2, 3, 4  # tones


async def tones_of(party, phone, wire, script):
    await phone.page.evaluate("tones = 0")
    await play(party, script)
    await wire.carry()
    await wire.run(2000, step_ms=1000)
    return await phone.page.evaluate("tones")


async def test_chips_ones_turn_and_ones_win_each_have_a_sound_after_a_first_tap(
    friends, open_phone
):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone, COUNT_TONES)
    assert await tones_of(friends, phone, wire, "Anna Bet 10") == 0
    await wire.tap(phone.page.locator("#title"))
    assert await tones_of(friends, phone, wire, "Boris Call 10") == CHIPS + TURN
    assert await tones_of(friends, phone, wire, "Anna Call 10") == CHIPS
    assert await tones_of(friends, phone, wire, "Boris Fold") == WIN


async def test_ones_turn_sounds_with_no_tap_where_the_browser_allows_it(friends, open_phone):
    await friends.deal(2)
    phone, wire = await Wire.open(
        friends, open_phone, COUNT_TONES + "wantsTap = false;", friends.boris
    )
    assert await tones_of(friends, phone, wire, "Anna Bet 10") == CHIPS + TURN


async def test_a_turn_sounds_once_though_it_takes_a_skip_and_a_bet(friends, open_phone):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone, COUNT_TONES + "wantsTap = false;")
    assert await tones_of(friends, phone, wire, "Anna Skip") == 0
    assert await tones_of(friends, phone, wire, "Anna Bet 10, Boris Call 10") == CHIPS + TURN


async def test_one_can_react_while_choosing_an_amount(friends, open_phone):
    await friends.deal(2)
    await play(friends, "Anna Bet 10, Boris Raise 200")
    phone = await open_phone()
    await phone.live("Raise 400")
    await phone.choose("More", "React", "🤔")
    await expect(phone.seat("Anna").locator(".reaction")).to_have_text(["🤔"])
    await expect(phone.button("Open")).to_have_text("Open 250")


async def test_the_mute_is_remembered(friends, open_phone):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone, COUNT_TONES)
    await phone.choose("Menu", "Sound", "Close")
    assert await tones_of(friends, phone, wire, "Anna Bet 10") == 0
    await phone.page.reload()
    await (wire := Wire(friends, phone)).carry()
    await wire.tap(phone.page.locator("#title"))
    assert await tones_of(friends, phone, wire, "Boris Call 10") == 0
    await phone.choose("Menu", "Sound", "Close")
    assert await tones_of(friends, phone, wire, "Anna Call 10") == CHIPS


async def test_a_reaction_shows_at_its_seat_for_a_while_and_one_at_a_time(
    friends, open_phone, monkeypatch
):
    await friends.deal(2)
    phone, other = await open_phone(launch(friends, friends.boris)), await open_phone()
    await expect(other.seat("Boris")).to_be_visible()
    monkeypatch.setattr(audience, "_FLASH_SECONDS", 600)  # The server is on real time.
    await phone.choose("React", "😂")
    await phone.choose("React", "👏")
    await expect(phone.toast).to_have_text("One reaction at a time.")
    await expect(other.seat("Boris").locator(".reaction")).to_have_text(["😂"])
    await other.page.clock.run_for(3000)
    await expect(other.page.locator(".reaction")).to_have_count(0)


async def test_a_reader_can_hide_reactions(friends, open_phone):
    await friends.deal(2)
    phone, wire = await Wire.open(friends, open_phone)
    await phone.choose("Menu", "Show reactions", "Close")
    boris = await Page.open(friends, friends.boris)
    assert await boris.do("react", value="😂") is None
    await wire.carry()
    assert wire.last("view")["table"]["flashes"]
    assert "😂" not in await phone.page.locator("body").text_content()
