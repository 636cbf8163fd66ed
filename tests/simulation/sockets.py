"""The network between pages and copies: sockets that take their time, close, or fall silent."""

import asyncio
import contextvars
import itertools
import json

from tests.simulation.process import REQUEST

_RESPONSE_HEADER_TIMEOUT, _FAIL_DURATION = 2, 10  # as in deploy/Caddyfile
_ELSEWHERE = contextvars.Context  # What a page does must not freeze or die with a copy.


class Network:
    def __init__(self, fleet, journal):
        self.fleet = fleet
        self.journal = journal
        self.pages = []  # those that are open
        self.names = (f"page{number}" for number in itertools.count(1))
        self.on_tap = []  # with the page, and the order that its player means
        self.on_frame = []  # with the page, the frame and its text, as a copy sends it
        self.on_done = []  # with the page, the order and the refusal, likewise
        self.on_page = []  # with a page that has drawn a view, or whose connection has changed
        self._dialled = 0
        self._left_out = {}  # until when, by copy

    def pick_copy(self):
        """As the Caddy that we ship does: each in turn, but for those that have been silent."""
        self._dialled += 1
        now = self.fleet.world.now()
        processes = [each for each in self.fleet.processes if self._left_out.get(each, 0) <= now]
        return processes[self._dialled % len(processes)] if processes else None

    def leave_out(self, process):
        self._left_out[process] = self.fleet.world.now() + _FAIL_DURATION


class Socket:
    """It tells a `Page` what happens to it. To the copy it is a `miniapp.session.Socket`."""

    def __init__(self, network, page):
        self.process = None
        self._network = network
        self._page = page
        self._inbox = asyncio.Queue()
        self._latency = network.fleet.chance.uniform(0.01, 0.15)
        self._arrives_at = {"up": 0, "down": 0}
        self._is_silent = page.is_offline
        self._is_closed = self._is_hung_up = False
        self._order = None  # that the copy is busy with
        self._carry("up", self._reach_proxy)

    def say(self, frame):
        self._carry("up", self._inbox.put_nowait, json.dumps(frame))

    def hang_up(self):
        self._is_hung_up = True
        self._carry("up", self._inbox.put_nowait, None)

    def fall_silent(self):
        """What is on the way is lost, and neither end is told."""
        self._is_silent = True

    async def receive(self):
        REQUEST.set(None)
        text = await self._inbox.get()
        if text is None or self._is_closed:
            return None
        REQUEST.set(request := self._page.request(json.loads(text)))
        self._order = request
        return text

    async def send(self, data):
        network, page, text = self._network, self._page, data.decode()
        frame = json.loads(text)
        if frame["is"] == "done":
            self.process.reach("before frame")
        if self._is_closed or self.process.is_dead:
            return True
        network.journal.note(page.name, f"is sent {_summary(frame)} by {self.process.name}", data)
        for watcher in network.on_frame:
            watcher(page, frame, text)
        for watcher in network.on_done if frame["is"] == "done" else ():
            watcher(page, self._order, frame["refusal"])
        self._carry("down", page.heard, frame)
        return True

    def trust(self):
        pass

    def close(self):
        if not self._is_closed:
            self._is_closed = True
            self._inbox.put_nowait(None)
            self._carry("down", self._page.closed)

    def _reach_proxy(self):
        self._page.reached_the_proxy()
        self._network.fleet.later(0, self._find_copy())

    async def _find_copy(self):
        while (process := self._network.pick_copy()) and process.is_frozen:
            await asyncio.sleep(_RESPONSE_HEADER_TIMEOUT)
            if not process.is_frozen:
                break
            self._network.leave_out(process)
        if process is None or self._is_hung_up:
            self.close()
        else:
            self.process = process
            process.spawn(self._serve()).add_done_callback(self._ended, context=_ELSEWHERE())

    async def _serve(self):
        self._carry("down", self._page.opened)
        await self.process.copy.app.serve(self)

    def _ended(self, task):
        # A process that dies closes its sockets, but a machine that dies does not.
        self._is_silent |= task.cancelled() and self._network.fleet.chance.random() < 0.3
        self.close()
        if not task.cancelled():
            task.result()

    def _carry(self, way, deliver, *arguments):
        def arrive():
            if not self._is_silent and not (way == "down" and self._is_hung_up):
                deliver(*arguments)

        loop = asyncio.get_running_loop()
        # Timers for one instant ring in any order, and a socket keeps its own.
        at = self._arrives_at[way] = max(loop.time() + self._latency, self._arrives_at[way] + 1e-6)
        loop.call_at(at, arrive, context=_ELSEWHERE())


def _summary(frame):
    if frame["is"] == "view":
        return f"table {frame['table'].get('id')} step {frame['table'].get('step')}"
    return " ".join(str(frame[name]) for name in ("is", "id", "refusal", "why") if frame.get(name))
