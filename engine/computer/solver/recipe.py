"""How each book is made. `python -m tests.bench.tune_recipe` tries other settings."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.computer.book.pages import CROWD, HEADS_UP


class Sampling(NamedTuple):
    """Where a walk spends its time."""

    thrift: float = 8.0  # a line is followed about this much less often than it is played
    growth: float = 0.8  # and more often by this power of the stake, in first banks
    curiosity: float = 0.2  # how often a learner tries a move that it never plays
    stray: float = 0.2  # what a lesson counts for after such a move
    tremble: float = 0.003  # the attacker makes every move at least this often
    attention: float = 0.02  # and each is followed as if it were made at least this often
    odd: float = 0.2  # how many of the attacker's amounts slip off the menu


@dataclass(frozen=True)
class Course:
    """One run of self-play."""

    hands: int
    seats: tuple[int, ...]  # each hand is dealt to one of these numbers
    ripe: tuple[int, int]  # the lessons that earn a key a page: at the default table, and any other
    pages: int  # the most that it adds to the book
    sampling: Sampling = Sampling()  # noqa: RUF009
    # Plays the default table alone, follows nearly every line, and adds only the fullest pages.
    thorough: bool = False


_EVERY_LINE = Sampling(thrift=0.005, curiosity=1.0, stray=1.0, tremble=0.0003, odd=0.0)
_CROWDS = (*[3] * 20, *[4] * 7, *[5] * 14, 6, 6, 6, 7, 8, 9, 10, 11)

# Where two courses have a page for one key, the later wins.
RECIPES = {
    HEADS_UP: (
        Course(305_000, seats=(2,), ripe=(8, 30), pages=70_000),
        Course(2190, seats=(2,), ripe=(1, 1), pages=200_000, sampling=_EVERY_LINE, thorough=True),
    ),
    CROWD: (Course(742_000, seats=_CROWDS, ripe=(40, 120), pages=70_000),),
}
