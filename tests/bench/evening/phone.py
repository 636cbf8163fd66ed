"""One person's thumb, and what they meet on their screen."""

import asyncio
import re
from textwrap import indent

from tests.bench.evening.figures import BURIED
from tests.support.table_reader import CARD

_TAP_GAP_SECONDS = 1.0


def is_warning(answer):
    has_word = re.search(r"\bagain\b", answer.text)
    return bool(answer.show_alert and has_word and not CARD.search(answer.text))


class Phone:
    """`write`, if there is one, is given the evening as this person meets it."""

    def __init__(self, person, screen, write=None):
        self.person = person
        self.screen = screen  # of the chat that is open
        self._write = write
        self._began = self._free_at = screen.now()

    async def ready(self):
        """Wait until a tap would not follow the last within a second."""
        await asyncio.sleep(self._free_at - self.screen.now())

    async def tap(self, button):
        """Press a button of the newest table, and return the answer."""
        assert self.screen.now() >= self._free_at - 1e-3, "a second tap within a second"
        self.note(f"taps [{button.text}]")
        answer = await self.person.press(self.screen.table.message, button)
        self._free_at = self.screen.now() + _TAP_GAP_SECONDS
        if answer.text:
            self.note(f"{'ALERT' if answer.show_alert else 'toast'}: {answer.text}")
        return answer

    def note(self, text):
        if self._write:
            minutes, seconds = divmod(self.screen.now() - self._began, 60)
            self._write(f"{minutes:3.0f}:{seconds:04.1f} " + text.replace("\n", "\n" + " " * 9))

    def show(self, context):
        """Write out the screen, and the table too if it takes scrolling to find."""
        if not self._write:
            return
        self._write("")
        self.note(f"===== {context} =====")
        shown = self.screen.chat.messages[-BURIED:]
        table = self.screen.table.message
        if table not in shown and not table.is_deleted:
            self._write(f"    (off the screen, {table.messages_below} messages up)")
            self._write(indent(_written(table), "    : ", lambda line: True))
        for message in shown:
            self._write(indent(_written(message), "    | ", lambda line: True))


def _written(message):
    text = f"{'(picture) ' if message.photo else ''}{message.text}".replace("\n", "\n  ")
    rows = ("  " + " ".join(f"[{button.text}]" for button in row) for row in message.keyboard)
    return "\n".join([f"{message.sender.first_name}: {text}", *rows])
