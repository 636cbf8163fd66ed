"""Reads and checks `reply_markup`: an inline keyboard or a ForceReply."""

from dataclasses import dataclass
from typing import Any

from tgbot.simulator.calls import Call
from tgbot.simulator.errors import Json, mistake

MAX_IN_ROW = 8
MAX_BUTTONS = 100
MAX_DATA_BYTES = 64
MAX_COPY_TEXT = 256

_MARKUP_FIELDS = frozenset(
    {"inline_keyboard", "force_reply", "selective", "input_field_placeholder"}
)
_BUTTON_TYPES = frozenset({"callback_data", "url", "web_app", "copy_text", "disabled"})
_BUTTON_FIELDS = _BUTTON_TYPES | {"text", "style"}


@dataclass(frozen=True, slots=True)
class Button:
    """A button with no data, URL or text to copy is a disabled one."""

    text: str
    data: str | None = None
    url: str | None = None
    copy_text: str | None = None
    style: str | None = None
    web_app: str | None = None  # the address of the Mini App that it opens

    def json(self) -> Json:
        button: Json = {"text": self.text}
        if self.data is not None:
            button["callback_data"] = self.data
        elif self.url is not None:
            button["url"] = self.url
        elif self.web_app is not None:
            button["web_app"] = {"url": self.web_app}
        elif self.copy_text is not None:
            button["copy_text"] = {"text": self.copy_text}
        else:
            button["disabled"] = {}
        if self.style is not None:
            button["style"] = self.style
        return button


Keyboard = tuple[tuple[Button, ...], ...]


def read_markup(call: Call) -> tuple[Keyboard, Json | None]:
    """Return the inline keyboard, which may be empty, and the ForceReply if there is one."""
    markup = call.object("reply_markup", _MARKUP_FIELDS)
    if markup.get("force_reply"):
        if len(str(markup.get("input_field_placeholder", ""))) > 64:
            raise mistake("REPLY_MARKUP_INVALID")
        return (), markup
    rows = markup.get("inline_keyboard", ())
    if not isinstance(rows, list | tuple) or not all(isinstance(r, list | tuple) for r in rows):
        raise mistake('field "inline_keyboard" must be an Array of Arrays')
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_IN_ROW for row in rows):
        raise mistake("reply markup is too long")
    return tuple(tuple(_button(call, button) for button in row) for row in rows if row), None


def _button(call: Call, value: Any) -> Button:
    fields = call.checked(value, "inline keyboard button", _BUTTON_FIELDS)
    text, style = fields.get("text"), fields.get("style")
    if not isinstance(text, str) or not text.strip():
        raise mistake("can't parse inline keyboard button: Can't find field \"text\"")
    if style not in (None, "primary", "success", "danger"):
        raise mistake("can't parse inline keyboard button: invalid button style specified")
    types = [name for name in _BUTTON_TYPES if fields.get(name) is not None]
    if not types:
        raise mistake("text buttons are unallowed in the inline keyboard")
    if len(types) > 1:
        raise mistake("BUTTON_TYPE_INVALID")

    action = fields[types[0]]
    match types[0]:
        case "callback_data":
            if not isinstance(action, str) or not 1 <= len(action.encode()) <= MAX_DATA_BYTES:
                raise mistake("BUTTON_DATA_INVALID")
            return Button(text, data=action, style=style)
        case "url":
            if not str(action).startswith(("http://", "https://", "tg://")):
                raise mistake("BUTTON_URL_INVALID")
            return Button(text, url=action, style=style)
        case "web_app":
            url = str(call.checked(action, "web_app", ("url",)).get("url", ""))
            if call.integer("chat_id") < 0:
                raise mistake("BUTTON_TYPE_INVALID")
            return Button(text, web_app=checked_web_app(url), style=style)
        case "copy_text":
            copied = str(call.checked(action, "copy_text", ("text",)).get("text", ""))
            if not 1 <= len(copied) <= MAX_COPY_TEXT:
                raise mistake("BUTTON_COPY_TEXT_INVALID")
            return Button(text, copy_text=copied, style=style)
    return Button(text, style=style)


def checked_web_app(url: str) -> str:
    # Telegram's test server takes plain HTTP too. Here, only this machine's will do.
    if not url.startswith(("https://", "http://127.0.0.1:")):
        raise mistake("Web App URL is invalid: Only HTTPS links are allowed")
    return url
