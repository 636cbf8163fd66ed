"""Find a player's cards in a finished hand, for the coach alone."""

from typing import NamedTuple

from engine.games.cards import Cards
from engine.group.showing import last_hand
from engine.group.state import Group
from engine.hand.moves import PlayerId
from engine.hand.replay import is_whole
from engine.hand.views import HandView, recorded_view
from tgbot.core.questions import Unanswered, Why, has_moved
from tgbot.core.stored.history import PastHand


class Case(NamedTuple):
    hand: HandView
    seat: int
    cards: Cards


def case_of(group: Group, past: PastHand, player: PlayerId) -> Case:
    """Raises `Unanswered`. Unshown cards are at hand while they could still be shown."""
    hand = recorded_view(past.hand)
    seat = hand.seat_of(player)
    if seat is None:
        raise Unanswered(Why.NOT_DEALT_IN)
    if not is_whole(hand):
        raise Unanswered(Why.TOO_LONG)
    if not has_moved(hand, seat):
        raise Unanswered(Why.NO_MOVE)
    if cards := past.hand.shown.get(seat):
        return Case(hand, seat, cards)
    for table in group.tables:
        last = last_hand(table) or table.last_hand
        if last and last.serial == past.serial and seat in last.unshown:
            return Case(hand, seat, last.unshown[seat])
    raise Unanswered(Why.CARDS_GONE)
