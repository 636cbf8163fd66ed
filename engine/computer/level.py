"""How well a computer plays. Kept apart so that seating one does not load NumPy."""

from enum import StrEnum

from engine.games.seka33 import SEKA33
from engine.hand.replay import is_heads_up, is_whole
from engine.hand.views import HandView


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def solves(level: Level, hand: HandView) -> bool:
    """Whether this turn is solved, which takes a hundred times as long as any other."""
    is_choice = len(hand.options) > 1
    return (
        level is Level.HARD
        and hand.rules.game is SEKA33
        and is_heads_up(hand)
        and is_choice
        and is_whole(hand)
    )
