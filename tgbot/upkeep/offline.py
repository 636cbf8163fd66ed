"""Change groups with no bot running on them, as an upgrade and a restore do."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from engine.group.state import Account
from engine.hand.moves import PlayerId
from tgbot.chat.state.following import CHAT, chat_of
from tgbot.chat.state.record import Chat
from tgbot.core.deletions import Deletions
from tgbot.core.groups import Groups
from tgbot.core.screens import Reading
from tgbot.core.stored.accounts import idle_accounts
from tgbot.core.stored.document import DOCUMENT
from tgbot.core.stored.host import is_group
from tgbot.core.transaction import Transaction
from tgbot.host.metrics import Metrics
from tgbot.host.world import World
from tgbot.store.batches import batches, together
from tgbot.store.protocol import Store, Unreadable


class StoredGroup(NamedTuple):
    key: str
    accounts: dict[PlayerId, Account]
    chat: Chat | None
    is_retired: bool


class _WakeAtOnce:
    """Leaves all that follows from a change to the first copy that runs."""

    def before_commit(self, change: Transaction) -> float:
        chat_of(change)
        return 0

    def after_commit(self, group: Reading, due: float | None) -> None:
        pass


def offline_groups(store: Store, deletions: Deletions) -> Groups:
    groups = Groups(store, World(), Metrics(), deletions, on_outage=lambda: None)
    groups.listen(_WakeAtOnce())
    return groups


async def for_each_group(store: Store, work: Callable[[StoredGroup], Awaitable[None]]) -> None:
    """One that cannot be read is left as it is, for `seka audit` to name."""

    async def visit(key: str) -> None:
        with suppress(Unreadable):
            if snapshot := await store.snapshot(key):
                document = DOCUMENT.decode(snapshot.document)
                notes = document.screens.get(CHAT.name)
                chat = None if notes is None else CHAT.format.decode(bytes(notes))
                accounts = idle_accounts(snapshot) | document.group.accounts
                await work(StoredGroup(key, accounts, chat, document.home is not None))

    stored = store.keys()
    for keys in batches([key async for key in stored if is_group(key)]):
        await together(map(visit, keys))
