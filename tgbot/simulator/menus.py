"""The bot's command menus, by scope and language."""

import re
from typing import Any

from tgbot.simulator.calls import Call
from tgbot.simulator.chats import Chat, User
from tgbot.simulator.errors import Json, mistake

MAX_COMMANDS = 100
MAX_DESCRIPTION = 256

# The ids that each type of scope needs.
_SCOPES = {
    "default": (),
    "all_private_chats": (),
    "all_group_chats": (),
    "all_chat_administrators": (),
    "chat": ("chat_id",),
    "chat_administrators": ("chat_id",),
    "chat_member": ("chat_id", "user_id"),
}


class Menus:
    def __init__(self) -> None:
        self._menus: dict[tuple[str, ...], list[Json]] = {}

    def get(self, scope: str, language: str, *ids: int) -> list[Json]:
        return self._menus.get((scope, language, *map(str, ids)), [])

    def offered(self, user: User, chat: Chat) -> list[Json]:
        """The narrowest scope with a menu wins, even over a wider one in the user's language."""
        language = (user.language_code or "").partition("-")[0].lower()
        menus = (
            self.get(scope, code, *ids)
            for scope, ids in _scopes_covering(user, chat)
            for code in (language, "")
        )
        return next(filter(None, menus), [])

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


def _scopes_covering(user: User, chat: Chat) -> list[tuple[str, tuple[int, ...]]]:
    """With their ids, narrowest first."""
    if chat.type == "private":
        return [("chat", (chat.id,)), ("all_private_chats", ()), ("default", ())]
    scopes: list[tuple[str, tuple[int, ...]]] = [
        ("chat_member", (chat.id, user.id)),
        ("chat_administrators", (chat.id,)),
        ("chat", (chat.id,)),
        ("all_chat_administrators", ()),
        ("all_group_chats", ()),
        ("default", ()),
    ]
    is_admin = chat.members.get(user.id) in ("creator", "administrator")
    return [(kind, ids) for kind, ids in scopes if is_admin or "administrators" not in kind]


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
