"""Once the faults have stopped, each chat shows the truth, and every table moves on and closes.

What cannot hold: a message keeps old move buttons if the bot never learnt its id (the answer to
the send was lost, or its copy died with it) or was barred from it (muted, removed, topic closed).
Such buttons change nothing. A deleted table comes back only with its next edit, or /seka. One
whose topic was deleted waits while another stands in General, until a player asks for it.
"""

import re
from typing import NamedTuple

from engine.group.views import GroupView, table_view
from engine.group.waiting import awaited, people_in_play, waiting
from tests.simulation import allowances
from tests.simulation.rooms import turn_shown
from tests.simulation.trouble import LATEST_LANDING
from tgbot.chat.render.app_link import AppLinks
from tgbot.chat.render.board import board_message, unreached_note
from tgbot.chat.render.remarks import Context
from tgbot.chat.render.table import aside_message, table_message
from tgbot.chat.state.message import Role
from tgbot.languages.language import language
from tgbot.play.links import CALL_ME, start_url
from tgbot.simulator.markup import parse_html

_OTHER_TURNS = 3  # calls that a table may wait for beyond its group's tables: replies, old results
_TIME_LEFT = re.compile(r"(?:Next hand in|or pass\?) (\d+) s")
_AMPLE_RATE = 30
_MOMENT = 1
_RESTING = 15
_FAILING = 2  # how long the store takes to fail a commit
_DELETING = 9 * 60  # for which the bot tries to delete a message, and so may yet be barred from it


class _Place(NamedTuple):
    """One group's part of a private chat. Like a group's own chat, it gets one call at a time."""

    key: str
    chat: object


