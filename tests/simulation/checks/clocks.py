"""Nobody loses a turn to the clock unless they could have taken it.

The turn must have been shown a full clock earlier and still stand in the chat, the bot must have
been reachable meanwhile, and no tap of the mover's may be waiting in Telegram's queue.

What cannot hold: an outage that falls between two of the bot's probes goes unseen, which costs
the mover at most `_UNSEEN_OUTAGE`; and a bot is not told when its message is deleted.
"""

from tests.simulation.rooms import Turn, turn_shown
from tgbot.core.screens import player_id
from tgbot.simulator.updates import PRESS_LIFE

_UNSEEN_OUTAGE = 10
_LAST_MOMENT = 4  # a tap this late may lose the race with the clock on any day


class Clocks:
    def __init__(self, fleet, rooms, ledger, journal):
        self._fleet = fleet
        self._rooms = rooms
        self._journal = journal
        self._shown_at = {}  # by chat id and turn
        self._outages = []  # each a start and an end
        self._is_out = False
        fleet.on_outage.append(self._outage)
        fleet.telegram.watch(self._called)
        ledger.on_time_out.append(self._timed_out)
        ledger.on_stored.append(self._stored)

    def _outage(self, is_out):
        if is_out and not self._is_out:
            self._outages.append([self._fleet.world.now(), float("inf")])
        elif self._is_out and not is_out:
            self._outages[-1][1] = self._fleet.world.now()
        self._is_out = is_out

    def _called(self, call):
        if call.method in ("sendMessage", "editMessageText"):
            chat = self._fleet.telegram.chats[call.chat_id]
            edited = chat.by_id.get(call.integer("message_id"))
            # A send that hangs after its effect is no longer the newest message.
            for message in [edited] if edited else chat.messages[-8:]:
                if turn := turn_shown(message):
                    self._shown_at.setdefault((chat.id, turn), message.edit_date or message.date)

    def _stored(self, key, before, chat, update):
        """Notice the offer of a svara running out, which leaves no move in a hand's log."""
        for table in before.group.tables if before and update is None else ():
            asked = table.svara.waiting if table.svara else ()
            has_moved = any(t.id == table.id and t.step != table.step for t in chat.group.tables)
            if has_moved and any(before.group.accounts[p].level is None for p in asked):
                self._journal.figures["svara offers lost to the clock"] += 1
                self._timed_out(key, table)

    def _timed_out(self, key, table):
        room = next(r for r in self._rooms if key in (r.key, str(r.chat.id)))
        if fault := self._fault(key, room, table):
            self._journal.object("clock", key, f"table {table.id} step {table.step}: {fault}")

    def _fault(self, key, room, table):
        now, seconds = self._fleet.world.now(), self._fleet.settings.pace.turn
        if not table.svara and table.hand.turn == table.hand.opener:
            seconds /= 6
        elif not table.svara and table.sitter(table.hand.mover.id).hurried:
            seconds /= 3
        turn = Turn(table.id, -table.number if table.svara else table.step)
        chat = room.chat
        if now - room.upgraded_at < _LAST_MOMENT and (chat.id, turn) not in self._shown_at:
            chat = room.first_chat  # The news of the upgrade has lost the race, as a tap may.
        shown_at = self._shown_at.get((chat.id, turn))
        if shown_at is None:
            return "the turn was never shown"
        if now - shown_at < seconds:
            return f"the turn was shown only {now - shown_at:.1f} s ago"
        if not any(turn_shown(m) == turn for m in (*chat.messages, *room.deleted)):
            return "the turn is no longer in the chat"
        for start, end in self._outages:
            if (lost := min(end, now) - max(start, now - seconds)) > _UNSEEN_OUTAGE:
                return f"the bot was out of reach for {lost:.1f} s of the clock"
        for parcel in () if table.svara else self._fleet.telegram.updates.pending:
            press, waited = parcel.update.payload, now - (parcel.expires - PRESS_LIFE)
            is_theirs = player_id(key, press["from"]["id"]) == table.hand.mover.id
            is_move = press.get("data", "").startswith(
                f"move:{turn.table}:{table.number}:{turn.step}:"
            )
            if is_theirs and is_move and not parcel.is_repeat and waited > _LAST_MOMENT:
                return f"the mover's tap has waited at Telegram for {waited:.1f} s"
        return None
