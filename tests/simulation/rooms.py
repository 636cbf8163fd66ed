"""The groups of a simulation, and reading their messages as a person would."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from tgbot.chat.render.private_buttons import group_of_button
from tgbot.simulator import Chat, Person

_LIKING = {"fold": 2, "call": 8, "skip": 8, "blind": 2, "raise": 2}
_HEADING = re.compile(r"(?:Seka(?: \d+)?|Svara) · (.+?) ·")
NAMES = (
    *("Anna", "Boris", "Chary", "Dilya", "Emre", "Fitri", "Gulya", "Hasan", "Irina", "Jamal"),
    *("Kamil", "Leyla", "Murat", "Nadia", "Oleg", "Putri"),
)


@dataclass(eq=False)
class Room:
    """A group. A club is one whose chat stays empty, and a private chat one of a single person."""

    first_chat: Chat
    people: list[Person]
    topics: list[int | None]
    has_computers: bool = False
    caution: int = 1  # how many times more than usual its people like to call, for long hands
    upgraded_at: float = 0
    deleted: dict = field(default_factory=dict)  # when, by people, which Telegram tells no bot
    topics_deleted: dict = field(default_factory=dict)  # likewise
    barred: set = field(default_factory=set)  # messages that the bot was at some time kept from
    watchers: list[Person] = field(default_factory=list)  # members who never play
    visitors: dict = field(default_factory=dict)  # by person, for those who use the live table
    correspondents: dict = field(default_factory=dict)  # by person, where private chats are used
    quietness: float = 0  # the share of its tables that are asked to be quiet
    absent: dict = field(default_factory=dict)  # since when, by those who have left for a while
    last_left: dict = field(default_factory=dict)  # the same, kept after they have come back

    @property
    def chat(self):
        return self.first_chat.upgraded_to or self.first_chat

    @property
    def key(self):
        return str(self.first_chat.id)

    @property
    def owner(self):
        return self.people[0]

    def liking(self, kind, cost):
        """Large amounts are rare, or every hand would be an all-in."""
        usual = _LIKING.get(kind, 3) / (1 + cost / 60) ** 2
        return usual * self.caution if kind == "call" else usual

    def eagerness(self, person, deed, text):
        """How many times as likely as usual they are to "join" or "deal" on seeing this."""
        return 1

    def is_open(self, topic):
        if topic is None:
            return not self.chat.is_general_closed
        return topic in self.chat.topics and not self.chat.topics[topic].is_closed

    def table_message(self, topic, table=None):
        """The newest of that table, or else of any."""
        return self.chat.find(
            lambda m: m.topic == topic and is_table(m) and table in (None, table_on(m))
        )

    def table_messages(self, topic):
        return [m for m in self.chat.messages[-40:] if m.topic == topic and is_table(m)]


class Turn(NamedTuple):
    table: int
    step: int  # for the offer of a svara, minus the hand's number


def make_rooms(telegram, rng, count, has_private):
    rooms = []
    for number in range(count):
        kind = ("basic", "forum", "plain", "basic", "plain")[number % 5]
        size = 10 if kind == "forum" else rng.randint(2, 6)
        people = [telegram.user(name) for name in NAMES[:size]]
        if has_private and rooms:
            shared = rooms[-1].people[1 : min(size, 3)]
            people[1 : 1 + len(shared)] = shared
        watchers = [telegram.user("Watcher") for _ in range(rng.randint(0, 2))]
        chat = telegram.group(
            f"{kind} {number}",
            *people,
            *watchers,
            supergroup=kind != "basic",
            forum=kind == "forum",
        )
        topics = [None]
        if kind == "forum":
            topics += [people[0].create_topic(chat, name) for name in ("Red", "Blue")]
        has_computers, caution = rng.random() < 0.25, rng.choice((1, 1, 5))
        rooms.append(Room(chat, people, topics, has_computers, caution, watchers=watchers))
        if has_private:
            rooms[-1].quietness = rng.choice((0, 0.5, 1))
    return rooms


def is_table(message):
    return has_join(message) and not message.text.startswith("🔔")  # which calls to a free seat


def has_join(message):
    return any(row[0].text == "Join" for row in message.keyboard[-2:])


def table_on(message):
    return int(message.button("Join").data.split(":")[1])


def link_on(message):
    """The button that opens the live table, or None."""
    return next((button for button in message.buttons if "startapp" in (button.url or "")), None)


def keys_of(message):
    return [button for button in message.buttons if button.data]


def move_of(button):
    kind, cost = button.data.split(":")[4].split()
    return kind, int(cost)


def cost_of(button):
    return move_of(button)[1]


def typed(button):
    """The command that makes the same move."""
    commands = {"Open": "/open", "Compare": "/open", "Blind": "/blind"}
    return f"{commands.get(button.text.split()[0], '/bet')} {cost_of(button)}"


def venue_of(message):
    """The group, club or practice that heads a table in a private chat."""
    return (heading := _HEADING.match(message.text)) and heading[1]


def key_on(message):
    """Of the group that its first button is for. None if that is the chat's own."""
    return group_of_button(message.keyboard[0][0].data)


def turn_shown(message):
    """The turn whose move or svara buttons stand on a message, if any do."""
    if not (message.keyboard and (data := message.keyboard[0][0].data)):
        return None
    action, table, hand, step, _rest = data.split(":", 4)
    if action == "pass":
        return Turn(int(table), -int(hand))
    return Turn(int(table), int(step)) if action == "move" else None
