"""What the live table's `line.js` and `app.js` do on the socket, with the same time-outs."""

import asyncio
import contextvars
import math
import re
from pathlib import Path

import tgbot.miniapp
from tests.simulation.requests import Request
from tests.simulation.sockets import Socket
from tests.support.offers import tap_on
from tgbot.core.screens import player_id

_SCRIPT = (Path(tgbot.miniapp.__file__).with_name("page") / "line.js").read_text()


def _seconds(pattern):
    return [int(number) / 1000 for number in re.search(pattern, _SCRIPT).groups()]


_CHECK, _SILENT, _QUIET, _SHY, _ANSWER, _URGENT, _STEADY = (
    _seconds(rf"const {name}_MS = ([\d_]+)")[0]
    for name in ("CHECK", "SILENT", "QUIET", "SHY", "ANSWER", "URGENT", "STEADY")
)
_PLAYERS_RETRY, _WATCHERS_RETRY = (
    _seconds(rf"{who}: \[([\d_]+), ([\d_]+)\]") for who in ("player", "watcher")
)


class Page:
    def __init__(self, network, room, topic, person, init_data, rng):
        self.name = next(network.names)
        self.room, self.topic, self.person = room, topic, person
        self.player = player_id(room.key, person.id)
        self.view = self.pending = self.socket = None
        self.is_open = False  # it has had a view on its present socket
        self.is_visible = True
        self.is_offline = False
        self.back_since = 0  # when it reached the proxy after being offline; None until it has
        self.is_over = False  # closed, or turned away for good
        self._network = network
        self._init_data = init_data
        self._rng = rng
        self._loop = asyncio.get_running_loop()
        self._orders = self._failures = 0
        self._opened_at = self._heard_at = self._said_at = self._loop.time()
        self._give_up_at, self._retry, self._confirmed = math.inf, None, None
        self._has_shaken_hands = False
        network.pages.append(self)
        self._note(f"is opened by {person.first_name} in {room.key} {topic}")
        self._connect()
        self._checker = self._after(_CHECK, self._check)

    def request(self, frame):
        return Request((self.name, frame.get("id")), self.person.id, frame=frame)

    def tap(self, action):
        """Returns whether it has been sent, or will be."""
        if self.is_over or self.pending or (not self.is_open and action["do"].startswith("auto")):
            return False
        order = self._order_for(action)
        self._note(f"is tapped: {order}")
        for watcher in self._network.on_tap:
            watcher(self, self.request(order))
        self._order(order)
        return True

    def read(self, sheet):
        if self.is_open:
            self._ask({"is": "read", "sheet": sheet})

    def set_visible(self, is_visible):
        self.is_visible = is_visible
        self._note("is shown" if is_visible else "is hidden")
        self._report(_ANSWER)
        self._tell()

    def go_offline(self, is_noticed):
        """A phone may know at once that it has lost its network, and the copy never does."""
        self.is_offline, self.back_since = True, None
        if self.socket:
            self.socket.fall_silent()
            if is_noticed:
                self.closed()
        self._tell()

    def go_online(self):
        self.is_offline = False
        if not (self._has_shaken_hands or self.is_over):
            self._connect()

    def close(self):
        if not self.is_over:
            self.is_over = True
            self._note("is closed")
            self._checker.cancel()
            self._network.pages.remove(self)
            self._hang_up()

    def reached_the_proxy(self):
        if self.back_since is None:
            self.back_since = self._network.fleet.world.now()
            self._tell()

    def opened(self):
        self._has_shaken_hands = True
        looked = self.view["table"]["serial"] if self.view and "hand" in self.view["me"] else 0
        hello = {"is": "hello", "session": self.name, "initData": self._init_data, "looked": looked}
        self._say(hello | {"isVisible": self.is_visible})
        if self.pending:
            self._say(self.pending)

    def heard(self, frame):
        self._heard_at = self._loop.time()
        if frame["is"] == "done":
            self._failures = 0
            if self.pending and frame["id"] == self.pending["id"]:
                self.pending = None
        if frame["is"] == "view" and not self.is_open:
            self.is_open, self._opened_at = True, self._heard_at
        patience = _ANSWER if not self.is_open else _URGENT if self.pending else math.inf
        self._give_up_at = self._heard_at + patience
        if frame.get("isFinal"):
            self.close()
        elif frame["is"] == "view":
            self._show(frame)

    def closed(self):
        if self.is_open and self._loop.time() - self._opened_at > _STEADY:
            self._failures = 0
        self._hang_up()
        self._confirmed = None
        first, longest = _PLAYERS_RETRY if self.pending or self._is_player() else _WATCHERS_RETRY
        delay = min(longest, first * 2**self._failures) * (0.5 + self._rng.random())
        self._failures += 1
        self._retry = self._after(delay, self._connect)
        self._note(f"has lost its socket, and waits {delay:.1f} s")

    def _is_player(self):
        return not self.view or self.view["me"].get("isSeated")

    def _show(self, view):
        self.view = view
        turn = view["table"].get("id"), view["table"].get("step")
        if view["me"].get("isAwaited") and self._confirmed != turn:
            self._confirmed = turn
            self._report()
        self._tell()

    def _order_for(self, action):
        self._orders += 1
        return tap_on(self.view, id=self._orders, **action)

    def _order(self, order):
        self.pending = order
        if self._retry:
            self._connect()
        else:
            self._ask(order, _URGENT if self.is_open else _ANSWER)

    def _connect(self):
        self._hang_up()
        self.socket = Socket(self._network, self)
        self._give_up_at = self._loop.time() + 2 * _ANSWER

    def _hang_up(self):
        if self._retry:
            self._retry.cancel()
        if self.socket:
            self.socket.hang_up()
        self.socket, self._retry, self._give_up_at = None, None, math.inf
        self.is_open = self._has_shaken_hands = False
        self._tell()

    def _ask(self, frame, patience=_ANSWER):
        if self.socket:
            self._say(frame)
            self._give_up_at = min(self._give_up_at, self._loop.time() + patience)

    def _report(self, patience=None):
        if self.is_open:
            frame = {"is": "seen", "isVisible": self.is_visible, "wantsAnswer": bool(patience)}
            if patience:
                self._ask(frame, patience)
            else:
                self._say(frame)

    def _say(self, frame):
        if self._has_shaken_hands:
            self._said_at = self._loop.time()
            self.socket.say(frame)

    def _check(self):
        self._checker, now = self._after(_CHECK, self._check), self._loop.time()
        is_spoken_to = self.is_open and self._is_player() and self.is_visible
        is_silent = now - self._heard_at > (_SILENT if is_spoken_to else _QUIET)
        if now > self._give_up_at:
            self.closed()
        elif is_silent and self._give_up_at == math.inf:
            self._report(_URGENT if is_spoken_to else _ANSWER)
        elif now - self._said_at > _SHY:
            self._report()

    def _after(self, seconds, work):
        return self._loop.call_later(seconds, work, context=contextvars.Context())

    def _tell(self):
        for watcher in self._network.on_page:
            watcher(self)

    def _note(self, text):
        self._network.journal.note(self.name, text)
