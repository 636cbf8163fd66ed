import random

import pytest

from engine.computer.headsup.tree import Node, Tree, other_of, takings
from engine.games import GAMES
from engine.hand.betting import play
from engine.hand.legal import is_decided, legal_moves
from engine.hand.moves import Kind
from engine.hand.pots import outcome
from engine.hand.replay import is_heads_up
from engine.values import replace
from tests.engine.computer.test_player import any_hand, any_move


def hands_of_two(rng, game, count):
    """Each with a turn or a showdown ahead, and often with chips of others in the bank."""
    while count:
        hand = any_hand(rng, game)
        while not is_decided(hand):
            hand = play(hand, any_move(hand, rng))
            if is_heads_up(hand) and not hand.blinds_open:
                count -= 1
                yield hand
                if not count:
                    return


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_showdown_of_two_pays_as_the_engine_does(game):
    best, *_, worst = (scored.cards for scored, _ in game.ranking_table())
    side_pots = 0
    for hand in filter(is_decided, hands_of_two(random.Random(1), game, 1500)):
        winner = next(seat for seat, player in enumerate(hand.players) if not player.folded)
        for seat in (winner, other_of(hand, winner)):
            dealt = (replace(p, cards=worst) for p in hand.players)
            players = tuple(replace(p, cards=best) if s == seat else p for s, p in enumerate(dealt))
            paid, rival = outcome(replace(hand, players=players)), other_of(hand, seat)
            assert takings(hand, seat)[1] == paid.won(seat)
            assert takings(hand, rival)[0] == paid.won(rival)
            side_pots += len(paid.pots) > 1
    assert side_pots > 50


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_tree_stays_near_its_room_and_its_root_has_every_kind_of_move(game):
    for hand in hands_of_two(random.Random(2), game, 40):
        if not is_decided(hand):
            nodes = [Tree(hand, hand.turn, room=400).root]
            for node in nodes:
                nodes += [after for after in node.after if isinstance(after, Node)]
            assert sum(len(node.moves) for node in nodes) < 500
            assert all(node.moves[0].kind is Kind.FOLD for node in nodes)
            assert {m.kind for m in nodes[0].moves} == {o.kind for o in legal_moves(hand)}
