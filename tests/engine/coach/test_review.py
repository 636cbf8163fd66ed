import random

import pytest

from engine import deal_hand, review
from engine.coach import review as coach
from engine.coach.verdict import Mistake, costliest
from engine.games import GAMES
from engine.hand.betting import give_up_turn, look, play
from engine.hand.moves import Kind, Move
from engine.hand.replay import replay
from engine.hand.views import public_view
from tests.bench.coach import NORMAL, Coached, measure
from tests.engine.computer.test_hard import facing
from tests.engine.computer.test_player import any_hand, any_move
from tests.engine.test_library import played
from tests.support.slow_cases import slow

pytestmark = pytest.mark.filterwarnings("error")
OTHERS = ["Qd Jd Tc", "Qc Jh Td", "Kd Kc Jc", "Qh Th Jc"]
ROUGH = 0.01


def last_verdict(cards, script, seats=2, game="seka33", others=OTHERS, **table):
    """On the script's last move, which is made with `cards`. Then everyone else gives up."""
    seat = played(deal_hand([cards, *others][:seats], game=game, **table), script).log[-1][0]
    hands = [*others[:seat], cards, *others[seat:]][:seats]
    hand = played(deal_hand(hands, game=game, **table), script)
    count = sum(mover == seat for mover, _, _ in hand.log)
    while hand.turn is not None:
        hand = hand.play(next(kind for kind in ("fold", "show", "skip") if kind in hand.options))
    return review(hand, seat)[count - 1]


@pytest.mark.parametrize(
    ("cards", "script", "seats", "mistake", "better"),
    [
        ("As Ah Ad", "skip, fold", 2, "folded", "bet"),
        ("As Ks 9s", "skip, bet 10, fold", 3, "folded", "call raise"),
        ("7s 8h 9d", "skip, bet 100, call 100", 2, "overpaid", "fold"),
        ("7s 8h 9d", "skip, bet 40, call 40, call 40", 4, "overpaid", "fold"),
        ("7s 8h 9d", "skip, bet 10, call 10, raise 300", 3, "bluffed", "fold"),
        ("As Ah Ad", "skip, bet 10, call 10, open 10, call 10", 2, "held-back", "raise"),
        ("8s 9h Kd", "skip, bet 500, call 500", 2, "overpaid", "fold"),
        ("8s 9h Kd", "skip, bet 500", 2, "bluffed", "fold bet"),
        ("As 9s 7h", "skip, bet 500", 2, "overbet", "bet"),
        ("As Ah Ad", "blind 200", 2, "blind", "blind skip"),
        ("As Ah Ad", "bet 300", 2, "blind", "blind skip"),
        ("As Ah Ad", "blind 200", 3, "blind", "blind skip"),
    ],
)
def test_a_clear_mistake_is_named_with_what_was_better(cards, script, seats, mistake, better):
    verdict = last_verdict(cards, script, seats)
    assert verdict.mistake == mistake
    assert verdict.estimated == (seats > 2 or mistake in ("overpaid", "bluffed"))
    assert verdict.best[0] in better.split()
    assert verdict.loss > 10


@pytest.mark.parametrize(
    ("cards", "script", "seats"),
    [
        ("As 9s 7h", "skip", 2),
        ("As 9s 7h", "blind 5", 2),
        ("As 9s 7h", "skip", 4),
        ("As 9s 7h", "blind 5", 4),
        ("7s 8h 9d", "skip, fold", 2),
        ("7s 8h 9d", "skip, bet 10", 2),
        ("As 9s 7h", "skip, bet 11", 2),
        ("7s 8h 9d", "skip, bet 10, fold", 4),
        ("As Ks 9s", "skip, bet 10, call 10", 3),
        ("As Ks 9s", "skip, bet 10, raise 20", 3),
    ],
)
def test_a_move_that_is_nearly_as_good_is_no_mistake(cards, script, seats):
    assert last_verdict(cards, script, seats).mistake is None


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("key", ["svara32", "seka21", "seka36"])
def test_the_other_games_are_reviewed_too(key, seats):
    folded = last_verdict("As Ah Ad", "skip, bet 10, fold", seats, key)
    called = last_verdict("Js Kh Kd", "skip, bet 300, call 300", seats, key)
    assert (folded.mistake, called.mistake, called.best) == ("folded", "overpaid", ("fold", 0))


