"""The rules of Seka, with no I/O, clock or global randomness.

The names in `__all__` are public and keep working in every release. The submodules are private
to this project and may change at any time.
"""

from engine.cards import parse_hand
from engine.scoring import Score, score

__all__ = ["Score", "parse_hand", "score"]
