import math
import random
from collections import Counter
from itertools import combinations

import pytest

from engine import score
from engine.games import GAMES
from engine.games.seka33 import DECK
from engine.group import commands
from engine.hand.deck import MOST_CUTS, deal_cards, open_deck, seal
from engine.proof import dealing_order
from engine.refusal import Reason
from engine.values import replace
from tests.support.felt import Felt, refused
from tests.support.slow_cases import first_quick


def assert_fits(observed, expected, freedom):
    """Pearson's statistic must lie within five standard deviations of its mean."""
    statistic = sum((observed[cell] - mean) ** 2 / mean for cell, mean in expected.items())
    assert abs(statistic - freedom) < 5 * math.sqrt(2 * freedom)


@pytest.mark.parametrize("deals", first_quick([10_000, 30_000, 1_000_000]))
def test_seeded_deals_are_uniform(deals):
    rng = random.Random(33)
    seats = [Counter() for _ in range(11)]
    for _ in range(deals):
        deck = replace(seal(rng.randbytes(32)), words=("cut",) * rng.randrange(2))
        for counts, cards in zip(seats, deal_cards(deck, 11), strict=True):
            counts[cards] += 1

    places, worths = Counter(), Counter()
    for seat, counts in enumerate(seats):
        for cards, count in counts.items():
            for at, card in enumerate(cards):
                places[3 * seat + at, card] += count
    everywhere = {(place, card): deals / 33 for place in range(33) for card in DECK}
    assert_fits(places, everywhere, freedom=33 * 32)

    for cards, count in seats[0].items():
        worths[score(cards)] += count
    census = Counter(map(score, combinations(DECK, 3)))
    assert_fits(worths, {s: deals * n / 5456 for s, n in census.items()}, len(census) - 1)


def test_the_cut_alone_is_uniform_even_over_a_stacked_deck():
    deck, cuts = seal(bytes(32)), 20_000
    places = Counter()
    for number in range(cuts):
        hands = deal_cards(replace(deck, words=(str(number),)), 11)
        places.update(enumerate(card for cards in hands for card in cards))
    everywhere = {(place, card): cuts / 33 for place in range(33) for card in DECK}
    assert_fits(places, everywhere, freedom=33 * 32)


@pytest.mark.parametrize("key", ["svara32", "seka21", "seka36"])
def test_the_other_decks_are_dealt_uniformly(key):
    game, rng, deals, places = GAMES[key], random.Random(key), 4000, Counter()
    for _ in range(deals):
        hands = deal_cards(seal(rng.randbytes(32), game), game.most_players)
        places.update(enumerate(card for cards in hands for card in cards))
    dealt, size = 3 * game.most_players, len(game.deck)
    everywhere = {(place, card): deals / size for place in range(dealt) for card in game.deck}
    assert_fits(places, everywhere, freedom=dealt * (size - 1))


def test_a_stored_secret_deals_the_same_cards_in_every_release():
    deck = replace(seal(bytes(range(32))), words=("свара", "x"))
    assert deck.digest.hex().startswith("bb72c3148e8a2518")
    assert deal_cards(deck, 2) == [("Q♣", "9♥", "7♥"), ("K♣", "J♦", "K♥")]
    assert sorted(dealing_order(deck.digest, 33)) == list(range(33))


@pytest.mark.parametrize(
    ("key", "digest", "first"),
    [
        ("svara32", "cbd9b598b28a4041", "Q♥ 9♣ 8♠"),
        ("seka21", "ae8f3d56b031b809", "A♠ K♣ J♠"),
        ("seka36", "2b94b3375d11fc5c", "6♥ 8♥ 8♣"),
    ],
)
def test_so_does_a_stored_secret_of_another_game(key, digest, first):
    deck = seal(bytes(range(32)), GAMES[key])
    assert (deck.digest.hex()[:16], " ".join(deal_cards(deck, 2)[0])) == (digest, first)


def test_a_hand_is_dealt_from_the_deck_shown_before_it_with_the_words_cut_since():
    felt = Felt()
    shown = felt.view.next_digest
    felt.do(commands.Cut(1, "A", "lucky"))
    felt.deal()
    deck = felt.table.deck
    assert (deck.digest, deck.words) == (shown, ("lucky",))
    assert [player.cards for player in felt.hand.players] == deal_cards(deck, 3)
    assert deal_cards(deck, 3) != deal_cards(replace(deck, words=()), 3)
    assert (felt.view.next_digest != shown, felt.table.next_deck.words) == (True, ())


def test_each_seated_player_cuts_each_deck_once():
    felt = Felt()
    for _ in range(2):
        felt.do(commands.Cut(1, "A", "word"))
        with refused(Reason.ALREADY_CUT):
            felt.do(commands.Cut(1, "A", "more"))
        with refused(Reason.NOT_SEATED):
            felt.do(commands.Cut(1, "Z", "more"))
        felt.do(commands.Cut(1, "B", "word"))
        if not felt.hand:
            felt.deal()


def test_cuts_are_bounded_however_many_come_and_go():
    felt = Felt()
    for guest in map(str, range(MOST_CUTS)):
        felt.join(guest)
        felt.do(commands.Cut(1, guest, "word"))
        felt.leave(guest)
    with refused(Reason.TOO_MANY_CUTS):
        felt.do(commands.Cut(1, "A", "more"))


def test_an_opening_holds_only_the_shown_seats_each_card_with_its_own_salt():
    deck = seal(bytes(32))
    opening = open_deck(deck, 3, shown=(0, 2))
    assert [tuple(card for card, _ in seat) for seat in opening.seats] == [
        deal_cards(deck, 3)[0],
        (),
        deal_cards(deck, 3)[2],
    ]
    salts = [salt for seat in opening.seats for _, salt in seat]
    assert (len(set(salts)), {len(salt) for salt in salts}) == (6, {16})
