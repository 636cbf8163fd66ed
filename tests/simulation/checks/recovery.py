"""Once the faults have stopped, each chat shows the truth, and every table moves on and closes.

What cannot hold: a message keeps old move buttons if the bot never learnt its id (the answer to
the send was lost, or its copy died with it) or was barred from it (muted, removed, topic closed).
Such buttons change nothing. A deleted table comes back only with its next edit, or /seka.
"""

import re

from engine.group.views import GroupView, table_view
from engine.group.waiting import awaited, waiting
from tests.simulation.rooms import turn_shown
from tgbot.languages.language import language
from tgbot.simulator.markup import parse_html
from tgbot.telegram.render.notes import Occasion
from tgbot.telegram.render.table import table_message

_OTHER_TURNS = 3  # calls that a table may wait for beyond its group's tables: replies, old results
_MOMENT = 1
_FAILING = 2  # how long the store takes to fail a commit


class Recovery:
    def __init__(self, fleet, rooms, ledger, journal):
        self._fleet = fleet
        self._rooms = rooms
        self._ledger = ledger
        self._journal = journal
        self._copies = 1
        self._true_at = {}
        self._compared = {}
        self._stored = set()  # every chat id and message id that a document has named
        ledger.on_stored.append(self._note_messages)

    @property
    def is_over(self):
        chats = (stored.chat for stored in self._ledger.chats.values())
        return not any(c.messages or c.replies or c.to_delete or c.lease for c in chats)

    def watch_calls(self):
        """A busy table is true only from a call until the next move, which sampling would miss."""
        self._copies = len(self._fleet.processes)
        self._fleet.telegram.watch(
            lambda call: call.chat_id and self.check_tables(self._ledger.key_of(call.chat_id))
        )

    def check_tables(self, key=None):
        now = self._fleet.world.now()
        for room in (room for room in self._rooms if key in (None, room.key)):
            chat = self._ledger.chats[room.key]
            for table in chat.group.tables:
                true_at = self._true_at.setdefault((room.key, table.id), now)
                if self._is_shown(room, chat, table):
                    self._true_at[room.key, table.id] = now
                elif now - true_at > self._call_gap() * (len(chat.group.tables) + _OTHER_TURNS):
                    self._object(room, f"table {table.id} has been wrong for {now - true_at:.0f} s")

    async def check_end(self):
        for room in self._rooms:
            stored = await self._fleet.store.snapshot(room.key)
            group, chat, _home = self._ledger.chats[room.key]
            if group.tables or group.accounts or chat.messages or stored.due is not None:
                self._object(room, f"has not come to rest: {chat.messages}, due {stored.due}")
            for message in filter(turn_shown, room.chat.messages):
                if reason := self._excuse(room, message):
                    self._journal.allowances[f"old buttons on a message {reason}"] += 1
                else:
                    self._object(room, f"message {message.id} still has move buttons")
        for problem in (await self._fleet.audit()).problems:
            self._journal.object("chips", "audit", problem)

    def _call_gap(self):
        """A group gets a call every 4 s, unless it must queue for the overall limit.

        Copies share that limit equally, and each passes its share round the groups that it is
        painting. So the wait is longest where the other copies have one group each.
        """
        copies = min(self._copies, len(self._rooms))
        queue = max(busy * (len(self._rooms) - busy + 1) for busy in range(1, copies + 1))
        return max(4, 1.2 * queue / self._fleet.settings.global_rate)

    def _note_messages(self, key, before, stored, update):
        chat = stored.chat
        self._stored.update((chat.id, message.id) for message in chat.messages)
        self._stored.update((chat.id, message) for message in chat.to_delete)

    def _is_shown(self, room, chat, table):
        noted = chat.chat.message_of(table.id)
        if any((m.chat, m.id) == (room.chat, noted.id) for m in room.deleted):
            return True
        message = room.table_message(noted.topic)
        if message is None or self._matches(message, chat, table):
            return message is not None
        # A stray copy may stand below the real one.
        real = room.chat.by_id.get(noted.id)
        return real and self._excuse(room, message) and self._matches(real, chat, table)

    def _matches(self, message, chat, table):
        if self._compared.get(message) == (message.text, table.id, table.revision):
            return True
        view = table_view(chat.group, table, self._fleet.world.now())
        seconds = waiting(chat.group, table, self._fleet.settings.pace, 0).seconds
        noted = chat.chat.message_of(table.id)
        last = chat.chat.result_before(noted)
        broke = tuple(GroupView(chat.group, self._fleet.world.now()).awaited_rebuys(table.id))
        # A call's longer line may leave no room for a lesson.
        called = awaited(table) or broke if "⏰" in message.text else ()
        occasion = Occasion(
            seconds, self._fleet.world.now(), called, last, is_last_edit=noted.has_picture
        )
        truth = table_message(language("en"), view, chat.chat.secret, occasion)
        text, _spans = parse_html(truth.html, lambda user: None, lambda warning: None)
        buttons = [button["callback_data"] for row in truth.keyboard for button in row]
        if [b.data for b in message.buttons] != buttons or _facts(message.text) != _facts(text):
            return False
        self._compared[message] = message.text, table.id, table.revision
        return True

    def _excuse(self, room, message):
        if message in room.barred:
            return "that the bot was barred from"
        name = room.chat.id, message.id
        if name not in self._fleet.heard:
            return "whose send was never answered"
        process, heard_at = self._fleet.heard[name]
        if (
            name not in self._stored
            and process.is_dead
            and self._died_with(room, process, heard_at)
        ):
            return "whose id died with a copy"
        return None

    def _died_with(self, room, process, heard_at):
        """Whether the copy got no commit through from just after the send until its death.

        If the store failed the commit that had the id, the moment counts from that failure.
        """
        failed_at = process.failed_at.get(room.key, 0)
        is_that_commit = heard_at <= failed_at < heard_at + _FAILING + _MOMENT
        since = failed_at if is_that_commit else heard_at
        return process.committed_at.get(room.key, 0) < since + _MOMENT

    def _object(self, room, text):
        self._journal.object("recovery", room.key, text)


def _facts(text):
    """A reminder words the line about the clock differently, and names precede a pause."""
    text = re.sub("⏰ .*: (?=The tournament is paused)", "", text)
    return [line for line in text.splitlines() if " to move, " not in line and "⏰" not in line]
