"""The commands as players are told of them, in /help and in Telegram's menus."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple

from tgbot.languages.language import N_, NAMES, Language, language


class Audience(Enum):
    EVERYONE = auto()
    COMPANY = auto()  # whoever plays with other people, in any chat
    PLANNERS = auto()  # in a group or a club
    GROUPS = auto()
    PRIVATE = auto()
    ADMINS = auto()


class Command(NamedTuple):
    name: str
    description: str
    audience: Audience = Audience.EVERYONE
    in_menu: bool = True  # The rest have a button, or are rare. /help lists them.


COMMANDS = (
    Command("seka", N_("open a table, or bring it down here")),
    Command("tournament", N_("play until one has all the chips")),
    Command("invite", N_("play with friends by a link, with no group"), Audience.PRIVATE),
    Command("schedule", N_("plan a game, once or weekly"), Audience.PLANNERS),
    Command("notify", N_("be called when a table opens"), Audience.GROUPS),
    Command("stop", N_("close the table after this hand, or later")),
    Command("pause", N_("hold the game, for an hour at most"), Audience.COMPANY, in_menu=False),
    Command("resume", N_("go on after a pause"), Audience.COMPANY, in_menu=False),
    Command("bet", N_("play any amount, such as 75"), in_menu=False),
    Command("blind", N_("a blind of any amount"), in_menu=False),
    Command("open", N_("open for any amount"), in_menu=False),
    Command("addbot", N_("seat a computer: easy, normal or hard"), in_menu=False),
    Command("sitout", N_("keep your seat, but skip hands"), Audience.COMPANY, in_menu=False),
    Command("leave", N_("leave the table"), in_menu=False),
    Command("balance", N_("your chips"), in_menu=False),
    Command("top", N_("tonight's and the season's standings"), Audience.COMPANY),
    Command("stats", N_("statistics and records")),
    Command("history", N_("replay recent hands")),
    Command("review", N_("your costliest move in a hand, for you alone")),
    Command("hint", N_("the coach's move, in practice"), Audience.PRIVATE, in_menu=False),
    Command("cut", N_("mix a word of yours into the next deal"), in_menu=False),
    Command("verify", N_("proof of the last deal"), in_menu=False),
    Command("kick", N_("keep someone out, or let them back in"), in_menu=False),
    Command("rules", N_("the rules in a minute")),
    Command("help", N_("buttons and commands")),
    Command("privacy", N_("what is stored, and how to delete it")),
    Command("language", N_("change the language")),
    Command("settings", N_("house rules and a new season"), Audience.ADMINS),
)

_MEMBERS = (Audience.EVERYONE, Audience.COMPANY, Audience.PLANNERS, Audience.GROUPS)
IN_GROUPS = (*_MEMBERS, Audience.ADMINS)
IN_PRIVATE = (Audience.EVERYONE, Audience.PRIVATE, Audience.ADMINS)
_SCOPES = {
    "all_group_chats": _MEMBERS,
    "all_chat_administrators": IN_GROUPS,
    "all_private_chats": IN_PRIVATE,
}


def command_menus() -> Iterator[dict[str, Any]]:
    """The parameters of the setMyCommands calls that follow each person's Telegram language."""
    for code in NAMES:
        for scope, audiences in _SCOPES.items():
            menu = _menu(language(code), {"type": scope}, audiences)
            yield menu if code == "en" else menu | {"language_code": code}


def chat_menus(_: Language, chat: int, is_private: bool) -> list[dict[str, Any]]:
    """Those for a chat that has chosen its language, which Telegram's own apps may not offer."""
    scopes = {"chat": "all_group_chats", "chat_administrators": "all_chat_administrators"}
    return [
        _menu(_, {"type": scope, "chat_id": chat}, _SCOPES[like])
        for scope, like in ({"chat": "all_private_chats"} if is_private else scopes).items()
    ]


def _menu(_: Language, scope: dict[str, Any], audiences: tuple[Audience, ...]) -> dict[str, Any]:
    commands = [
        {"command": command.name, "description": _(command.description)}
        for command in COMMANDS
        if command.audience in audiences and command.in_menu
    ]
    return {"scope": scope, "commands": commands}
