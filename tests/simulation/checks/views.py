"""Once the faults have stopped, each open page is connected, and shows the table as it is stored.

The truth is worked out here from the stored game, and not by the code that renders frames.
"""

from collections import defaultdict, deque

from engine.group.views import table_view
from engine.group.waiting import awaited
from engine.hand.legal import call_price, legal_moves
from tests.support.offers import moves_in, ticks_in
from tests.support.stored import contents

_LAG = 1  # from a commit to a page on another copy, beside the store's trips
_TRIPS = 50  # that a copy may make under a group's lock, with the commits that it loses
_CONNECTING = 5  # with a question to Telegram about its player, behind others


class Views:
    def __init__(self, network, ledger, journal):
        self._network = network
        self._ledger = ledger
        self._journal = journal
        self._documents = defaultdict(deque)  # the latest by key, each with its time
        self._fleet = network.fleet
        self._places = defaultdict(set)  # where a player has had a seat, by key and player
        self._connected_at = {}  # by page: when it was last found so, or first found at all
        ledger.on_entry.append(self._entered)

    @property
    def _lag(self):
        return _LAG + _TRIPS * self._fleet.store_round_trip

    def check(self):
        now = self._journal.now()
        for page in self._network.pages:
            if page.is_open:
                self._connected_at[page] = now
                self._compare(page)
            elif now - self._connected_at.setdefault(page, now) > _CONNECTING + self._lag:
                self._journal.object("views", page.name, "is not connected")

    def _entered(self, entry):
        documents, now = self._documents[entry.key], self._journal.now()
        documents.append((now, self._ledger.documents[entry.key]))
        while len(documents) > 1 and documents[1][0] < now - self._lag:
            documents.popleft()
        for table in entry.after.group.tables:
            for sitter in table.sitters:
                self._places[entry.key, sitter.player].add(table.place)

    def _compare(self, page):
        shown, key, now = _shown(page.view), page.room.key, self._journal.now()
        self._journal.figures["views compared with the store"] += 1
        truths = []
        for stored_at, document in reversed(self._documents[key]):
            group = contents(document).group
            # A page whose own place has been empty goes to its player's seat, and stays there.
            for place in (page.topic, *self._places[key, page.player]):
                tables = [table for table in group.tables if table.place == place]
                truths += [_truth(group, table, page.player, now) for table in tables or [None]]
            if shown in truths:
                return
            if stored_at < now - self._lag:
                break
        self._journal.object("views", page.name, f"shows {shown}, and not {truths[0]}")


def _shown(view):
    table, me = view["table"], view["me"]
    if table.get("isOver"):
        return None
    seats = [(s["id"], s["chips"], s.get("paid", 0), "isAwaited" in s) for s in table["seats"]]
    ticks = ticks_in(me)
    return {
        "turn": (table["id"], table["hand"], table["step"]),
        "bank": table.get("bank"),
        "seats": seats,
        "own seat": me.get("seat"),
        "moves": [tuple(move) for move in moves_in(me)],
        "ticks": (ticks["folds"], ticks["calls"]),
    }


def _truth(group, table, player, now):
    if table is None:
        return None
    hand, own = table.hand, table.sitter(player)
    paid = {each.id: each.paid for each in hand.players} if hand else {}
    seats = [
        (sitter.order, sitter.chips, paid.get(sitter.player, 0), sitter.player in awaited(table))
        for sitter in table_view(group, table, now).sitters
    ]
    is_mover = bool(hand and hand.mover and hand.mover.id == player)
    return {
        "turn": (table.id, table.number, table.step),
        "bank": hand.bank if hand else None,
        "seats": seats,
        "own seat": own and own.order,
        "moves": [(o.kind, o.low, o.high) for o in legal_moves(hand)] if is_mover else [],
        "ticks": (False, False) if is_mover else _ticks(table, own),
    }


def _ticks(table, sitter):
    hand = table.live_hand
    seat = hand.seat_of(sitter.player) if hand and sitter else None
    if seat is None or not hand.players[seat].takes_turns or sitter.presence != "here":
        return False, False
    is_on_offer = sitter.auto_call is not None and sitter.auto_call == call_price(hand, seat)
    return sitter.auto_fold_at is not None, is_on_offer
