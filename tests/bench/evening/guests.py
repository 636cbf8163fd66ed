"""The people at the table. They know only what the chat shows, and what their own alerts say."""

import asyncio
import re
from contextlib import suppress

from tests.bench.evening.choices import choose, strength
from tests.bench.evening.phone import is_warning
from tests.bench.evening.screen import Screen
from tests.support.table_reader import CARD
from tgbot.simulator.chats import Message

THINKING = (2, 10)
PICKING_UP = (2, 5)
READING = (1.5, 3)
REACHING = (0.5, 1)
_PATIENCE_SECONDS = 10  # before a move that has not shown is tapped again
_MINIMUM = 10
_WAITING = re.compile(r"Waiting|\bJoin\b")
_OUT_OF_PLAY = re.compile(r"\b(sit(s|ting) out|away|left)\b")


class Guest:
    def __init__(self, phone, screen, rng):
        self.phone, self.rng = phone, rng
        self.name = phone.person.first_name
        self._cards = {}  # by hand
        self._done = set()  # chores, each tried once in a hand and once on its result
        screen.on_turn.append(self._notice_turn)
        screen.on_post.append(self._notice_post)

    @property
    def screen(self) -> Screen:
        return self.phone.screen

    @property
    def seat(self):
        return next((seat for seat in self.screen.table.seats if seat.name == self.name), None)

    @property
    def has_turn(self):
        return self.screen.turn is not None and self.screen.turn.mover == self.name

    def called(self):
        """The phone has buzzed with a mention, or with a message in private."""

    async def pause(self, bounds):
        await asyncio.sleep(self.rng.uniform(*bounds))

    async def tap(self, label):
        """The answer, or None if the button has gone."""
        await self.phone.ready()
        button = self.screen.table.button(label)
        return button and await self.phone.tap(button)

    async def take_turn(self, since):
        """Think from `since`, move, and wait for the table to show it. Returns the move."""
        screen, turn = self.screen, self.screen.turn
        decided_at = since + self.rng.uniform(*THINKING)
        if self._may_look():
            await self._look()
        await asyncio.sleep(decided_at - screen.now())
        await self.phone.ready()
        if screen.turn is not turn:
            return None
        move = choose(self.rng, screen.table.moves, self._cards.get(turn.hand, ()))
        if is_warning(await self._press(turn, move)):
            await self.pause(READING)
            if screen.turn is turn:
                await self._press(turn, move)
        with suppress(TimeoutError):
            await screen.chat.until(lambda: screen.turn is not turn, _PATIENCE_SECONDS)
        return move

    def chore(self):
        """The label of a button that wants a tap outside a turn, if there is one."""
        table, seat = self.screen.table, self.seat
        is_playing = self.screen.hand in self._cards and not table.is_result
        needs = {
            "Pass": table.is_result and seat and self._is_offered_svara(),
            "Join": seat is None or _OUT_OF_PLAY.search(seat.line),
            "Rebuy": seat and seat.chips < _MINIMUM and not is_playing,
        }
        return next((label for label, need in needs.items() if need and self.is_new(label)), None)

    def is_new(self, label):
        return self._key(label) not in self._done and self.screen.table.button(label)

    async def do(self, label):
        self._done.add(self._key(label))
        if label == "My cards":
            await self._look()
            return
        if label == "Pass":
            self.phone.show("a svara is offered")
            label = "Svara" if self.rng.random() < 0.35 else "Pass"
        await self.pause(THINKING)
        answer = await self.tap(label)
        if answer and is_warning(answer):
            await self.pause(READING)
            await self.tap(label)

    def _key(self, label):
        return label, self.screen.hand, self.screen.table.is_result

    def _is_offered_svara(self):
        table, seat = self.screen.table, self.seat
        if not (buy := table.button("Svara")):
            return False
        best = max((strength(other.cards) for other in table.seats if other.cards), default=0)
        is_tied = seat.cards and strength(seat.cards) == best
        return not is_tied and seat.chips > int(re.sub(r"\D", "", buy.text))

    def _may_look(self):
        """Not while blinds are open, when a look may be a move."""
        button = self.screen.table.button("My cards")
        return button and "no blind" not in button.text and self.screen.hand not in self._cards

    async def _look(self):
        hand = self.screen.hand
        await self.pause(REACHING)
        await self.phone.ready()
        if self.screen.hand == hand and self._may_look():
            self._remember(hand, await self.tap("My cards"))

    async def _press(self, turn, move):
        # The table may have been drawn again since the move was chosen.
        button = next((m.button for m in self.screen.table.moves if m[:2] == move[:2]), move.button)
        is_first = turn.pressed_at is None
        if is_first:
            turn.pressed_at, turn.cost = self.screen.now(), move.cost
        answer = await self.phone.tap(button)
        if is_first and is_warning(answer):
            turn.pressed_at = None
        self._remember(turn.hand, answer)
        return answer

    def _remember(self, hand, answer):
        if answer and len(cards := CARD.findall(answer.text)) >= 3:
            self._cards[hand] = cards[:3]

    def _notice_turn(self, turn):
        if turn.mover == self.name:
            self.phone.show("your turn")

    def _notice_post(self, message):
        person = self.phone.person
        if person in message.mentioned and message.buzzes(person):
            self.phone.show("BUZZ: you are mentioned")
            self.called()
        elif message.buzzes(person):
            self.phone.note(f"the chat sounds: {message.text.partition(chr(10))[0]}")


