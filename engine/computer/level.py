"""How well a computer plays. Kept apart so that seating one does not load NumPy."""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
