"""The way from a table's message to the Mini App."""

from typing import NamedTuple

from tgbot.languages.language import Language
from tgbot.play.links import PRIVATE, start_parameter


class AppLinks(NamedTuple):
    private_url: str | None = None  # the page's own address
    bot: str | None = None  # its username, once the host has given it a Main Mini App

    def key(
        self, _: Language, group: str, topic: int | None, in_private: bool
    ) -> dict[str, object] | None:
        """It names a place rather than a table, so an open page goes on to the next one there."""
        # Translators: a button, one of three in a row. It opens the table as a Mini App.
        label, start = f"📱 {_('Live table')}", start_parameter(group, topic)
        if in_private and self.private_url:
            return {
                "text": label,
                "web_app": {"url": f"{self.private_url}?tgWebAppStartParam={start}"},
            }
        if self.bot is None or start == PRIVATE:
            return None
        return {"text": label, "url": f"https://t.me/{self.bot}?startapp={start}"}
