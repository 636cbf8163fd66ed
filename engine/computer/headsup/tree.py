"""The lines of play that one solve weighs.

Sound play is nearly all least amounts: a strong hand gains most by raising as often as it can,
and each raise lets more bluffs come along. So a tree is deep and narrow. Every line goes on by
opening and raising, and the room that is left goes to the other moves, nearest the root first.

The figures were tuned with `python -m tests.bench.attack --attackers tree`.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from math import inf

from engine.computer.headsup.cfr import Ending, Turn
from engine.hand.betting import play
from engine.hand.legal import is_decided, legal_moves
from engine.hand.moves import Kind, Move, Option
from engine.hand.state import Hand, HandPlayer

_LONGEST = 14  # moves, after which both head for the showdown
# How much a move is wanted, beside a call that puts the showdown off.
_ALWAYS, _RERAISE = inf, 0.15
_LATER = 0.6  # for each move that leads to it
_RIVALS = 1.3  # a rival's move that is left out flatters the hero, who then walks into it
_ODD_LINE = 0.3  # the power of its own want by which a move passes it on
# Amounts, in banks.
_LEAST_RAISE, _MIDDLING, _LARGEST = 0.15, 0.5, 2


@dataclass(eq=False)
class Node(Turn):
    hand: Hand
    depth: int
    moves: list[Move] = field(default_factory=list)


class Tree:
    """Player 0 is `hero`. Gains count from the root, in its banks, less half a bank each."""

    def __init__(self, hand: Hand, hero: int, room: float, also: Move | None = None) -> None:
        self._hand, self._hero, self._size, self._order = hand, hero, 0, count()
        self._wanted: list[tuple[float, int, Node, Move, float]] = []
        self.root = self._node(hand, 0, 1)
        if also:
            self._add(self.root, also, _LATER)
        while self._wanted and self._size < room:
            self._add(*heapq.heappop(self._wanted)[2:])

    def _node(self, hand: Hand, depth: int, weight: float) -> Node:
        node = Node(int(hand.turn != self._hero), [], hand, depth)
        for move, want in _menu(node):
            after = _LATER * weight * min(1, want) ** _ODD_LINE
            if want == _ALWAYS or not depth:
                self._add(node, move, after)
            else:
                urgency = weight * want * _RIVALS**node.player
                heapq.heappush(self._wanted, (-urgency, next(self._order), node, move, after))
        return node

    def _add(self, node: Node, move: Move, weight: float) -> None:
        if move in node.moves:
            return
        self._size += 1
        node.moves.append(move)
        if move.kind is Kind.FOLD:
            taken = node.hand.bank * node.player
            node.after.append(self._ending(node.hand, taken, taken))
        elif is_decided(hand := play(node.hand, move)):
            node.after.append(self._ending(hand, *takings(hand, self._hero)))
        else:
            node.after.append(self._node(hand, node.depth + 1, weight))

    def _ending(self, hand: Hand, losing: int, winning: int) -> Ending:
        paid = hand.players[self._hero].paid - self._hand.players[self._hero].paid
        bank = self._hand.bank
        return Ending((losing - paid) / bank - 0.5, (winning - paid) / bank - 0.5)


def usual_moves(hand: Hand) -> list[Move]:
    """Those that a tree has for its hero at its root."""
    return [move for move, _ in _menu(Node(0, [], hand, 0))]


def other_of(hand: Hand, seat: int) -> int:
    """The other of the two who are left."""
    return next(other for other in hand.left_of(seat) if not hand.players[other].folded)


def takings(hand: Hand, seat: int) -> tuple[int, int]:
    """What a seat gets from a showdown of two, with the worse cards and with the better."""

    def won(winner: HandPlayer, loser: HandPlayer) -> int:
        if winner.chips or (not loser.chips and loser.paid <= winner.paid):
            return hand.bank
        return hand.carried + sum(min(player.paid, winner.paid) for player in hand.players)

    me, rival = hand.players[seat], hand.players[other_of(hand, seat)]
    return hand.bank - won(rival, me), won(me, rival)


def _menu(node: Node) -> Iterator[tuple[Move, float]]:
    hand, goes_on = node.hand, node.depth < _LONGEST
    offers = legal_moves(hand)
    may_ask = any(offer.kind in (Kind.DECLARE, Kind.COMPARE) for offer in offers)
    for offer in offers:
        least, want = Move(offer.kind, offer.low), _ALWAYS
        if offer.kind is Kind.RAISE:
            least = _sized(hand, offer, _LEAST_RAISE)
            want = _RERAISE if may_ask and hand.log[-1].kind is Kind.RAISE else _ALWAYS
        elif offer.kind is Kind.CALL and may_ask:
            want = 1
        if goes_on or (want == _ALWAYS and offer.kind is not Kind.RAISE):
            yield least, want
        if goes_on and least.amount < offer.high:
            yield from _larger(node, offer, least)


def _larger(node: Node, offer: Option, least: Move) -> Iterator[tuple[Move, float]]:
    """They matter where few raises fit under the most that can be paid."""
    bank = node.hand.bank
    middling, most = _sized(node.hand, offer, _MIDDLING), _sized(node.hand, offer, inf)
    want = min(1, bank / most.amount) ** 0.85 / (2 if offer.kind is Kind.RAISE else 1)
    if least.amount < most.amount <= _LARGEST * bank:
        yield most, _ALWAYS if offer.kind is Kind.DECLARE and most.amount <= bank else want
    if 1.5 * least.amount <= middling.amount <= most.amount / 1.4 and (node.player or want > 0.2):
        yield middling, 0.7 * want


def _sized(hand: Hand, offer: Option, banks: float) -> Move:
    """In whole minimums, as a person would bet, and no more than the rival can match."""
    assert hand.turn is not None
    me, rival = hand.players[hand.turn], hand.players[other_of(hand, hand.turn)]
    matched, unit = rival.chips + max(0, rival.paid - me.paid), hand.rules.minimum
    wanted = unit * round(min(banks * hand.bank, offer.high + unit) / unit)
    return Move(offer.kind, max(offer.low, min(wanted, matched, offer.high)))
