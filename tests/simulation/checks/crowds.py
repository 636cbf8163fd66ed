"""A game of several tables loses no chip and no player, and tells each whom it moves.

Once the faults have stopped, the group has one board for it, and none when it is over.

What cannot hold: a message whose send has twice gone unanswered is not sent again.
"""

import re
from collections import Counter, defaultdict

from engine.group.tournament import STACK
from tests.simulation import allowances
from tests.simulation.checks.copies import pause_of

_MOVED = re.compile(r"You have been moved to table (\d+)")
_HANDS_TO_SIT_OUT = 3
_TELLING = 30  # seconds, with a hand's calls before it
_CHANGING_OVER = 20  # A new board is posted before the old one is deleted, and may rest first.


class Crowds:
    def __init__(self, fleet, rooms, ledger, recovery, journal):
        self._rooms = rooms
        self._ledger = ledger
        self._recovery = recovery
        self._journal = journal
        self._untold = {}  # the new table's label and when, by key and player
        self._unanswered = Counter()  # sends of that news, by user
        self._paused_until = {}  # by chat: no bot may write there until then
        self._tidy_at = {}  # when each room last had no board too many
        self._excused = set()  # boards that a fault has left behind for good
        fleet.telegram.watch(self._called)
        ledger.on_entry.append(self._entered)

    def check(self, but=None):
        """`but` is the id of the chat that is failing."""
        now = self._journal.now()
        for (key, player), (label, at) in list(self._untold.items()):
            user = self._ledger.person_of(key, player).id
            if user == but:
                self._untold[key, player] = label, now
            elif now - max(at, self._paused_until.get(user, at)) > _TELLING:
                del self._untold[key, player]
                if self._unanswered[user] >= 2:
                    self._journal.allow(allowances.UNTOLD_MOVE, self._ledger.room_of(str(user)), at)
                else:
                    self._object(key, f"{user} was not told of the move to table {label}")
        for room in self._rooms:
            boards = [message for message in room.chat.bot_messages if "Table 1:" in message.text]
            if not (strays := self._strays(room, boards)):
                self._tidy_at[room] = now
            elif now - self._tidy_at.setdefault(room, now) > _CHANGING_OVER:
                for board in strays:
                    if self._recovery.is_excused(room, board):
                        self._excused.add(board)
                    else:
                        self._object(room.key, f"message {board.id} is a board too many")

    def _strays(self, room, boards):
        """A game's own is the newest that its record knows of."""
        group, chat, *_rest = self._ledger.chats[room.key]
        games = {table.id: table.game_id for table in group.tables if table.is_one_of_several}
        own = {games[m.table]: m.delivery.id for m in chat.messages if _is_board(m, games, boards)}
        return [b for b in boards if b.id not in own.values() and b not in self._excused]

    def _called(self, call):
        if call.status == 429:
            self._paused_until[call.chat_id] = self._journal.now() + pause_of(call)
        if call.method != "sendMessage" or not (moved := _MOVED.search(call.string("text"))):
            return
        self._unanswered[call.chat_id] += call.status != 200
        for (key, player), (label, _at) in list(self._untold.items()):
            is_theirs = self._ledger.person_of(key, player).id == call.chat_id
            if is_theirs and call.status == 200 and int(moved[1]) == label:
                del self._untold[key, player]
                self._journal.figures["players told of their new table"] += 1

    def _entered(self, entry):
        before, after = _games(entry.old_tables), _games(entry.after.group.tables)
        places = Counter(
            player for tables in after.values() for player, _table in _places(tables, present=True)
        )
        if twice := [player for player, count in places.items() if count > 1]:
            self._object(entry.key, f"{twice} are at two tables")
        for game, tables in after.items():
            if tables[0].tournament:
                self._check_field(entry, before.get(game, []), tables)
            if game in before:
                self._follow_players(entry, before[game], tables)
        for key, player in list(self._untold):
            if key == entry.key and not entry.after.chat.can_reach(player):
                del self._untold[key, player]

    def _check_field(self, entry, before, after):
        old, new = _purses(before), _purses(after)
        if sum(new.values()) != STACK * len(new):
            self._object(entry.key, f"{len(new)} entrants hold {sum(new.values())} chips")
        ended = {past.serial for past in entry.ended}
        # A hand can be dealt and end in one commit.
        played = {t.id for t in (*before, *after) if t.serial in ended}
        played |= {t.id for t in before if ended and not entry.after.group.find_table(t.id)}
        bettors = {s.player for t in (*before, *after) if t.id in played for s in t.sitters}
        for player in new.keys() - bettors:
            if new[player] != old.get(player, STACK):
                self._object(entry.key, f"the stack of {player} changed with no hand of theirs")
        seats = sorted(player for player, _table in _places(after))
        if seats != sorted(player for player, chips in new.items() if chips):
            self._object(entry.key, "a player with chips is at two tables, or at none")

    def _follow_players(self, entry, before, after):
        figures, now_at = self._journal.figures, dict(_places(after))
        figures["tables opened beside others"] += len(
            {t.id for t in after} - {t.id for t in before}
        )
        figures["tables merged or broken"] += len({t.id for t in before} - {t.id for t in after})
        for player, was in _places(before):
            if player not in now_at:
                if not (before[0].tournament or self._may_have_gone(entry, player, was, before)):
                    self._object(entry.key, f"{player} is at no table, and has not left")
            elif (table := now_at[player]) and was is None:
                figures["players seated from a line"] += 1
            elif table and table.id != was.id and was.has_begun:
                figures["players sent to another table"] += 1
                if entry.after.chat.can_reach(player):
                    self._untold[entry.key, player] = table.label, self._journal.now()
                    self._unanswered[self._ledger.person_of(entry.key, player).id] = 0

    def _may_have_gone(self, entry, player, table, tables):
        person, sitter = self._ledger.person_of(entry.key, player), table and table.sitter(player)
        if person is None or player == entry.sender or player in entry.after.chat.club.removed:
            return True  # A computer goes with the last person.
        has_left = person in self._ledger.room_of(entry.key).last_left
        is_deleted = player in entry.before.chat.people and player not in entry.after.chat.people
        is_sent_off = sitter and (
            sitter.lost_turns or sitter.kicked or _has_to_give_way(entry, sitter, tables)
        )
        is_quiet = entry.before.group.is_quiet(tables[0])
        has_blocked = table is None and is_quiet and not entry.after.chat.can_reach(player)
        return has_left or is_deleted or has_blocked or bool(is_sent_off)

    def _object(self, where, text):
        self._journal.object("crowds", where, text)


