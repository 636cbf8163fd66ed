"""Moving chips between accounts and a table's bank."""

from engine.group.draft import Draft
from engine.group.events import BankPaid
from engine.group.periods import season_of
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
    tables = len(draft.table.gathering.counts) or 1
    tournament = draft.table.tournament and draft.table.tournament.after_payment(nets, tables)
    table = draft.table = replace(draft.table, staked={}, tournament=tournament)
    season = None if tournament else season_of(draft.group, table)
    if season is not None:
        _note_payment(draft, hand, nets, season)
    people = {player: net for player, net in nets.items() if not draft.group.accounts[player].level}
    is_ladder = tournament is not None and tournament.rung is not None
    draft.events.append(
        BankPaid(
            table.game_id,
            table.number if is_ladder else table.serial,
            table.ties + 1,
            hand.contested,
            nets,
            {} if tournament else _between(people, sum(n for n in nets.values() if n > 0)),
            season,
            draft.group.night,
        )
    )


def refund(draft: Draft) -> None:
    group, table = draft.group, draft.table
    for player, chips in table.staked.items():
        if table.tournament or group.accounts[player].season == season_of(group, table):
            draft.add_chips(player, chips)
        else:  # They left the tie, and have had a new season's chips since.
            draft.group = replace(draft.group, issued=draft.group.issued - chips)
    draft.table = replace(draft.table, hand=None, svara=None, staked={}, result_chips={})


def _note_payment(draft: Draft, hand: HandRecord, nets: dict[PlayerId, int], season: int) -> None:
    if season == draft.group.season:
        draft.group = replace(draft.group, last_paid=draft.now)
    for player in nets:
        account = draft.group.accounts[player]
        if not account.has_played and account.season == season:
            draft.put_account(player, replace(account, has_played=True))
    for seat, winner in enumerate(hand.players):
        if nets[winner.id] > 0:
            old, won = draft.group.accounts[winner.id].tally, hand.outcome.won(seat)
            biggest = max(old.biggest_bank, won - hand.unmatched(seat))
            draft.put_tally(winner.id, replace(old, biggest_bank=biggest))


def _between(people: dict[PlayerId, int], moved: int) -> dict[PlayerId, int]:
    """Each loser pays each winner in proportion; keep the part that a person paid a person."""
    gains = {player: net for player, net in people.items() if net > 0}
    losses = {player: -net for player, net in people.items() if net < 0}
    counted = sum(gains.values()) * sum(losses.values()) // moved if moved else 0
    won, lost = shared_out(counted, gains), shared_out(counted, losses)
    return {player: won.get(player, 0) - lost.get(player, 0) for player in people}


def shared_out(chips: int, weights: dict[PlayerId, int]) -> dict[PlayerId, int]:
    """In proportion, and to the last chip."""
    shares, rest = {}, sum(weights.values())
    for player, weight in weights.items():
        shares[player] = chips * weight // rest
        chips, rest = chips - shares[player], rest - weight
    return shares
