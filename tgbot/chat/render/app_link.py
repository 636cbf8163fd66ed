"""The way from a table's message to the Mini App."""

from typing import NamedTuple

from tgbot.languages.language import Language
from tgbot.play.links import PRIVATE, start_parameter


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
