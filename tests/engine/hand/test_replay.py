import random

import pytest

from engine.games import GAMES
from engine.hand.absence import fold_at_the_deal, fold_in_the_blind_pass
from engine.hand.betting import give_up_turn, look, play
from engine.hand.replay import replay
from engine.hand.views import public_view
from engine.values import replace
from tests.engine.computer.test_player import any_hand, any_move


def seen(hand):
    view = public_view(hand)
    players = tuple(replace(player, id="") for player in view.players)
    return replace(view, rules=None, players=players, outcome=None, shown={})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_replay_comes_to_the_same_turn_through_early_looks_lost_turns_and_absence(game):
    rng, duels, unchosen = random.Random(1), 0, 0
    for _ in range(200):
        hand = any_hand(rng, game)
        seats = range(len(hand.players))
        if hand.turn is not None and rng.random() < 0.3:
            hand = fold_at_the_deal(hand, sorted(rng.sample(seats, rng.randrange(len(seats) - 1))))
        while hand.turn is not None and hand.moves < 40:
            assert seen(replay(public_view(hand))[1]) == seen(hand)
            match rng.choices(["move", "look", "late", "leave"], [10, 2, 1, 2])[0]:
                case "move":
                    hand = play(hand, any_move(hand, rng))
                case "look":
                    hand = look(hand, rng.choice(seats))
                case "late":
                    hand = give_up_turn(hand, late=True)
                case "leave" if hand.blinds_open:
                    hand = fold_in_the_blind_pass(hand)
        past, _ = replay(public_view(hand))
        assert tuple(step.played for step in past) == hand.log
        assert not any(step.is_chosen for step in past if step.played.late)
        duels += sum(step.loser == step.played.seat for step in past) < len(hand.duels)
        unchosen += not all(step.is_chosen for step in past)
    assert unchosen > 50
    assert (duels > 0) == (game.key in ("seka21", "seka36"))
