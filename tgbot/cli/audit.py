"""`seka audit`: check every group's chips, on a live bot or a stopped one."""

from typing import NamedTuple

from tgbot.chat.state.following import CHAT
from tgbot.cli.progress import Progress
from tgbot.core.auditing import audit_group
from tgbot.core.stored.host import is_group
from tgbot.host.errors import Fault
from tgbot.host.settings import Settings
from tgbot.store.opening import describe_store, open_store
from tgbot.store.protocol import Store, Unreadable

NO_GROUPS = "It holds no group. If that is a surprise, check SEKA_DATA_DIR and SEKA_REDIS_URL."


class Audit(NamedTuple):
    groups: int
    held: int
    issued: int
    problems: list[str]


async def audit(settings: Settings) -> None:
    async with open_store(settings, create=False) as store:
        found = await audit_store(store)
    for problem in found.problems:
        print(problem)
    print(
        f"{describe_store(settings)}: groups {found.groups:,}, "
        f"chips held {found.held:,}, chips issued {found.issued:,}."
    )
    if found.problems:
        raise Fault(
            f"The audit failed for {len(found.problems):,} of the groups. "
            "See 'A group is set aside' in docs/hosting.md."
        )
    print("Every group balances." if found.groups else NO_GROUPS)


async def audit_store(store: Store) -> Audit:
    progress, held, issued, problems = Progress("Groups audited"), 0, 0, []
    missing = set()
    async for key in store.keys():
        if not is_group(key):
            continue
        progress.advance()
        try:
            snapshot = await store.snapshot(key)
            if snapshot is None:
                missing.add(key)
                continue
            books = audit_group(snapshot, [CHAT])
        except Unreadable as error:
            problems.append(f"Group {key} is set aside: {error}.")
            continue
        held, issued = held + books.held, issued + books.issued
        if books.problem:
            problems.append(f"Group {key} does not balance: {books.problem}.")
    if missing:  # A chat that has expired meanwhile is no longer listed either.
        lost = [key async for key in store.keys() if key in missing]  # noqa: SIM118
        problems += [f"Group {key} is set aside: its document is missing." for key in lost]
    return Audit(progress.count, held, issued, problems)
