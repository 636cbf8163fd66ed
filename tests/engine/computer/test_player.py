import random
import subprocess
import sys
from collections import Counter

import pytest

from engine import deal_hand, score
from engine.computer.level import Level
from engine.computer.player import buys_in, choose_move
from engine.games import GAMES, USUAL
from engine.games.game import Betting
from engine.games.score import Ranking
from engine.games.seka33 import DECK
from engine.hand.betting import give_up_turn, look, play, start_hand
from engine.hand.legal import legal_moves
from engine.hand.moves import Kind, Move
from engine.hand.state import LONGEST_LOG
from engine.hand.views import own_view
from engine.rules import MOST_CHIPS, Rules, Ties
from tests.bench.arena.duplicate import Result, duplicate_gains
from tests.bench.arena.rivals import AlwaysCall, AlwaysRaise, Computer, Random
from tests.bench.strength import LADDERS
from tests.support.slow_cases import slow

# NumPy only warns of a division by zero, and a NaN would pass for a legal fold.
pytestmark = pytest.mark.filterwarnings("error")
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
NEVER_PLAYED = {
    Betting.OPEN: {Kind.COMPARE},
    Betting.LEVEL: {Kind.COMPARE, Kind.DECLARE, Kind.SHOW},
    Betting.DUEL: {Kind.DECLARE, Kind.SHOW},
}


def dealt(rng, rules, stacks, carried=0):
    deck = rng.sample(rules.game.deck, len(rules.game.deck))
    seats = [(str(s), chips, tuple(deck[3 * s : 3 * s + 3])) for s, chips in enumerate(stacks)]
    return start_hand(rules, seats, rng.randrange(len(stacks)), carried)


