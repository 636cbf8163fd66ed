"""The most that can be won from a book heads-up, by walking every line.

The attacker knows the book and how it reads amounts, and tells all 143 classes of hands apart. In
every turn it has the amounts of the book's menu, and one more between each two. Ties are splits.
"""

import numpy as np
from numba import njit

import engine.computer.solver.compiling  # noqa: F401  (lets compiled code call the book's own)
from engine.computer.book import spot as s
from engine.computer.book.betting import new_spot, play
from engine.computer.book.grades import grades
from engine.computer.book.keys import KEYS, describe
from engine.computer.book.menu import LIFT, MOVES, cost_of, is_choice, ladder_of
from engine.computer.book.spot import at
from engine.computer.book.translation import follow, playable, readings
from engine.computer.holdings import holdings
from engine.games.score import Ranking
from engine.games.seka33 import SEKA33
from tests.bench.arena.duplicate import ANTE, DEFAULT


def exploitability(book, stakes=DEFAULT, between=True, ranking=Ranking.CLASS, faint=1e-5):
    """In antes a hand, as the mean of the two seats.

    A line that the book follows less often than `faint` ends at once, with the cards shown.
    """
    classes, shares = holdings(SEKA33), grades().shares.astype(float)
    member = np.eye(len(shares))[grades().by_class[ranking]]
    deals = classes.deals()
    tables = shares, member.T @ deals.T, member.T @ (deals * (classes.signs(ranking) + 1) / 2).T
    spot = np.array(new_spot([stakes.chips] * 2, ANTE, stakes.maximum, stakes.carried, dealer=1))
    start = spot, spot[None], np.ones(1), np.ones(len(shares))
    pages = tuple(vars(book).values())
    total = sum(_worth(pages, tables, seat, between, faint, *start).sum() for seat in (0, 1))
    return float(total - stakes.carried) / 2 / ANTE


@njit(fastmath=True)
def _worth(pages, tables, seat, between, faint, real, reads, odds, reach):
    """By class: the attacker's gain, times the chance of that class and of the book's moves.

    The book reads the hand as one of `reads`, each with its `odds`.
    """
    if real[s.TURN] < 0 or (reach * tables[0]).sum() < faint:
        return _shown(tables, seat, real, reach)
    attacks = real[s.TURN] == seat
    moves = _attacks(real, between) if attacks else _answers(pages, real, reads, odds, reach)
    total = np.full(tables[1].shape[1], -1e30 if attacks else 0.0)
    for ladder, cost, narrowed in moves:
        after, read, chances = _after(real, reads, odds, ladder, cost)
        left = reach if attacks else narrowed
        worth = _worth(pages, tables, seat, between, faint, after, read, chances, left)
        if not attacks:
            total += worth
        elif not real[s.BLINDS_OPEN]:
            np.maximum(total, worth, total)
        elif worth.sum() > total.sum():
            total = worth
    return total


@njit
def _attacks(real, between):
    moves, nothing, last = [], np.empty(0), 0
    for move in range(MOVES):
        cost = cost_of(real, move)
        if is_choice(real, move) or (move < LIFT and cost >= 0):
            if between and move > ladder_of(move) and cost > last + 1:
                moves.append((ladder_of(move), int((last * cost) ** 0.5 + 0.5), nothing))
            moves.append((ladder_of(move), cost, nothing))
            last = cost
    return moves


@njit
def _answers(pages, real, reads, odds, reach):
    known, starts, moves, weights = pages
    keys, chances = np.zeros(KEYS, np.int64), np.zeros((MOVES, len(reach)))
    for row in range(len(reads)):
        describe(reads[row], keys)
        page = 0
        for key in keys[::-1]:
            page = np.searchsorted(known, key, "right") - 1
            if known[page] == key:
                break
        totals = np.zeros(len(reach))
        for line in range(starts[page], starts[page + 1]):
            for grade in range(len(reach)):
                totals[grade] += weights[line, grade]
        for line in range(starts[page], starts[page + 1]):
            move = playable(real, np.int64(moves[line]))
            move = readings(real, ladder_of(move), cost_of(real, move))[0]
            for grade in range(len(reach)):
                chances[move, grade] += (
                    odds[row] * reach[grade] * weights[line, grade] / totals[grade]
                )
    return [(ladder_of(m), cost_of(real, m), chances[m]) for m in range(MOVES) if chances[m].any()]


@njit
def _after(real, reads, odds, ladder, cost):
    likelier, other, chance = readings(real, ladder, cost)
    after = real.copy()
    play(after, likelier, cost)
    if after[s.TURN] < 0:
        return after, reads, odds
    if chance < 1:
        followed = np.concatenate((reads, reads))
        odds = np.concatenate((odds * chance, odds * (1 - chance)))
    else:
        followed = reads.copy()
    for row in range(len(followed)):
        follow(followed[row], likelier if row < len(reads) else other, after)
    return after, followed, odds


@njit(fastmath=True)
def _shown(tables, seat, real, reach):
    me, rival = at(seat), at(1 - seat)
    bank, ahead = real[s.BANK], real[me + s.PAID] - real[rival + s.PAID]
    won = bank - (0 if real[me + s.CHIPS] else max(0, -ahead))
    lost = 0 if real[rival + s.CHIPS] else max(0, ahead)
    if real[me + s.FOLDED] or real[rival + s.FOLDED]:
        won = lost = bank * real[rival + s.FOLDED]
    _, deals, wins = tables
    worth = np.zeros(deals.shape[1])
    for grade in range(len(reach)):
        if reach[grade]:
            sure, at_stake = reach[grade] * (lost - real[me + s.PAID]), reach[grade] * (won - lost)
            for held in range(len(worth)):
                worth[held] += sure * deals[grade, held] + at_stake * wins[grade, held]
    return worth
