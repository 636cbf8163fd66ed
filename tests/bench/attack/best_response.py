"""About the most that can be won from `hard` heads-up, by walking the whole tree of lines.

The attacker knows the network, and tells all 143 classes of hands apart. In every turn it has the
least and the most of each kind of move, and amounts all the way between. Ties are splits.
It cuts short the lines that `hard` takes under once in 5,000 hands, and has no sampling error.
"""

from math import ceil, log

import numpy as np
from numba import njit

import engine.computer.solver.compiling  # noqa: F401  (lets compiled code call `hard`'s own)
from engine.computer.holdings import holdings
from engine.computer.trained import overbets
from engine.computer.trained import spot as s
from engine.computer.trained.betting import new_spot, play
from engine.computer.trained.chances import chances_of, most_folds
from engine.computer.trained.depth import make_shallow
from engine.computer.trained.features import describe, width
from engine.computer.trained.grades import GRADES, grades
from engine.computer.trained.menu import MOVES, closing, cost_of, kind_of, leaning
from engine.computer.trained.network import run
from engine.computer.trained.spot import at
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33
from tests.bench.arena.duplicate import ANTE, DEFAULT

_BATCH = 400
_F = np.float32
_most_folds, _make_shallow = njit(most_folds), njit(make_shallow)
_share_to_stay = njit(overbets.share_to_stay)


def exploitability(network, stakes=DEFAULT, apart=1.4, faint=2e-4):
    """In antes a hand, as the mean of the two seats.

    The attacker's amounts are about `apart` times each other, and further in unlikely lines. Where
    `hard` takes a line less often than `faint`, both just fold or head for the showdown.
    """
    walk = _Walk(network, apart, faint)
    spots = np.array([new_spot([stakes.chips] * 2, ANTE, stakes.maximum, stakes.carried, dealer=1)])
    total = sum(walk.worths(seat, spots, np.ones((1, GRADES), _F)).sum() for seat in (0, 1))
    return float(total - stakes.carried) / 2 / ANTE


class _Walk:
    def __init__(self, network, apart, faint):
        self._network, self._apart, self._faint = network, apart, faint
        classes = holdings(SEKA33)
        member, deals = np.eye(GRADES)[grades().by_class[Ranking.CLASS]], classes.deals()
        wins = deals * (classes.signs(Ranking.CLASS) + 1) / 2
        self._payoffs = np.r_[member.T @ deals.T, member.T @ wins.T].astype(_F)

    def worths(self, seat, spots, reach):
        """By spot and class: the attacker's gain, times the chance of the class and the line."""
        likely = reach @ grades().shares
        turns = spots[:, s.TURN]
        worths = np.empty((len(spots), self._payoffs.shape[1]), _F)
        ended = turns < 0
        worths[ended] = _takings(seat, spots[ended], reach[ended]) @ self._payoffs
        for mover, value in ((seat, self._attack), (1 - seat, self._answer)):
            rows = np.flatnonzero(turns == mover)
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                worths[batch] = value(seat, spots[batch], reach[batch], likely[batch])
        return worths

    def _attack(self, seat, spots, reach, likely):
        apart = np.where(likely < 30 * self._faint, self._apart**3, self._apart)
        apart[likely < self._faint] = 0
        parents, after = _attacks(spots, apart)
        return _best(spots, parents, self.worths(seat, after, reach[parents]))

    def _answer(self, seat, spots, reach, likely):
        seen = _as_seen(spots)
        logs = run(self._network, _features(seen)).reshape(-1, MOVES, GRADES)
        costs, leanings = _costs(seen)
        blind = spots[:, s.BLINDS_OPEN] == 1
        logs[blind] = logs[blind, :, :1]
        logs += leanings[..., None]
        chances = chances_of(logs, fold_bounds(spots), 2)
        shares, cheapest = _overbets(spots, overbets.PRACTISED, overbets.SPARE)
        over = np.flatnonzero(shares)
        stays = overbets.best_of(reach[over] * grades().shares, shares[over])
        chances[over] = 0
        chances[over, s.FOLD], chances[over, cheapest[over]] = 1 - stays, stays
        chances *= reach[:, None]
        _close(spots, chances, likely < self._faint)
        parents, moves = np.nonzero(chances @ grades().shares)
        after = _after(spots, parents, moves, costs)
        return _sums(len(spots), parents, self.worths(seat, after, chances[parents, moves]))


