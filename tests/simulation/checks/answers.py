"""What was answered is kept, and counts once: a press, a command, or a page's order.

Telegram forgets an update once it is confirmed, by a 200 or by the offset of a poll. So by then it
must have been handled, and a press must have been answered.
"""

import json
from collections import defaultdict

from engine.values import replace
from tests.simulation import allowances
from tgbot.core.screens import player_id

_MOVE_WORDS = ("Blind", "Skip", "Bet", "Call", "Raise", "Open", "Compare", "Fold", "All-in")


class Answers:
    def __init__(self, fleet, network, ledger, journal):
        self._ledger = ledger
        self._journal = journal
        # All by the request's id.
        self._made = defaultdict(list)
        self._counted = set()  # with the key whose game it has changed
        self._refused = set()
        self._receipts = {}
        self._handled, self._answered = set(), set()
        ledger.on_entry.append(self._entered)
        fleet.on_handled.append(lambda request: self._handled.add(request.id))
        fleet.on_answer.append(self._press_answered)
        network.on_done.append(self._order_answered)
        updates = fleet.telegram.updates
        self._confirm, updates.confirm = updates.confirm, self._confirmed

    def _entered(self, entry):
        request, key = entry.request, entry.key
        if request is None:
            return
        if entry.receipt:
            self._receipts[request.id] = entry.receipt.answer
        own = [m.played for m in entry.moves if m.player == entry.sender and not m.played.late]
        self._made[request.id] += [(entry.sender, played.kind, played.amount) for played in own]
        if own and request.id in self._refused:
            self._object(key, f"request {request.id} was refused, and made {own} afterwards")
        if entry.before and game_of(entry.after) == game_of(entry.before):
            return
        # An /invite founds a club and opens its table, each under a receipt of its own.
        deed = key, request.id, entry.receipt and entry.receipt.update
        if deed not in self._counted:
            self._counted.add(deed)
        elif any(name.startswith("migrate") for name in request.message or ()):
            # It takes two commits, so it has no receipt, and is made to be safe to repeat.
            room = self._ledger.room_of(key)
            self._journal.allow(allowances.REPEATED_UPGRADE, room, room.upgraded_at)
        else:
            self._object(key, f"request {request.id} changed the game twice")

    def _confirmed(self, parcel):
        update = parcel.update
        if update.id not in self._handled:
            self._object("all", f"update {update.id} was confirmed before it was saved")
        elif update.kind == "callback_query" and update.id not in self._answered:
            self._object("all", f"press {update.payload['id']} got no answer")
        self._confirm(parcel)

    def _press_answered(self, request, answer):
        press, text = request.press, answer["text"]
        key = self._ledger.key_of(request.pressed_for)
        self._answered.add(request.id)
        self._journal.note(key, f"answers {press['data']} with {text!r}")
        if request.action == "move":
            kind, amount = press["data"].split(":")[4].split()
            is_accepted = "points" in text or (text.startswith(_MOVE_WORDS) and "again" not in text)
            self._compare(key, request, kind, int(amount), is_accepted, text)

    def _order_answered(self, page, request, refusal):
        order, key = request.frame, page.room.key
        self._journal.figures["orders answered"] += 1
        if request.action == "move":
            self._compare(key, request, order["value"], order["amount"], not refusal, refusal)
            return
        saved = self._receipts.get(request.id)  # it begins with the refusal, if it is one
        has_counted = saved is not None and json.loads(saved)[0] is None
        is_free_look = request.action == "look" and not has_counted  # which is answered from memory
        if not is_free_look and has_counted == bool(refusal):
            self._object(key, f"{request.action} was answered {refusal!r}, and saved as {saved}")

    def _compare(self, key, request, kind, amount, is_accepted, answer):
        move, made = (player_id(key, request.user), kind, amount), self._made[request.id]
        if not is_accepted:
            self._refused.add(request.id)
        # A move in advance may follow in the same commit, and is for `wishes` to judge.
        if made[:1] != ([move] if is_accepted else []):
            self._object(key, f"{kind} {amount} was answered {answer!r}, and made {made}")

    def _object(self, key, text):
        self._journal.object("answers", key, text)


def game_of(stored):
    """Less its clocks: any commit may start or stop one, even one that only crosses off a chore."""
    stopped = {"clock": None, "clock_extended": False, "revision": 0}
    tables = tuple(replace(table, **stopped) for table in stored.group.tables)
    return replace(stored.group, tables=tables)