class Recovery:
    def __init__(self, fleet, network, rooms, ledger, journal):
        self._fleet = fleet
        self._network = network
        self._rooms = rooms
        self._ledger = ledger
        self._journal = journal
        self._copies = 1
        self._true_at = {}
        self._compared = {}
        self._differences = {}  # the latest between what is shown and what is true
        self._stored = set()  # every chat id and message id that a document has named
        self._allowed = set()  # what has been counted, with the message or table that it is about
        ledger.on_entry.append(self._note_messages)

    @property
    def is_over(self):
        return all(map(_is_at_rest, self._ledger.chats.values()))

    @property
    def has_calls_to_spare(self):
        """Otherwise a board, or the copy of someone who is not to move, may wait for any time."""
        return self._fleet.settings.global_rate >= _AMPLE_RATE

    def longest_wait(self, tables):
        return self._call_gap() * (tables + _OTHER_TURNS)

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
                elif now - true_at > self.longest_wait(len(chat.group.tables)) + _rest_of(table):
                    self._journal.note(room.key, self._differences.get((room.key, table.id)))
                    self._object(room, f"table {table.id} has been wrong for {now - true_at:.0f} s")

    async def check_end(self):
        for room in self._rooms:
            stored = await self._fleet.store.snapshot(room.key)
            group, chat, *_rest = self._ledger.chats[room.key]
            is_due = (
                stored.due is not None and group.tables_opened
            )  # Or else it is to be forgotten.
            if group.tables or group.accounts or chat.messages or is_due:
                self._object(room, f"has not come to rest: {chat.messages}, due {stored.due}")
            for message in filter(turn_shown, room.chat.messages):
                if not self.is_excused(room, message):
                    self._object(room, f"message {message.id} still has move buttons")
        for key, stored in self._ledger.chats.items():
            if not _is_at_rest(stored):
                self._journal.object("recovery", key, f"has not come to rest: {stored.chat}")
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

    def _note_messages(self, entry):
        chat = entry.after.chat
        self._stored.update((chat.id, message.delivery.id) for message in chat.messages)
        self._stored.update((chat.id, message) for message in chat.outbox.to_delete)
        for person in (*chat.people.values(), *chat.former):
            self._stored.update((person.id, message) for message in person.outbox.to_delete)
        for message in chat.messages:
            copies = message.copies.items()
            self._stored.update((chat.people[p].id, copy.delivery.id) for p, copy in copies)

    def _is_shown(self, room, chat, table):
        noted = chat.chat.message_of(table.id)
        deleted_at = room.topics_deleted.get(noted.topic)
        is_general_taken = any(other.place is None for other in chat.group.tables)
        if deleted_at and noted.delivery.refused_since and is_general_taken:
            return self._allow(allowances.HOMELESS, room, (table.id, noted.topic), deleted_at)
        is_board = noted.is_aside and noted.is_quiet
        if is_board and not self.has_calls_to_spare:
            return True
        if noted.is_hidden:  # Another table's message is then the board.
            others = [chat.chat.message_of(each.id) for each in chat.group.beside(table)]
            return any(other.is_quiet and other.role is not Role.UNSEEN for other in others)
        if noted.is_aside and not is_board and not self._are_all_at_pages(room, chat.group, table):
            return False
        for message, at in room.deleted.items():
            if (message.chat, message.id) == (room.chat, noted.delivery.id):
                return self._allow(allowances.DELETED_TABLE, room, message, at, at)
        if noted.is_aside and not is_board and noted.delivery.id is None and table.live_hand:
            return True  # The last result says where the game goes on.
        message = room.table_message(noted.topic, table.id if table.is_one_of_several else None)
        if message is None or self._matches(room, message, table):
            return message is not None
        # A stray copy may stand below the real one.
        real = room.chat.by_id.get(noted.delivery.id)
        is_true = real and real is not message and self._matches(room, real, table)
        is_being_sent = self._fleet.world.now() < message.date + 2 * _MOMENT
        return is_true and not is_being_sent and self.is_excused(room, message)

    def _are_all_at_pages(self, room, group, table):
        pages = [page for page in self._network.pages if page.room is room]
        return people_in_play(group, table) <= {page.player for page in pages if page.is_visible}

    def _matches(self, room, message, table):
        chat = self._ledger.chats[room.key]
        noted = chat.chat.message_of(table.id)
        # Beside the live table, a message is drawn once in a hand and once for its result.
        revision = (table.number, bool(table.live_hand)) if noted.is_aside else table.revision
        if noted.is_quiet:
            revision = table.revision, noted.is_aside, noted.board
        if table.is_one_of_several and noted.is_aside:
            revision = self._ledger.documents[room.key]
        if self._compared.get(message) == (message.text, table.id, revision):
            return True
        view = table_view(chat.group, table, self._fleet.world.now())
        seconds = waiting(chat.group, table, self._fleet.settings.pace, 0).seconds
        if (room.visitors or room.correspondents) and (left := _TIME_LEFT.search(message.text)):
            seconds = min(
                seconds, int(left[1])
            )  # Another place may have started the clock already.
        last = chat.chat.result_before(noted)
        whole = GroupView(chat.group, self._fleet.world.now())
        broke = tuple(whole.awaited_rebuys(table.id))
        # A call's longer line may leave no room for a lesson.
        called = awaited(table) or broke if "⏰" in message.text else ()
        _, telegram = language("en"), self._fleet.telegram
        links = AppLinks(bot=telegram.main_app_url and telegram.bot.username)
        link = links.key(_, room.key, noted.topic, in_private=False)
        unreached = unreached_note(_, chat.chat, whole, [view]) if _is_overfull(table) else ()
        context = Context(
            seconds,
            self._fleet.world.now(),
            called,
            last,
            is_last_edit=noted.has_picture,
            link=link,
            calls_url=(url := start_url(telegram.bot.username, CALL_ME)),
            invite_key=None if view.hand else {"text": "🔔 Call me in private", "url": url},
            unreached=tuple(unreached),
        )
        if noted.is_aside and noted.is_quiet:
            truth = board_message(_, whole, view, chat.chat, noted, link, chat.viewers)
        elif noted.is_aside:
            truth = aside_message(_, view, chat.chat.secret, link)
        else:
            truth = table_message(_, view, chat.chat.secret, context)
        text, _spans = parse_html(truth.html, lambda user: None, lambda warning: None)
        buttons = [key.get("callback_data") or key["url"] for row in truth.keyboard for key in row]
        shown = [button.data or button.url for button in message.buttons]
        if shown != buttons or _facts(message.text) != _facts(text):
            self._differences[room.key, table.id] = message.text, shown, text, buttons
            return False
        self._compared[message] = message.text, table.id, revision
        return True

    def is_excused(self, room, message, key=None):
        """`key` is of the group that has sent it, if that is not the room's own."""
        name, posted = (room.chat.id, message.id), message.date
        place = _Place(f"{room.chat.id} from {key}", room.chat) if key else room
        if name not in self._fleet.heard:
            times = posted - LATEST_LANDING, posted + LATEST_LANDING
            return self._allow(allowances.UNANSWERED_SEND, place, message, *times)
        process, heard_at = self._fleet.heard[name]
        is_lost = name not in self._stored and process.is_dead
        if is_lost and self._died_with(key or room.key, process, heard_at):
            return self._allow(allowances.DEAD_ID, place, message, heard_at, process.died_at)
        if message in room.barred:
            drawn = message.edit_date or posted
            barred = allowances.BLOCKED if room.chat.type == "private" else allowances.BARRED
            return self._allow(barred, room, message, drawn, drawn + _DELETING)
        return False

    def _allow(self, allowance, room, what, *times):
        if (allowance.name, room, what) not in self._allowed:
            self._allowed.add((allowance.name, room, what))
            self._journal.note(room.key, f"has to allow for {getattr(what, 'id', what)}")
            self._journal.allow(allowance, room, *times)
        return True

    def _died_with(self, key, process, heard_at):
        """Whether the copy got no commit through from just after the send until its death.

        If the store failed the commit that had the id, the moment counts from that failure.
        """
        failed_at = process.failed_at.get(key, 0)
        is_that_commit = heard_at <= failed_at < heard_at + _FAILING + _MOMENT
        since = failed_at if is_that_commit else heard_at
        return process.committed_at.get(key, 0) < since + _MOMENT

    def _object(self, room, text):
        self._journal.object("recovery", room.key, text)


def _is_at_rest(stored):
    """A practice and a club's lobby wait for a week."""
    chat, patient = stored.chat, [t for t in stored.group.tables if t.solo or _is_club_lobby(t)]
    people = [p for p in (*chat.people.values(), *chat.former) if p.reach != "blocked"]
    outboxes = [chat.outbox, *(person.outbox for person in people)]
    deliveries = [each.delivery for m in chat.messages for each in (m, *m.copies.values())]
    return (
        len(chat.messages) == len(patient)
        and not any(delivery.is_behind or delivery.recheck_at for delivery in deliveries)
        and not any(each.replies or each.to_delete or each.lease for each in outboxes)
    )


def _rest_of(table):
    """The group's view of a crowd is drawn less often, as nobody plays by it."""
    is_large = table.tournament and (table.tournament.is_large or table.gathering.line)
    return _RESTING if table.is_one_of_several or is_large else 0


def _is_overfull(table):
    return table.tournament and table.gathering.line and not table.has_begun


def _is_club_lobby(table):
    return table.patient and not table.has_begun


def _facts(text):
    """A reminder words the line about the clock differently, and names precede a pause."""
    text = re.sub("⏰ .*: (?=The tournament is paused)", "", text)
    text = text.replace("\n🔔 Call me in private", "")
    return [line for line in text.splitlines() if " to move, " not in line and "⏰" not in line]
