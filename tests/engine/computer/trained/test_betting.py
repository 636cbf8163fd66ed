"""The solver's copy of the rules, held to the engine's."""

import random

import pytest

from engine.computer.trained import spot as s
from engine.computer.trained.betting import new_spot, play
from engine.computer.trained.menu import FIRST_LIFT, FIRST_OPEN, cost_of
from engine.computer.trained.replay import replay
from engine.computer.trained.spot import FOLD, LIFT, OPEN, STAY, at
from engine.hand import betting
from engine.hand.absence import fold_at_the_deal, fold_in_the_blind_pass
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move
from engine.hand.views import public_view
from tests.engine.computer.test_player import any_hand

LADDERS = {
    **dict.fromkeys((Kind.SKIP, Kind.CALL, Kind.ALL_IN), STAY),
    **dict.fromkeys((Kind.BLIND, Kind.BET, Kind.RAISE), LIFT),
    Kind.FOLD: FOLD,
    Kind.DECLARE: OPEN,
}


def offers(hand):
    """By ladder. A spot has no Bet in the blind pass, as Skip leads to it."""
    legal = [o for o in legal_moves(hand) if not (hand.blinds_open and o.kind is Kind.BET)]
    return {LADDERS[option.kind]: option for option in legal}


def any_move(hand, rng, fold=0.3):
    choices = list(offers(hand).values())
    [offer] = rng.choices(choices, [fold if o.kind is Kind.FOLD else 1 for o in choices])
    amounts = [offer.low, offer.low, offer.high, rng.randint(offer.low, offer.high)]
    return Move(offer.kind, rng.choice(amounts))


def is_over(hand):
    return hand.turn is None or legal_moves(hand)[0].kind is Kind.SHOW


def first_spot(hand):
    chips, rules = [player.chips + player.paid for player in hand.players], hand.rules
    return new_spot(chips, rules.minimum, rules.maximum, hand.carried, hand.dealer)


def attacked(spot):
    """With a mover who has every move."""
    spot = spot.copy()
    spot[s.ATTACKER] = spot[s.TURN]
    return spot


def assert_alike(spot, hand):
    assert spot[s.BANK] == hand.bank
    for seat, player in enumerate(hand.players):
        assert spot[at(seat) :][:3] == [player.chips, player.paid, player.folded]
    assert spot[s.TURN] == (-1 if is_over(hand) else hand.turn)
    if not is_over(hand):
        legal = offers(hand)
        firsts = {FOLD: FOLD, STAY: STAY, LIFT: FIRST_LIFT, OPEN: FIRST_OPEN}
        least = {kind: cost_of(attacked(spot), move, 0.5) for kind, move in firsts.items()}
        assert least == {**dict.fromkeys(least, -1), **{k: o.low for k, o in legal.items()}}
        for ladder, most in ((LIFT, s.MOST_LIFT), (OPEN, s.MOST_OPEN)):
            assert spot[most] == (legal[ladder].high if ladder in legal else 0)


def test_a_spot_plays_as_the_engine_does():
    rng, kinds = random.Random(1), set()
    for _ in range(2500):
        hand = any_hand(rng)
        spot = first_spot(hand)
        assert_alike(spot, hand)
        while not is_over(hand):
            move = any_move(hand, rng)
            kinds.add(move.kind)
            hand = betting.play(hand, move)
            play(spot, LADDERS[move.kind], move.amount)
            assert_alike(spot, hand)
    assert kinds == set(LADDERS)


def test_a_replay_finds_the_turn_after_early_looks_and_lost_turns():
    rng = random.Random(2)
    for _ in range(600):
        hand = any_hand(rng)
        while not is_over(hand):
            assert_alike(replay(public_view(hand))[0], hand)
            match rng.choices(["move", "look", "late"], [10, 2, 1])[0]:
                case "move":
                    hand = betting.play(hand, any_move(hand, rng))
                case "look":
                    hand = betting.look(hand, rng.randrange(len(hand.players)))
                case "late":
                    hand = betting.give_up_turn(hand, late=True)


@pytest.mark.parametrize(("hands", "stays"), [(600, 0), (60, 0.97)], ids=["short", "long"])
def test_a_replay_finds_the_turn_at_a_table_with_absent_players(hands, stays):
    rng, folded = random.Random(5), 0
    for _ in range(hands):
        hand = any_hand(rng)
        if is_over(hand):
            continue
        seats = range(len(hand.players))
        hand = fold_at_the_deal(hand, sorted(rng.sample(seats, rng.randrange(len(seats) - 1))))
        while not is_over(hand) and hand.moves < 60:
            folded += any(played.kind is Kind.FOLD for played in hand.log[:1])
            assert_alike(replay(public_view(hand))[0], hand)
            if hand.blinds_open and rng.random() < 0.2:
                hand = fold_in_the_blind_pass(hand)
            elif (stay := offers(hand).get(STAY)) and rng.random() < stays:
                hand = betting.play(hand, Move(stay.kind, stay.low))
            else:
                hand = betting.play(hand, any_move(hand, rng))
    assert folded > hands


def test_cutting_wagers_down_to_the_movers_stack_changes_nothing_that_it_may_do():
    rng, cut = random.Random(4), 0
    for _ in range(1500):
        hand = any_hand(rng)
        while not is_over(hand):
            me, view = hand.players[hand.turn], public_view(hand)
            (whole, _), (seen, _) = replay(view), replay(view, me.paid + me.chips + 1)
            for field in (s.TURN, s.BLINDS_OPEN, s.TO_STAY, s.LEAST_LIFT, s.MOST_LIFT, s.MOST_OPEN):
                assert seen[field] == whole[field]
            cut += seen[s.BANK] < whole[s.BANK]
            hand = betting.play(hand, any_move(hand, rng))
    assert cut > 200


def test_a_replay_finds_the_turn_of_a_hand_longer_than_its_log():
    rng, longest = random.Random(3), 0
    for _ in range(60):
        hand = any_hand(rng)
        while not is_over(hand) and hand.moves < 130:
            assert_alike(replay(public_view(hand))[0], hand)
            stay = offers(hand).get(STAY)
            calls = stay and rng.random() < 0.97
            hand = betting.play(hand, Move(stay.kind, stay.low) if calls else any_move(hand, rng))
        longest = max(longest, hand.moves)
    assert longest == 130


@pytest.mark.parametrize(("maximum", "carried"), [(500, 0), (11, 0), (None, 0), (500, 400)])
def test_self_play_can_draw_every_amount_and_no_other(maximum, carried):
    spot = new_spot([1000, 1000], 10, maximum, carried, dealer=1)
    play(spot, STAY, 0)
    bets = range(FIRST_LIFT, FIRST_OPEN)
    drawn = {cost_of(spot, move, within / 2000) for move in bets for within in range(2000)}
    assert drawn == set(range(10, spot[s.MOST_LIFT] + 1))
