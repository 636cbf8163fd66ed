"""What a commit or an answer is for: an update from Telegram, or a frame from a page."""

from typing import NamedTuple

from tgbot.chat.render.private_buttons import group_of_button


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
        return self.text.split()[0].partition("@")[0] if self.text.startswith("/") else None

    @property
    def is_private(self):
        message = self.press["message"] if self.press else self.message
        return message is not None and message["chat"]["id"] == self.user

    @property
    def pressed_for(self):
        """The id of the group, club or private chat that a press is meant for."""
        named = self.is_private and group_of_button(self.press["data"])
        return int(named) if named else self.press["message"]["chat"]["id"]

    @property
    def text(self):
        return self.message.get("text", "") if self.message else ""
