"""Which tables a chat has room for, and what kind it opens."""

from engine.group.commands import OpenTable
from engine.group.tournament import Tournament
from engine.group.views import GroupView
from engine.rules import Limits, Quiet
from tgbot.chat.state.following import chat_of
from tgbot.core.screens import Change

# A group's tables share one limit on calls: with four, each waits up to 16 s for its turn.
MOST_TABLES = 4
MOST_WITH_QUIET_ONES = 12  # A board takes about one call a minute.


def has_room(view: GroupView, is_quiet: bool) -> bool:
    in_group = sum(not table.is_quiet for table in view.tables.values())
    fits = is_quiet or view.rules.quiet is Quiet.ALWAYS or in_group < MOST_TABLES
    return fits and len(view.tables) < MOST_WITH_QUIET_ONES


def table_to_open(
    change: Change,
    topic: int | None,
    limits: Limits | None,
    tournament: Tournament | None,
    game: str | None,
    is_quiet: bool = False,
) -> OpenTable:
    chat, entropy = chat_of(change), change.entropy(32)
    is_quiet = chat.is_club or (is_quiet and not chat.is_private)
    return OpenTable(
        topic, limits, entropy, chat.is_private, tournament, game, is_quiet, chat.is_club
    )
