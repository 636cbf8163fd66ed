"""What has been deleted, erased or banned, and when. A restore must not undo any of it.

Each subject is a record of one key, whose document only counts the changes.
"""

from collections.abc import Mapping

from engine.values import Stored
from tgbot.core.stored.formats import Format
from tgbot.store.protocol import Commit, Snapshot, Store

KEY = "host:deletions"
Entries = Mapping[str, float]


class Count(Stored, frozen=True):
    changes: int = 0
    latest: str = ""  # or the store would take two copies' commits for one that is repeated


COUNT = Format("list of deletions", Count)


async def add_entries(store: Store, entries: Entries) -> None:
    records = {subject: repr(time).encode() for subject, time in entries.items()}
    stored = await store.load(KEY)
    while True:
        changes = COUNT.decode(stored).changes if stored else 0
        document = COUNT.encode(Count(changes + 1, max(entries)))
        rejected = await store.commit(Commit(KEY, stored, document, records=records))
        if rejected is None:
            return
        stored = rejected.document


def entries_in(snapshot: Snapshot | None) -> Entries:
    return {name: float(time) for name, time in snapshot.records.items()} if snapshot else {}
