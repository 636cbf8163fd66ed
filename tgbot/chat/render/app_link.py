"""The way from a table's message to the Mini App."""

import re
from typing import NamedTuple

from tgbot.languages.language import Language

PRIVATE = "private"  # the start parameter for one's own chat with the bot

_START = re.compile(r"(-[0-9]{1,19})(?:_([0-9]{1,10}))?")


class AppLinks(NamedTuple):
    private_url: str | None = None  # the post's own address
    bot: str | None = None  # its username, once the host has given it a Main Mini App

    def key(self, _: Language, group: str, topic: int | None) -> dict[str, object] | None:
        """It names a place rather than a table, so an open post goes on to the next one there."""
        # Translators: a button, one of three in a row. It opens the table as a Mini App.
        label = f"📱 {_('Live table')}"
        if not group.startswith("-"):
            url = self.private_url and f"{self.private_url}?tgWebAppStartParam={PRIVATE}"
            return {"text": label, "web_app": {"url": url}} if url else None
        url = f"https://t.me/{self.bot}?startapp={start_parameter(group, topic)}"
        return {"text": label, "url": url} if self.bot else None


def start_parameter(group: str, topic: int | None) -> str:
    if not group.startswith("-"):
        return PRIVATE
    return group if topic is None else f"{group}_{topic}"


def place_named(start: str, user: int) -> tuple[str, int | None] | None:
    """A group's key and a topic. Anyone can type any start parameter, so this admits nobody."""
    if start == PRIVATE:
        return str(user), None
    found = _START.fullmatch(start)
    return (found[1], int(found[2]) if found[2] else None) if found else None
