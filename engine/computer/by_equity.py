"""Playing any hand, with any number in it, by its equity against the rivals' ranges."""

import random

from engine.computer.equity import bank_share, pots_up_to
from engine.computer.holdings import Floats, holdings
from engine.computer.moves import blind_or_skip, credit, nearest, open_up, option, tidy
from engine.computer.ranges import Wager, read_ranges
from engine.computer.styles import Style
from engine.games.game import Betting
from engine.hand.moves import Kind, Move
from engine.hand.views import HandView, OwnView


def equity_move(view: OwnView, rng: random.Random, style: Style) -> Move:
    hand, game = view.hand, view.hand.rules.game
    if view.cards is None:
        return blind_or_skip(hand, style.blind_share * hand.bank / len(hand.players))
    held, ranges, rivals = holdings(game).class_of(view.cards), read_ranges(hand), _rivals(view)
    share = bank_share(held, ranges[rivals], game, hand.rules.ranking)

    lifts = _lifts(view, rng, style)
    for move in lifts:
        wager = Wager(move.amount, hand.bank, len(rivals))
        if share > wager.bar(style.lift_from(move.kind), style.lift_rise):
            return move
    # Who may open or compare never just calls, so a table of computers cannot call round for ever.
    staying = open_up(hand)
    if _pays(view, staying, held, ranges, style):
        return staying
    can_all_fold = all(hand.players[seat].chips for seat in rivals)
    if lifts and can_all_fold and rng.random() < style.bluffs * share * (len(rivals) + 1):
        return lifts[0]
    return Move(Kind.FOLD)


def _rivals(view: OwnView) -> list[int]:
    """The unfolded others, in the order that they will move."""
    players = view.hand.players
    seats = ((view.seat + step) % len(players) for step in range(1, len(players)))
    return [seat for seat in seats if not players[seat].folded]


def _lifts(view: OwnView, rng: random.Random, style: Style) -> list[Move]:
    """Ways to lift the stake, boldest first. The size is drawn blind, so it tells little."""
    hand = view.hand
    richest = max(hand.players[seat].chips + credit(hand, seat) for seat in _rivals(view))
    wanted = min(richest, tidy(hand, style.size * rng.uniform(0.5, 1.5) * hand.bank))
    offers = option(hand, Kind.RAISE, Kind.BET), option(hand, Kind.DECLARE)
    amounts = max(wanted, 2 * hand.stake), 2 * hand.stake
    paid = credit(hand, view.seat)
    moves = [nearest(offer, amount - paid) for amount in amounts for offer in offers if offer]
    return [move for move in moves if paid + move.amount > hand.stake and richest > hand.stake]


def _pays(view: OwnView, move: Move, held: int, ranges: Floats, style: Style) -> bool:
    """Whether staying in by `move` should bring back more than it costs."""
    hand, rivals = view.hand, _rivals(view)
    players, me = hand.players, hand.players[view.seat]
    to_answer, cost = _to_answer(hand, rivals, move), move.amount
    if not to_answer and hand.opener is None:
        stakes = 1.0  # the showdown follows
    elif move.kind is Kind.CALL:
        stakes = style.to_call if hand.opener is None else style.to_answer
    else:
        stakes = style.to_bet_or_ask
    needed = min(me.chips, cost * stakes)

    # Pot by pot, since an all-in player, ourselves included, plays for only part of the bank.
    paid = [float(player.paid) for player in players]
    paid[view.seat] += cost
    for seat in to_answer:
        paid[seat] += min(players[seat].chips, style.company * (hand.stake - credit(hand, seat)))
    top = paid[view.seat] if cost == me.chips else max(paid)
    pots = pots_up_to(top, paid, hand.carried, {seat: not players[seat].chips for seat in rivals})
    game, ranking = hand.rules.game, hand.rules.ranking
    return sum(pot * bank_share(held, ranges[seats], game, ranking) for pot, seats in pots) > needed


def _to_answer(hand: HandView, rivals: list[int], move: Move) -> list[int]:
    """The rivals who must pay again or fold before there can be a showdown."""
    if hand.opener in rivals:
        rivals = rivals[: rivals.index(hand.opener)]
    rivals = [seat for seat in rivals if hand.players[seat].chips]
    if move.kind is Kind.COMPARE:
        return rivals[:-1]  # the last is on our right, and meets us for nothing
    if hand.rules.game.betting is Betting.LEVEL:
        return [seat for seat in rivals if credit(hand, seat) < hand.stake]
    return rivals
