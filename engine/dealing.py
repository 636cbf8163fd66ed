"""Starting a hand: who is in it, who deals, and from which deck."""

from msgspec.structs import replace

from engine import bank, betting, turns
from engine.commands import Deal
from engine.deck import MOST_CUTS, deal_cards, seal
from engine.draft import Draft
from engine.hand import PlayerId
from engine.rebuys import computer_rebuys
from engine.refusal import Reason, Refused
from engine.waiting import ready_players


def deal(draft: Draft, command: Deal) -> None:
    table = draft.table
    if command.player is not None:
        draft.require_seated(command.player)
    by_press = table.needs_deal and table.svara is None
    if (
        command.after_hand != table.number
        or table.live_hand
        or (table.svara and table.svara.waiting)
        or by_press != (command.player is not None)
    ):
        raise Refused(Reason.STALE)

    players = _gather(draft)
    seats = sorted(table.seated(), key=lambda seat: seat.order)
    dealt = [seat for seat in seats if seat.player in players]
    if table.dealer_order:
        dealer = next((at for at, seat in enumerate(dealt) if seat.order > table.dealer_order), 0)
    else:
        dealer = int.from_bytes(command.entropy[32:]) % len(dealt)
    stacks = [
        (seat.player, draft.group.accounts[seat.player].chips, cards)
        for seat, cards in zip(dealt, deal_cards(table.next_deck, len(dealt)), strict=True)
    ]
    carried = sum(draft.table.staked.values())
    hand = betting.deal(draft.group.rules_at(table), stacks, dealer, carried)

    draft.edit_group(hands=draft.group.hands + 1)
    draft.edit_table(
        seats=tuple(seats),
        number=table.number + 1,
        serial=draft.group.hands,
        deck=table.next_deck,
        next_deck=seal(command.entropy[:32]),
        dealer_order=dealt[dealer].order,
        svara=None,
        needs_deal=False,
        quiet_hands=1 if by_press else table.quiet_hands + 1,
    )
    turns.advance(draft, hand)


def cut(draft: Draft, word: str) -> None:
    deck = draft.table.next_deck
    if len(deck.words) >= MOST_CUTS:
        raise Refused(Reason.TOO_MANY_CUTS)
    draft.edit_table(next_deck=replace(deck, words=(*deck.words, word)))


def _gather(draft: Draft) -> list[PlayerId]:
    """The players of the next hand, once they have bought in or topped up."""
    if svara := draft.table.svara:
        bank.stake(draft, dict.fromkeys(svara.buyers, svara.price))
        return [*svara.tied, *svara.buyers]
    players = ready_players(draft.group, draft.table, draft.now)
    if not players:
        raise Refused(Reason.TOO_FEW_PLAYERS)
    for player in players:
        if computer_rebuys(draft.group, draft.table, player, draft.now):
            bank.top_up(draft, player)
    return players
