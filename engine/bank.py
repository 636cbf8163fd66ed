"""Moving chips between accounts and a table's bank, and closing the table."""

from msgspec.structs import replace

from engine.commands import Ending
from engine.draft import Draft
from engine.events import BankPaid, TableClosed
from engine.hand import Hand, PlayerId
from engine.pots import Outcome
from engine.refusal import Reason, Refused
from engine.standings import book
from engine.table_view import table_view


def stake(draft: Draft, payments: dict[PlayerId, int]) -> None:
    """Take chips from accounts, remembering whose they were until the bank is paid."""
    staked = dict(draft.table.staked)
    for player, chips in payments.items():
        draft.add_chips(player, -chips)
        staked[player] = staked.get(player, 0) + chips
    draft.edit_table(staked=staked)


def pay(draft: Draft, hand: Hand, outcome: Outcome) -> None:
    nets = {player: -chips for player, chips in draft.table.staked.items()}
    for seat, player in enumerate(hand.players):
        if won := outcome.won(seat):
            draft.add_chips(player.id, won)
            nets[player.id] += won
    draft.edit_table(staked={})
    draft.group = book(draft.group, nets, draft.now)
    chips = {player: draft.group.accounts[player].chips for player in nets}
    draft.events.append(BankPaid(draft.table.number, hand.bank, nets, chips))
    if draft.table.closing:
        close(draft, Ending.STOPPED)


def top_up(draft: Draft, player: PlayerId) -> None:
    account = draft.group.accounts[player]
    chips = draft.group.rules.starting_chips
    added = chips - account.chips
    draft.edit_account(player, chips=chips, issued=account.issued + added, rebought_at=draft.now)
    draft.edit_group(issued=draft.group.issued + added)


def stop(draft: Draft) -> None:
    if draft.table.closing:
        raise Refused(Reason.TABLE_CLOSING)
    if draft.table.live_hand or draft.table.svara:
        draft.show(closing=True)
    else:
        close(draft, Ending.STOPPED)


def close(draft: Draft, ending: Ending) -> None:
    refunded = bool(draft.table.live_hand or draft.table.svara)
    if refunded:
        for player, chips in draft.table.staked.items():
            draft.add_chips(player, chips)
        draft.edit_table(hand=None, svara=None, staked={})
    view = table_view(draft.group, draft.table, draft.now)
    draft.events.append(TableClosed(replace(view, ending=ending, refunded=refunded)))
    draft.edit_group(tables=tuple(t for t in draft.group.tables if t is not draft.table))
