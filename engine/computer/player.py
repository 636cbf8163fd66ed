"""A computer player's decisions. They depend on the view and the given generator alone."""

import random

from engine.computer.by_equity import equity_move
from engine.computer.casual import easy_move, normal_move
from engine.computer.headsup.play import solved_move
from engine.computer.level import Level, solves
from engine.computer.moves import option
from engine.computer.styles import STYLES
from engine.computer.trained.play import trained_move
from engine.games import USUAL
from engine.games.game import Game
from engine.games.seka33 import SEKA33
from engine.hand.moves import Kind, Move
from engine.hand.views import OwnView


def choose_move(level: Level, view: OwnView, rng: random.Random, effort: float = 1) -> Move:
    """A legal move for the player whose turn it is. With an `effort` of 0, nothing is solved."""
    if option(view.hand, Kind.SHOW):
        return Move(Kind.SHOW)
    match level:
        case Level.EASY:
            return easy_move(view, rng)
        case Level.NORMAL:
            return normal_move(view, rng)
        case Level.HARD if effort and solves(level, view.hand):
            return solved_move(view, rng, effort)
        case Level.HARD if view.hand.rules.game is SEKA33:
            return trained_move(view, rng)
        case Level.HARD:
            return equity_move(view, rng, STYLES[view.hand.rules.game.betting])


def buys_in(
    level: Level, chips: int, price: int, tied: int, rng: random.Random, game: Game = USUAL
) -> bool:
    """Whether to pay `price` out of `chips` for a seat in a svara of `tied` players.

    The bank divided by the number tied is exactly a fair price, however many others buy in. So
    `hard` buys at that price and no higher, to have its skill count once more.
    """
    fair = game.svara_parts(tied) == tied
    match level:
        case Level.EASY:
            return 2 * price <= chips and rng.random() < 0.7
        case Level.NORMAL:
            return 4 * price <= chips and rng.random() < (0.6 if fair else 0.2)
        case Level.HARD:
            return 3 * price <= chips and fair
