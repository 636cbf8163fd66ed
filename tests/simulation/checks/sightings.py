"""Where and when a person could see their turn: in the group, in private, or on a live page."""

import math
from collections import defaultdict

from tests.simulation.rooms import Turn, key_on, turn_shown

_STEP = 0.1


def place_of(message):
    """A chat's id, with the key of the group whose table it is if that is another."""
    return message.chat.id, key_on(message)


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

    def __contains__(self, moment):
        return any(start <= moment < end for start, end in reversed(self._spells))

    def within(self, since, until):
        """The length of each that falls between these times."""
        lengths = (min(end, until) - max(start, since) for start, end in self._spells)
        return [length for length in lengths if length > 0]


class Sightings:
    def __init__(self, fleet, network):
        self.first_in_chat = {}  # to the second, by place and turn
        self.outages = Spells()  # of the whole bot
        self._fleet = fleet
        self._network = network
        self._in_chat = defaultdict(Spells)  # likewise
        self._turns = defaultdict(dict)  # those that stand in each chat, by message
        self._on_pages = defaultdict(dict)  # since when, by player and turn, and then by page
        self._let_down = defaultdict(Spells)  # by page
        fleet.telegram.watch(self._called)
        fleet.on_outage.append(self._fleet_changed)
        network.on_page.append(self._page_changed)

    def time_unseen(self, places, player, turn, since, until):
        """For how long the turn was neither in these places nor live on a page of theirs.

        Once a page has drawn it, it is their own affair if they close that page or go offline.
        """
        pages = self._on_pages[player, turn]

        def is_seen(at):
            is_live = (drawn <= at and at not in self._let_down[p] for p, drawn in pages.items())
            return any(at in self._in_chat[place, turn] for place in places) or any(is_live)

        moments = (since + step * _STEP for step in range(int((until - since) / _STEP)))
        return _STEP * sum(not is_seen(at) for at in moments)

    def was_on_a_page(self, player, turn):
        return bool(self._on_pages[player, turn])

    def _called(self, call):
        if call.method not in ("sendMessage", "editMessageText", "deleteMessage"):
            return
        chat, now = self._fleet.telegram.chats[call.chat_id], self._fleet.world.now()
        edited, old = chat.by_id.get(call.integer("message_id")), self._turns[chat.id]
        # A send that hangs after its effect is no longer the newest message.
        messages = [*old, *([edited] if edited else chat.messages[-8:])]
        turns = {m: (place_of(m), turn) for m in messages if (turn := turn_shown(m))}
        for message, turn in turns.items():
            self.first_in_chat.setdefault(turn, message.edit_date or message.date)
        new = self._turns[chat.id] = {m: turn for m, turn in turns.items() if not m.is_deleted}
        for turn in (*old.values(), *new.values()):
            self._in_chat[turn].set(turn in new.values(), now)

    def _fleet_changed(self, is_out):
        self.outages.set(is_out, self._fleet.world.now())
        for page in self._network.pages:
            self._page_changed(page)

    def _page_changed(self, page):
        now = self._fleet.world.now()
        is_live = page.is_open and page.socket.process.is_well
        self._let_down[page].set(not (is_live or page.back_since is None or page.is_over), now)
        # A page that has just been hidden has drawn the turn all the same, and has buzzed.
        if page.is_open and page.view["me"].get("isAwaited"):
            table = page.view["table"]
            turn = Turn(
                table["id"], table["step"] if "moves" in page.view["me"] else -table["hand"]
            )
            self._on_pages[page.player, turn].setdefault(page, now)
