"""Seeded random games, with the invariants checked after every command."""

import random
from collections import Counter
from contextlib import suppress

import msgspec
import pytest

from engine.games import GAMES
from engine.games.game import Betting
from engine.games.score import Ranking
from engine.group import commands
from engine.group.events import BankPaid, DealtOn
from engine.hand.legal import legal_moves
from engine.hand.moves import Duel, Kind, Move
from engine.hand.views import own_view
from engine.refusal import Reason, Refused
from engine.rules import Ties
from tests.support.felt import Felt, refused
from tests.support.slow_cases import first_quick, slow

PEOPLE = "ABCDEFGHIJKL"
ANY_CARD = {card for game in GAMES.values() for card in game.deck}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def random_felt(seed, game):
    rng = random.Random(seed)
    players = PEOPLE[: rng.randint(2, game.most_players)]
    minimum = rng.choice([2, 3, 10, 25])
    return Felt(
        players,
        {player: rng.choice([1, minimum, 40, 200, 1000, 1000]) for player in players},
        seed,
        minimum=minimum,
        maximum=rng.choice([minimum, 2 * minimum + 1, 100, None]),
        ties=rng.choice([Ties.SVARA, Ties.SVARA, Ties.SPLIT]),
        ranking=rng.choice(list(Ranking)),
        game_key=game.key,
    )


def random_move(felt):
    options = legal_moves(felt.hand)
    weights = [4 if o.kind in (Kind.DECLARE, Kind.COMPARE) else 1 for o in options]
    option = felt.rng.choices(options, weights)[0]
    amounts = [option.low] * 12 + [option.high, felt.rng.randint(option.low, option.high)]
    return Move(option.kind, felt.rng.choice(amounts))


def interfere(felt):
    player, number = felt.rng.choice(PEOPLE), felt.table.number
    with suppress(Refused):
        felt.rng.choice(
            [
                lambda: felt.join(player),
                lambda: felt.join(player),
                lambda: felt.leave(player),
                lambda: felt.look(player),
                lambda: felt.do(commands.Rebuy(1, player)),
                lambda: felt.do(commands.SitOut(1, player)),
                lambda: felt.do(commands.AutoFold(1, player, number, True)),
                lambda: felt.do(commands.AutoCall(1, player, number, felt.rng.choice((10, 20)))),
                lambda: felt.do(commands.Kick(1, player)),
                felt.time_out,
            ]
        )()


def step(felt):
    svara = felt.table.svara
    if felt.rng.random() < 0.1:
        interfere(felt)
    elif felt.table.live_hand:
        felt.do(commands.Play(1, felt.mover, felt.table.step, random_move(felt)))
    elif svara and svara.waiting:
        felt.answer(felt.rng.choice(svara.waiting), felt.rng.random() < 0.5)
    elif svara or felt.view.enough_players:
        felt.deal()
    else:
        interfere(felt)


def cards_in(thing):
    return ANY_CARD.intersection(msgspec.json.encode(thing).decode().split('"'))


def shown_at_the_end(hand):
    if hand.turn is not None:
        return set()
    live = [player for player in hand.players if not player.folded]
    fought = [hand.players[seat] for duel in hand.duels for seat in (duel.asker, duel.rival)]
    return {card for player in fought + (live if len(live) > 1 else []) for card in player.cards}


def check_secrecy(felt, before):
    hand, shown = felt.hand, shown_at_the_end(felt.hand)
    assert cards_in(felt.view) == shown
    for event in felt.events:
        assert cards_in(event) <= (shown_at_the_end(before) if type(event) is DealtOn else shown)
    seat = felt.rng.randrange(len(hand.players))
    assert cards_in(own_view(hand, seat)) <= shown | set(hand.players[seat].cards)


def check_legality(felt):
    before, options = felt.group, legal_moves(felt.hand)
    idle, mover, turn = felt.idle, felt.mover, felt.table.step
    edges = {0, 1, felt.hand.stake} | {
        e + d for o in options for e in (o.low, o.high) for d in (-1, 0, 1)
    }
    legal = {(o.kind, amount) for o in options for amount in edges if o.low <= amount <= o.high}
    for move in (Move(kind, amount) for kind in Kind for amount in edges):
        if (move.kind, move.amount) in legal:
            felt.do(commands.Play(1, mover, turn, move))
            assert min(felt.chips.values()) >= 0
            felt.group, felt.idle, felt.events = before, idle, []
        else:
            with refused(Reason.ILLEGAL_MOVE):
                felt.do(commands.Play(1, mover, turn, move))


