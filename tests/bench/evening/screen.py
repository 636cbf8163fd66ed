"""The table as one chat shows it, followed call by call, and the figures that come of that."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tests.bench.evening.cases import NAMES
from tests.bench.evening.figures import BURIED, Figures
from tests.support.table_reader import read_table
from tgbot.simulator import Telegram
from tgbot.simulator.calls import Call
from tgbot.simulator.chats import Message


@dataclass(eq=False)
class Turn:
    """One decision. It stays the same turn when its table is edited or posted again."""

    hand: int
    mover: str
    bank: int
    kinds: frozenset[str]
    shown_at: float
    pressed_at: float | None = None  # the first press of a move that drew no warning
    cost: int = 0  # of that move

    @property
    def key(self) -> tuple[int, str, int, frozenset[str]]:
        """The same in every chat that offers its moves."""
        return self.hand, self.mover, self.bank, self.kinds

    def is_shown_by(self, hand, table):
        return self.key == (hand, table.mover, table.bank, {move.kind for move in table.moves})


class Switchboard:
    """Hands each call to its own chat's screen, so that hundreds of screens cost no more."""

    def __init__(self, telegram: Telegram) -> None:
        self.telegram = telegram
        self.screens: dict[int | None, Callable[[Call], None]] = {}
        telegram.watch(self._connect)

    def _connect(self, call: Call) -> None:
        if follow := self.screens.get(call.chat_id):
            follow(call)


class Screen:
    def __init__(self, switchboard, chat, distracted=()):
        telegram = switchboard.telegram
        self.chat = chat
        self.now = telegram.clock
        self.table = None  # the newest
        self.hand = 0  # its number; 0 for the lobby
        self.turn = None
        self.figures = Figures()
        self.on_turn = []  # called with each new turn
        self.on_post = []  # called with each message that the bot posts
        self.on_draw = []  # called with the hand and table of each send or edit that shows one
        self.sounds = []  # when a message sounded for a member who is not playing
        self._distracted = distracted
        self._elsewhere = {}  # turns that a private chat has shown, by their keys
        self._results = set()
        self._bystander = telegram.user("Gulya")
        if chat.type != "private":
            chat.members[self._bystander.id] = "member"
        switchboard.screens[chat.id] = self._follow

    def include(self, private: "Screen") -> None:
        """Count what happens in a player's private chat towards this group's figures."""

        def count_call(message: Message) -> None:
            self.figures.private_calls += not message.is_silent

        private.on_post.append(count_call)
        private.on_turn.append(lambda turn: self._elsewhere.update({turn.key: turn}))

    def close(self):
        """The figures. A move that is still not shown has waited until now."""
        if self.turn and (pressed_at := self._as_played(self.turn).pressed_at) is not None:
            self.figures.delays.append(self.now() - pressed_at)
        self.figures.unshown_results = len(set(range(1, self.hand)) - self._results)
        figures, self.figures = self.figures, Figures()
        return figures

    def _follow(self, call):
        self.figures.calls += call.method.startswith(("send", "edit"))
        self.figures.deletes += call.method == "deleteMessage"
        if call.status == 200 and call.method.startswith("edit"):
            self._read(self.chat.by_id[call.integer("message_id")])
        elif call.status == 200 and call.method.startswith("send"):
            self._read(self.chat.last_from_bot)
            self._hear(self.chat.last_from_bot)

    def _hear(self, message):
        if message.buzzes(self._bystander):
            self.sounds.append(self.now())
        for person in message.mentioned:
            if person.first_name in self._distracted:
                self.figures.distracted_mentions += 1
            else:
                self.figures.watcher_mentions += 1
        for listener in self.on_post:
            listener(message)

    def _read(self, message):
        table = None if message.photo else read_table(message, NAMES)
        if table is None:
            return
        number = re.search(r"hand (\d[\d,]*)", table.text.partition("\n")[0])
        hand = int(number[1].replace(",", "")) if number else 0
        for listener in self.on_draw:
            listener(hand, table)
        if table.is_result and hand not in self._results:
            self._results.add(hand)
            self.figures.hands += 1
            self.figures.buried_results += message.messages_below >= BURIED
        # An old result, or an old copy of this table, may be edited after a newer one is up.
        if self.table and (hand, message.id) < (self.hand, self.table.message.id):
            return
        self.table, self.hand = table, hand
        if self.turn and not self.turn.is_shown_by(hand, table):
            self._end_turn()
        if table.mover and not self.turn:
            self._begin_turn()

    def _begin_turn(self):
        table, figures = self.table, self.figures
        kinds = frozenset(move.kind for move in table.moves)
        self.turn = Turn(self.hand, table.mover, table.bank, kinds, self.now())
        figures.turns += 1
        figures.distracted_turns += table.mover in self._distracted
        figures.buried_turns += table.message.messages_below >= BURIED
        for listener in self.on_turn:
            listener(self.turn)

    def _as_played(self, turn: Turn) -> Turn:
        return self._elsewhere.get(turn.key, turn) if turn.pressed_at is None else turn

    def _end_turn(self):
        turn, self.turn = self._as_played(self.turn), None
        # A press that came just after the clock ran out leaves the bank as it was.
        is_paid = self.hand != turn.hand or self.table.bank >= turn.bank + turn.cost
        if turn.pressed_at is not None and is_paid:
            self.figures.delays.append(self.now() - turn.pressed_at)
        elif turn.kinds != {"Open"}:  # The opener's free last move is made for them.
            self.figures.lost_turns += 1
            self.figures.distracted_lost_turns += turn.mover in self._distracted
