"""The bot's command menus, by scope and language."""

import re
from typing import Any

from tgbot.simulator.calls import Call
from tgbot.simulator.chats import Chat, User
from tgbot.simulator.errors import Json, mistake

MAX_COMMANDS = 100
MAX_DESCRIPTION = 256

# The ids that each type of scope needs, narrowest scope first.
_SCOPES = {
    "chat_member": ("chat_id", "user_id"),
    "chat_administrators": ("chat_id",),
    "chat": ("chat_id",),
    "all_chat_administrators": (),
    "all_group_chats": (),
    "all_private_chats": (),
    "default": (),
}


class Menus:
    def __init__(self) -> None:
        self._menus: dict[tuple[str, ...], list[Json]] = {}

    def get(self, scope: str = "default", language: str = "", *ids: int) -> dict[str, str]:
        """A menu that the bot registered, as descriptions by command."""
        menu = self._menus.get((scope, language, *map(str, ids)), [])
        return {entry["command"]: entry["description"] for entry in menu}

    def offered(self, user: User, chat: Chat) -> dict[str, str]:
        """The narrowest scope with a menu wins, even over a wider one in the user's language."""
        language = (user.language_code or "").partition("-")[0].lower()
        ids = {"chat_id": chat.id, "user_id": user.id}
        menus = (
            self.get(scope, code, *(ids[name] for name in needed))
            for scope, needed in _SCOPES.items()
            if _covers(scope, user, chat)
            for code in (language, "")
        )
        return next(filter(None, menus), {})

    def set_my_commands(self, call: Call) -> bool:
        commands = call.array("commands") or []
        if len(commands) > MAX_COMMANDS:
            raise mistake("BOT_COMMANDS_TOO_MUCH")
        self._menus[_key(call)] = [_command(call, command) for command in commands]
        return True

    def delete_my_commands(self, call: Call) -> bool:
        self._menus.pop(_key(call), None)
        return True

    def get_my_commands(self, call: Call) -> list[Json]:
        return self._menus.get(_key(call), [])


def _covers(scope: str, user: User, chat: Chat) -> bool:
    if chat.type == "private":
        return scope in ("chat", "all_private_chats", "default")
    if scope.endswith("administrators"):
        return chat.members.get(user.id) in ("creator", "administrator")
    return scope != "all_private_chats"


def _key(call: Call) -> tuple[str, ...]:
    scope = call.object("scope", ("type", "chat_id", "user_id")) or {"type": "default"}
    kind = str(scope.get("type"))
    if kind not in _SCOPES:
        raise mistake("can't parse BotCommandScope: Unsupported type specified")
    for name in _SCOPES[kind]:
        if name not in scope:
            raise mistake(f"can't parse BotCommandScope: Can't find field \"{name}\"")
    return (kind, call.language(), *(str(scope[name]) for name in _SCOPES[kind]))


def _command(call: Call, value: Any) -> Json:
    fields = call.checked(value, "bot command", ("command", "description"))
    name, description = str(fields.get("command", "")), str(fields.get("description", "")).strip()
    if not re.fullmatch("[a-z0-9_]{1,32}", name):
        raise mistake("BOT_COMMAND_INVALID")
    if not 1 <= len(description) <= MAX_DESCRIPTION:
        raise mistake("BOT_COMMAND_DESCRIPTION_INVALID")
    return {"command": name, "description": description}
