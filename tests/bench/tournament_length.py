"""How many hands a tournament needs at a table: `python -m tests.bench.tournament_length`.

The players are computers, as many of each level, as a group has careless and careful players.
Several tables take turns to make a move, so one with fewer players deals more hands.
"""

import argparse
import itertools
import random
import statistics
from unittest.mock import patch

from engine.computer.level import Level
from engine.computer.player import buys_in, choose_move
from engine.group import commands, tournament
from engine.group.gathering import MOST_PLAYERS
from engine.hand.views import own_view
from tests.support.felt import Felt
from tests.support.hall import people


def hands_needed(players, seed):
    """By the count that the levels go by: the average of its tables."""
    levels = dict(zip(people(players), itertools.cycle(Level)))
    felt, rng = Felt(levels, seed=seed, tournament=tournament.Tournament()), random.Random(seed)
    felt.deal()
    hands = 0
    while felt.group.tables:
        for each in felt.group.tables:
            if table := felt.group.find_table(each.id):
                hands = table.tournament.hands
                _step(felt, table, levels, rng)
    return hands + 1


def _step(felt, table, levels, rng):
    if hand := table.live_hand:
        move = choose_move(levels[hand.mover.id], own_view(hand, hand.turn), rng)
        felt.do(commands.Play(table.id, hand.mover.id, table.step, move))
    elif (svara := table.svara) and svara.waiting:
        player = svara.waiting[0]
        chips = felt.group.chips_at(table, player)
        buys = buys_in(levels[player], chips, svara.price, len(svara.tied), rng)
        felt.do(commands.AnswerSvara(table.id, player, table.number, buys))
    elif len(table.seated()) > 1:
        felt.do(commands.Deal(table.id, None, table.number, felt.rng.randbytes(40)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lengths", type=int, nargs="*", help="hands a level; default: those in use")
    parser.add_argument("--players", type=int, default=6)
    parser.add_argument("--tournaments", type=int, default=100)
    options = parser.parse_args()
    if not 2 <= options.players <= MOST_PLAYERS or options.tournaments < 2:
        parser.error(f"it takes 2 to {MOST_PLAYERS} players, and at least 2 tournaments")
    for length in options.lengths or (tournament.HANDS_A_LEVEL, tournament.HANDS_A_FAST_LEVEL):
        with patch.object(tournament, "HANDS_A_LEVEL", length):
            hands = [hands_needed(options.players, seed) for seed in range(options.tournaments)]
        low, *_, high = statistics.quantiles(hands, n=10, method="inclusive")
        mean = statistics.fmean(hands)
        print(f"{length} hands a level: {mean:.1f} on average, 80% from {low:.0f} to {high:.0f}")


if __name__ == "__main__":
    main()
