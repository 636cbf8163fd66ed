"""What a button carries, and the signature that ties it to one group."""

import hashlib
import hmac
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from tgbot.play.action import Choice


class Callback(StrEnum):
    """The chat's own buttons. The values stand in old messages for ever, so they never change."""

    PLAY = "play"
    AMOUNT = "amount"
    KICK = "kick"
    RULES = "rules"
    HISTORY = "past"
    SETTINGS = "menu"
    SET = "set"
    LANGUAGE = "lang"
    GREETING_LANGUAGE = "hello"
    NEW_SEASON = "season"
    FORGET = "forget"
    END_GUIDE = "unguided"
    OWN_LANGUAGE = "mylang"
    TOURNAMENT = "cup"
    PACE = "pace"
    GAME = "game"
    REMATCH = "again"
    LADDER = "ladder"
    PLAY_ON = "on"
    ZONE = "zone"
    DAY = "day"
    TIME = "time"
    PLAN = "plan"
    WHICH_PLAN = "pick"
    CALLS = "calls"
    WHICH = "which"
    BRING = "bring"
    INVITE = "invite"
    CLUB = "club"
    MEMBER = "member"
    LET_IN = "in"
    ORGANISE = "org"
    SEASON_TABLE = "ranks"
    SCRUTINY = "books"
    STRIKE = "strike"


ANY_HAND = -1  # for a button on a message that outlasts its hand


class Button(NamedTuple):
    action: str  # a `Callback`, or the name of one of the actions in `play`
    table: int = 0
    hand: int = 0
    step: int = 0
    value: str = ""

    @property
    def choice(self) -> Choice:
        """For a button that stands for an offer."""
        value, _, amount = self.value.partition(" ")
        return Choice(self.action, self.table, self.hand, self.step, value, int(amount or 0))


@lru_cache(maxsize=4096)  # Half of a table's buttons stay the same all hand.
def button_data(secret: bytes, button: Button) -> str:
    action, table, hand, step, value = button
    body = f"{action}:{table}:{hand}:{step}:{value}"
    return f"{body}:{_signature(secret, body)}"


def parse_button(secret: bytes, data: str) -> Button | None:
    """None for anything that this group's bot did not write."""
    body, _, signature = data.rpartition(":")
    if not data.isascii() or not hmac.compare_digest(signature, _signature(secret, body)):
        return None
    action, table, hand, step, value = body.split(":", 4)
    return Button(action, int(table), int(hand), int(step), value)


def key(secret: bytes, label: str, button: Button, style: str | None = None) -> dict[str, str]:
    """One key of an inline keyboard."""
    plain = {"text": label, "callback_data": button_data(secret, button)}
    return plain | {"style": style} if style else plain


def in_rows(keys: list[dict[str, str]], width: int) -> list[list[dict[str, str]]]:
    return [keys[at : at + width] for at in range(0, len(keys), width)]


def _signature(secret: bytes, body: str) -> str:
    return str(int.from_bytes(hashlib.blake2b(body.encode(), key=secret, digest_size=5).digest()))
