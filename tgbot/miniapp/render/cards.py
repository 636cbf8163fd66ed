"""Three cards, as a page draws them."""

from functools import lru_cache
from typing import Any

from engine.games.game import Game
from engine.games.score import ScoredCards
from tgbot.languages.language import Language
from tgbot.play.text import words

Json = dict[str, Any]


@lru_cache(maxsize=2048)
def faces(_: Language, game: Game, hand: ScoredCards) -> Json:
    return {
        "cards": hand.cards,
        "counting": [card in game.counting(hand.cards) for card in hand.cards],
        "joker": [card == game.joker for card in hand.cards],
        "points": hand.points,
        "worth": _(words.COMBINATIONS[hand.combination]),
    }
