"""People at the live table. They know only what their page shows."""

import asyncio

from tests.simulation.page import Page
from tests.simulation.rooms import link_on
from tests.support.offers import moves_in, ticks_in

_SHEETS = ("last", "last", "summary", "rules")
_GUARD = 0.8  # for which new buttons are dimmed
_IDLE_TAPS = (
    {"do": "move", "kind": "fold", "amount": 0},
    {"do": "look"},
    {"do": "deal"},
    {"do": "leave"},
    {"do": "show"},
)


class Visitor:
    """One person's page. Their taps in the chat are left to `Players`."""

    def __init__(self, network, room, place, person, rng):
        """`place` is an index into the room's topics, any of which may be replaced."""
        self.page = None
        self._network = network
        self._room = room
        self._place = place
        self._person = person
        self._rng = rng
        self._second_page = None  # on another device
        self._links = {}  # by topic: one that has been seen or forwarded outlasts its message
        self._busy_until = 0

    @property
    def is_at_page(self):
        """They turn to the chat when the page says that it has no connection."""
        return bool(self.page and self.page.is_open and self.page.is_visible)

    @property
    def means_to_call(self):
        view = self.page and self.page.view
        return bool(view and ticks_in(view["me"])["calls"])

    @property
    def is_away(self):
        return self._network.fleet.world.now() < self._busy_until

    async def play(self):
        rng = self._rng
        while True:
            await asyncio.sleep(rng.uniform(_GUARD, 3))
            page, roll = self._own_page(), rng.random()
            if page is None or page.view is None or self.is_away:
                continue
            if roll < 0.004:
                page.close()
                await asyncio.sleep(rng.uniform(1, 40))
            elif roll < 0.012:
                page.set_visible(False)
                await asyncio.sleep(rng.uniform(1, 40))
                page.set_visible(True)
            elif roll < 0.015:
                self._toggle_second_page()
            elif roll < 0.03:
                page.read(rng.choice(_SHEETS))
            elif "id" in page.view["table"] and not page.view["table"].get("isOver"):
                await self._act(page)
            elif roll < 0.1 and page.topic != self._room.topics[self._place]:
                page.close()

    async def watch(self):
        """They come and go, and never take a seat."""
        rng = self._rng
        while True:
            await asyncio.sleep(rng.uniform(2, 20))
            page, roll = self._own_page(), rng.random()
            if page is None or page.view is None:
                continue
            if roll < 0.2:
                page.close()
            elif roll < 0.3:
                page.read(rng.choice(_SHEETS))
            elif roll < 0.5 and "id" in page.view["table"]:
                page.tap(rng.choice(_IDLE_TAPS))

    def _own_page(self):
        if self.page is None or self.page.is_over:
            self.page = self._open()
        return self.page

    def _open(self):
        chat, topic = self._room.chat, self._room.topics[self._place]
        if message := chat.find(lambda message: message.topic == topic and link_on(message)):
            self._links[topic] = link_on(message)
        if topic not in self._links or self._network.fleet.telegram_is_down:
            return None
        launch = self._network.fleet.telegram.open_app(self._person, chat, self._links[topic])
        self._network.journal.figures["pages opened"] += 1
        return Page(self._network, self._room, topic, self._person, launch.init_data, self._rng)

    def _toggle_second_page(self):
        if self._second_page:
            self._second_page.close()
        self._second_page = None if self._second_page else self._open()

    async def _act(self, page):
        rng, me = self._rng, page.view["me"]
        if "moves" in me:
            await self._take_turn(page, me)
        elif "advance" in me:
            self._think_ahead(page, me)
        elif rng.random() < 0.005 and me.get("isSeated"):
            page.tap({"do": rng.choice(("leave", "out"))})
        elif buttons := me.get("buttons"):
            button = rng.choice(buttons)
            chance = {"show": 0.1, "bot": 0.1 * self._room.has_computers}
            eagerness = self._room.eagerness(self._person, button["do"], str(page.view["table"]))
            if rng.random() < chance.get(button["do"], 0.8) * eagerness:
                page.tap({name: button[name] for name in ("do", "value") if name in button})

    async def _take_turn(self, page, me):
        rng, fleet, roll = self._rng, self._network.fleet, self._rng.random()
        if roll < 0.02:
            self._busy_until = fleet.world.now() + rng.uniform(0.3, 2.5) * fleet.settings.pace.turn
            return
        if roll < 0.1 and "hand" not in me:
            page.tap({"do": "look"})
            return
        weights = [self._room.liking(kind, low) for kind, low, _high in moves_in(me)]
        [(kind, low, high)] = rng.choices(moves_in(me), weights)
        amount = min(high, low + rng.choice((0, 0, 0, 1, low)))
        action = {"do": "move", "value": kind, "amount": amount}
        if roll > 0.98:
            await self._wait_for_the_bell(page)
        if "moves" not in page.view["me"] or not page.tap(action):
            return
        if 0.85 < roll <= 0.95:
            await self._tap_again(page, action)

    async def _wait_for_the_bell(self, page):
        if clock := page.view["table"].get("clock"):
            now = self._network.fleet.world.now()
            self._busy_until = clock["ends"] - self._rng.uniform(0, 6)
            await asyncio.sleep(self._busy_until - now)

    async def _tap_again(self, page, action):
        """On the same page, with none of its guards but one order at a time, or on another."""
        await asyncio.sleep(self._rng.choice((0, 0.1, 0.2, 0.4)))
        self._network.journal.figures["double taps on a page"] += 1
        for each in (page, self._second_page):
            if each and each.view and "id" in each.view["table"]:
                each.tap(action)

    def _think_ahead(self, page, me):
        advance, roll = ticks_in(me), self._rng.random()
        if advance["folds"] or advance["calls"]:
            if roll < 0.08:
                page.tap({"do": "auto" if advance["folds"] else "auto_call", "value": "off"})
            elif roll < 0.1:
                page.tap({"do": "auto", "value": "on"})
        elif roll < 0.03:
            page.tap({"do": "auto", "value": "on"})
        elif roll < 0.6 and advance["call"] is not None:
            page.tap({"do": "auto_call", "value": "on", "amount": advance["call"]})
        elif roll < 0.7 and "hand" not in me:
            page.tap({"do": "look"})
