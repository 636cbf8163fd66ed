"""No move is made for a person that they did not ask for, but by the clock.

It goes by what people tap, and not by what their pages send. A tick in advance asks for one move:
in the turn that was next on the page when it was ticked, and at the price that it showed.
"""

from collections import defaultdict
from dataclasses import dataclass

from engine.group.state import MOST_LOST_TURNS, Presence
from engine.hand.moves import Kind
from tgbot.core.screens import player_id

_GIVING_UP = (Kind.FOLD, Kind.SHOW)  # Opening is the only move that an unraised opener has.
_GOING = ("leave", "/leave", "out", "forget", "club")


@dataclass(eq=False)
class _Tick:
    order: object
    action: str
    turns: int
    price: int
    is_answered: bool = False


class Wishes:
    def __init__(self, network, ledger, journal):
        self._ledger = ledger
        self._journal = journal
        self._tapped = set()  # the ids of orders
        # By key, the hand's serial and player.
        self._ticks = defaultdict(list)
        self._folding = set()  # by the chat's Auto-fold, which names no turn
        self._replaces = {}  # by an order's id: a list of ticks, and those of them that it ends
        self._gone = set()  # by key, game and player
        self._typed = {}  # by user and message id
        self._forgetting = set()  # the users who have asked for that in private
        network.on_tap.append(self._tap)
        network.on_done.append(self._done)
        ledger.on_entry.append(self._entered)

    def _tap(self, page, request):
        order, key = request.frame, page.room.key
        self._tapped.add(request.id)
        if request.action not in ("auto_call", "auto"):
            return
        if page.player not in self._ledger.dealt[key][order["table"], order["hand"]]:
            self._journal.object("wishes", page.name, "a tick was offered to someone with no cards")
            return
        ticks = self._ticks[
            key, self._ledger.serials[key, order["table"], order["hand"]], page.player
        ]
        self._replaces[request.id] = ticks, [tick for tick in ticks if tick.is_answered]
        if order["value"] == "on":
            step = page.view["table"]["step"]
            turns = self._ledger.turns_at(key, order["table"], step, page.player)
            ticks.append(_Tick(request.id, request.action, turns, order.get("amount", 0)))

    def _done(self, page, request, refusal):
        ticks, earlier = self._replaces.pop(request.id, ([], []))
        own = [tick for tick in ticks if tick.order == request.id]
        for tick in own:
            tick.is_answered = True
        ticks[:] = [tick for tick in ticks if tick not in (own if refusal else earlier)]

    def _entered(self, entry):
        request = entry.request
        if request and request.message:
            self._typed[request.user, request.message["message_id"]] = request
        elif request and request.action == "which" and request.is_private:
            # The answer to a question stands for the message that it was about.
            asked = request.user, int(request.press["data"].split(":")[2])
            entry = entry._replace(request=self._typed.get(asked, request))
        self._note_requests(entry)
        self._note_departures(entry)
        for at, made in enumerate(entry.moves):
            if kind := self._kind_of(entry, made, is_first=at == 0):
                self._journal.figures[kind] += 1
            else:
                self._object(entry.key, made)
        for table in entry.after.group.tables:
            for sitter in table.sitters:
                if sitter.presence is Presence.HERE and not sitter.away:
                    self._gone.discard((entry.key, table.game_id, sitter.player))

    def _note_requests(self, entry):
        request, key = entry.request, entry.key
        for table in entry.old_tables if request else ():
            if request.action in _GOING or "left_chat_member" in (request.message or ()):
                self._gone.add((key, table.game_id, entry.sender))
            elif request.press and request.press["data"].startswith(
                f"auto:{table.id}:{table.number}:"
            ):
                self._folding.add((key, table.serial, entry.sender))
        chat = entry.after.chat
        for table in entry.after.group.tables:
            for sitter in table.sitters:
                has_blocked_club = chat.is_club and not chat.can_reach(sitter.player)
                is_out_of_reach = has_blocked_club or (table.is_one_of_several and sitter.unreached)
                if sitter.away and (sitter.lost_turns >= MOST_LOST_TURNS or is_out_of_reach):
                    self._gone.add((key, table.game_id, sitter.player))

    def _note_departures(self, entry):
        """Those that the leaver's own request to this group does not tell of."""
        request, key, room = entry.request, entry.key, self._ledger.room_of(entry.key)
        if request and request.action == "forget" and request.is_private:
            self._forgetting.add(request.user)
        users = [person.id for person in room.last_left] if room else []
        gone = [player_id(key, user) for user in (*users, *self._forgetting)]
        for table in entry.old_tables:
            for player in (*gone, *entry.after.chat.club.removed):
                now = entry.after.group.find_table(table.id)
                has_left = not (now and now.is_seated(player)) or now.sitter(player).deserted
                if table.is_seated(player) and has_left:
                    self._gone.add((key, table.game_id, player))

    def _kind_of(self, entry, made, is_first):
        """How a move is counted, or None if nobody asked for it."""
        played, name = made.played, (entry.key, made.serial, made.player)
        if played.late:
            return "turns lost to the clock"
        if made.player.startswith("computer"):
            return "moves by computers"
        if is_first and made.player == entry.sender and self._is_asked_for(entry, made):
            if entry.request.is_private:
                return "moves in private"
            return "moves on a page" if entry.request.frame else "moves in the chat"
        for tick in self._ticks[name]:
            is_call = tick.action == "auto_call" and (played.kind, played.amount) == (
                "call",
                tick.price,
            )
            is_fold = tick.action == "auto" and played.kind in _GIVING_UP
            if tick.turns == made.turns and (is_call or is_fold):
                return "moves in advance"
        if played.kind not in _GIVING_UP:
            return None
        if name in self._folding:
            return "moves in advance"
        tables = (*entry.old_tables, *entry.after.group.tables)
        # A hand may be dealt, played and closed with its table in one commit.
        own = [table for table in tables if table.serial == made.serial] or entry.old_tables
        has_gone = any((entry.key, table.game_id, made.player) in self._gone for table in own)
        return "turns given up by those who left" if has_gone else None

    def _is_asked_for(self, entry, made):
        request, played = entry.request, made.played
        table = next((t for t in entry.old_tables if t.serial == made.serial), None)
        if table is None or (request.frame and request.id not in self._tapped):
            return False
        if request.message:
            return request.text.split()[-1:] == [str(played.amount)]
        if request.press:
            _deed, *where, move, _signature = request.press["data"].split(":")
            where = [int(part or 0) for part in where]
        else:
            order = request.frame
            where = [order["table"], order["hand"], order["step"]]
            move = f"{order.get('value')} {order.get('amount')}"
        if request.action == "look":
            return played.kind is Kind.SKIP and where[:2] == [table.id, table.number]
        is_this_turn = where == [table.id, table.number, table.step]
        return (
            request.action == "move" and is_this_turn and move == f"{played.kind} {played.amount}"
        )

    def _object(self, key, made):
        played, ticks = made.played, self._ticks[key, made.serial, made.player]
        text = f"nobody asked for {played.kind} {played.amount} in turn {made.turns + 1}"
        for tick in ticks if played.kind is Kind.CALL else ():
            if tick.price == played.amount and tick.turns < made.turns:
                text = f"a call that was ticked for turn {tick.turns + 1} was paid in a later one"
        self._journal.object("wishes", key, f"hand {made.serial} seat {played.seat}: {text}")
