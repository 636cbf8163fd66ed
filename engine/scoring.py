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


_TIERS = {Combination.THREE_OF_A_KIND: 2, Combination.THREE_OF_A_SUIT: 1}


@dataclass(frozen=True, order=True)
class Score:
    """A hand's worth. Scores compare by class, then by points; equal scores tie."""

    _tier: int = field(repr=False)
    points: int
    combination: Combination = field(compare=False)
    _terms: tuple[int, ...] = field(compare=False, repr=False)


def score(hand: Iterable[Card]) -> Score:
    """Score three cards from `parse_hand` as the best thing they can be."""
    return _score(tuple(sorted(hand)))


def strength(hand: Iterable[Card], ranking: Ranking) -> int:
    """A number that orders hands under a table's ranking."""
    worth = score(hand)
    return worth.points if ranking is Ranking.POINTS else 100 * worth._tier + worth.points


def terms(hand: Iterable[Card]) -> tuple[int, ...]:
    """The values that add up to a hand's points."""
    return score(hand)._terms


def _worth(combination: Combination, values: list[int]) -> Score:
    return Score(_TIERS.get(combination, 0), sum(values), combination, tuple(values))


@cache
def _score(hand: tuple[Card, ...]) -> Score:
    if len(hand) != 3 or len(set(hand).intersection(DECK)) != 3:
        raise ValueError("a hand is three different cards of the deck: use parse_hand")
    plain = [card for card in hand if card != JOKER]
    ranks = [card[:-1] for card in plain]
    if len(set(ranks)) == 1:
        return _worth(Combination.THREE_OF_A_KIND, 3 * [VALUES[ranks[0]]])

    suits = defaultdict[str, list[int]](list)
    for card in plain:
        suits[card[-1]].append(VALUES[card[:-1]])
    best = max(suits.values(), key=sum) + [_JOKER_VALUE] * (JOKER in hand)
    if len(best) == 3:
        return _worth(Combination.THREE_OF_A_SUIT, best)
    if ranks.count("A") == 2:
        return _worth(Combination.TWO_ACES, 2 * [VALUES["A"]])
    return _worth(Combination.TWO_OF_A_SUIT if len(best) == 2 else Combination.HIGH_CARD, best)
