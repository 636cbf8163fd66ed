"""A chat that has never played or chosen anything is not kept for good."""

from collections.abc import Callable

from tgbot.core.screens import Reading
from tgbot.core.stored.document import Document
from tgbot.core.stored.memberships import groups_of
from tgbot.core.stored.reach import Reach
from tgbot.core.transaction import Transaction
from tgbot.store.protocol import Store

LIFE_SECONDS = 30 * 24 * 60 * 60

Keeps = Callable[[Reading], bool]
"""Whether a screen has noted something that is worth keeping."""


async def note_expiry(
    change: Transaction, store: Store, was_asked: bool, keeps: Keeps
) -> float | None:
    """When the group is to be deleted, if ever. Each request puts that off."""
    document = change.document
    if change.group.tables_opened or not _is_blank(document) or keeps(change):
        document.expires = None
    elif was_asked or document.expires is None or await _plays_elsewhere(change, store):
        document.expires = change.now + LIFE_SECONDS
    return document.expires


async def _plays_elsewhere(change: Transaction, store: Store) -> bool:
    """The own chat of someone whom a group knows says that they can be called there."""
    document = change.document
    is_due = document.expires is not None and document.expires <= change.now
    return is_due and document.reach is Reach.OPEN and bool(await groups_of(store, int(change.key)))


def _is_blank(document: Document) -> bool:
    # This names what may be lost, so any field that is added later keeps its group.
    return document == Document(
        stamp=document.stamp,
        language=document.language,
        screens=document.screens,
        expires=document.expires,
        page_pass=document.page_pass,
        reach=None if document.reach is Reach.MUTED else document.reach,
    )
