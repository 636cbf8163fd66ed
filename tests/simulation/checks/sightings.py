"""Where and when a person could see their turn: in the chat, or on a page that was live."""

import math
from collections import defaultdict

from tests.simulation.rooms import Turn, turn_shown


class Spells:
    """The times in which something has held."""

    def __init__(self):
        self._spells = []

    def set(self, holds, now):
        if self._spells and self._spells[-1][1] == math.inf:
            if not holds:
                self._spells[-1][1] = now
        elif holds:
            self._spells.append([now, math.inf])

    def within(self, since, until):
        """The length of each that falls between these times."""
        lengths = (min(end, until) - max(start, since) for start, end in self._spells)
        return [length for length in lengths if length > 0]


class Sightings:
    def __init__(self, fleet, network):
        self.in_chat = {}  # when it was first shown, to the second, by chat id and turn
        self.outages = Spells()  # of the whole bot
        self.dialling = defaultdict(Spells)  # a frozen copy, by page
        self._fleet = fleet
        self._network = network
        self._on_pages = defaultdict(dict)  # when, by player and turn, and then by page
        self._let_down = defaultdict(Spells)  # by page
        fleet.telegram.watch(self._called)
        fleet.on_outage.append(self._fleet_changed)
        network.on_page.append(self._page_changed)

    def time_without_page(self, player, turn, since, until):
        """For how much of that time their best page was not live with the turn, and for how much
        it was dialling a frozen copy instead. The first is None if no page has drawn it.

        Once they have seen it, time in which they have closed the page or are offline is their own.
        """
        times = []
        for page, at in self._on_pages[player, turn].items():
            drawn = max(at, since)
            lost = drawn - since + sum(self._let_down[page].within(drawn, until))
            dialling = sum(self.dialling[page].within(drawn, until))
            times.append((lost - dialling, dialling))
        return min(times, default=(None, 0))

    def _called(self, call):
        if call.method in ("sendMessage", "editMessageText"):
            chat = self._fleet.telegram.chats[call.chat_id]
            edited = chat.by_id.get(call.integer("message_id"))
            # A send that hangs after its effect is no longer the newest message.
            for message in [edited] if edited else chat.messages[-8:]:
                if turn := turn_shown(message):
                    self.in_chat.setdefault((chat.id, turn), message.edit_date or message.date)

    def _fleet_changed(self, is_out):
        self.outages.set(is_out, self._fleet.world.now())
        for page in self._network.pages:
            self._page_changed(page)

    def _page_changed(self, page):
        now = self._fleet.world.now()
        process = page.socket and page.socket.process
        self.dialling[page].set(bool(process and process.is_frozen and not page.is_open), now)
        is_live = page.is_open and process.is_well
        self._let_down[page].set(not (is_live or page.back_since is None or page.is_over), now)
        # A page that has just been hidden has drawn the turn all the same, and has buzzed.
        if page.is_open and page.view["me"].get("isAwaited"):
            table = page.view["table"]
            turn = Turn(
                table["id"], table["step"] if "moves" in page.view["me"] else -table["hand"]
            )
            self._on_pages[page.player, turn].setdefault(page, now)
