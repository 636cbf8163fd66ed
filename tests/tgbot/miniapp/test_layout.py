"""On real phones' screens, nothing overlaps, no word is cut or split, and no button is hidden."""

import json
import subprocess

import pytest
import pytest_asyncio

from tests.support.axe import violations
from tests.support.programs import require
from tests.tgbot.demo.browsing import chromium
from tests.tgbot.miniapp.phones import THEMES
from tests.tgbot.miniapp.scenes import SEATS, projector, scenes, show
from tgbot.languages.language import NAMES

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]

SMALLEST = (320, 568)
UNDER_THE_BAR = (320, 500)  # what Telegram leaves of it
# These scroll there.
WORDY_RESULTS = ("side pots", "watching", "several out", "out", "returned", "returned at the close")
# Most are just past a size at which the styles change.
LARGER = [(360, 541), (375, 701), (480, 568), (560, 640), (1280, 800)]

JUDGE = """async (scenes) => {
  const found = [];
  for (const scene of JSON.parse(scenes)) {
    await show(scene);
    found.push(...faults().map((fault) => [scene.name, scene.seats, scene.language, fault]));
  }
  return found;
}"""
PLACES = """() => [...document.querySelectorAll("#controls, .slots > :not([hidden], .wide)")]
  .map((node) => [[...node.parentNode.children].indexOf(node) + node.id,
                  JSON.stringify(node.getBoundingClientRect())])"""
RING = """() => {
  const node = document.activeElement, { outlineStyle, outlineWidth } = getComputedStyle(node);
  return [node.id || node.className, outlineStyle, outlineWidth];
}"""


@pytest.fixture(scope="module")
def recorded():
    fonts = subprocess.run([require("fc-list")], capture_output=True, text=True, check=True).stdout
    if "Roboto" not in fonts or "Noto Color Emoji" not in fonts:
        pytest.skip("a phone's fonts are needed: fonts-roboto-unhinted and fonts-noto-color-emoji")
    return scenes()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium(require("chromium")) as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def page(recorded, browser):
    async with projector(browser) as page:
        await resize(page, SMALLEST)
        yield page


async def resize(page, size):
    await page.set_viewport_size({"width": size[0], "height": size[1]})


async def faults(page, chosen):
    return await page.evaluate(JUDGE, json.dumps([scene._asdict() for scene in chosen]))


def pick(recorded, name, seats=11, language="en"):
    return next(each for each in recorded if each[:3] == (name, seats, language))


@pytest.mark.parametrize("language", NAMES)
async def test_nothing_overlaps_on_a_small_phone(page, recorded, language):
    chosen = [scene for scene in recorded if scene.language == language]
    assert {scene.seats for scene in chosen if scene.name == "side pots"} == set(SEATS)
    assert await faults(page, chosen) == []
    await resize(page, UNDER_THE_BAR)
    for name, *_where, fault in (found := await faults(page, chosen)):
        assert name in WORDY_RESULTS and fault == "the notes scroll", found


@pytest.mark.parametrize("size", LARGER, ids=str)
async def test_nothing_overlaps_on_a_larger_screen(page, recorded, size):
    """Each size has every scene, in two languages that change from one scene to the next."""
    by_language = [[each for each in recorded if each.language == code] for code in NAMES]
    chosen = [
        scene
        for at, versions in enumerate(zip(*by_language, strict=True))
        for scene in versions[(at + LARGER.index(size)) % len(LARGER) :: len(LARGER)]
    ]
    await resize(page, size)
    assert await faults(page, chosen) == []


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        ("#left .plate", "margin-top: -12px", "meets"),
        ("#left .seat", "position: absolute", "meets"),
        ("#near", "position: relative; top: 30px", "sticks out of felt"),
        ("#about", "width: 20px", "is split"),
        ("#worth", "white-space: nowrap; font-size: 20px", "sticks out of worth"),
        ("#notes", "max-height: 30px", "the notes scroll"),
        ("#open-menu", "position: relative; left: 30px", "sticks out of"),
        ("#open-menu", "width: 24px", "is hard to tap"),
        (".chips", "font-size: 7px", "is tiny"),
    ],
)
async def test_a_spoilt_layout_is_found_out(page, recorded, selector, style, fault):
    await show(page, pick(recorded, "side pots"))
    await page.locator(selector).first.evaluate("(node, css) => node.style.cssText += css", style)
    assert any(fault in each for each in await page.evaluate("faults()"))


