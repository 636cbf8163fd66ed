"""A strict stand-in for Telegram: the Bot API on one side, people in chats on the other.

    async with Telegram("1:token") as telegram, serve(telegram) as url:
        ...  # Start a bot that calls f"{url}/bot1:token/<method>".
        anna = telegram.user("Anna")
        group = telegram.group("Friday", anna)
        anna.add_bot(group)
        greeting = await group.until(lambda: group.last_from_bot)

        telegram.inject(Fault.flood(40), method="editMessageText", chat=group)
        answer = await anna.press(greeting, "Play")
        print(answer.text, answer.show_alert)
        assert telegram.violations == []

HTTP is optional. Without it, the bot calls `Telegram.call`, and a `transport` hands it updates.
With a `clock` that follows the event loop and a seeded `rng`, a run repeats exactly.
"""

from tgbot.simulator.calls import Call, Upload
from tgbot.simulator.chats import Chat, Message
from tgbot.simulator.faults import Fault
from tgbot.simulator.people import Person
from tgbot.simulator.server import serve
from tgbot.simulator.telegram import Telegram
from tgbot.simulator.transport import HttpTransport

__all__ = [
    "Call",
    "Chat",
    "Fault",
    "HttpTransport",
    "Message",
    "Person",
    "Telegram",
    "Upload",
    "serve",
]