@njit
def fold_bounds(spots):
    return np.array([_most_folds(spot) for spot in spots], _F)


@njit
def _overbets(spots, practised, spare):
    shares = np.array([_share_to_stay(spot, practised, spare) for spot in spots])
    return shares, np.array([closing(spot) for spot in spots])


@njit
def _as_seen(spots):
    seen = spots.copy()
    for spot in seen:
        _make_shallow(spot)
    return seen


@njit
def _features(spots):
    rows = np.zeros((len(spots), width(2)), _F)
    for place, spot in enumerate(spots):
        describe(spot, rows[place])
    return rows


@njit
def _costs(spots):
    costs = np.empty((len(spots), MOVES), np.int64)
    leanings = np.empty(costs.shape, _F)
    for place, spot in enumerate(spots):
        for move in range(MOVES):
            cost = costs[place, move] = cost_of(spot, move, 0.5)
            leanings[place, move] = leaning(spot, cost) if cost >= 0 else -1e9
    return costs, leanings


@njit
def _close(spots, chances, is_faint):
    for place in np.flatnonzero(is_faint):
        cheapest = closing(spots[place])
        for move in range(s.STAY, MOVES):
            if move != cheapest:
                for grade in range(GRADES):
                    chances[place, cheapest, grade] += chances[place, move, grade]
                    chances[place, move, grade] = 0


@njit
def _after(spots, parents, moves, costs):
    after = spots[parents]
    for child, spot in enumerate(after):
        play(spot, kind_of(moves[child]), costs[parents[child], moves[child]])
    return after


@njit
def _attacks(spots, apart):
    moves = []
    for place, spot in enumerate(spots):
        if not spot[s.BLINDS_OPEN]:
            moves.append((place, s.FOLD, 0))
        if not apart[place]:
            cheapest = closing(spot)
            moves.append((place, kind_of(cheapest), cost_of(spot, cheapest, 0.5)))
            continue
        if spot[s.TO_STAY] >= 0:
            moves.append((place, s.STAY, spot[s.TO_STAY]))
        lifts = s.LIFT, spot[s.LEAST_LIFT], spot[s.MOST_LIFT]
        for kind, least, most in (lifts, (s.OPEN, spot[s.STAKE], spot[s.MOST_OPEN])):
            if most:
                steps = min(most - least, ceil(log(most / least) / log(apart[place])))
                for step in range(steps + 1):
                    moves.append(
                        (place, kind, round(least * (most / least) ** (step / max(1, steps))))
                    )
    parents = np.array([move[0] for move in moves])
    after = spots[parents]
    for child, (_, kind, cost) in enumerate(moves):
        play(after[child], kind, cost)
    return parents, after


@njit(fastmath=True)
def _best(spots, parents, worths):
    best = np.full((len(spots), worths.shape[1]), -1e30, _F)
    for child, parent in enumerate(parents):
        if not spots[parent, s.BLINDS_OPEN]:
            for held in range(worths.shape[1]):
                best[parent, held] = max(best[parent, held], worths[child, held])
        elif worths[child].sum() > best[parent].sum():
            best[parent] = worths[child]
    return best


@njit(fastmath=True)
def _sums(count, parents, worths):
    sums = np.zeros((count, worths.shape[1]), _F)
    for child, parent in enumerate(parents):
        for held in range(worths.shape[1]):
            sums[parent, held] += worths[child, held]
    return sums


@njit(fastmath=True)
def _takings(seat, spots, reach):
    """By the rival's grade: what the attacker gains if it loses, and how much more if it wins."""
    me, rival, takings = at(seat), at(1 - seat), np.empty((len(spots), 2 * GRADES), _F)
    for place, spot in enumerate(spots):
        bank, ahead = spot[s.BANK], spot[me + s.PAID] - spot[rival + s.PAID]
        won = bank - (0 if spot[me + s.CHIPS] else max(0, -ahead))
        lost = 0 if spot[rival + s.CHIPS] else max(0, ahead)
        if spot[me + s.FOLDED] or spot[rival + s.FOLDED]:
            won = lost = bank * spot[rival + s.FOLDED]
        for grade in range(GRADES):
            takings[place, grade] = reach[place, grade] * (lost - spot[me + s.PAID])
            takings[place, GRADES + grade] = reach[place, grade] * (won - lost)
    return takings
