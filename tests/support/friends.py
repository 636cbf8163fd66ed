"""Friends in one group who play at random, by the buttons alone, and note all that they see."""

import random
import re
from collections import Counter
from itertools import pairwise

from tests.support.bot_process import PATIENCE_SECONDS
from tests.support.table_reader import CARD, newest_table, read_table

NAMES = ["Anna", "Boris", "Chary", "Dewi", "Emre", "Farid", "Gulya", "Hasan", "Irina", "Joko"]
NAMES += ["Kerim"]
STARTING_CHIPS = 1000


class Friends:
    def __init__(self, telegram, size, seed=0):
        self._telegram = telegram
        self._rng = random.Random(seed)
        self.people = {name: telegram.user(name) for name in NAMES[:size]}
        self.host = self.people[NAMES[0]]
        self.chat = telegram.group(f"Table of {size}", *self.people.values())
        self.issued = STARTING_CHIPS * size
        self.moves = 0
        self.other_changes = 0  # joins, rebuys and svara answers
        self.reminders = 0  # posts that call a player and show no change
        self.seen = []  # every version of every table message
        self.results = {}  # by hand number
        self.paid = Counter()  # by hand number, what the answered moves cost
        self.private_cards = {}  # by hand number and name
        telegram.watch(self._note)

    @property
    def table(self):
        return newest_table(self.chat, self.people)

    @property
    def calls(self):
        return self.chat.sends + self.chat.edits

    @property
    def budget(self):
        """The most `calls` that the bot may have made, while someone is to move."""
        greeting_and_last_deal = 2
        changes = self.moves + self.other_changes
        return changes + 2 * len(self.results) + greeting_and_last_deal + self.reminders

    async def until(self, condition):
        try:
            return await self.chat.until(condition, PATIENCE_SECONDS)
        except TimeoutError:
            raise TimeoutError(f"the chat is stuck at:\n{self.chat.last_from_bot}") from None

    async def sit_down(self, game=None):
        """From adding the bot to the first hand."""
        self.host.add_bot(self.chat)
        greeting = await self.until(lambda: self.chat.find(lambda m: m.button("Play")))
        await self.press(self.host, greeting, "Play")
        lobby = await self.until(lambda: self.table)
        if game:
            self.host.say(self.chat, f"/seka@seka_bot {game}")
            await self.until(lambda: self.table.text.partition(" ·")[0] != "Seka")
            lobby, self.other_changes = self.table, self.other_changes + 1
        for person in list(self.people.values())[1:]:
            await self.press(person, lobby.message, lobby.button("Join"))
        self.other_changes += len(self.people)
        await self.until(lambda: len(self.table.seats) == len(self.people))
        await self.press(self.host, self.table.message, self.table.button("Deal"))
        await self.until(lambda: self.table.mover or self.results)

    async def play(self, hands):
        goal = len(self.results) + hands
        while len(self.results) < goal:
            await self.step()

    async def turn(self):
        """Play on until someone is to move, and return that table."""
        while not self.table.mover:
            await self.step()
        return self.table

    async def step(self):
        """Do one thing that the table asks for, and wait until the chat has shown it."""
        table = self.table
        if broke := self._who_may_rebuy(table):
            answer = await self.press(self.people[broke], table.message, table.button("Rebuy"))
            assert "1,000" in answer.text, answer
            self.issued += STARTING_CHIPS
            self.other_changes += 1
            await self.until(lambda: self._who_may_rebuy(self.table) != broke)
            return
        if table.mover:
            await self.move(table, table.random_move(self._rng))
        elif table.button("Svara"):
            asked = next(line for line in table.text.splitlines() if "buy in for" in line)
            person = next(person for name, person in self.people.items() if name in asked)
            choice = table.button(self._rng.choice(["Svara", "Pass"]))
            await self.press(person, table.message, choice)
            self.other_changes += 1
        elif table.button("Deal"):
            await self.press(self.host, table.message, table.button("Deal"))
        await self.moved_on(table)

    async def moved_on(self, table):
        await self.until(lambda: self.table.text != table.text)

    async def move(self, table, move):
        """Make a move, and require that it counts."""
        mover = self.people[table.mover]
        answer = await self.press(mover, table.message, move.button)
        if answer.show_alert and "again" in answer.text:
            answer = await self.press(mover, table.message, move.button)
        if cards := tuple(CARD.findall(answer.text)):
            self.private_cards[hand_number(table), table.mover] = cards
        else:
            assert answer.text == move.button.text, (answer, table.text)
        self.moves += 1
        self.paid[hand_number(table)] += move.cost

    async def press(self, person, message, button):
        """The bot's answer, even one that an outage made too late for Telegram to show."""
        press = person.press(message, button)
        await self._telegram.until(lambda: press.attempts, PATIENCE_SECONDS)
        return press.attempts[0]

    def check(self):
        """What must hold for all that the chat has ever shown."""
        # A result may get its last edit after the next hand has been posted.
        shown = sorted(self.seen, key=lambda table: table.message.id)
        for before, after in pairwise(shown):
            added = after.chips - before.chips
            assert added >= 0 and added % STARTING_CHIPS == 0, f"{before.text}\n\n{after.text}"
        assert shown[-1].chips == self.issued
        for table in self.seen:
            showing = [seat for seat in table.seats if seat.cards]
            assert len(CARD.findall(table.text)) == 3 * len(showing), table.text
            assert not showing or (table.is_result and len(showing) > 1), table.text
            for seat in showing:
                assert "folded" not in seat.line or "lost a duel" in table.text, table.text
                known = self.private_cards.get((hand_number(table), seat.name), seat.cards)
                assert sorted(seat.cards) == sorted(known), table.text
        others = [m for m in self.chat.bot_messages if not read_table(m, self.people)]
        assert not [message for message in others if CARD.search(message.text)]

    def check_banks(self):
        """Each bank grew by just what its answered moves cost: none was lost or made twice."""
        dealt = {}
        for table in self.seen:
            if table.bank is not None:
                dealt.setdefault(hand_number(table), table.bank)
        assert self.results
        for number, result in self.results.items():
            assert result.bank == dealt[number] + self.paid[number], result.text

    def _who_may_rebuy(self, table):
        if not table.button("Rebuy"):
            return None
        is_out = (lambda seat: "no chips" in seat.line) if table.mover else (lambda seat: True)
        broke = (s for s in table.seats if not s.chips)
        return next((seat.name for seat in broke if is_out(seat)), None)

    def _note(self, call):
        if call.chat_id != self.chat.id or call.status != 200 or "text" not in call.params:
            return
        message = self.chat.by_id[call.integer("message_id") or self.chat.last_message_id]
        if table := read_table(message, self.people):
            if call.method == "sendMessage" and message.mentioned:
                before = max(reversed(self.seen), key=lambda table: table.message.id)
                self.reminders += _state(before) == _state(table)
            self.seen.append(table)
            if table.is_result:
                self.results[hand_number(table)] = table


def _state(table):
    return hand_number(table), table.seats, [button.text for button in table.buttons]


def hand_number(table):
    return int(re.search(r"hand ([\d,]+)", table.text)[1].replace(",", ""))
