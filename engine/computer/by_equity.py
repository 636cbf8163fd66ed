"""Playing any hand, with any number in it, by its equity against the rivals' ranges."""

import random

from engine.computer.equity import bank_share
from engine.computer.holdings import Floats, holdings
from engine.computer.moves import blind_or_skip, nearest, open_up, option, tidy
from engine.computer.ranges import Wager, read_ranges
from engine.hand import Kind, Move
from engine.hand_view import View

_BLIND_SHARE = 0.5  # of each player's part of the bank
# The share needed to lift the stake, as `Wager.bar` takes it. A raise needs more than an opening
# does, because it is paid again when the rival opens.
_OPEN_FROM = 0.25
_BET_FROM = 0.3
_RAISE_FROM = 0.5
_RISE = 0.4
_SIZE = 0.6  # of the bank, on average
_BLUFFS = 0.08  # how often a hand not worth staying with lifts the stake instead, heads-up
_SECOND_TURN = 0.8  # how much of a second stake to allow for, when the cards are not yet asked for
_COMPANY = 0.6  # how many stakes a rival who is yet to answer adds to the bank
_CAUTION = 1.0  # what the takings must exceed the cost by


def equity_move(view: View, rng: random.Random) -> Move:
    hand = view.hand
    if view.cards is None:
        return blind_or_skip(hand, _BLIND_SHARE * hand.bank / len(hand.players))
    held, ranges, rivals = holdings().class_of(view.cards), read_ranges(hand), _rivals(view)
    share = bank_share(held, ranges[rivals], hand.rules.ranking)

    lifts = _lifts(view, rng)
    for move in lifts:
        start = {Kind.DECLARE: _OPEN_FROM, Kind.BET: _BET_FROM, Kind.RAISE: _RAISE_FROM}[move.kind]
        if share > Wager(move.amount, hand.bank, len(rivals)).bar(start, _RISE):
            return move
    # Who may open never just calls, so a table of computers cannot call round for ever.
    staying = open_up(hand)
    if _pays(view, staying, held, ranges):
        return staying
    can_all_fold = all(hand.players[seat].chips for seat in rivals)
    if lifts and can_all_fold and rng.random() < _BLUFFS / len(rivals) ** 2:
        return lifts[0]
    return Move(Kind.FOLD)


def _rivals(view: View) -> list[int]:
    """The unfolded others, in the order that they will move."""
    players = view.hand.players
    seats = ((view.seat + step) % len(players) for step in range(1, len(players)))
    return [seat for seat in seats if not players[seat].folded]


def _lifts(view: View, rng: random.Random) -> list[Move]:
    """Ways to lift the stake, boldest first. The size is drawn blind, so it tells little."""
    hand = view.hand
    richest = max(hand.players[seat].chips for seat in _rivals(view))
    wanted = min(richest, tidy(hand, _SIZE * rng.uniform(0.5, 1.5) * hand.bank))
    offers = option(hand, Kind.RAISE, Kind.BET), option(hand, Kind.DECLARE)
    amounts = max(wanted, 2 * hand.stake), 2 * hand.stake
    moves = [nearest(offer, amount) for amount in amounts for offer in offers if offer]
    return [move for move in moves if move.amount > hand.stake and richest > hand.stake]


def _pays(view: View, move: Move, held: int, ranges: Floats) -> bool:
    """Whether staying in by `move` should bring back more than it costs."""
    hand, rivals = view.hand, _rivals(view)
    players, me = hand.players, hand.players[view.seat]
    to_answer = rivals[: rivals.index(hand.opener)] if hand.opener in rivals else rivals
    to_answer = [seat for seat in to_answer if players[seat].chips]
    is_last_turn = move.kind is Kind.DECLARE or hand.opener is not None or not to_answer
    cost = min(me.chips, move.amount * (1 if is_last_turn else 1 + _SECOND_TURN))

    paid = [float(player.paid) for player in players]
    paid[view.seat] += cost
    for seat in to_answer:
        paid[seat] += min(players[seat].chips, _COMPANY * max(cost, hand.stake))
    top = paid[view.seat] if cost == me.chips else max(paid)
    takings = below = 0.0
    for cut in sorted({min(top, paid[seat]) for seat in rivals if not players[seat].chips} | {top}):
        contenders = [seat for seat in rivals if players[seat].chips or paid[seat] >= cut]
        total = hand.carried + sum(min(chips, cut) for chips in paid)
        takings += (total - below) * bank_share(held, ranges[contenders], hand.rules.ranking)
        below = total
    return takings > _CAUTION * cost
