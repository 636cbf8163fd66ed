"""Replaying a real hand as spots: as it was, and as a book reads its amounts."""

import random

from engine.computer.book import spot as s
from engine.computer.book.betting import end_blinds, make_offers, new_spot, play
from engine.computer.book.menu import FOLD, LIFT, OPEN, STAY
from engine.computer.book.spot import Spot, at
from engine.computer.book.translation import follow, readings
from engine.hand.moves import Kind, Played
from engine.hand.views import HandView

_WINDOW = 44  # the latest moves that are replayed, which bounds the time that a decision takes
_LADDERS = {Kind.BLIND: LIFT, Kind.BET: LIFT, Kind.RAISE: LIFT, Kind.DECLARE: OPEN}


def _opening(hand: HandView) -> tuple[Spot, tuple[Played, ...]]:
    """A spot, and the moves that lead from it to the present."""
    log, rules = hand.log[-_WINDOW:], hand.rules
    chips = [player.chips + player.paid for player in hand.players]
    spot = new_spot(chips, rules.minimum, rules.maximum, hand.carried, hand.dealer)
    if hand.moves == len(log):
        return spot, log

    for seat, player in enumerate(hand.players):
        since = [played for played in log if played.seat == seat]
        paid = player.paid - sum(played.amount for played in since)
        spot[s.BANK] += paid - spot[at(seat) + s.PAID]
        spot[at(seat) + s.CHIPS], spot[at(seat) + s.PAID] = chips[seat] - paid, paid
        spot[at(seat) + s.FOLDED] = int(player.folded and not since)
        spot[at(seat) + s.WAGERED], spot[at(seat) + s.SPENT], spot[at(seat) + s.WAGERS] = 1, paid, 2
    stakes = (played.amount for played in log if played.kind not in (Kind.FOLD, Kind.ALL_IN))
    spot[s.STAKE], spot[s.FULL_BET], spot[s.BLINDS_OPEN] = next(stakes), 1, 0
    spot[s.TURN] = log[0].seat
    make_offers(spot)
    return spot, log


def replay(hand: HandView, rng: random.Random) -> tuple[Spot, Spot]:
    """The present turn as it is, and as it is read."""
    real, log = _opening(hand)
    read = real.copy()
    for played in log:
        if played.kind is not Kind.BLIND:
            _look(real, read)
        if played.kind is not Kind.SKIP:
            ladder = _LADDERS.get(played.kind, FOLD if played.kind is Kind.FOLD else STAY)
            likelier, other, chance = readings(real, ladder, played.amount)
            play(real, likelier, played.amount)
            follow(read, other if chance < 1 and rng.random() > chance else likelier, real)
    if not hand.blinds_open:
        _look(real, read)
    return real, read


def _look(*spots: Spot) -> None:
    """Blinds can end with no Skip in the log: by an early look, a fold, or a bet made at once."""
    for spot in spots:
        if spot[s.BLINDS_OPEN]:
            end_blinds(spot)
