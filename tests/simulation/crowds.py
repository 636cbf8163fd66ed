"""More people than a table seats: a tournament of several tables, or a line and extra ones."""

import asyncio
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tests.simulation.players import Players
from tests.simulation.rooms import NAMES, Room

_GAME = "seka21"  # Seven fill its table.


class Crowd(NamedTuple):
    is_tournament: bool
    in_club: bool

    @classmethod
    def of(cls, seed):
        """The kinds shift every four seeds, so that each meets each store."""
        kind = seed + seed // 4
        return cls(is_tournament=kind % 2 == 0, in_club=kind % 4 >= 2)

    @property
    def opening(self):
        if self.in_club:
            return f"/invite {'tournament fast ' * self.is_tournament}{_GAME}"
        return f"{'/tournament fast' if self.is_tournament else '/seka'} {_GAME}"

    def __str__(self):
        what = "a tournament" if self.is_tournament else "a line"
        return f"with {what} in a {'club' if self.in_club else 'group'}"


@dataclass(eq=False)
class Hall(Room):
    """They play in its last topic, or else in a club."""

    crowd: Crowd = None
    resting: list = field(default_factory=list)  # who have left the game, and stay away for now

    def liking(self, kind, cost):
        """A field is bold, or its tables would seldom be balanced and broken."""
        return super().liking(kind, cost / 20 if self.crowd.is_tournament else cost)

    def eagerness(self, person, deed, text):
        if deed == "deal" and self.crowd.is_tournament and "Also entered" not in text:
            return 0.03  # Then a late entry may split the table.
        if deed == "join":
            is_waiting = re.search(f"(In line|Also entered): .*{person.first_name}", text)
            return 0 if person in self.resting else 0.05 if is_waiting else 0.6
        return 1


def make_hall(telegram, rng, crowd):
    kind = rng.choice(("basic", "forum", "plain"))
    people = [telegram.user(name) for name in NAMES[: rng.randint(11, 16)]]
    chat = telegram.group(f"{kind} 0", *people, supergroup=kind != "basic", forum=kind == "forum")
    topics = [None, people[0].create_topic(chat, "Red")] if kind == "forum" else [None]
    return Hall(chat, people, topics, quietness=rng.choice((0, 0, 0.5)), crowd=crowd)


class Throng(Players):
    """What a hall's people do in their group."""

    def __init__(self, fleet, hall, rng, journal):
        super().__init__(fleet, hall, -1, hall.people, rng, journal)

    @property
    def _topic(self):
        """They follow their game to General."""
        return None if self._room.table_message(None) else super()._topic

    def leave(self, person):
        if self._room.is_open(self._topic) and not self._fleet.telegram_is_down:
            self._say(person, "/leave")

    def _openings(self):
        return [self._room.crowd.opening]

    def _look(self):
        """The first table and the board of the others may both be there."""
        rng, messages = self._rng, self._room.table_messages(self._topic)[-2:]
        if not messages:
            return None
        message, person = rng.choice(messages), rng.choice(self._people)
        is_named = any(person.first_name in each.text for each in messages)
        if not is_named and rng.random() < self._room.eagerness(person, "join", message.text):
            self._press(person, message, "Join")  # A crowd does not wait for a hand to end.
        return message


async def ebb_and_flow(hall, rng, leave):
    """So many leave that tables merge, and then they come back and wait in line."""
    while True:
        await asyncio.sleep(rng.uniform(40, 90))
        hall.resting = rng.sample(hall.people[1:], len(hall.people) - rng.randint(5, 8))
        for person in hall.resting:
            await asyncio.sleep(rng.uniform(0, 3))
            leave(person)
        await asyncio.sleep(rng.uniform(20, 50))
        hall.resting = []