@pytest.mark.parametrize(
    ("name", "selector", "count"),
    [
        ("turn", ".wager:visible", 11),
        ("turn", ".reaction", 11),
        ("turn", "#slider:visible, .move:visible", 5),
        ("advance", ".toggle:visible", 2),
        ("side pots", ".held .face", 30),
        ("returned", "#notes p:text('returned')", 1),
        ("duel", ".note:text('lost a duel')", 1),
        ("barred", "#about div:text('I cannot write')", 1),
        ("alone in a club", "#aside:text('Game') + #invite:visible", 1),
        ("svara", "#notes .hint:text('Buy in')", 1),
        ("tournament", "#about div", 2),
        ("sheet: tables", "#sheet-body [aria-current]", 2),
        ("moved", ".note:text('moved to table 2')", 1),
        ("elsewhere", "#aside:text('Back to your table')", 1),
        ("sheet: last", ".verdict p", 1),
        ("home", ".place b", 1),
        ("lobby", ".name:text-is('<b>Jeren</b>')", 1),
    ],
)
async def test_a_scene_shows_what_it_is_for_and_names_stay_text(
    page, recorded, name, selector, count
):
    await show(page, pick(recorded, name))
    assert await page.locator(selector).count() == count


async def test_the_controls_and_their_slots_never_move(page, recorded):
    places = set()
    for scene in recorded:
        if scene.language == "ru" and scene.seats in (2, 11) and scene.frames[-1]["is"] == "view":
            await show(page, scene)
            places |= set(map(tuple, await page.evaluate(PLACES)))
    assert len(places) == len(dict(places)) == 5


async def test_a_large_win_covers_no_part_of_a_number(page, recorded):
    await show(page, pick(recorded, "watching a large win", 2))
    seat = page.locator(".seat.winner")
    assert await seat.locator(".note").inner_text() == "+44,444,454"
    assert await seat.locator(".note").evaluate("node => node.scrollWidth <= node.clientWidth")
    assert await seat.locator(".chips").is_hidden()


async def test_many_side_pots_leave_ones_own_seat_in_sight(page, recorded):
    assert await faults(page, [pick(recorded, "side pots", language="ru")]) == []
    assert await page.locator("#notes p").count() == 4
    await page.locator("#notes p").last.evaluate("node => node.append('word '.repeat(200))")
    assert await page.evaluate("faults()") == ["the notes scroll"]


@pytest.mark.parametrize("theme", THEMES)
async def test_axe_finds_nothing(page, recorded, theme):
    found = {}
    for scene in recorded:
        if scene.language == "en" and scene.seats in (0, 11):
            await show(page, scene, theme)
            if broken := await violations(page):
                found[scene.name] = broken
    assert found == {}


@pytest.mark.parametrize("name", ["turn", "sheet: menu", "home"])
async def test_the_keyboards_focus_has_a_ring(page, recorded, name):
    await show(page, pick(recorded, name))
    for _ in range(4):
        await page.keyboard.press("Tab")
        where, *ring = await page.evaluate(RING)
        assert ring == ["solid", "2px"], where


async def test_a_button_that_has_changed_is_dimmed_for_as_long_as_it_waits(page, recorded):
    await page.emulate_media(reduced_motion="no-preference")
    await show(page, pick(recorded, "turn"))
    opacities = await page.locator(".move.fold").evaluate("""(node) => {
      node.dataset.settling = node.dataset.settling === "a" ? "b" : "a";
      const [dimming] = node.getAnimations();
      return [0, 790, 800].map((ms) => (dimming.currentTime = ms, getComputedStyle(node).opacity));
    }""")
    assert opacities == ["0.55", "0.55", "1"]
