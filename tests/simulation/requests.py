"""What a commit or an answer is for: an update from Telegram, or a frame from a page."""

from typing import NamedTuple


class Request(NamedTuple):
    id: object  # the same whenever it is sent again
    user: int
    press: dict | None = None
    message: dict | None = None
    frame: dict | None = None

    @classmethod
    def of_update(cls, update):
        user = next(part for part in update.values() if isinstance(part, dict))["from"]["id"]
        return cls(update["update_id"], user, update.get("callback_query"), update.get("message"))

    @property
    def action(self):
        """The action of a button or an order, or the name of a command."""
        if self.press:
            return self.press["data"].partition(":")[0]
        if self.frame:
            return self.frame.get("do")
        return self.text.partition("@")[0] if self.text.startswith("/") else None

    @property
    def text(self):
        return self.message.get("text", "") if self.message else ""
