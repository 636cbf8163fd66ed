"""Where chips come from and where they rest: accounts, seasons and the audit."""

from collections.abc import Iterable

from engine.group.state import Account, Group, Table
from engine.group.tally import NO_TALLY, Tally
from engine.hand.moves import PlayerId
from engine.values import replace


def fetch(group: Group, player: PlayerId, stored: Account | None) -> Group:
    """Bring back an account that `release` took out."""
    if stored is None or player in group.accounts:
        return group
    return with_account(group, player, stored)


def admit(group: Group, player: PlayerId, name: str, contact: int) -> Group:
    account = group.accounts.get(player)
    if account is None:
        chips = group.rules.starting_chips
        account = Account(name, chips, issued=chips, season=group.season)
        group = replace(group, issued=group.issued + chips)
    return with_account(group, player, replace(account, name=name, contact=contact))


def restack(group: Group, players: Iterable[PlayerId]) -> Group:
    """Give today's starting chips to those who have not yet played with an earlier number."""
    for player in players:
        old, chips = group.accounts[player], group.rules.starting_chips
        is_new = old.is_untouched or (old.level and not group.last_paid)
        if is_new and not _is_bound(group, player):
            group = with_account(group, player, replace(old, chips=chips, issued=chips))
            group = replace(group, issued=group.issued + chips - old.chips)
    return group


def release(group: Group) -> tuple[Group, dict[PlayerId, Account]]:
    """Take out the accounts that no table refers to, for the caller to store.

    A computer's account ends here, and its chips go out of issue.
    """
    needed = {sitter.player for table in group.tables for sitter in table.sitters}
    for table in group.tables:
        entrants = table.tournament.stacks if table.tournament and not table.lead else ()
        needed.update(table.staked, table.gathering.line, entrants)
    if len(needed) == len(group.accounts):
        return group, {}
    idle = {p: account for p, account in group.accounts.items() if p not in needed}
    group = replace(
        group,
        accounts={p: account for p, account in group.accounts.items() if p in needed},
        issued=group.issued - sum(account.chips for account in idle.values() if account.level),
    )
    return group, {p: replace(a, contact=0) for p, a in idle.items() if a.level is None}


def take_tallies(group: Group) -> tuple[Group, dict[PlayerId, Tally]]:
    """Take out what the accounts have tallied, for the caller to add to its own totals."""
    taken = {p: account.tally for p, account in group.accounts.items() if account.tally != NO_TALLY}
    cleared = {p: replace(group.accounts[p], tally=NO_TALLY) for p in taken}
    return replace(group, accounts=group.accounts | cleared), taken


def renew(group: Group) -> Group:
    """Give a fresh start to each account of a past season, once it is in no hand."""
    for player, old in group.accounts.items():
        if old.season != group.season and not _is_bound(group, player):
            chips = group.rules.starting_chips
            new = Account(old.name, chips, chips, old.contact, old.level, season=group.season)
            new = replace(
                new, language=old.language, tried=old.tried, tally=old.tally, style=old.style
            )
            group = with_account(group, player, new)
            group = replace(group, issued=group.issued + chips - old.chips)
    return group


def _is_bound(group: Group, player: PlayerId) -> bool:
    """One who has left a tied bank cannot win it, and may be playing elsewhere."""
    table = group.table_of(player)
    return table is not None and table.tournament is None and table.binds(player)


def _ordinary(group: Group) -> list[Table]:
    """The tables that play with the accounts' chips."""
    return [table for table in group.tables if table.tournament is None]


def with_account(group: Group, player: PlayerId, account: Account) -> Group:
    return replace(group, accounts={**group.accounts, player: account})


def chips_in_hand(group: Group, player: PlayerId) -> int:
    """A player's chips, less what they have paid into a hand in play."""
    for table in _ordinary(group):
        if (hand := table.live_hand) and (seat := hand.seat_of(player)) is not None:
            return hand.players[seat].chips
    return group.accounts[player].chips


def held(group: Group, released: Iterable[Account]) -> int:
    """Every chip in the group, which must equal `group.issued`."""
    waiting = sum(sum(table.staked.values()) for table in _ordinary(group))
    return waiting + sum(account.chips for account in (*group.accounts.values(), *released))
