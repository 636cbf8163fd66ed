"""People in their private chats with the bot. They know only what those chats show."""

import asyncio
import re
from collections import deque
from contextlib import suppress

from tests.simulation.rooms import cost_of, keys_of, move_of, typed, venue_of

_LOOKUPS = (
    "/start",
    "/start",
    "/balance",
    "/history",
    "/verify",
    "/review",
    "/top",
    "/rules",
    "hello",
)
_CLUB_GAMES = ("/invite", "/invite", "/invite tournament fast")
_HARMLESS = ("bring", "join", "look", "rules", "auto:", "out", "show", "again", "club")
_PATIENCE = 12


class Correspondent:
    """One person's private chat. Their taps in groups are left to `Players`."""

    def __init__(self, fleet, person, rooms, circle, rng, journal):
        """`circle` has every correspondent, by person."""
        self.person = person
        self.keenness = rng.choice((0, 0.3, 1, 1, 1))  # With none, they never write to the bot.
        self.old_buttons = deque(maxlen=20)
        self.way_in = None  # the latest link that a tap in a group has given them
        self._fleet = fleet
        self._rooms = [room for room in rooms if person in room.people]
        self._circle = circle
        self._rng = rng
        self._journal = journal
        self._chat = person.private
        self._seen = {}  # each venue's table, with when
        self._away_until = 0

    @property
    def is_here(self):
        is_cut_off = self._chat.bot_status == "kicked" or self._fleet.telegram_is_down
        return self.keenness and not is_cut_off

    @property
    def is_at_a_table(self):
        newest = self._chat.last_from_bot
        return bool(newest and "Bank:" in newest.text and newest.date > self._journal.now() - 30)

    async def play(self):
        rng = self._rng
        await asyncio.sleep(rng.choice((1, 1, 30, 200)) * rng.random())
        self.say(rng.choice(("/start", "/start calls")))
        while self.keenness:
            await asyncio.sleep(rng.uniform(0.5, 3))
            if not self.is_here or self._fleet.world.now() < self._away_until:
                continue
            if rng.random() < 0.03:
                await self._meddle()
            for message in self._news():
                if rng.random() < self.keenness or "Club" in message.text:
                    await self._act(message)

    async def lead_a_club(self, opening=None):
        """With one `opening` for all its games, it is for everyone."""
        rng, games = self._rng, [opening] if opening else _CLUB_GAMES
        self.keenness = 1
        friends = [each for each in self._circle.values() if each.keenness and each is not self]
        if not opening:
            friends = rng.sample(friends, min(len(friends), rng.randint(1, 4)))
        self.say(rng.choice(games))
        while True:
            await asyncio.sleep(rng.uniform(3, 30))
            link, roll = self._chat.find(lambda m: "Send this link" in m.text), rng.random()
            if link is None or roll < 0.1:
                self.say(rng.choice(games))
            elif roll < 0.13:
                self.say("/invite new")
            elif roll < 0.3:
                self.say("/start")
                await self._go_through("Menu", "Members", *rng.choice(["✖✖", "↩", "↩"]))
            elif opening:
                for friend in [each for each in friends if not each.is_at_a_table]:
                    await asyncio.sleep(rng.uniform(0, 1))
                    friend.open(link.links[0])
            elif friends:
                rng.choice(friends).open(link.links[0])

    async def follow(self, press):
        """Their app opens the link in the answer to a tap in a group."""
        with suppress(TimeoutError):
            if url := (await press).url:
                self.way_in = url
                self.open(url)

    def open(self, url):
        if self.is_here:
            self._journal.note(self.person.id, f"{self.person.first_name} opens {url}")
            self.person.open_link(url)

    def say(self, text, reply_to=None):
        if self.is_here:
            self._journal.note(self.person.id, f"{self.person.first_name} says {text}")
            self.person.say(self._chat, text, reply_to=reply_to)

    def _news(self):
        """The newest table of each venue, if it has changed or has stood for long."""
        now, tables = self._fleet.world.now(), {}
        for message in self._chat.messages[-25:]:
            if message.from_bot and (venue := venue_of(message)):
                tables[venue] = message
        for venue, message in tables.items():
            seen, at = self._seen.get(venue, (None, 0))
            if seen != (message.id, message.text) or now - at > _PATIENCE:
                self._seen[venue] = (message.id, message.text), now
                yield message

    async def _act(self, message):
        rng = self._rng
        line = re.search(rf"^\W*{self.person.first_name}\W* ([\d,]+)", message.text, re.M)
        chances = {"Join": 0.6, rng.choice(("Svara ", "Pass")): 0.8, "Deal": 0.5, "Next": 0.1}
        chances |= {"Show cards": 0.05, "Rebuy": bool(line and len(line[1]) == 1)}
        for label in ("Join", "Deal"):
            chances[label] *= self._rooms[0].eagerness(self.person, label.lower(), message.text)
        if moves := [button for button in keys_of(message) if button.data.startswith("move:")]:
            await self._take_turn(message, moves)
        elif labels := [x for x, p in chances.items() if message.button(x) and rng.random() < p]:
            await self._press(message, message.button(labels[0]))

    async def _take_turn(self, message, moves):
        rng, fleet, roll = self._rng, self._fleet, self._rng.random()
        [button] = rng.choices(moves, [self._rooms[0].liking(*move_of(each)) for each in moves])
        self.old_buttons.append((message, button))
        if roll < 0.015:
            self._away_until = fleet.world.now() + rng.uniform(0.3, 2.5) * fleet.settings.pace.turn
        elif roll < 0.1 and cost_of(button):
            self.say(typed(button), reply_to=message if roll < 0.04 else None)
            await asyncio.sleep(2)
            if (question := self._chat.last_from_bot) and "Which table" in question.text:
                await self._press(question, rng.choice(question.buttons))
        elif roll < 0.12 and message.button("Amount"):
            await self._press(message, message.button("Amount"))
            await asyncio.sleep(3)
            if prompt := self._chat.find(lambda m: m.force_reply):
                self.say(str(cost_of(moves[-1])), reply_to=prompt)
        else:
            if roll > 0.93:
                fleet.later(rng.choice((0, 0.2, 1.5)), self._press(message, rng.choice(moves)))
            await self._press(message, button)

    async def _meddle(self):
        rng, roll = self._rng, self._rng.random()
        recent = [m for m in self._chat.messages[-10:] if m.from_bot and keys_of(m)]
        other, room = rng.choice(list(self._circle.values())), rng.choice(self._rooms)
        if roll < 0.15 or not recent:
            self.say(rng.choice(_LOOKUPS))
        elif roll < 0.25:
            await self._go_through(rng.choice(("Mute", "Unmute", "Unmute")))
        elif roll < 0.4 and self.old_buttons:
            await self._press(*rng.choice(self.old_buttons))
        elif roll < 0.5:
            await self._go_through("My cards")
        elif roll < 0.6:
            self._forward(rng.choice(recent), other, room)
        elif roll < 0.7 and other.old_buttons:
            await self._press(recent[-1], other.old_buttons[-1][1])
        elif roll < 0.73 and other.way_in:
            self.open(other.way_in)
        elif roll < 0.8:
            self.say("/seka")
        elif roll < 0.82:
            self.say("/leave")
        elif roll < 0.84:
            self.say("/start")
            await self._go_through("Menu", "Leave the club")
        elif roll < 0.86:
            self.say("/privacy")
            await self._go_through("Delete my data")
        else:
            message = rng.choice(recent)
            if keys := [key for key in keys_of(message) if key.data.startswith(_HARMLESS)]:
                await self._press(message, rng.choice(keys))

    def _forward(self, message, other, room):
        """Another member taps it, with an app that has kept its buttons."""
        if all(map(room.chat.has_member, (self.person, other.person))) and room.is_open(None):
            self._journal.figures["private messages forwarded"] += 1
            copy = self.person.forward(message, room.chat)
            other.person.press_data(copy, self._rng.choice(keys_of(message)).data)

    async def _go_through(self, *labels):
        for label in labels:
            await asyncio.sleep(2)
            if message := self._chat.find(lambda m, label=label: m.button(label)):
                await self._press(message, message.button(label))

    async def _press(self, message, button):
        """And again, if the bot asks for that."""
        for _ in range(2 if button.data else 0):
            if not self.is_here:
                return
            self._journal.note(self.person.id, f"taps {button.data} on {message.id}")
            try:
                if "again" not in (await self.person.press(message, button)).text:
                    return
            except TimeoutError:
                return
            await asyncio.sleep(self._rng.uniform(0.5, 2))