def is_compare(before, after):
    """Whether the move that followed `before` was one. Absent players may have folded since."""
    since = after.moves - before.moves
    return before.turn is not None and since > 0 and after.log[-since].kind is Kind.COMPARE


def check_compare(before, after):
    """Against the rule in its own words: the nearest on the right, and the asker loses a tie."""
    asker, players = before.turn, before.players
    right = [(asker - step) % len(players) for step in range(1, len(players))]
    rivals = [seat for seat in right if players[seat].chips and not players[seat].folded]
    folded = {s for s, player in enumerate(after.players) if player.folded != players[s].folded}
    if len(rivals) == 1:
        assert (after.turn, after.duels, folded) == (None, before.duels, set())
        return
    asks, answers = (before.rules.game.score(players[s].cards).points for s in (asker, rivals[0]))
    loser = rivals[0] if answers < asks else asker
    assert after.duels == (*before.duels, Duel(asker, rivals[0], loser, before.moves + 1))
    assert loser in folded


def check_level(hand):
    """Nobody passes the stake, and the hands are shown just when all have reached it."""
    ante = 0 if hand.carried else hand.rules.minimum
    assert max(player.paid for player in hand.players) - ante <= hand.stake
    assert hand.stake <= (hand.rules.maximum or hand.stake)
    totals = [player.paid - ante for player in hand.players if player.chips and not player.folded]
    if len(totals) > 1:
        assert (hand.turn is None) == (set(totals) == {hand.stake})


def check_payment(felt):
    hand, outcome = felt.hand, felt.view.hand.outcome
    live = {seat: p for seat, p in enumerate(hand.players) if not p.folded}
    game, ranking = hand.rules.game, hand.rules.ranking
    strengths = {seat: game.strength(p.cards, ranking) for seat, p in live.items()}
    best = {seat for seat in live if strengths[seat] == max(strengths.values())}
    assert set(outcome.pots[0].shares) == best
    assert sum(outcome.won(seat) for seat in live) == hand.bank
    for seat, player in live.items():
        if player.all_in and any(p.paid > player.paid or p.chips for p in live.values()):
            most = hand.carried + sum(min(other.paid, player.paid) for other in hand.players)
            assert outcome.won(seat) <= most


@pytest.mark.parametrize("game", first_quick(GAMES.values(), 3), ids=GAMES)  # each way to bet
@pytest.mark.parametrize("seeds", [range(12), slow(range(12, 100))], ids=str)
def test_random_games_keep_every_invariant(seeds, game):
    seen = Counter()
    for seed in seeds:
        felt = random_felt(seed, game)
        for count in range(400):
            felt.events, before = [], felt.hand
            step(felt)  # `Felt` checks after each command that the chips held equal those issued.
            assert min(felt.chips.values()) >= 0
            if felt.hand:
                check_secrecy(felt, before)
            if felt.hand and game.betting is Betting.LEVEL:
                check_level(felt.hand)
            if felt.hand and before and is_compare(before, felt.hand):
                check_compare(before, felt.hand)
                seen["duels"] += len(felt.hand.duels) - len(before.duels)
            if any(isinstance(event, BankPaid) for event in felt.events):
                check_payment(felt)
                [paid] = felt.payments
                assert sum(paid.nets.values()) == sum(paid.scores.values()) == 0
                assert (
                    sum(net for net in paid.nets.values() if net > 0) < paid.bank <= felt.hand.bank
                )
                seen["side pots" if len(felt.view.hand.outcome.pots) > 1 else "one pot"] += 1
                seen["svaras"] += felt.hand.carried > 0
            if felt.table.live_hand and count % 10 == 0:
                check_legality(felt)
    assert min(seen["side pots"], seen["one pot"], seen["svaras"]) > 5
    assert (seen["duels"] > 50) == (game.betting is Betting.DUEL)


@every_game
@pytest.mark.parametrize("seed", first_quick(range(40), 5))
def test_every_hand_ends_even_if_nobody_folds_or_opens(seed, game):
    felt = random_felt(seed, game)
    felt.deal()
    # Every move but one Skip costs a chip, so the chips bound the moves.
    for _ in range(felt.group.issued + 2):
        if felt.mover is None:
            break
        option = next(option for option in legal_moves(felt.hand) if option.low)
        felt.do(commands.Play(1, felt.mover, felt.table.step, Move(option.kind, option.low)))
    assert felt.mover is None
