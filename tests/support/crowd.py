"""More people than a table seats, in a `Party`'s group."""

import random
from itertools import product

from tests.support.private import follow, link_of, reach, write
from tests.support.table_reader import press, read_table

NAMES = ["".join(parts) for parts in product("BDGKLMNRVZ", "aeiou", ("ra", "no", "ki"))]


class Crowd:
    def __init__(self, party, count):
        self.party, self.rng = party, random.Random(count)
        self.people = [party.telegram.user(name) for name in NAMES[:count]]
        self.names = NAMES[:count]
        for person in self.people:
            person.join(party.group)

    @classmethod
    async def gather(cls, party, count, command="/seka", unreached=0):
        """The first opens a table and all tap Join. The last `unreached` have never written."""
        crowd = cls(party, count)
        await reach(party, *crowd.people[: count - unreached])
        await party.say(crowd.people[0], command)
        crowd.answers = [None]
        for person in crowd.people[1:]:
            crowd.answers.append(await crowd.tap(person, "Join"))
        return crowd

    @classmethod
    async def in_a_club(cls, party, count, command):
        """The first founds it with this command, and deals once all have joined."""
        crowd = cls(party, count)
        await crowd.deal_in_the_club(command)
        return crowd

    async def deal_in_the_club(self, command):
        founder, *friends = self.people
        await write(self.party, founder, command)
        for friend in friends:
            await follow(self.party, friend, link_of(founder))
            await self.tap(friend, "Join", self.copy(friend).message)
        await self.tap(founder, "Deal", self.copy(founder).message)
        await self.party.wait(10)

    async def enter_late(self, person):
        """By the club's link."""
        await follow(self.party, person, link_of(self.people[0]))
        await write(self.party, person, "/join")
        self.people, self.names = [*self.people, person], [*self.names, person.first_name]

    async def sign_up(self, planner, count):
        """So many say that they will come to a game, which then opens. Its planner will not."""
        party = self.party
        await party.say(party.anna, "/schedule zone London")
        card = await party.say(planner, "/schedule in 10 min")
        await party.tap(planner, "Not me", card)
        for person in self.people[:count]:
            await party.tap(person, "I am in", card)
        await party.wait(11 * 60)

    def table_in(self, chat):
        messages = (m for m in reversed(chat.by_id.values()) if m is not self.board)
        return next(
            filter(None, (read_table(message, [*self.names, "Anonymous"]) for message in messages)),
            None,
        )

    @property
    def table(self):
        """The newest in the group."""
        return self.table_in(self.party.group)

    @property
    def board(self):
        return self.party.group.find(lambda m: m.from_bot and "Table 1:" in m.text)

    def copy(self, person):
        return self.table_in(person.private)

    async def tap(self, person, label, message=None):
        return await self.party.tap(person, label, message or self.table.message)

    async def come_in(self, person):
        return await follow(self.party, person, (await self.tap(person, "Join", self.board)).url)

    async def step(self, *kinds):
        """Everyone who is asked in private or in the group moves once. A second passes."""
        in_group = self.table
        for name, person in zip(self.names, self.people, strict=True):
            table = self.copy(person) if person.private.by_id else None
            if not (table and table.mover == name and table.moves) and in_group:
                table = in_group if in_group.mover == name else table
            if table and table.mover == name and table.moves:
                liked = [move for kind in kinds for move in table.moves if move.kind == kind]
                await press(person, table, (liked or [table.random_move(self.rng)])[0].button)
            elif table and (button := table.button("Pass")):
                await person.press(table.message, button)
        await self.party.wait(1)

    async def play_until(self, is_done, *kinds, seconds=3000):
        for _ in range(seconds):
            if is_done():
                return
            await self.step(*kinds)
        raise AssertionError("it never came to that")

    def told(self, person, words):
        """Everything with these words that has been posted in their private chat."""
        calls = (c for c in self.party.telegram.calls if c.chat_id == person.id)
        return [
            c.string("text")
            for c in calls
            if c.method == "sendMessage" and words in c.string("text")
        ]
