"""Open the books of a group from before format 3, whose accounts and tables each kept a score."""

from contextlib import suppress

import msgspec

from engine.computer.names import at_any_table, computer_name
from engine.group.state import Group
from engine.hand.moves import PlayerId
from tgbot.core.stored.accounts import account_records
from tgbot.core.stored.books import BOOKS, LATEST, Books
from tgbot.core.stored.night import NIGHT, Night, added, night_name
from tgbot.core.stored.seasons import OPEN, SEASONS, Season, Seasons
from tgbot.core.stored.upgrades import old_score
from tgbot.store.protocol import Snapshot, Unreadable

OldScores = dict[PlayerId, tuple[int, int | None]]
"""The season's, and the latest night's if they played in it."""


def first_books(group: Group, seated: OldScores, snapshot: Snapshot) -> dict[str, bytes | None]:
    """The records to write."""
    old = dict(seated)
    for player, value in account_records(snapshot).items():
        with suppress(ValueError):
            if score := old_score(msgspec.json.decode(value), group.season, group.night):
                old[player] = score

    writes: dict[str, bytes | None] = {}
    pages = []
    for table in group.tables:
        if stored := snapshot.records.get(name := night_name(table.id)):
            with suppress(Unreadable):
                page = _renumbered(NIGHT.decode(stored), table.id)
                if not (table.tournament and table.tournament.rung is not None):
                    page.marks = [mark + table.serial - table.number for mark in page.marks]
                writes[name] = NIGHT.encode(page) if table.tournament else None
                pages += [] if table.tournament else [page]

    tonight = _merged([page for page in pages if not page.is_past], old)
    tonight.season, tonight.number, tonight.at = group.season, group.night, int(group.last_paid)
    before = Night(
        nets={player: -net for player, net in tonight.nets.items()},  # The tallies have these.
        scores={player: season - (night or 0) for player, (season, night) in old.items()},
    )
    latest = [*(page for page in pages if page.is_past), tonight]
    earlier = Seasons([Season(group.season, [before])])
    return writes | {LATEST: BOOKS.encode(Books(latest)), OPEN: SEASONS.encode(earlier)}


def _renumbered(page: Night, table: int) -> Night:
    page.nets = added(*({at_any_table(player): net} for player, net in page.nets.items()))
    page.lines = {at_any_table(player): line for player, line in page.lines.items()}
    page.tables = [table]
    return page


def _merged(pages: list[Night], old: OldScores) -> Night:
    """With the chart of the table that has the biggest bank."""
    night = max(pages, key=lambda page: page.biggest_bank, default=Night())
    night.hands, night.tables = sum(p.hands for p in pages), [p.tables[0] for p in pages]
    night.scores = {player: score for player, (_, score) in old.items() if score is not None}
    # Only the scores are left of tables that have closed. With no computers, they are the nets.
    totals = added(*(page.nets for page in pages))
    totals = night.scores | totals if any(map(computer_name, totals)) else totals | night.scores
    for player, line in night.lines.items():
        line[-1] = totals[player]
    night.nets = totals
    return night
