"""The Mini App in Chromium, with the bridge that Telegram's native clients give it."""

import json
from contextlib import asynccontextmanager

from playwright.async_api import expect

from tests.support.page_clock import run_until_visible, stop_clock
from tests.support.party import Party
from tests.support.programs import free_port
from tests.support.stage import Stage
from tests.tgbot.demo.browsing import PATIENCE_MS
from tgbot.miniapp.site import app_routes
from tgbot.telegram.intake.server import serve_routes

# What is left of a 360 × 640 screen under Telegram's own bar.
SCREEN = {"width": 360, "height": 568}
CALM_MS = 850  # between two taps that are both meant
_KEYS = ("bg", "text", "hint", "button", "button_text", "secondary_bg")
THEMES = {
    name: {f"{key}_color": colour for key, colour in zip(_KEYS, colours.split(), strict=True)}
    for name, colours in {
        "light": "#ffffff #222222 #a8a8a8 #50a8eb #ffffff #f0f0f0",
        "dark": "#1d2733 #ffffff #7d8b99 #50a8eb #ffffff #151e27",
    }.items()
}
CROWD = ("Emil", "Farid", "Гульнара Сапармурадова", "Hasan", "إبراهيم", "<b>Jeren</b>", "Kemal")

_BRIDGE = """
window.sent = [];
window.TelegramWebviewProxy = {postEvent: (type, data) => sent.push([type, JSON.parse(data)])};
"""
_FINISH_ANIMATIONS = """() => Promise.all(document.getAnimations()
  .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
  .map((each) => (each.finish(), each.finished))).then(() => new Promise((done) => {
    // Handlers of "finish" run with the next frame, which the fake clock would not give.
    document.body.animate([], 1).onfinish = () => done();
  }))"""
# Pairs of things that a player must read, and that cover each other or leave the screen.
_CLASHES = """() => {
  const parts = [...document.querySelectorAll(
    "#table > header > *, .seat, #hand, #pot > *, #notes p, #upper > *, #buttons > *"
  )].map((node) => [node.innerText || node.id, node.getBoundingClientRect(), node])
    .filter(([, box]) => box.width && box.height);
  const cross = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isCut = (key) => key.scrollHeight > key.clientHeight || key.scrollWidth > key.clientWidth;
  const panel = document.querySelector("#controls").getBoundingClientRect();
  return parts.flatMap(([name, box, node], at) => [
    ...parts.slice(at + 1).filter(([, other]) => cross(box, other)).map(([other]) => [name, other]),
    ...(box.left < 0 || box.right > innerWidth || box.bottom > innerHeight ? [[name, "edge"]] : []),
    ...(node.closest("#felt") && cross(box, panel) ? [[name, "under the buttons"]] : []),
    ...(node.matches(".move") && isCut(node) ? [[name, "cut"]] : []),
  ]);
}"""


class Phone:
    """One person's open page. It notes every frame, request and error. Its clock stands still."""

    def __init__(self, page):
        self.page, self.frames, self.addresses, self.errors = page, [], [], []
        page.on("request", lambda request: self.addresses.append(request.url))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_line)
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_frame))

    @classmethod
    async def open(cls, browser, launch, theme="light", script="", version="8.0", **options):
        """`script` runs before the page's own."""
        options = {"viewport": SCREEN, "ignore_https_errors": True} | options
        phone = cls(await browser.new_page(**options))
        phone.page.set_default_timeout(PATIENCE_MS)
        await stop_clock(phone.page)
        await phone.page.add_init_script(_BRIDGE + script)
        address = launch.address(THEMES[theme], "android")
        await phone.page.goto(address.replace("Version=8.0", f"Version={version}"))
        return phone

    @property
    def toast(self):
        return self.page.locator("#toast")

    @property
    def sheet(self):
        return self.page.get_by_role("dialog")

    def button(self, label):
        return self.page.locator("#buttons button:visible", has_text=label).first

    def seat(self, name):
        return self.page.locator(".seat", has_text=name)

    async def see(self, target, text=None):
        """Let the page's time pass until it shows that."""
        await run_until_visible(target.filter(has_text=text))

    async def live(self, label):
        """Wait for a button, let it settle, and return it."""
        await run_until_visible(self.button(label))
        await self.page.clock.run_for(CALM_MS)
        return self.button(label)

    async def tap(self, label):
        """Press a button, and wait for the bot's answer if one is due."""
        await self.press(await self.live(label))
        await expect(self.page.locator("#controls[aria-busy=true]")).to_have_count(0)

    async def press(self, target):
        """Late enough not to be taken for the second half of a double tap."""
        await self.page.clock.run_for(CALM_MS)
        await target.click()

    async def double_tap(self, target, gap_ms=40):
        """Both taps land on one spot, whatever is there by the second."""
        await self.press(target)
        await self.page.clock.run_for(gap_ms)
        await self.tap_here()

    async def tap_here(self):
        await self.page.mouse.down()
        await self.page.mouse.up()

    async def choose(self, *labels):
        """Press buttons of any kind, by their names."""
        for label in labels:
            target = self.page.get_by_role("button", name=label).last
            await expect(target).to_be_visible()
            await self.press(target)

    async def look(self):
        """Turn one's cards over, and return them."""
        if not await self.cards("#hand"):
            await self.press(self.page.locator("#hand"))
        await expect(self.page.locator("#hand .face")).to_have_count(3)
        return await self.cards("#hand")

    async def cards(self, within):
        faces = self.page.locator(f"{within} .face")
        return await faces.evaluate_all("nodes => nodes.map(node => node.dataset.card)")

    async def tell(self, event, **data):
        await self.page.evaluate("([e, d]) => Telegram.WebView.receiveEvent(e, d)", [event, data])

    async def sent(self, event):
        return [data for kind, data in await self.page.evaluate("sent") if kind == event]

    async def come_to_rest(self):
        await self.page.evaluate(_FINISH_ANIMATIONS)

    async def clashes(self):
        return await self.page.evaluate(_CLASHES)

    def _note_frame(self, text):
        self.frames.append(json.loads(text))

    def _note_line(self, line):
        if line.type == "error" and "WebSocket connection" not in line.text:
            self.errors.append(line.text)


@asynccontextmanager
async def hosted_party(size=4, **settings):
    """A `Party` on real time, whose bot serves the Mini App on a real port."""
    port = free_port()
    unhurried = {"group_rate": 10**5, "global_rate": 10**5, "tap_seconds": 0, "port": port}
    stage = Stage(main_app=f"http://127.0.0.1:{port}/app/", **unhurried | settings)
    party = Party(stage)
    for name in CROWD[: max(0, size - len(party.people))]:
        party.people[name] = stage.telegram.user(name)
        party.group.members[party.people[name].id] = "member"
    copy = await stage.start_copy()
    routes = app_routes(copy.app)
    async with serve_routes(stage.settings, stage.copies[copy], routes):
        try:
            yield party
        finally:
            await stage.close()
    assert stage.telegram.violations == []
