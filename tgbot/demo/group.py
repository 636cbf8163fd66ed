"""The demo's one group, the people in it, and their private chats with the bot."""

from itertools import cycle, islice

from tgbot.play.text.names import COMPUTER
from tgbot.simulator import Message, Person, Telegram

_NAMES = ("Anna", "Boris", "Chary")
_OPPONENTS = ("normal", "hard")
_REMARKS = (
    "Who is making tea?",
    "Not me, I made the last pot",
    "Did anyone see the match?",
    "No spoilers please",
    "😂",
    "Same time next week?",
    "Only if I win tonight",
    "Somebody is bluffing",
)
_SCREENFUL = 5


class Group:
    def __init__(self, telegram: Telegram) -> None:
        self.telegram = telegram
        self.owner, *guests = (telegram.user(name, username=name.lower()) for name in _NAMES)
        self.people = {person.first_name: person for person in (self.owner, *guests)}
        self.chat = telegram.group("Friday cards", self.owner, *guests, with_bot=True)
        # All that a person's friends send them, in one chat that the bot is not in.
        self.inboxes = {name: telegram.group(name, person) for name, person in self.people.items()}
        self._remarks = cycle(_REMARKS)

    async def open_table(self) -> None:
        """Seat the owner and the computers with the commands that anyone would type."""
        await self.telegram.until(lambda: self.telegram.webhook, timeout=None)
        # All are sent before the bot can answer one, so the table ends up below them.
        for command in ("/seka", *(f"/addbot {level}" for level in _OPPONENTS)):
            self.owner.say(self.chat, command)
        await self.chat.until(lambda: self.chat.find(_is_ready), timeout=None)

    def chatter(self, listener: Person) -> None:
        """The others say enough to push whatever was at the bottom off a phone's screen."""
        others = [person for person in self.people.values() if person is not listener]
        for person in islice(cycle(others), _SCREENFUL):
            person.say(self.chat, next(self._remarks))


def _is_ready(message: Message) -> bool:
    return message.text.count(COMPUTER) == len(_OPPONENTS) and message.button("Deal") is not None
