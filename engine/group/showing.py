"""Showing one's cards by choice, from the end of a hand until the next one ends."""

from engine.group.commands import ShowCards
from engine.group.draft import Draft
from engine.group.events import CardsShown
from engine.group.state import LastHand, Table
from engine.hand.deck import open_deck
from engine.hand.moves import PlayerId
from engine.hand.views import hand_record
from engine.refusal import Reason, Refused
from engine.values import replace


def last_hand(table: Table) -> LastHand | None:
    """The table's finished hand, if it has one."""
    hand = table.hand
    if hand is None or hand.turn is not None or table.deck is None:
        return None
    shown = hand_record(hand).shown
    unshown = {seat: p.cards for seat, p in enumerate(hand.players) if seat not in shown}
    players = tuple(player.id for player in hand.players)
    return LastHand(table.number, table.serial, table.deck, players, unshown)


def hand_to_show(table: Table, player: PlayerId) -> int | None:
    last = last_hand(table) or table.last_hand
    is_hidden = last and any(last.players[seat] == player for seat in last.unshown)
    return last.number if last and is_hidden else None


def show_cards(draft: Draft, command: ShowCards) -> None:
    table = draft.table
    last = last_hand(table) or table.last_hand
    if last is None or last.number != command.hand:
        raise Refused(Reason.TOO_LATE_TO_SHOW)
    if command.player not in last.players:
        raise Refused(Reason.NOT_IN_HAND)
    seat = last.players.index(command.player)
    if seat not in last.unshown:
        raise Refused(Reason.ALREADY_SHOWN)

    if table.hand and last.number == table.number:
        players = list(table.hand.players)
        players[seat] = replace(players[seat], revealed=True)
        draft.table = replace(table, hand=replace(table.hand, players=tuple(players))).redrawn()
    else:
        unshown = {other: cards for other, cards in last.unshown.items() if other != seat}
        draft.table = replace(table, last_hand=replace(last, unshown=unshown))
    salted = open_deck(last.deck, len(last.players), [seat]).seats[seat]
    draft.events.append(
        CardsShown(table.id, last.number, last.serial, seat, last.unshown[seat], salted)
    )
