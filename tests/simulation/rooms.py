"""The groups of a simulation, and reading their messages as a person would."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tgbot.simulator import Chat, Person

_NAMES = ("Anna", "Boris", "Chary", "Dilya", "Emre", "Fitri", "Gulya", "Hasan", "Irina", "Jamal")


@dataclass(eq=False)
class Room:
    first_chat: Chat
    people: list[Person]
    topics: list[int | None]
    has_computers: bool = False
    upgraded_at: float = 0
    deleted: set = field(default_factory=set)  # by people, which Telegram tells no bot
    barred: set = field(default_factory=set)  # messages that the bot was at some time kept from

    @property
    def chat(self):
        return self.first_chat.upgraded_to or self.first_chat

    @property
    def key(self):
        return str(self.first_chat.id)

    @property
    def owner(self):
        return self.people[0]

    def table_message(self, topic):
        return self.chat.find(lambda message: message.topic == topic and is_table(message))


class Turn(NamedTuple):
    table: int
    step: int  # for the offer of a svara, minus the hand's number


def make_rooms(telegram, rng, count):
    rooms = []
    for number in range(count):
        kind = ("basic", "plain", "forum", "basic", "plain")[number % 5]
        size = 10 if kind == "forum" else rng.randint(2, 6)
        people = [telegram.user(name) for name in _NAMES[:size]]
        chat = telegram.group(kind, *people, supergroup=kind != "basic", forum=kind == "forum")
        topics = [None]
        if kind == "forum":
            topics += [people[0].create_topic(chat, name) for name in ("Red", "Blue")]
        rooms.append(Room(chat, people, topics, has_computers=rng.random() < 0.25))
    return rooms


def is_table(message):
    return bool(message.keyboard) and message.keyboard[-1][0].text == "Join"


def turn_shown(message):
    """The turn whose move or svara buttons stand on a message, if any do."""
    if not is_table(message):
        return None
    action, table, hand, step, _rest = message.keyboard[0][0].data.split(":", 4)
    if action == "pass":
        return Turn(int(table), -int(hand))
    return Turn(int(table), int(step)) if action == "move" else None
