"""People at one table. They know only what the chat shows and what their own taps answer."""

import asyncio
import re
from collections import deque

from engine.games import GAMES
from tests.simulation.rooms import cost_of, keys_of, move_of, typed

_MOVER = re.compile(r"▶ \W*(\w+)")
_LOOKUPS = (
    "/balance",
    "/top",
    "/history",
    "/verify",
    "/review",
    "/help",
    "/rules",
    "/seka",
    "/bet x",
)
_OPENINGS = [f"{how} {game}" for how in ("/seka", "/seka", "/tournament fast") for game in GAMES]
_ASIDE = "Played at the live table"
_BOARD = re.compile("played in private chats|Table 1:")


class Players:
    def __init__(self, fleet, room, place, people, rng, journal):
        """`place` is an index into the room's topics, any of which may be replaced."""
        self._fleet = fleet
        self._room = room
        self._place = place
        self._people = people
        self._rng = rng
        self._journal = journal
        self._old_buttons = deque(maxlen=40)
        self._away_until = {}
        self._seen, self._seen_at = None, 0

    @property
    def _topic(self):
        return self._room.topics[self._place]

    async def play(self):
        rng = self._rng
        while True:
            await asyncio.sleep(rng.uniform(0.3, 3))
            if self._fleet.telegram_is_down or not self._room.is_open(self._topic):
                continue
            message = self._look()
            if message and rng.random() < 0.06:
                self._meddle(message)
            seen, now = message and (message.id, message.text), self._fleet.world.now()
            is_new = seen != self._seen
            if is_new or now - self._seen_at > 12:
                self._seen, self._seen_at = seen, now
                if message is None or (not is_new and rng.random() < 0.1):
                    self._say(rng.choice(self._people), "/seka" if message else self._opening())
                elif _BOARD.search(message.text):
                    self._at_the_board(message)
                elif mover := _MOVER.search(message.text):
                    await self._take_turn(message, mover[1])
                elif _ASIDE not in message.text or rng.random() < 0.1:
                    self._between_hands(message)

    def _look(self):
        return self._room.table_message(self._topic)

    def _openings(self):
        return _OPENINGS

    def _opening(self):
        is_quiet = self._room.quietness and self._rng.random() < self._room.quietness
        return self._rng.choice(self._openings()).replace(" ", " quiet " if is_quiet else " ", 1)

    def _at_the_board(self, message):
        playing = "".join(re.findall(r"(?:Playing|Table \d+): .*", message.text))
        for person in self._people:
            chance = 0.1 if person.first_name in playing else 0.6
            if self._rng.random() < chance * self._room.eagerness(person, "join", message.text):
                self._press(person, message, "Join")
        if not re.search("Last hand|Table 1:", message.text) and self._rng.random() < 0.1:
            self._say(self._rng.choice(self._people), "/stop")  # Nobody may have come to deal.

    async def _take_turn(self, message, name):
        rng, now = self._rng, self._fleet.world.now()
        person = next((p for p in self._room.people if p.first_name == name), None)
        if person is None or self._away_until.get(person, 0) > now or person in self._room.absent:
            return
        if (own := self._room.correspondents.get(person)) and own.is_here and rng.random() < 0.5:
            self._seen_at = now - 6  # They may be called in private.
            return
        visitor = self._room.visitors.get(person)
        if visitor and (visitor.is_away or (visitor.is_at_page and rng.random() < 0.7)):
            self._seen_at = now - 9  # They soon look again, in case the page has let them down.
            return
        if rng.random() < 0.015:
            self._away_until[person] = now + rng.uniform(0.3, 2.5) * self._fleet.settings.pace.turn
            return
        moves = [button for button in keys_of(message) if button.data.startswith("move:")]
        [button] = rng.choices(moves, [self._room.liking(*move_of(button)) for button in moves])
        if visitor and visitor.means_to_call and message.button("Call"):
            button = message.button("Call")
        self._old_buttons.append((person, message, button))
        roll = rng.random()
        if roll < 0.04 and cost_of(button):
            self._say(person, typed(button))
            return
        if roll < 0.05 and message.button("Amount"):
            self._press(person, message, "Amount")
            await asyncio.sleep(5)
            if prompt := self._room.chat.find(lambda m: m.force_reply and m.topic == self._topic):
                person.say(self._room.chat, str(cost_of(moves[-1])), reply_to=prompt)
            return
        press = self._press(person, message, button)
        if 0.8 < roll <= 0.93:
            await self._tap_the_same_spot(person, message, button)
        if roll > 0.93:
            for _ in range(rng.randint(1, 4)):
                self._press(rng.choice((person, *self._people[:2])), message, rng.choice(moves))
        try:
            if press and "again" in (await press).text:
                await asyncio.sleep(rng.uniform(0.5, 2))
                self._press(person, message, button)
        except TimeoutError:
            pass  # The spinner stops, and the player looks at the table again.

    async def _tap_the_same_spot(self, person, message, button):
        """A thumb comes down twice, on whatever a redraw has put there meanwhile."""
        [(row, column)] = [
            (row, keys.index(button)) for row, keys in enumerate(message.keyboard) if button in keys
        ]
        await asyncio.sleep(self._rng.choice((0.1, 0.2, 0.4, 1.5)))
        message = self._room.table_message(self._topic) or message
        if keyboard := message.keyboard:
            keys = keyboard[min(row, len(keyboard) - 1)]
            self._journal.figures["double taps in the chat"] += 1
            if (button := keys[min(column, len(keys) - 1)]).data:
                self._press(person, message, button)

    def _between_hands(self, message):
        rng = self._rng
        for person in self._room.people:
            line = re.search(rf"^\W*{person.first_name}\W* ([\d,]+)(.*)", message.text, re.M)
            if line is None and person not in self._people:
                continue  # Those of another topic play here only if their table has moved here.
            if line is None or re.search("left|sitting out|away", line[2]):
                if rng.random() < 0.6 * self._room.eagerness(person, "join", message.text):
                    self._press(person, message, "Join")
            elif message.button("Pass") and rng.random() < 0.8:
                self._press(person, message, rng.choice(("Svara", "Pass")))
            elif message.button("Rebuy") and int(line[1].replace(",", "")) < 10:
                self._press(person, message, "Rebuy")
            elif message.button("Show cards") and rng.random() < 0.05:
                self._press(person, message, "Show cards")
                self._old_buttons.append(
                    (rng.choice(self._people), message, message.button("Show"))
                )
            elif message.button("Deal") and rng.random() < 0.7 * self._room.eagerness(
                person, "deal", message.text
            ):
                self._press(person, message, "Deal")
        if self._room.has_computers and "(easy)" not in message.text and rng.random() < 0.3:
            self._say(rng.choice(self._people), "/addbot easy")

    def _meddle(self, message):
        """Anyone in the group does something out of turn."""
        rng, chat = self._rng, self._room.chat
        person, roll = rng.choice(self._room.people), rng.random()
        if self._room.correspondents and rng.random() < 0.1:
            self._meddle_with_places(person, message)
        elif roll < 0.35:
            self._press(person, message, message.button("My cards") or "Join")
        elif roll < 0.55 and self._old_buttons:
            self._press(*rng.choice(self._old_buttons))
        elif roll < 0.72:
            button = rng.choice([b for b in keys_of(message) if "computer" not in b.text])
            self._press(person, message, button)
        elif roll < 0.78:
            self._press(person, message, "Leave")
            self._press(person, message, "Leave")
        elif roll < 0.80 and person not in self._room.absent:
            person.leave(chat)
            person.join(chat)
        elif roll < 0.81:
            self._say(person, rng.choice(("/stop", "/stop 2", "/stop cancel")))
        elif roll < 0.83:
            self._fleet.later(0, self._delete_data(person))
        elif roll < 0.85:
            for _ in range(rng.randint(5, 15)):
                self._say(rng.choice(self._people), rng.choice(_LOOKUPS))
        else:
            self._say(person, rng.choice((*_LOOKUPS, "/cut luck", "/leave", "/bet 20")))

    def _meddle_with_places(self, person, message):
        rng, roll = self._rng, self._rng.random()
        if roll < 0.4:
            for url in [url for url in message.links if "?start=" in url]:
                self._room.correspondents[person].open(url)
        elif roll < 0.6:
            self._say(person, "/notify")
        else:
            is_quiet = rng.random() < self._room.quietness
            self._say(self._room.owner, f"/settings quiet {'always' if is_quiet else 'asked'}")

    async def _delete_data(self, person):
        """They come back with their next Join."""
        self._say(person, "/privacy")
        await asyncio.sleep(10)
        for _ in range(2):
            if message := self._room.chat.find(lambda m: m.button("Delete my data")):
                self._press(person, message, "Delete my data")
            await asyncio.sleep(2)

    def _press(self, person, message, button):
        if person in self._room.absent:
            return None
        press = person.press(message, button)
        if own := self._room.correspondents.get(person):
            self._fleet.later(0, own.follow(press))
        self._journal.note(self._room.key, f"{person.first_name} taps {press.data} on {message.id}")
        return press

    def _say(self, person, text):
        if person in self._room.absent:
            return
        command, _, argument = text.partition(" ")
        text = f"{command}@{self._fleet.telegram.bot.username} {argument}"
        self._journal.note(self._room.key, f"{person.first_name} says {text} in {self._topic}")
        person.say(self._room.chat, text, topic=self._topic)
