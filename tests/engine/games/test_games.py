"""The games that score by points alone, and what holds for every game."""

from collections import Counter, defaultdict
from itertools import combinations

import msgspec
import pytest

from engine import parse_hand, score
from engine.games import GAMES
from engine.games.cards import VALUES
from engine.games.score import Combination, Ranking
from engine.hand.deck import Deck, seal
from engine.rules import Rules

CENSUSES = {
    "svara32": (
        4960,
        "8:9 9:51 10:1104 11:540 15:63 16:63 17:345 18:426 19:453 20:651 21:492 22:234 23:147 24:7 "
        "25:12 26:18 27:50 28:56 29:65 30:68 31:76 32:16 33:10 34:4",
    ),
    "seka21": (
        1330,
        "10:240 11:192 20:360 21:264 22:144 30:16 31:48 32:16 33:10 34:10 35:10 36:10 37:10",
    ),
    "seka36": (
        7140,
        "7:15 8:57 9:123 10:1632 11:720 13:78 14:105 15:183 16:498 17:510 18:498 19:534 20:756 "
        "21:631 22:282 23:16 24:35 25:36 26:50 27:82 28:60 29:59 30:92 31:52 32:16 33:10 34:10",
    ),
}


def all_scores(key):
    return [score(cards, key) for cards in combinations(GAMES[key].deck, 3)]


@pytest.mark.parametrize("key", CENSUSES)
def test_the_census_of_all_hands(key):
    total, counts = CENSUSES[key]
    found = Counter(worth.points for worth in all_scores(key))
    assert " ".join(f"{points}:{count}" for points, count in sorted(found.items())) == counts
    assert found.total() == total


@pytest.mark.parametrize(
    ("key", "text", "points", "combination"),
    [
        ("svara32", "7♣ K♥ K♦", 31, Combination.PAIR_AND_JOKER),
        ("svara32", "Q♣ Q♥ Q♦", 30, Combination.THREE_OF_A_KIND),
        ("svara32", "7♣ 7♦ 9♠", 23, Combination.TWO_SEVENS),
        ("svara32", "7♣ 7♦ 9♦", 27, Combination.THREE_OF_A_SUIT),
        ("svara32", "7♣ 7♦ 7♠", 34, Combination.THREE_SEVENS),
        ("svara32", "8♠ A♦ 7♣", 22, Combination.TWO_OF_A_SUIT),
        ("seka21", "10♥ 10♠ 6♣", 33, Combination.THREE_OF_A_KIND),
        ("seka21", "A♥ 10♥ 6♣", 32, Combination.THREE_OF_A_SUIT),
        ("seka21", "Q♠ K♣ A♦", 11, Combination.HIGH_CARD),
        ("seka36", "6♠ 6♥ 7♣", 34, Combination.THREE_SIXES),
        ("seka36", "K♥ K♦ 7♣", 30, Combination.THREE_OF_A_KIND),
        ("seka36", "7♠ 7♥ 7♦", 21, Combination.THREE_OF_A_KIND),
        ("seka36", "7♠ 7♥ 9♦", 9, Combination.HIGH_CARD),
        ("seka36", "A♠ A♥ K♥", 22, Combination.TWO_ACES),
    ],
)
def test_a_hand_counts_as_the_best_thing_that_it_can_be(key, text, points, combination):
    worth = score(parse_hand(text, key), key)
    assert (worth.points, worth.combination) == (points, combination)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_ranking_setting_matters_only_where_the_game_says_that_it_applies(game):
    differs = any(
        game.strength(cards, Ranking.CLASS) != game.strength(cards, Ranking.POINTS)
        for cards in combinations(game.deck, 3)
    )
    assert differs == game.ranking_applies


@pytest.mark.parametrize("key", GAMES)
def test_the_ranking_table_has_every_combination_with_its_true_range(key):
    points = defaultdict(set)
    for worth in all_scores(key):
        points[worth.combination].add(worth.points)
    ranges = {name: "–".join(map(str, sorted({min(p), max(p)}))) for name, p in points.items()}
    table = GAMES[key].ranking_table()
    assert {hand.combination: text for hand, text in table} == ranges
    strengths = [hand.strength for hand, _ in table]
    assert strengths == sorted(set(strengths), reverse=True)


def test_how_many_may_play():
    most = {key: game.most_players for key, game in GAMES.items()}
    assert most == {"seka33": 11, "svara32": 10, "seka21": 7, "seka36": 11}


@pytest.mark.parametrize(("key", "text"), [("svara32", "6♣ 7♠ 8♠"), ("seka21", "9♠ J♠ Q♠")])
def test_a_card_of_another_deck_is_refused(key, text):
    with pytest.raises(ValueError, match="no card"):
        parse_hand(text, key)
    with pytest.raises(ValueError, match="of the deck"):
        score(parse_hand(text), key)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_is_stored_by_its_key_unless_it_is_the_usual_one(game):
    for value in (Rules(game_key=game.key), seal(bytes(32), game)):
        stored = msgspec.json.encode(value)
        assert msgspec.json.decode(stored, type=type(value)).game is game
        assert (b"game_key" in stored) == (game.key != "seka33")


@pytest.mark.parametrize(
    ("kind", "stored"),
    [(Rules, '{"game_key":"poker"}'), (Deck, '{"secret":"","digest":"","game_key":"poker"}')],
)
def test_an_unknown_game_is_refused_as_it_is_decoded(kind, stored):
    with pytest.raises(msgspec.ValidationError, match="no game 'poker'"):
        msgspec.json.decode(stored, type=kind)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_cards_that_count_are_those_whose_values_make_the_points(game):
    for cards in combinations(game.deck, 3):
        hand, counting = game.scored(cards, Ranking.CLASS), game.counting(cards)
        if hand.combination is Combination.TWO_SEVENS:
            assert [card[0] for card in counting] == ["7", "7"]
        elif len(counting) < 3:
            assert sum(11 if c == game.joker else VALUES[c[:-1]] for c in counting) == hand.points
        else:
            assert "three" in hand.combination or "pair" in hand.combination
