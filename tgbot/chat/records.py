"""What is kept beside the hot document: idle accounts, recent hands, each table's night."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec import Struct

from engine.deck import Opening
from engine.hand import PlayerId
from engine.hand_view import HandView
from engine.seating import computer_name
from engine.state import Account, Group
from tgbot.store.protocol import Snapshot, Store, Unreadable

T = TypeVar("T")

HANDS_KEPT = 30
HISTORY = [f"hand:{slot}" for slot in range(HANDS_KEPT)]

_ACCOUNT = "account:"


class PastHand(Struct, frozen=True):
    serial: int
    number: int
    topic: int | None
    ended: float
    hand: HandView
    opening: Opening


def player_id(key: str, user: int) -> PlayerId:
    """A code for a person in one group, so that no record needs their Telegram id."""
    return PlayerId(hashlib.blake2b(f"{key}:{user}".encode(), digest_size=8).hexdigest())


def account_name(player: PlayerId) -> str:
    return _ACCOUNT + player


def night_name(table: int) -> str:
    return f"night:{table}"


def unlink(record: bytes, player: PlayerId, entropy: bytes) -> bytes:
    """Keep a player's moves in a past hand, under a code that leads to no account."""
    return record.replace(player.encode(), entropy.hex().encode())


def decode_record(value: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(value, type=kind)
    except (ValueError, RecursionError):
        raise Unreadable(f"one of its {kind.__name__} records is damaged") from None


def idle_accounts(snapshot: Snapshot) -> dict[PlayerId, Account]:
    return {
        PlayerId(name.removeprefix(_ACCOUNT)): decode_record(value, Account)
        for name, value in snapshot.records.items()
        if name.startswith(_ACCOUNT)
    }


async def read_history(store: Store, key: str) -> list[PastHand]:
    """The hands that are kept, newest first."""
    hands = []
    for value in filter(None, await store.records(key, HISTORY)):
        with suppress(Unreadable):
            hands.append(decode_record(value, PastHand))
    return sorted(hands, key=lambda past: -past.serial)


async def read_names(
    store: Store, key: str, game: Group, players: Iterable[PlayerId]
) -> dict[PlayerId, str]:
    """Names are kept in accounts alone, so erasing one there erases it everywhere."""
    names = {
        player: game.accounts[player].name if player in game.accounts else computer_name(player)
        for player in players
    }
    missing = [player for player, name in names.items() if name is None]
    values = await store.records(key, [account_name(player) for player in missing])
    for player, value in zip(missing, values, strict=True):
        names[player] = decode_record(value, Account).name if value else ""
    return {player: name or "" for player, name in names.items()}
