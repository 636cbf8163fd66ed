"""Measure what the coach's advice is worth to `easy`, on duplicate deals.

Run as `python -m tests.bench.coach`. It exits with 1 unless the advice clearly gains at each table.
"""

import argparse
import sys
from dataclasses import dataclass

from engine.coach.review import verdict_on
from engine.computer.level import Level
from engine.games import GAMES
from engine.hand.moves import Played
from engine.hand.replay import Step, replay
from tests.bench.arena.duplicate import Result, duplicate_gains
from tests.bench.arena.rivals import Computer, as_move, in_words, view_of

EASY, NORMAL, HARD = (Computer(level) for level in Level)
# Game, rival, seats, deals.
TABLES = (
    ("seka33", NORMAL, 2, 600),
    ("seka33", HARD, 2, 3000),
    ("seka33", NORMAL, 5, 80),
    ("svara32", NORMAL, 3, 120),
    ("seka21", NORMAL, 3, 120),
    ("seka36", NORMAL, 5, 150),
)


@dataclass
class Coached:
    """Plays as `easy`, but takes the coach's move in place of each that it calls a mistake."""

    effort: float = 1
    moves: int = 0
    mistakes: int = 0
    buys = EASY.buys

    def move(self, hand, rng):
        move, view = as_move(*EASY.move(hand, rng)), view_of(hand)
        past, now = replay(view.hand)
        step = Step(now, Played(view.seat, move.kind, move.amount))
        verdict = verdict_on((*past, step), view.cards or (), self.effort)
        self.moves += 1
        self.mistakes += verdict.mistake is not None
        return in_words(verdict.advice.best if verdict.mistake else move)


def measure(coached, key, rival, seats, deals, seed="coach"):
    """What `easy` wins alone, and how much more with the coach."""
    alone, helped = (
        duplicate_gains(hero, rival, seats, deals, seed, GAMES[key]) for hero in (EASY, coached)
    )
    return Result.of(alone), Result.of([b - a for a, b in zip(alone, helped, strict=True)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    scale, missed = parser.parse_args().scale, False
    print("Antes that easy wins a hand alone, and how many more when coached, with 95% intervals")
    for key, rival, seats, deals in TABLES:
        coached = Coached()
        alone, more = measure(coached, key, rival, seats, max(2, round(deals * scale)))
        missed |= (misses := more.mean <= more.margin)
        print(
            f"  {key:8} v {rival.level:7}{seats} seats  {alone}  {more}  "
            f"{coached.mistakes / coached.moves:.0%} of moves replaced{'  MISSED' * misses}",
            flush=True,
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
