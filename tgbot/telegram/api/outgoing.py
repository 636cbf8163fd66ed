"""What the bot says: a message to post, or the private answer to a press."""

import html
import re
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from msgspec import Struct

from engine.values import replace

Key = dict[str, Any]
Keyboard = list[list[Key]]

LONGEST_ANSWER = 200
_LONGEST_TEXT = 4096


class File(NamedTuple):
    name: str
    content: bytes


class Outgoing(Struct, frozen=True):
    html: str
    keyboard: Keyboard = []
    photo: File | None = None
    document: File | None = None
    asks_for_reply: bool = False
    notifies: bool = False
    is_plain: bool = False
    command_menus: list[dict[str, Any]] = []  # registered in place of posting anything

    def plain(self) -> "Outgoing":
        """The same without markup or files, for a chat that would not take the original."""
        text = html.unescape(re.sub(r"<[^>]*>", "", self.html))
        # Without its markup, a name such as @admin, $USD or a card's number would become a link.
        text = re.sub(r"(?<=[@#$/.])(?=\w)|(?<=\d)(?=(?:[ -]*\d){12,}\b)", "\u200b", text)
        text = text[:_LONGEST_TEXT].rstrip()
        return replace(self, html=text, photo=None, document=None, is_plain=True)


class Answer(NamedTuple):
    press: str
    text: str
    alert: bool
    url: str | None = None  # of the bot's own private chat, to be opened
    slow_text: Callable[[], Awaitable[str]] | None = None  # in place of `text`, once it is saved

    async def worded(self) -> "Answer":
        return self._replace(text=await self.slow_text()) if self.slow_text else self

    def parameters(self) -> dict[str, Any]:
        text = self.text[:LONGEST_ANSWER]
        answer = {"callback_query_id": self.press, "text": text, "show_alert": self.alert}
        return answer | {"url": self.url} if self.url else answer
