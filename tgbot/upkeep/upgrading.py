"""Take over a store from an older release, which cannot read what this one writes.

So the older copies stop first, and then the store is saved as they left it.
"""

import logging
from collections.abc import Awaitable, Callable

from engine.group.state import Group
from engine.values import Stored
from tgbot.core.deletions import ANONYMOUS, Deletions
from tgbot.core.screens import player_id
from tgbot.core.stored.accounts import account_name
from tgbot.core.stored.document import DOCUMENT
from tgbot.core.stored.formats import Format
from tgbot.core.stored.host import HostDocument, has_groups
from tgbot.core.stored.memberships import all_lists
from tgbot.core.transaction import Transaction
from tgbot.host.errors import BadSetting, Fault
from tgbot.host.settings import Settings
from tgbot.store.opening import describe_store
from tgbot.store.protocol import Commit, Store
from tgbot.upkeep.backups import BEFORE_UPGRADE, make_backup
from tgbot.upkeep.leader_election import LeaderElection
from tgbot.upkeep.offline import StoredGroup, for_each_group, offline_groups

log = logging.getLogger(__name__)

_LEASE_SECONDS = 10


class _Progress(Stored, frozen=True):
    """Older releases read this, so it can never have another field."""

    saved_for: int = 0  # the format that the store has been backed up for
    upgraded_to: int = 0


_PROGRESS = HostDocument("format", Format("note of the format", _Progress), is_passing=True)


async def upgrade(
    settings: Settings, store: Store, older_copies_stop: Callable[[], Awaitable[None]]
) -> None:
    """Returns once this release may write. Raises `Fault` if it may not."""

    async def alone() -> None:
        progress = await _PROGRESS.read(store)
        if progress.saved_for < DOCUMENT.number:
            await older_copies_stop()
            await _save(settings, store)
            await note_saved(store)
        if progress.upgraded_to < DOCUMENT.number:
            await bring_up_to_date(store, Deletions(store, settings.token))

    progress = await _PROGRESS.read(store)
    if progress.saved_for > DOCUMENT.number:
        raise BadSetting(
            f"{describe_store(settings)} has been upgraded by a newer release. Install that one, "
            f"or restore its {BEFORE_UPGRADE} backup into an empty store."
        )
    if progress.upgraded_to < DOCUMENT.number:
        await LeaderElection("upgrading", _LEASE_SECONDS, store).run(alone)


async def has_been_used(store: Store) -> bool:
    """By this release or a later one."""
    return (await _PROGRESS.read(store)).saved_for > 0


async def note_upgraded(store: Store) -> None:
    await _PROGRESS.change(store, lambda _: _Progress(DOCUMENT.number, DOCUMENT.number))


async def note_saved(store: Store) -> None:
    await _PROGRESS.change(store, lambda _: _Progress(DOCUMENT.number))


async def bring_up_to_date(store: Store, deletions: Deletions) -> None:
    """Formats are upgraded as they are read. This is for what nobody may ever read again.

    Releases 1 and 2 kept what people had deleted under a plain hash of their id.
    """
    groups = offline_groups(store, deletions)

    async def disguise(group: StoredGroup) -> None:
        key, chat, accounts = group.key, group.chat, group.accounts
        nameless = {p for p, account in accounts.items() if not (account.name or account.language)}
        passers_by = (
            {chat.membership.added_by, *chat.taps, *chat.deleting} - accounts.keys() if chat else ()
        )
        players = sorted(p for p in (*nameless, *passers_by) if p and not p.startswith(ANONYMOUS))

        async def edit(change: Transaction) -> None:
            for player in players:
                await change.disguise(player)

        if group.is_retired:
            await _drop_accounts(store, group)
        elif player_id(key, int(key)) in nameless:  # their own chat
            await store.delete(key)
            gone.add(key)
        elif players:
            await groups.change_only(key, edit)

    gone: set[str] = set()
    await for_each_group(store, disguise)
    async for person, keys in all_lists(store):
        if not keys:
            await store.delete(person)
    if gone:
        await store.drop_receipts(gone)
    if await has_groups(store) or gone:
        await store.scrub()
    await note_upgraded(store)


async def _drop_accounts(store: Store, group: StoredGroup) -> None:
    """Of a key that is only another's name."""
    if group.accounts and (stored := await store.load(group.key)):
        document = DOCUMENT.decode(stored)
        document.group = Group()
        records = dict.fromkeys(map(account_name, group.accounts))
        await store.commit(Commit(group.key, stored, DOCUMENT.encode(document), records=records))


async def _save(settings: Settings, store: Store) -> None:
    if not await has_groups(store):
        return
    if settings.backup_dir is None:
        log.warning("the store is upgraded with no backup, as SEKA_BACKUP_DIR is off")
        return
    try:
        path, _saved = await make_backup(settings, settings.backup_dir, BEFORE_UPGRADE)
    except Fault as fault:
        raise Fault(f"The store was not upgraded, as it needs a backup first. {fault}") from None
    log.info("the store is upgraded. To go back, restore %s with the older release", path)
