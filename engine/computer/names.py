"""What computers are called. An id holds the name, for records that outlive the account."""

from collections.abc import Container

from engine.hand.moves import PlayerId

_PREFIX = "computer:"
_GEMS = "Amber Onyx Jade Opal Ruby Topaz Flint Coral Pearl Agate Garnet Beryl Quartz Jasper"
_MARKS = ("", " II", " III", " IV", " V", " VI", " VII", " VIII")  # no digits: chips follow a name


def free_name(taken: Container[str]) -> str:
    names = (f"{gem}{mark}" for mark in _MARKS for gem in _GEMS.split())
    return next((name for name in names if name not in taken), "Stone")


def computer_id(table: int, order: int, name: str) -> PlayerId:
    return PlayerId(f"{_PREFIX}{table}:{order}:{name}")


def at_any_table(player: PlayerId) -> PlayerId:
    """One id for the computers of one name, as a night's players see them."""
    return computer_id(0, 0, name) if (name := computer_name(player)) else player


def computer_name(player: PlayerId) -> str | None:
    return player.rpartition(":")[2] if player.startswith(_PREFIX) else None