def any_hand(rng, game=USUAL):
    minimum = rng.choice([2, 3, 10, 10, 25, 10**6, MOST_CHIPS // 2])
    maximum = rng.choice([None, minimum, minimum + 1, 5 * minimum, 50 * minimum, MOST_CHIPS])
    rules = Rules(
        minimum,
        maximum and min(maximum, MOST_CHIPS),
        rng.choice(list(Ties)),
        rng.choice(list(Ranking)),
        game_key=game.key,
    )
    depths = [1, minimum, minimum + 1, 3 * minimum, 20 * minimum, *[100 * minimum] * 4, MOST_CHIPS]
    stacks = rng.choices(depths, k=rng.choice([2, 2, 2, 3, 3, rng.randint(4, game.most_players)]))
    return dealt(rng, rules, stacks, rng.choice([0, 0, 0, 2, 6 * minimum, 500 * minimum]))


def any_move(hand, rng):
    offers = legal_moves(hand)
    [offer] = rng.choices(offers, [0.5 if o.kind is Kind.FOLD else 1 for o in offers])
    amounts = [offer.low, offer.low, offer.high, rng.randint(offer.low, offer.high)]
    return Move(offer.kind, rng.choice(amounts))


def computer_move(level, hand, rng, effort=0):
    return choose_move(level, own_view(hand, hand.turn), rng, effort)


@every_game
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("hands", [300, slow(1500)])
def test_every_move_is_legal_whatever_the_rules_and_the_company(level, game, hands):
    check_legality(level, game, hands, effort=0)


@pytest.mark.parametrize(("hands", "effort"), [(60, 0.01), slow(600, 0.05), slow(100, 1)])
def test_so_is_every_solved_move(hands, effort):
    check_legality(Level.HARD, USUAL, hands, effort)


def check_legality(level, game, hands, effort):
    rng, kinds = random.Random(1), set()
    for _ in range(hands):
        hand = any_hand(rng, game)
        while hand.turn is not None:
            seen = own_view(hand, hand.turn)
            move = choose_move(level, seen, rng, effort)
            assert any(option.allows(move) for option in seen.hand.options), (hand, move)
            assert type(move.amount) is int
            kinds.add(move.kind)
            match rng.choices(["own", "random", "look", "late"], [10, 8, 1, 1])[0]:
                case "own":
                    hand = play(hand, move)
                case "random":
                    offer = rng.choice(seen.hand.options)
                    amount = rng.choice([offer.low, offer.low, rng.randint(offer.low, offer.high)])
                    hand = play(hand, Move(offer.kind, amount))
                case "look":
                    hand = look(hand, rng.randrange(len(hand.players)))
                case "late":
                    hand = give_up_turn(hand, late=True)
    assert kinds == set(Kind) - NEVER_PLAYED[game.betting]


@every_game
@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("hands", [100, slow(500)])
def test_a_table_of_computers_ends_its_hands(level, game, hands):
    check_endings(level, game, hands, effort=0)


@pytest.mark.slow
def test_so_does_one_that_solves():
    check_endings(Level.HARD, USUAL, 60, effort=1)


def check_endings(level, game, hands, effort):
    rng, lengths = random.Random(2), []
    for _ in range(hands):
        hand = any_hand(rng, game)
        while hand.turn is not None and hand.moves < 1000:
            hand = play(hand, computer_move(level, hand, rng, effort))
        lengths.append(hand.moves / len(hand.players))
    assert sum(lengths) / len(lengths) < 4
    assert max(lengths) < 30


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seats", [2, 11])
def test_a_hand_longer_than_its_log_is_played_out(level, seats):
    rng = random.Random(3)
    hand = dealt(rng, Rules(), [10**6] * seats)
    hand = play(hand, Move(Kind.BET, 10))
    for _ in range(LONGEST_LOG + 20):
        hand = play(hand, Move(Kind.CALL, 10))

    while hand.turn is not None and hand.moves < 300:
        hand = play(hand, computer_move(level, hand, rng))

    assert hand.turn is None


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("key", ["svara32", "seka21", "seka36"])
def test_a_war_of_raises_longer_than_its_log_is_played_out(level, key):
    rng, rules = random.Random(3), Rules(maximum=None, game_key=key)
    hand = play(dealt(rng, rules, [10**6] * rules.game.most_players), Move(Kind.BET, 10))
    for count in range(LONGEST_LOG + 30):
        offers = {option.kind: option.low for option in legal_moves(hand)}
        kind = Kind.COMPARE if count % 40 == 20 and Kind.COMPARE in offers else Kind.RAISE
        hand = play(hand, Move(kind, offers[kind]))

    while hand.turn is not None and hand.moves < 300:
        hand = play(hand, computer_move(level, hand, rng))

    assert hand.turn is None


@pytest.mark.parametrize("level", Level)
def test_the_same_view_and_seed_give_the_same_move(level):
    rng = random.Random(4)
    for seed in range(100):
        hand, effort = any_hand(rng), 0.01 * (seed < 15)
        while hand.turn is not None:
            move = computer_move(level, hand, random.Random(seed), effort)
            assert computer_move(level, hand, random.Random(seed), effort) == move
            hand = play(hand, move)


def tied_hands(rng, count):
    while count:
        deck = rng.sample(DECK, 24)
        hand = deal_hand([deck[at : at + 3] for at in range(0, 24, 3)])
        while hand.turn is not None:
            hand = hand.play(*AlwaysCall().move(hand, rng))
        if hand.tied:
            count -= 1
            yield hand, min(set(range(8)) - set(hand.tied))


@pytest.mark.parametrize("level", Level)
def test_each_level_buys_into_some_svaras_but_never_with_most_of_its_chips(level):
    rng, buys = random.Random(5), Computer(level).buys
    ties = list(tied_hands(rng, 40))

    assert {buys(hand, seat, hand.bank // 2, rng, USUAL) for hand, seat in ties} == {True, False}
    assert not any(buys(hand, seat, 900, rng, USUAL) for hand, seat in ties)


def test_hard_joins_three_tied_players_only_where_the_price_is_a_third():
    buys = {key: buys_in(Level.HARD, 1000, 50, 3, random.Random(1), GAMES[key]) for key in GAMES}
    assert buys == {"seka33": False, "svara32": True, "seka21": False, "seka36": False}


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("seats", [2, slow(4)])
def test_each_level_sometimes_bluffs(level, seats):
    rng, raised_with = random.Random(6), Counter()
    for _ in range(400):
        hand = dealt(rng, Rules(), [1000] * seats)
        while hand.turn is not None:
            move = computer_move(level, hand, rng, effort=0.1)
            if move.kind is Kind.RAISE:
                raised_with["little" if score(hand.mover.cards).points < 20 else "much"] += 1
            hand = play(hand, move)
    assert 0 < raised_with["little"] < raised_with["much"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("level", "rival", "seats", "deals"),
    [
        (Level.HARD, Random(), 2, 200),
        (Level.HARD, AlwaysRaise(), 5, 300),
        (Level.HARD, Computer(Level.NORMAL), 5, 1000),
        (Level.NORMAL, Computer(Level.EASY), 5, 200),
    ],
)
def test_the_better_player_wins(level, rival, seats, deals):
    result = Result.of(duplicate_gains(Computer(level), rival, seats, deals, "smoke"))
    assert result.mean > result.margin


@pytest.mark.slow
@pytest.mark.parametrize(("key", "hero", "rival", "seats", "deals"), LADDERS)
def test_each_level_beats_the_one_below_in_the_other_games(key, hero, rival, seats, deals):
    result = Result.of(duplicate_gains(hero, rival, seats, deals, "smoke", GAMES[key]))
    assert result.mean > result.margin


def test_duplicate_deals_cancel_out_between_equals():
    normal = Computer(Level.NORMAL)
    assert duplicate_gains(normal, normal, 5, 60, "equals") == [0] * 60


def test_naming_a_level_does_not_load_numpy():
    code = "import sys, engine.computer.level; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
