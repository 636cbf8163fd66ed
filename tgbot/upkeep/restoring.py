"""Make what a backup holds fit to play on. Its chats have seen what came after."""

from collections.abc import Callable

from msgspec import Raw

from engine.group.state import Table
from engine.hand.deck import seal
from engine.values import replace
from tgbot.chat.state.admission import decide_again
from tgbot.chat.state.following import CHAT, chat_of
from tgbot.core.deletions import Deletions
from tgbot.core.screens import player_id
from tgbot.core.stored.deletions import Entries, add_entries
from tgbot.core.stored.document import DOCUMENT
from tgbot.core.stored.host import is_group
from tgbot.core.stored.memberships import all_lists, set_membership
from tgbot.core.transaction import Transaction
from tgbot.store.protocol import Snapshot, Store, Unreadable
from tgbot.upkeep.bans import set_ban
from tgbot.upkeep.groups import erase_groups
from tgbot.upkeep.moderation import Action, subject
from tgbot.upkeep.offline import StoredGroup, for_each_group, offline_groups


def refreshed(snapshot: Snapshot, entropy: Callable[[int], bytes]) -> Snapshot:
    """Each open table gets a deck that nobody has seen, and is posted again with a fresh clock.

    What cannot be read comes back as it was saved, for `seka audit` to name.
    """
    if not (snapshot.tables and is_group(snapshot.key)):
        return snapshot
    try:
        document = DOCUMENT.decode(snapshot.document)
        chat = CHAT.format.decode(bytes(document.screens.get(CHAT.name, b"")))
    except Unreadable:
        return snapshot
    tables = tuple(_fresh(table, entropy(32)) for table in document.group.tables)
    document.group = replace(document.group, tables=tables)
    for message in chat.messages:
        if message.final is None:
            message.spoil()
            message.position.repost = True
            for copy in message.copies.values():
                copy.repost = True
    chat.outbox.lease = None
    document.screens[CHAT.name] = Raw(CHAT.format.encode(chat))
    return replace(snapshot, document=DOCUMENT.encode(document), due=0)


async def delete_again(store: Store, deletions: Deletions, later: Entries) -> None:
    """Repeat the deletions, erasures, bans and founders' decisions that came after the backup."""
    codes, groups, erased = deletions.codes, offline_groups(store, deletions), set()
    for name, _time in sorted(later.items(), key=lambda entry: entry[1]):
        action, _, chat = name.partition(":")
        if action in (Action.BAN, Action.UNBAN):
            await set_ban(store, {int(chat)}, is_banned=action == Action.BAN)

    async def decide(group: StoredGroup) -> None:
        if not (group.chat and group.chat.is_club):
            return
        start = codes.of_decisions(group.key)
        decisions = {n.removeprefix(start): at for n, at in later.items() if n.startswith(start)}

        async def edit(change: Transaction) -> None:
            decide_again(change, decisions)

        if decisions:
            await groups.change_only(group.key, edit)

    async def forget(group: StoredGroup) -> None:
        key, chat = group.key, group.chat
        listed = chat.calendar.listed if chat else set()
        players = sorted({p for p in (*group.accounts, *listed) if codes.of_account(p) in later})

        async def edit(change: Transaction) -> None:
            for player in players:
                await change.erase(player)
            chat_of(change).former = []  # Their copies went when they first asked.

        if codes.of_account(player_id(key, int(key))) in later:  # their own chat
            erased.add(key)
        elif players:
            await groups.change_only(key, edit)

    await for_each_group(store, decide)
    await for_each_group(store, forget)
    erased |= {key async for key in store.keys() if subject(Action.ERASE, key) in later}  # noqa: SIM118
    async for person, keys in all_lists(store):
        for key in keys:
            if codes.of_listing(person, key) in later:
                await set_membership(store, person, key, member=False)
    await erase_groups(store, erased)
    await add_entries(store, later)


def _fresh(table: Table, secret: bytes) -> Table:
    return replace(
        table.redrawn(), next_deck=seal(secret, table.next_deck.game), cutters=(), clock=None
    )
