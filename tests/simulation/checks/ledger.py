"""Books of its own, kept from the commits: chips add up, and no move is lost.

It reads each pseudonym as the player behind it, so a person is the same across a deletion.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from engine.hand.moves import Played
from tests.simulation.rooms import Room
from tests.support.stage import TOKEN
from tests.support.stored import Contents, contents
from tgbot.chat.render.private import title_of
from tgbot.chat.render.private_buttons import group_of_button
from tgbot.chat.state.following import CHAT
from tgbot.core.auditing import audit_group
from tgbot.core.deletions import ANONYMOUS, Codes
from tgbot.core.screens import player_id
from tgbot.core.stored.accounts import idle_accounts
from tgbot.core.stored.history import PAST_HAND
from tgbot.core.stored.host import is_group
from tgbot.host.chat_ids import is_club
from tgbot.languages.language import language
from tgbot.simulator import Chat
from tgbot.simulator.changes import Changes
from tgbot.store.protocol import Receipt, Snapshot

_PSEUDONYM = re.compile(ANONYMOUS.encode() + rb"[0-9a-f]{16}")
_DATA = re.compile(r":[\w-]{16}(?![\w-])")


class Made(NamedTuple):
    serial: int
    player: str
    played: Played
    turns: int  # that the player had ended in this hand before it


class Entry(NamedTuple):
    """One commit to a group."""

    key: str
    request: object  # None for a timer's or a screen's own
    receipt: Receipt | None
    before: Contents | None
    after: Contents
    moves: list[Made]
    ended: list  # the hands that it has given an outcome, or another outcome

    @property
    def sender(self):
        return self.request and player_id(self.key, self.request.user)

    @property
    def old_tables(self):
        return self.before.group.tables if self.before else ()


class Ledger:
    def __init__(self, fleet, rooms, homes, journal):
        self.documents = {}  # as they are stored, by key
        self.chats = {}  # what is in them
        self.dealt = defaultdict(dict)  # everyone's cards, by key, then table and hand number
        self.serials = {}  # by key, table and hand number
        self.on_entry = []
        self.clubs = []  # a room for each
        self._rooms = [*rooms, *homes]
        self._people = list(dict.fromkeys(person for room in rooms for person in room.people))
        self._bot = fleet.telegram.bot
        self._journal = journal
        self._idle = defaultdict(dict)
        self._winnings = defaultdict(dict)
        self._logs = defaultdict(list)  # the moves so far, by key and the hand's serial
        self._players = {}  # likewise, by seat: a past hand does not name those who are deleted
        self._outcomes = {}
        self._steps = {}  # how many moves its hand had had, by key, table and step
        self._behind = {}
        for room in rooms:
            self._learn_pseudonyms(room)
        fleet.on_commit.append(self._committed)
        fleet.on_discard.append(self._discarded)

    def key_of(self, chat_id):
        chat = self.chats.get(str(chat_id))
        return chat.home if chat and chat.home else str(chat_id)

    def room_of(self, key):
        return next((room for room in self._rooms if key in (room.key, str(room.chat.id))), None)

    def person_of(self, key, player):
        return next((p for p in self._people if player_id(key, p.id) == player), None)

    def keys_heading(self, text, buttons):
        """The group or club that heads a private message. Two clubs may share an emblem."""
        heading, rooms = text.partition("\n")[0], self._rooms
        keys = [r.key for r in rooms if r.chat.type != "private" and r.chat.title in heading]
        if len(keys) > 1:
            named = {group_of_button(data) for data in _DATA.findall(str(buttons))}
            return [key for key in keys if key in named] or keys
        return keys

    def keys_calling(self, call):
        text = call.string("text") + call.string("caption")
        return self.keys_heading(text, call.string("reply_markup"))

    def turns_at(self, key, table, step, player):
        """How many turns of that hand the player had ended by that step."""
        serial, count = self._steps[key, table, step]
        return _turns(self._logs[key, serial][:count], self._players[key, serial].index(player))

    def _learn_pseudonyms(self, room):
        codes, players = Codes(TOKEN), [player_id(room.key, person.id) for person in room.people]
        self._behind |= {codes.pseudonym(player).encode(): player.encode() for player in players}

    def _found_club(self, key, document):
        title = title_of(language("en"), contents(document).chat)
        club = Room(Chat(int(key), "group", title, self._bot, Changes()), self._people, [None])
        self._learn_pseudonyms(club)
        self._rooms.append(club)
        self.clubs.append(club)

    def _discarded(self, key):
        self.documents.pop(key, None)
        self.chats.pop(key, None)
        self._close_books(key)

    def _close_books(self, key):
        """Deleting one's data wipes one's practice, whose hands then begin at 1 again."""
        self._idle[key], self._winnings[key] = {}, {}
        for book in (self._logs, self._players, self._outcomes):
            for name in [name for name in book if name[0] == key]:
                del book[name]

    def _committed(self, process, request, commit):
        key = commit.key
        if not is_group(key):
            return
        if commit.expected != self.documents.get(key):
            self._object(key, "a commit replaced a document that it had not read")
        if is_club(int(key)) and not self.room_of(key):
            self._found_club(key, commit.document)
        before, after = self.chats.get(key), contents(self._unmasked(commit.document))
        self.documents[key], self.chats[key] = commit.document, after
        self._journal.note(key, f"{process.name} commits {_summary(after)}", commit.document)
        if before and before.chat.is_private and before.chat.secret != after.chat.secret:
            self._close_books(key)
            before = None

        records = [value for name, value in commit.records.items() if name.startswith("hand:")]
        past = [PAST_HAND.decode(self._unmasked(value)) for value in records if value]
        hands = {each.serial: each.hand for each in past}
        for table in after.group.tables:
            if table.hand:
                hands[table.serial] = table.hand
                cards = {player.id: player.cards for player in table.hand.players}
                self.dealt[key][table.id, table.number] = cards
                self.serials[key, table.id, table.number] = table.serial
                self._steps[key, table.id, table.step] = table.serial, table.hand.moves
                self._players[key, table.serial] = list(cards)
        for each in past:
            if (key, each.serial) not in self._players:
                self._players[key, each.serial] = _players_of(each, before.group)
        moves = [made for serial, hand in hands.items() for made in self._follow(key, serial, hand)]
        ended = [each for each in past if self._is_new_outcome(key, each)]
        entry = Entry(key, request, commit.receipt, before, after, moves, ended)
        self._journal.figures["tournaments"] += sum(
            bool(t.tournament and t.tournament.hands and not after.group.find_table(t.id))
            for t in entry.old_tables
            if not t.lead
        )
        if before is None or after.group != before.group or commit.records:
            self._count_chips(commit, may_change_hands=bool(ended))
        for watcher in self.on_entry:
            watcher(entry)

    def _unmasked(self, stored):
        return _PSEUDONYM.sub(lambda found: self._behind.get(found[0], found[0]), stored)

    def _is_new_outcome(self, key, past):
        old, self._outcomes[key, past.serial] = (
            self._outcomes.get((key, past.serial)),
            past.hand.outcome,
        )
        if old is None:
            self._journal.figures["hands"] += 1
            self._journal.figures[f"hands of {past.hand.rules.game_key}"] += 1
            self._journal.figures["svaras"] += bool(past.hand.carried)
        return old != past.hand.outcome

    def _follow(self, key, serial, hand):
        log, moves = self._logs[key, serial], []
        players = self._players[key, serial]
        if hand.moves == len(log):
            return moves
        kept = log[hand.moves - len(hand.log) :]
        if hand.moves < len(log) or list(hand.log[: len(kept)]) != kept:
            self._object(key, f"hand {serial} lost a move")
        for played in hand.log[len(kept) :]:
            moves.append(Made(serial, players[played.seat], played, _turns(log, played.seat)))
            log.append(played)
        for seat, player in enumerate(hand.players):
            ante = player.paid - sum(played.amount for played in log if played.seat == seat)
            full = 0 if hand.carried else hand.rules.minimum
            if ante != full and not (0 < ante < full and player.chips == 0):
                self._object(key, f"seat {seat} of hand {serial} paid {ante} beyond its moves")
        return moves

    def _count_chips(self, commit, may_change_hands):
        key, idle = commit.key, self._idle[commit.key]
        for name, value in commit.records.items():
            if name.startswith("account:"):
                idle[name] = value
        snapshot = Snapshot(key, commit.document, {n: v for n, v in idle.items() if v}, None, 0)
        if problem := audit_group(snapshot, [CHAT]).problem:
            self._object(key, problem)
        game = self.chats[key].group
        accounts = dict(game.accounts)
        for code, account in idle_accounts(snapshot).items():
            if (player := self._unmasked(code.encode()).decode()) in accounts:
                self._object(key, f"{player} has two accounts")
            accounts[player] = account
        # Only the end of a hand moves chips between people, so a dropped hand returns every bet.
        winnings = {
            player: account.chips
            - account.issued
            + sum(table.staked.get(player, 0) for table in game.tables if not table.tournament)
            for player, account in accounts.items()
            if account.level is None
        }
        old, self._winnings[key] = self._winnings[key], winnings
        if not may_change_hands and dict.fromkeys(winnings, 0) | old != winnings:
            self._object(key, f"winnings went from {old} to {winnings} with no hand ending")

    def _object(self, key, text):
        self._journal.object("chips", key, text)


def _players_of(past, group):
    """Of a hand that was dealt, ended and cleared away in one commit."""
    named = {player.id for player in past.hand.players}
    tables = [table for table in group.tables if table.place == past.topic]
    table = max(tables, key=lambda table: sum(map(table.is_seated, named)))
    sitters = sorted(table.seated(), key=lambda sitter: sitter.order)
    deleted = (sitter.player for sitter in sitters if not group.accounts[sitter.player].name)
    return [p.id if p.id in group.accounts else next(deleted) for p in past.hand.players]


def _turns(log, seat):
    """A skip leaves the turn with its player."""
    return sum(played.seat == seat and played.kind != "skip" for played in log)


def _summary(chat):
    tables = [f"table {t.id} step {t.step}{' running' * bool(t.clock)}" for t in chat.group.tables]
    notes = chat.chat
    messages = [f"hand {m.table}.{m.hand} {m.delivery!r}" for m in notes.messages]
    return ", ".join([*tables, *messages, *["leased"] * bool(notes.outbox.lease)])
