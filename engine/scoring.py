"""What three cards are worth."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache

from engine.cards import DECK, JOKER, VALUES, Card
from engine.rules import Ranking

_JOKER_VALUE = 11


class Combination(StrEnum):
    THREE_OF_A_KIND = "three of a kind"
    THREE_OF_A_SUIT = "three of a suit"
    TWO_ACES = "two aces"
    TWO_OF_A_SUIT = "two of a suit"
    HIGH_CARD = "high card"


@dataclass(frozen=True, order=True)
class Score:
    """A hand's worth. Scores compare by class, then by points; equal scores tie."""

    _tier: int = field(repr=False)
    points: int
    combination: Combination = field(compare=False)


def score(hand: Iterable[Card]) -> Score:
    """Score three cards from `parse_hand` as the best thing they can be."""
    return _score(tuple(sorted(hand)))


def strength(hand: Iterable[Card], ranking: Ranking) -> int:
    """A number that orders hands under a table's ranking."""
    worth = score(hand)
    return worth.points if ranking is Ranking.POINTS else 100 * worth._tier + worth.points


@cache
def _score(hand: tuple[Card, ...]) -> Score:
    if len(hand) != 3 or len(set(hand).intersection(DECK)) != 3:
        raise ValueError("a hand is three different cards of the deck: use parse_hand")
    plain = [card for card in hand if card != JOKER]
    ranks = [card[:-1] for card in plain]
    if len(set(ranks)) == 1:
        return Score(2, 3 * VALUES[ranks[0]], Combination.THREE_OF_A_KIND)

    suits = defaultdict[str, list[int]](list)
    for card in plain:
        suits[card[-1]].append(VALUES[card[:-1]])
    best = max(suits.values(), key=sum) + [_JOKER_VALUE] * (JOKER in hand)
    if len(best) == 3:
        return Score(1, sum(best), Combination.THREE_OF_A_SUIT)
    if ranks.count("A") == 2:
        return Score(0, 2 * VALUES["A"], Combination.TWO_ACES)
    if len(best) == 2:
        return Score(0, sum(best), Combination.TWO_OF_A_SUIT)
    return Score(0, best[0], Combination.HIGH_CARD)