@pytest.mark.parametrize(
    ("cards", "script", "seats"),
    [
        ("9h 7d 7s", "skip, bet 10, fold, fold, raise 20, raise 40", 4),
        ("9h 7d 7s", "skip, bet 10, fold, fold, raise 20, raise 40, call 40, raise 80", 4),
        ("9h 7d 7s", "skip, bet 10, raise 20, raise 40, call 40, raise 80, call 80, open 80", 2),
        ("9h 7d 7s", "skip, bet 10, raise 20, call 20, raise 40, call 40", 2),
        ("Js Kh 8d", "skip, bet 10, call 10, open 10, raise 20, open 20, raise 40, raise 80", 2),
    ],
)
def test_paying_dearly_with_nothing_is_a_mistake_even_where_a_sound_rival_might_give_up(
    cards, script, seats
):
    verdict = last_verdict(cards, script, seats)
    assert (verdict.mistake in ("overpaid", "bluffed"), verdict.best) == (True, ("fold", 0))


@pytest.mark.parametrize("cards", ["Qd 6c Ad", "Ah Kh Qh", "As Ks 9s"])
@pytest.mark.parametrize(
    ("script", "seats"),
    [
        ("skip, bet 10, call 10, raise 20, call 20, raise 40, call 40, call 40, raise 80, "
         "call 80, call 80, call 80", 3),
        ("skip, bet 10, call 10, fold, raise 40, fold, open 40, raise 80, open 80, call 80, "
         "call 80", 5),
    ],
)  # fmt: skip
def test_rivals_who_keep_paying_are_not_taken_for_three_of_a_kind(cards, script, seats):
    others = ["7s 8h 9d", "7h 8d 9c", "7d 8c Js", "7c Jh Td"]
    verdict = last_verdict(cards, script, seats, others=others)
    assert verdict.chance > 0.2 and verdict.mistake is None


@pytest.mark.parametrize("cards", ["As Kh 8d", "7s 8s Ad", "Ks 7s Ad", "As 7s 8d", "Ks 9s Ad"])
@pytest.mark.parametrize("rival", ["open 500", "call 500"])
def test_a_fold_is_not_charged_with_what_only_a_bluff_could_win(cards, rival):
    script = f"blind 5, skip, bet 10, raise 30, fold, raise 500, fold, fold, {rival}, fold"
    verdict = last_verdict(cards, script, 5, others=[*OTHERS[:3], "Qh Th Js"])
    by_the_odds = verdict.chance * 2045 - 490
    assert verdict.mistake is None or verdict.chance > 0.5 or verdict.loss <= 2 * by_the_odds + 1


def test_a_move_never_loses_more_than_it_costs_where_folding_was_best():
    verdict = last_verdict("Ac 9c 8c", "skip, bet 50, raise 150, call 150", 3)
    assert verdict.best == ("fold", 0)
    assert 0 < verdict.loss <= 150


def test_against_any_cards_the_loss_is_the_plain_sum_of_price_and_chance():
    """7♠ 8♥ 9♦ beats or ties about 1 hand in 100, so it gets back 12 of the 990 that it pays."""
    verdict = last_verdict("7s 8h 9d", "blind 990, call 990", maximum=None)
    assert verdict.loss == pytest.approx(990 - 2000 * verdict.chance)
    assert verdict.chance == pytest.approx(0.006, abs=0.002)


@pytest.mark.parametrize("seats", [2, 3])
def test_a_verdict_does_not_depend_on_the_rivals_cards_or_on_what_came_later(seats):
    def first_verdicts(others, ending):
        hand = deal_hand(["Ks 9s 7h", *others][:seats])
        return review(played(hand, "skip, bet 30, " + ending), 0)[:2]

    calls = "call 30, " * (seats - 1)
    shown = first_verdicts(["As Ah Ad", "Kh Kd Kc"], f"{calls}open 30, {calls}show")
    assert shown == first_verdicts(["7s 8h 9d", "7d 8c 9h"], ", ".join(["fold"] * (seats - 1)))