def _has_to_give_way(entry, sitter, tables):
    """To someone who waits in line, joins just now, or may be stranded at another table."""
    is_joining = entry.sender and entry.sender not in dict(_places(tables))
    is_wanted = tables[0].gathering.line or is_joining or len(tables) > 1
    is_broke = sitter.missed_hands and not entry.before.group.accounts[sitter.player].chips
    return is_wanted and (is_broke or (sitter.away and sitter.missed_hands >= _HANDS_TO_SIT_OUT))


def _is_board(message, games, boards):
    is_live = message.table in games and not message.final
    return is_live and any(board.id == message.delivery.id for board in boards)


def _games(tables):
    games = defaultdict(list)
    for table in tables:
        games[table.game_id].append(table)
    return games


def _places(tables, present=False):
    """Each player with their table, or with None if they are in line.

    Whoever has left a tournament is not `present`, and may play elsewhere.
    """
    seats = [(s.player, t) for t in tables for s in t.seated() if not (present and s.deserted)]
    return seats + [(player, None) for player in tables[0].gathering.line]


def _purses(tables):
    """With what each has put into a tied bank."""
    stacks = tables[0].tournament.stacks if tables else {}
    return {p: chips + sum(t.staked.get(p, 0) for t in tables) for p, chips in stacks.items()}
