"""The writes to other keys that follow a commit. Each is safe to repeat."""

import logging
from collections.abc import Awaitable, Callable

from engine.hand.moves import PlayerId
from tgbot.core.deletions import Deletions
from tgbot.core.stored.document import ForgetEverywhere, NoteDecision, SyncMembership
from tgbot.core.stored.memberships import groups_of, person_key, set_membership
from tgbot.core.transaction import Transaction
from tgbot.store.protocol import Store, Unreadable

log = logging.getLogger(__name__)

Edit = Callable[[Transaction], Awaitable[None]]
ChangeGroup = Callable[[str, Edit], Awaitable[Transaction]]


async def carry_out(
    committed: Transaction, store: Store, deletions: Deletions, change_group: ChangeGroup
) -> Edit:
    """Do the first follow-up of a committed group. Returns the edit that crosses it off."""
    work, was_known, missed = committed.document.follow_ups[0], False, False
    try:
        if isinstance(work, SyncMembership):
            if work.is_deletion:
                codes = deletions.codes
                listing = codes.of_listing(work.person, committed.key)
                await deletions.note(codes.of_account(work.player), listing)
            was_known = await _is_known(committed, work.player)
            await set_membership(store, work.person, committed.key, was_known)
        elif isinstance(work, NoteDecision):
            subject = deletions.codes.of_decisions(committed.key) + work.decision
            await deletions.record({subject: work.at})
        else:
            deletions.drop_receipts(str(work.user))
            missed = not await _forget_everywhere(work, committed.key, store, change_group)
    except Unreadable as error:
        missed = isinstance(work, ForgetEverywhere)
        log.error("a player's groups are not listed: %s", error, extra={"chat": committed.key})

    async def cross_off(change: Transaction) -> None:
        change.document.follow_ups = [w for w in change.document.follow_ups if w != work]
        change.missed_a_group = missed
        if isinstance(work, ForgetEverywhere) and change.key == str(work.user):
            change.document.expires = change.now
        if isinstance(work, SyncMembership) and work.user and was_known:
            await change.look_up(work.user)
        # Another copy may have erased the name, or brought it back, while the list was written.
        if isinstance(work, SyncMembership) and await _is_known(change, work.player) != was_known:
            change.follow_up(SyncMembership(work.person, work.player))

    return cross_off


async def _forget_everywhere(
    work: ForgetEverywhere, done: str, store: Store, change_group: ChangeGroup
) -> bool:
    """Whether it reached every group."""

    async def forget(change: Transaction) -> None:
        await change.forget(work.user)

    reached_all = True
    for key in await groups_of(store, work.user):
        try:
            if key != done and (await change_group(key, forget)).key != key:
                await set_membership(store, person_key(work.user), key, member=False)
        except Unreadable:
            reached_all = False  # It stays on the list, for a later request.
    return reached_all


async def _is_known(group: Transaction, player: PlayerId) -> bool:
    account = await group.account(player)
    is_listed = any(player.encode() in bytes(kind) for kind in group.document.screens.values())
    return is_listed or account is not None
