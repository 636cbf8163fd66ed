"""Calls that wait together share a round trip and a sync of the disk."""

import asyncio
from collections.abc import Awaitable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

T = TypeVar("T")


def batches(entries: Iterable[T], size: int = 64) -> Iterator[list[T]]:
    rest = iter(entries)
    while batch := list(islice(rest, size)):
        yield batch


async def together(calls: Iterable[Awaitable[object]]) -> None:
    """Every call ends before this does, even if it is cancelled, so none can land afterwards."""
    work = asyncio.gather(*calls, return_exceptions=True)
    try:
        outcomes = await asyncio.shield(work)
    finally:
        await work
    for outcome in outcomes:
        if isinstance(outcome, BaseException):
            raise outcome
