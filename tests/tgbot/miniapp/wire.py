"""A connection that the test works by hand, between a page in Chromium and the real server."""

import asyncio
import json

from tests.tgbot.miniapp.pages import launch

# Stands in for the browser's WebSocket. Frames pass only in `exchange`.
_SOCKET = """
const [sockets, outbox] = [[], []];
window.WebSocket = class {
  static OPEN = 1;
  readyState = 0;
  constructor() { outbox.push([(this.id = sockets.push(this) - 1), "open"]); }
  send(text) { outbox.push([this.id, "message", text]); }
  close() { this.readyState = 3; outbox.push([this.id, "close"]); }
};
window.exchange = (events) => {
  for (const [id, kind, data] of events) {
    if (sockets[id].readyState === 3) continue;
    sockets[id].readyState = kind === "close" ? 3 : 1;
    sockets[id][`on${kind}`]?.({ data });
  }
  return JSON.stringify([outbox.splice(0), window.glance?.()]);
};
"""
_TURNS_TO_SETTLE = 20  # of the loop, for the server to draw what has changed


class Wire:
    def __init__(self, party, phone):
        self.frames = []  # that have reached the page
        self.sights = []  # what the page's `glance`, if it has one, has seen at each exchange
        self.holds_taps = self.holds_answers = False
        self._app, self._page = next(iter(party.stage.copies)).app, phone.page
        self._ends, self._up, self._down = {}, [], []
        self._cut = None

    @classmethod
    async def open(cls, party, open_phone, script="", person=None, **options):
        """Returns a phone, which is Anna's unless told otherwise, and its wire."""
        opening = launch(party, person or party.anna)
        phone = await open_phone(opening, script=_SOCKET + script, **options)
        await (wire := cls(party, phone)).carry()
        return phone, wire

    @property
    def is_open(self):
        return any(end.is_open for end in self._ends.values())

    def last(self, kind):
        return next((frame for frame in reversed(self.frames) if frame["is"] == kind), None)

    def close(self):
        """What is under way is lost. The page is told, and so at each new try."""
        self._down = [(number, "close") for number in self._ends]
        self._drop("closed")

    def die(self):
        """What is under way is lost, and the page is told nothing."""
        self._down = []
        self._drop("dead")

    def mend(self):
        self._cut, self.holds_taps, self.holds_answers = None, False, False

    async def carry(self):
        """Until nothing more can pass."""
        await self._settle()
        while True:
            await self._exchange()
            while self._up and not self.holds_taps:
                self._pass_up(*self._up.pop(0))
            await self._settle()
            if self.holds_answers or not self._down:
                return

    async def run(self, ms, step_ms=250):
        """Let the page's time pass."""
        for start in range(0, ms, step_ms):
            await self._page.clock.run_for(min(step_ms, ms - start))
            await self.carry()

    async def tap(self, target, after_ms=0):
        await self.run(after_ms)
        await target.click()
        await self.carry()

    async def _exchange(self):
        down = []
        if not self.holds_answers:
            down, self._down = self._down, []
        self.frames += [json.loads(event[2]) for event in down if event[1] == "message"]
        up, sight = json.loads(await self._page.evaluate(f"exchange({json.dumps(down)})"))
        self._up += up
        self.sights.append(sight)

    def _drop(self, how):
        for end in self._ends.values():
            end.close()
        self._cut, self._ends, self._up = how, {}, []

    def _pass_up(self, number, kind, text=None):
        if kind == "open" and self._cut is None:
            self._ends[number] = _End(self._app, lambda *event: self._pass_down(number, *event))
            self._down.append((number, "open"))
        elif kind == "open" and self._cut == "closed":
            self._down.append((number, "close"))
        elif number in self._ends:
            self._ends[number].put(text)

    def _pass_down(self, number, *event):
        if number in self._ends:
            self._down.append((number, *event))

    async def _settle(self):
        for end in self._ends.values():
            await end.is_idle.wait()
        for _ in range(_TURNS_TO_SETTLE):
            await asyncio.sleep(0)


class _End:
    """The server's end of one socket."""

    def __init__(self, app, tell):
        self.is_idle, self._inbox, self._tell = asyncio.Event(), asyncio.Queue(), tell
        self._serving = asyncio.create_task(app.serve(self))
        self._serving.add_done_callback(lambda _: (self.is_idle.set(), tell("close")))

    @property
    def is_open(self):
        return not self._serving.done()

    def put(self, text):
        if self.is_open:
            self.is_idle.clear()
            self._inbox.put_nowait(text)

    async def receive(self):
        if self._inbox.empty():
            self.is_idle.set()
        return await self._inbox.get()

    async def send(self, frame):
        self._tell("message", frame.decode())
        return True

    def trust(self):
        pass

    def close(self):
        self.put(None)
