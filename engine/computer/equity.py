"""A hand's share of the bank at a showdown.

A *range* weighs each class by how well it fits what a player has done; all ones is a random hand.
Against one rival the share is exact. Against several it allows for our own cards and for there
being one joker, but overlooks that two rivals cannot hold the same plain card.

Nothing here uses `@`, which would wake the BLAS library's threads to spin beside the bot.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import inf

import numpy as np

from engine.computer.holdings import Floats, holdings
from engine.games.game import Game
from engine.games.score import Ranking

# Sharing a bank among tied hands pays the same as letting each draw a random number, the highest
# to win. These six draws and their weights average over ours exactly, for up to 11 rivals.
_POINTS, _WEIGHTS = np.polynomial.legendre.leggauss(6)
_DRAWS, _DRAW_WEIGHTS = (_POINTS + 1) / 2, _WEIGHTS / 2


def bank_share(held: int, ranges: Floats, game: Game, ranking: Ranking) -> float:
    """What class `held` expects of the bank against a rival for each row of `ranges`."""
    classes = holdings(game)
    worth, jokers = classes.strengths[ranking], classes.jokers
    hands = ranges * classes.unseen[held]
    results = np.stack([worth < worth[held], worth == worth[held], np.ones_like(jokers)])
    # By whether the rival has the joker, then by rival.
    weaker, equal, every = np.einsum("kjc,rc->kjr", results[:, None] & [~jokers, jokers], hands)
    beaten = weaker[..., None] + equal[..., None] * _DRAWS
    is_ours, room = bool(jokers[held]), len(game.deck) / 3 - 1
    won = (_with_one_joker(beaten, is_ours, room) * _DRAW_WEIGHTS).sum()
    return float(won / _with_one_joker(every[..., None], is_ours, room)[0])


def pots_up_to(
    top: float, paid: Sequence[float], carried: int, all_in: dict[int, bool]
) -> Iterator[tuple[float, list[int]]]:
    """The chips of each pot that a wager of `top` plays for, and the rivals who play for it too.

    `all_in` has each rival's seat. Whoever is not all-in will match any wager.
    """
    reach, below = {seat: paid[seat] if out else inf for seat, out in all_in.items()}, 0.0
    for cut in sorted({min(top, most) for most in reach.values()} | {top}):
        total = carried + sum(min(chips, cut) for chips in paid)
        yield total - below, [seat for seat, most in reach.items() if most >= cut]
        below = total


def _with_one_joker(weights: Floats, is_ours: bool, room: float) -> Floats:
    """The rivals' joint weight, from each one's weight without the joker and with it."""
    plain, joker = weights
    nobody: Floats = plain.prod(0)
    if is_ours:
        return nobody
    # The unseen cards make `room` hands, say 10. Then the joker is with a given rival 1 time in 10,
    # and with none 10 - n times, where `plain` has already counted 9 in 10 for each of them.
    others = np.where(np.eye(len(plain), dtype=bool)[..., None], 1, plain)
    somebody: Floats = (joker * others.prod(1)).sum(0)
    return (room - len(plain)) * nobody + (room - 1) * somebody


def shares_against(rival: Floats, game: Game, ranking: Ranking) -> Floats:
    """Every class's share against one rival's range."""
    won, met = np.einsum("kcd,d->kc", _showdowns(game, ranking), rival)
    shares: Floats = won / met
    return shares


@cache
def _showdowns(game: Game, ranking: Ranking) -> Floats:
    unseen = holdings(game).unseen
    return np.stack([unseen * (holdings(game).signs(ranking) + 1) / 2, unseen])
