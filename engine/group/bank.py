"""Moving chips between accounts and a table's bank."""

from engine.group.draft import Draft
from engine.group.events import BankPaid
from engine.group.standings import book
from engine.hand.moves import PlayerId
from engine.hand.record import HandRecord
from engine.values import replace


def stake(draft: Draft, payments: dict[PlayerId, int]) -> None:
    """Take chips from accounts, remembering whose they were until the bank is paid."""
    staked = dict(draft.table.staked)
    for player, chips in payments.items():
        draft.add_chips(player, -chips)
        staked[player] = staked.get(player, 0) + chips
    draft.table = replace(draft.table, staked=staked)


def pay(draft: Draft, hand: HandRecord) -> None:
    nets = {player: -chips for player, chips in draft.table.staked.items()}
    for seat, player in enumerate(hand.players):
        if won := hand.outcome.won(seat):
            draft.add_chips(player.id, won)
            nets[player.id] += won
    tournament = draft.table.tournament and draft.table.tournament.after_payment(nets)
    table = draft.table = replace(draft.table, staked={}, tournament=tournament)
    if tournament is None:
        draft.group = book(draft.group, nets, draft.now)
        pots = [pot for pot in hand.outcome.pots if not pot.returned]
        takings = {
            player.id: sum(pot.shares.get(seat, 0) for pot in pots)
            for seat, player in enumerate(hand.players)
        }
        for owner, net in nets.items():
            old = draft.group.accounts[owner].tally
            biggest = max(old.biggest_bank, takings.get(owner, 0) if net > 0 else 0)
            draft.put_tally(owner, replace(old, net=old.net + net, biggest_bank=biggest))
    group = draft.group
    chips = {player: group.chips_at(table, player) for player in nets}
    counts = all(group.accounts[player].season == group.season for player in nets)
    draft.events.append(
        BankPaid(table.id, table.number, hand.bank, nets, chips, table.serial, counts)
    )


def refund(draft: Draft) -> None:
    for player, chips in draft.table.staked.items():
        draft.add_chips(player, chips)
    draft.table = replace(draft.table, hand=None, svara=None, staked={}, result_chips={})
