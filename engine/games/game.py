"""What makes one game differ from another."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import combinations

from engine.games.cards import VALUES, Card, Cards, read_cards
from engine.games.score import Combination, Ranking, Score, ScoredCards


class Betting(Enum):
    """How a hand comes to its showdown."""

    OPEN = auto()  # each turn costs the whole stake, until someone opens
    LEVEL = auto()  # the stake is a total, and the hand ends when all have reached it
    DUEL = auto()  # each turn costs the whole stake, and a Compare puts one of two out


class BuyIn(Enum):
    """What a seat in a svara costs."""

    HALF_THE_BANK = auto()
    TIED_SHARE = auto()  # the bank divided by the number who tied


@dataclass(frozen=True, eq=False)
class Game:
    key: str
    deck: tuple[Card, ...]
    joker: Card
    about_deck: str  # for the library's error messages
    scorer: Callable[[tuple[Card, ...]], Score]  # is given the cards sorted, so it can cache
    examples: dict[str, str]  # of each combination, best first: a hand, and the range of points
    most_players: int
    betting: Betting
    buy_in: BuyIn = BuyIn.HALF_THE_BANK
    ranking_applies: bool = False  # hands have classes, which the `ranking` setting may ignore

    def svara_parts(self, tied: int) -> int:
        """A seat in a svara costs one of this many parts of the bank."""
        return tied if self.buy_in is BuyIn.TIED_SHARE else 2

    def svara_price(self, bank: int, tied: int) -> int:
        return -(-bank // self.svara_parts(tied))

    def parse_hand(self, text: str) -> Cards:
        cards = read_cards(text)
        for card in cards:
            if card not in self.deck:
                raise ValueError(f"{card!r} in {text!r} is no card: {self.about_deck}")
        if len(cards) != 3:
            raise ValueError(f"a hand is three cards, and {text!r} has {len(cards)}")
        if len(set(cards)) != 3:
            raise ValueError(f"{text!r} holds the same card twice")
        return cards[0], cards[1], cards[2]

    def score(self, cards: Iterable[Card]) -> Score:
        return self.scorer(tuple(sorted(cards)))

    def strength(self, cards: Iterable[Card], ranking: Ranking) -> int:
        """A number that orders hands under a table's ranking."""
        worth = self.score(cards)
        return worth.points if ranking is Ranking.POINTS else 100 * worth._tier + worth.points

    def scored(self, cards: Cards, ranking: Ranking) -> ScoredCards:
        return _scored(self, cards, ranking)

    def counting(self, cards: Cards) -> list[Card]:
        """Those of the three that make its points."""
        plain = [card for card in cards if card != self.joker]
        highest = max(plain, key=lambda card: VALUES[card[:-1]])
        match self.score(cards).combination:
            case Combination.HIGH_CARD:
                return [highest]
            case Combination.TWO_OF_A_SUIT if self.joker in cards:
                return [highest, self.joker]
            case Combination.TWO_OF_A_SUIT:
                return [card for card in cards if [c[-1] for c in cards].count(card[-1]) == 2]
            case Combination.TWO_ACES | Combination.TWO_SEVENS:
                return [card for card in cards if [c[:-1] for c in cards].count(card[:-1]) == 2]
        return list(cards)

    def ranking_table(self) -> list[tuple[ScoredCards, str]]:
        """An example of each combination, best first, with its range of points."""
        return [
            (self.scored(self.parse_hand(text), Ranking.CLASS), points)
            for text, points in self.examples.items()
        ]


@lru_cache(maxsize=8192)
def _scored(game: Game, cards: Cards, ranking: Ranking) -> ScoredCards:
    worth, rank = game.score(cards), game.strength(cards, ranking)
    everyone = _all_strengths(game, ranking)
    beats = bisect_left(everyone, rank) / len(everyone)
    return ScoredCards(
        cards, worth.points, worth.combination, worth._terms, game.joker in cards, rank, beats
    )


@cache
def _all_strengths(game: Game, ranking: Ranking) -> list[int]:
    return sorted(game.strength(cards, ranking) for cards in combinations(game.deck, 3))