class Watcher(Guest):
    """Has the chat open all evening."""

    async def run(self):
        while True:
            if self.has_turn:
                await self.take_turn(self.screen.turn.shown_at)
            elif label := self.chore():
                await self.do(label)
            else:
                await self._next_drawing()

    async def _next_drawing(self):
        seen = self.screen.table
        await self.screen.chat.until(lambda: self.screen.table is not seen, timeout=None)

    def chore(self):
        if label := super().chore():
            return label
        if self._may_look() and self.is_new("My cards"):
            return "My cards"
        return "Deal" if self.is_new("Deal") else None


class Distracted(Guest):
    """Looks only when called, and puts the phone down after that one go."""

    def __init__(self, phone, screen, rng):
        super().__init__(phone, screen, rng)
        self._group = self._caller = screen  # A notification opens the chat that it came from.
        self._is_called = asyncio.Event()
        self._in_hand = None  # the turn that they are thinking about

    def listen_to(self, private: Screen) -> None:
        def notice(message: Message) -> None:
            if message.buzzes(self.phone.person):
                self.phone.note("BUZZ: the bot writes in private")
                self.called(private)

        private.on_post.append(notice)

    def called(self, private=None):
        self._caller = private or self._group
        if self._in_hand is None or self._in_hand is not self.screen.turn:
            self._is_called.set()

    async def take_turn(self, since):
        self._is_called.clear()
        self._in_hand = self.screen.turn
        move = await super().take_turn(since)
        self._in_hand = None
        return move

    async def run(self):
        while True:
            await self._is_called.wait()
            await self.pause(PICKING_UP)
            self._is_called.clear()
            is_there = self._caller.table and not self._caller.table.message.is_deleted
            self.phone.screen = self._caller if is_there else self._group
            self.phone.note("picks the phone up")
            if self.screen is not self._group:
                self.phone.show("in private")
            await self._attend()

    async def _attend(self):
        table = self.screen.table
        if self.has_turn:
            await self._play()
        elif label := self.chore():
            await self.do(label)
        elif table.mover is None and (table.button("Deal") or _WAITING.search(table.text)):
            await self.do("Join")

    async def _play(self):
        screen, hand, chips = self.screen, self.screen.hand, self.seat.chips
        move = await self.take_turn(screen.now())
        # Skip and the bet that follows it are one go.
        if move and move.kind == "Skip" and self.has_turn:
            move = await self.take_turn(screen.now())
        # Nobody looks away from their last chips, and a player with none is never called.
        if move and chips - move.cost < _MINIMUM:
            await screen.chat.until(
                lambda: self.has_turn or screen.table.is_result or screen.hand != hand, None
            )
            if self.has_turn or self.chore():
                self._is_called.clear()
                await self._attend()
