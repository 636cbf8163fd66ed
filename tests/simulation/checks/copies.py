"""Once the faults have stopped, private chats show the truth, and in the end they are tidy.

One private chat goes on failing meanwhile. Its person's turns must come to the group, and only a
club may wait for it. Tidy means no move buttons but those of a practice's turn, no spent call, and
one message a hand. What `recovery` cannot demand of a group's old messages is excused here too.
"""

import re
from collections import defaultdict

from engine.group.waiting import awaited
from tests.simulation.checks.sightings import place_of
from tests.simulation.rooms import Turn, turn_shown, venue_of

_HAND = re.compile(r"· hand (\d+)")
_BANK = re.compile(r"Bank: ([\d,]+)")
_PAUSE = re.compile(r"retry after (\d+)")
_NOTICING = 25  # two calls that time out, after which a private chat is given up


def pause_of(call):
    return int(_PAUSE.search(call.error)[1])


class Copies:
    def __init__(self, fleet, network, homes, ledger, recovery, journal):
        self._fleet = fleet
        self._network = network
        self._homes = homes
        self._ledger = ledger
        self._recovery = recovery
        self._journal = journal
        self._true_at = {}  # by key, table and player
        self._unseen_since = {}  # by key, turn and player
        self._failing = None
        self._is_watching = False

    def check(self, but):
        """`but` is the id of the chat that is failing."""
        if not self._homes:
            return
        self._failing = but
        if not self._is_watching:
            self._is_watching = True
            self._fleet.telegram.watch(self._called)
        true_at, self._true_at = self._true_at, {}
        for key, stored in self._ledger.chats.items():
            for table in stored.group.tables if not stored.chat.is_private else ():
                self._check_turn(self._ledger.room_of(key), stored, table)
                if self._recovery.has_calls_to_spare:
                    self._check_copies(key, stored, table, true_at)

    def check_end(self):
        for home in self._homes:
            hands = defaultdict(list)
            for message in filter(venue_of, home.chat.bot_messages):
                key = next(iter(self._keys_of(message)), home.key)
                if (hand := _HAND.search(message.text)) and key != home.key:
                    hands[key, hand[1]].append(message)
                if fault := self._untidiness(home, key, message):
                    self._require_excuse(home, key, [message], 0, fault)
            for (key, hand), messages in hands.items():
                self._require_excuse(home, key, messages, 1, f"are all of hand {hand}")

    def _called(self, call):
        """A busy table is true only from a call until the next move."""
        for name in [name for name in self._true_at if name[3].id == call.chat_id]:
            key, number, _player, person = name
            table = self._ledger.chats[key].group.find_table(number)
            if table and self._shows(key, table, person):
                self._true_at[name] = self._journal.now()
            elif call.status == 429:  # Several copies have filled it, which `limits` judges.
                self._true_at[name] += pause_of(call)

    def _check_turn(self, room, stored, table):
        now, key = self._journal.now(), room.key
        turn = Turn(table.id, -table.number if table.svara else table.step)
        for player in awaited(table):
            person = self._ledger.person_of(key, player)
            if person is None or self._is_at_page(room, person):
                continue
            is_failing, places = (
                person.id == self._failing,
                [(room.chat.id, None), (person.id, key)],
            )
            home = self._ledger.room_of(str(person.id))
            messages = (*room.chat.messages, *room.deleted, *home.chat.messages, *home.deleted)
            if any(turn_shown(m) == turn and place_of(m) in places for m in messages):
                continue
            is_homeless = stored.chat.message_of(table.id).topic in room.topics_deleted
            if is_homeless or (is_failing and stored.chat.is_club):
                continue
            waited = now - self._unseen_since.setdefault((key, turn, player), now)
            if (
                waited
                > self._recovery.longest_wait(len(stored.group.tables)) + is_failing * _NOTICING
            ):
                self._object(key, f"{person.id} has not been shown {turn} for {waited:.0f} s")

    def _check_copies(self, key, stored, table, true_at):
        now, noted = self._journal.now(), stored.chat.message_of(table.id)
        room = self._ledger.room_of(key)
        for sitter in table.seated():
            person = self._ledger.person_of(key, sitter.player)
            if person is None or person.id == self._failing or sitter.deserted:
                continue
            home, copy = self._ledger.room_of(str(person.id)), noted.copies.get(sitter.player)
            is_reachable = (
                person.private.bot_status == "member" and str(person.id) in self._ledger.chats
            )
            is_due = noted.is_quiet and is_reachable and not self._is_at_page(room, person)
            if not (copy or is_due) or any(copy and m.id == copy.delivery.id for m in home.deleted):
                continue
            name = key, table.id, sitter.player, person
            self._journal.figures["copies compared with the store"] += 1
            self._true_at[name] = now if self._shows(key, table, person) else true_at.get(name, now)
            if (wrong := now - self._true_at[name]) > self._recovery.longest_wait(1):
                self._object(key, f"the copy of {person.id} has been wrong for {wrong:.0f} s")

    def _keys_of(self, message):
        return self._ledger.keys_heading(message.text, message.buttons)

    def _is_at_page(self, room, person):
        pages = self._network.pages
        return any(p.room is room and p.person is person and p.is_visible for p in pages)

    def _shows(self, key, table, person):
        hand = table.hand
        mover = hand and hand.mover and self._ledger.chats[key].group.accounts[hand.mover.id].name
        truth = hand and (table.serial, hand.bank, bool(hand.mover))

        def is_true(message):
            text, number = message.text, _HAND.search(message.text)
            if not (venue_of(message) and key in self._keys_of(message)):
                return False
            if not (number and hand):
                return not (number or hand)
            shown = int(number[1]), int(_BANK.search(text)[1].replace(",", "")), "▶" in text
            return shown == truth and (not mover or re.search(rf"▶ \W*{mover}", text))

        return person.private.find(is_true)

    def _untidiness(self, home, key, message):
        stored = self._ledger.chats.get(key)
        if (
            stored
            and key == home.key
            and any(m.delivery.id == message.id for m in stored.chat.messages)
        ):
            return None
        if turn_shown(message):
            return "still has move buttons"
        return "is a spent call" if "▶" in message.text and not message.is_silent else None

    def _require_excuse(self, home, key, messages, most, fault):
        left, heard = list(messages), self._fleet.heard
        # Of two, the one too many is that whose id never came back.
        for message in sorted(messages, key=lambda each: (home.chat.id, each.id) in heard):
            if len(left) > most and self._recovery.is_excused(home, message, key):
                left.remove(message)
        if len(left) > most:
            self._object(home.key, f"{[message.id for message in left]} of {key} {fault}")

    def _object(self, where, text):
        self._journal.object("copies", where, text)
