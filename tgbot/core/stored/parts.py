"""A group with a tournament of several tables stores each table as a part of its document.

A part holds a table with its players' accounts, and what the screens keep for them. Tables that
share a player, as they do just after a move, share a part. The first part holds everything else
that can grow, so the head stays small, and a move at one table needs only the head and that part.
"""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import Raw

from engine.group.gathering import ALONE, Gathering
from engine.group.state import Account, Group, Table
from engine.group.tournament import Tournament
from engine.hand.moves import PlayerId
from engine.values import Stored, replace
from tgbot.core.stored.formats import Editable, Format
from tgbot.store.protocol import Newer

Piece = int | PlayerId
"""A table, or a person."""


class Shared(Stored, frozen=True):
    """What a game's tables have in common is stored once."""

    tournament: Tournament
    gathering: Gathering = ALONE


class Head(Editable):
    shared: dict[int, Shared]
    tables: int  # how many are open
    copy: str  # which has made the last commit


class Part(Editable):
    tables: list[Table] = []
    accounts: dict[PlayerId, Account] = {}
    screens: dict[str, dict[str, Raw]] = {}  # its share of some lists and dicts of each


PART = Format("table", Part)


def large_games(group: Group) -> dict[int, Shared]:
    return {
        table.game_id: Shared(table.tournament, table.gathering)
        for table in group.tables
        if table.tournament and table.tournament.is_large
    }


def divide(
    group: Group, games: Container[int], ties: Iterable[Collection[Piece]]
) -> list[set[Piece]]:
    """The pieces of each part. Those of one tie stay together."""
    seats: list[set[Piece]] = [
        {t.id, *(s.player for s in t.sitters), *t.staked} for t in group.tables
    ]
    parts: dict[Piece, set[Piece]] = {player: {player} for player in group.accounts}
    for tie in (*seats, *ties):
        joined = set(tie).union(*{id(p): p for piece in tie if (p := parts.get(piece))}.values())
        parts |= dict.fromkeys(joined, joined)
    own = {table.id for table in group.tables if table.game_id in games}
    others = {table.id for table in group.tables} - own
    rest: set[Piece] = set()
    apart = []
    for part in {id(part): part for part in parts.values()}.values():
        if own.isdisjoint(part) or not others.isdisjoint(part):
            rest |= part
        else:
            apart.append(part)
    return [rest, *apart]


def encode_part(
    name: str,
    group: Group,
    games: Container[int],
    pieces: Container[Piece],
    screens: Mapping[str, Mapping[str, Any]],
) -> bytes:
    tables = [
        replace(table, tournament=None, gathering=ALONE) if table.game_id in games else table
        for table in group.tables
        if table.id in pieces
    ]
    accounts = {player: account for player, account in group.accounts.items() if player in pieces}
    shares = {
        screen: {field: Raw(msgspec.json.encode(value)) for field, value in fields.items() if value}
        for screen, fields in screens.items()
    }
    return f"{name} ".encode() + PART.encode(Part(tables, accounts, shares))


def join(head: Head, group: Group, screens: dict[str, Raw], stored: Sequence[bytes]) -> Group:
    """Put parts back into a group, and into what the screens have stored."""
    parts = [PART.decode(part[part.find(b" ") + 1 :]) for part in stored]
    tables = [
        replace(table, tournament=shared.tournament, gathering=shared.gathering)
        if (shared := head.shared.get(table.game_id))
        else table
        for part in parts
        for table in part.tables
    ]
    if any(part.screens.keys() - screens.keys() for part in parts):
        raise Newer("a table has a screen that this release does not know")
    for screen, raw in screens.items():
        fields: dict[str, list[bytes]] = {}
        for part in parts:
            for field, share in part.screens.get(screen, {}).items():
                fields.setdefault(field, []).append(bytes(share))
        added = (b',"%b":%b' % (field.encode(), _spliced(each)) for field, each in fields.items())
        screens[screen] = Raw(b"".join([bytes(raw)[:-1], *added, b"}"]))
    accounts = {player: account for part in parts for player, account in part.accounts.items()}
    return replace(group, tables=tuple(sorted(tables, key=lambda t: t.id)), accounts=accounts)


def part_name(stamp: str, number: int, dates: Iterable[float]) -> str:
    """It says when the part needs waking, so that no part is opened to find that out."""
    return f"{stamp}.{number}@{min(dates, default='')}"


def due_of(part: bytes) -> float | None:
    due = part[part.find(b"@") + 1 : part.find(b" ")]
    return float(due) if due else None


def holds(part: bytes, player: PlayerId) -> bool:
    return b'"%b":{"name"' % player.encode() in part


def _spliced(shares: list[bytes]) -> bytes:
    """Of JSON lists, or of JSON objects."""
    return shares[0][:1] + b",".join(share[1:-1] for share in shares) + shares[0][-1:]
