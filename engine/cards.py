"""The 33 cards, and reading them from text."""

import re
from typing import NewType

Card = NewType("Card", str)
"""A rank followed by a suit, as players read it: `A♠`, `10♥`."""

Cards = tuple[Card, Card, Card]

SUITS = "♠♥♦♣"
VALUES = {"7": 7, "8": 8, "9": 9, "10": 10, "J": 10, "Q": 10, "K": 10, "A": 11}
JOKER = Card("6♣")
DECK = (*(Card(rank + suit) for suit in SUITS for rank in VALUES), JOKER)

_LONGEST_TEXT = 100
# Phones put a variation selector after a suit to draw it as an emoji.
_SPELLINGS = str.maketrans("SHDC♤♡♢♧", SUITS * 2, "\ufe0e\ufe0f")
_WORD = re.compile(rf"[^\s,{SUITS}]*[{SUITS}]|[^\s,]+")


def parse_hand(text: str) -> Cards:
    """Read three cards such as `A♠ 10♥ 6♣` or `As Th 6c`.

    Raises `ValueError` for anything but three different cards of the deck.
    """
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise ValueError("a hand is a short text such as 'A♠ 10♥ 6♣' or 'As 10h 6c'")
    words = _WORD.findall(text.upper().translate(_SPELLINGS))
    cards = [Card(re.sub("^T", "10", word)) for word in words]
    for card in cards:
        if card not in DECK:
            raise ValueError(f"{card!r} in {text!r} is no card: Seka has 7 to A, and the 6♣")
    if len(cards) != 3:
        raise ValueError(f"a hand is three cards, and {text!r} has {len(cards)}")
    if len(set(cards)) != 3:
        raise ValueError(f"{text!r} holds the same card twice")
    return cards[0], cards[1], cards[2]