@pytest.mark.parametrize("script", ["blind 40", "bet 40"])
def test_a_move_made_unseen_is_not_judged_by_ones_own_cards(script):
    assert last_verdict("As Ah Ad", script) == last_verdict("7s 8h 9d", script)


def test_a_fold_by_the_clock_is_nobodys_mistake():
    view = facing("As Ah Ad", "skip")
    _, hand = replay(view.hand)
    [_, late] = coach.review(public_view(give_up_turn(hand, late=True)), 0, view.cards)
    [_, chosen] = coach.review(public_view(play(hand, Move(Kind.FOLD))), 0, view.cards)
    assert (late.loss, costliest([late])) == (0, None)
    assert costliest([late, chosen]).mistake is Mistake.FOLDED


def test_the_price_is_all_that_a_showdown_costs():
    view = facing("As 9s 7h", "bet 10")
    advice = coach.hint(view.hand, view.cards)
    assert (advice.best, advice.price, advice.prize) == (Move(Kind.CALL, 10), 20, 60)


def test_a_hand_longer_than_a_tables_log_has_a_verdict_for_every_move():
    script = "skip, bet 10, " + "call 10, " * 105 + ", ".join(["fold"] * 10)
    deck = GAMES["seka36"].deck
    hand = deal_hand([deck[at : at + 3] for at in range(0, 33, 3)], game="seka36")
    hand = played(hand, script)
    assert [v.played for v in review(hand, 3)] == [move[1:] for move in hand.log if move[0] == 3]


@pytest.mark.parametrize("seat", [2, -1, "0", 0.0, True, None])
def test_a_seat_that_is_not_in_the_hand_is_refused(seat):
    with pytest.raises(ValueError, match="the seat must be"):
        review(played(deal_hand(OTHERS[:2]), "skip, fold"), seat)


@pytest.mark.parametrize("hand", [deal_hand(OTHERS[:2]), None])
def test_only_a_finished_hand_is_reviewed(hand):
    with pytest.raises(ValueError, match="is over"):
        review(hand, 0)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("hands", [15, slow(300)])
def test_any_hand_gets_a_legal_best_move_and_a_loss_that_is_a_plain_number(game, hands):
    rng = random.Random(1)
    for _ in range(hands):
        hand = any_hand(rng, game)
        seat = rng.randrange(len(hand.players))
        cards = hand.players[seat].cards
        while hand.turn is not None:
            if hand.turn == seat:
                best = coach.hint(public_view(hand), cards, ROUGH).best
                assert any(option.allows(best) for option in public_view(hand).options)
            match rng.choices(["move", "look", "late"], [12, 1, 1])[0]:
                case "move":
                    hand = play(hand, any_move(hand, rng))
                case "look":
                    hand = look(hand, rng.randrange(len(hand.players)))
                case "late":
                    hand = give_up_turn(hand, late=True)
        past, _ = replay(public_view(hand))
        verdicts = coach.review(public_view(hand), seat, cards, ROUGH)
        assert [v.played for v in verdicts] == [s.move for s in past if s.played.seat == seat]
        for verdict in verdicts:
            step, advice = past[verdict.number - 1], verdict.advice
            assert type(verdict.loss) is float
            assert 0 <= verdict.loss < 2 * sum(p.chips + p.paid for p in hand.players) + hand.bank
            assert (verdict.loss == 0) == (advice.best == verdict.played)
            assert 0 <= advice.needed <= 1
            assert advice.chance is None or 0 <= advice.chance <= 1
            if step.is_chosen:
                play(step.before, advice.best)


@pytest.mark.slow
@pytest.mark.parametrize(("key", "seats", "deals"), [("seka33", 5, 25), ("seka21", 3, 120)])
def test_easy_wins_more_when_it_takes_the_advice(key, seats, deals):
    _, more = measure(Coached(), key, NORMAL, seats, deals)
    assert more.mean > more.margin
