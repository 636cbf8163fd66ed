"""The night and the season that a bank counts in."""

from engine.group.phase import BANK_AT_STAKE
from engine.group.state import Group, Table

_NIGHT_GAP_SECONDS = 6 * 60 * 60


def night_is_on(group: Group, now: float) -> bool:
    is_recent = group.last_paid > 0 and now - group.last_paid < _NIGHT_GAP_SECONDS
    return is_recent or bool(seasons_at_stake(group))


def tonight(group: Group, now: float) -> int:
    """The night that is on, or else the one that the next deal begins."""
    return group.night + (not night_is_on(group, now))


def seasons_at_stake(group: Group) -> set[int]:
    """Those with a bank that is yet to be paid."""
    tables = (t for t in group.tables if t.phase in BANK_AT_STAKE and not t.tournament)
    return {season_of(group, table) for table in tables}


def seasons_in_play(group: Group) -> set[int]:
    """Those whose titles wait for a bank, or for a tournament of the league."""
    tournaments = (table.tournament for table in group.tables if table.tournament)
    return seasons_at_stake(group) | {each.season for each in tournaments if each.season}


def season_of(group: Group, table: Table) -> int:
    """The one in which a bank was dealt. Its players keep that season's chips until it is paid."""
    assert table.hand is not None
    return min(group.accounts[player.id].season for player in table.hand.players)
