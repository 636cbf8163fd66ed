"""The rules of Seka, with no clock or global randomness. docs/library.md shows how to use them.

The names in `__all__` are public and keep working in every release. The submodules are private
to this project and may change at any time.
"""

from engine.games.score import Score
from engine.library import DealtHand, Verdict, computer_move, deal_hand, parse_hand, review, score

__all__ = [
    "DealtHand",
    "Score",
    "Verdict",
    "computer_move",
    "deal_hand",
    "parse_hand",
    "review",
    "score",
]
