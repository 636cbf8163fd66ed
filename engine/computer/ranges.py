"""Reading what each player may hold from what they have done.

A player is taken to be either *sound*, wagering only when their share of the bank justifies it,
or *wild*, wagering on any cards. Each wager narrows the sound range. The less a sound player would
have made it, the likelier wild becomes, so a string of raises never bullies a good hand out.
A duel is evidence of another kind: sound or wild, its winner holds a hand that won it.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from engine.computer.equity import shares_against
from engine.computer.holdings import Floats, holdings
from engine.computer.moves import credit
from engine.games.game import Betting, Game
from engine.games.score import Ranking
from engine.hand.moves import Kind
from engine.hand.views import HandView

# These numbers were tuned together with those in `engine.computer.styles.TO_OPEN`.
_KEENNESS = 2.4  # how sharply a sound player's choice follows their share
_STAY_FROM = 0.7  # the share that they stay with, as a multiple of the price
_LIFT_FROM, _LIFT_RISE = 0.13, 0.25  # and lift the stake with, as `Wager.bar` takes it
_WILD = 0.1  # the odds of wild to begin with, heads-up; fewer bluff into a crowd
_WILD_STAYS, _WILD_LIFTS = 0.9, 0.55  # how likely a wild player is to do each
_WILDEST = 1.25  # the odds never pass this
_LIFTED = 1.4  # the least ratio to the stake that says more than a call does


@dataclass(frozen=True)
class Wager:
    amount: int
    bank: int  # before it
    rivals: int

    def bar(self, start: float, rise: float) -> float:
        """A share of the bank between a fair one and all of it, higher for a larger wager."""
        fair = 1 / (self.rivals + 1)
        size = self.amount / (self.amount + self.bank)
        return fair + (1 - fair) * (start + rise * size)

    def sound_chances(self, shares: Floats, *, lifts: bool) -> Floats:
        """How likely a sound player is to make it, by their share of the bank."""
        price = self.amount / (self.bank + self.amount)
        return _above(shares, self.bar(_LIFT_FROM, _LIFT_RISE) if lifts else _STAY_FROM * price)


def read_ranges(hand: HandView) -> Floats:
    """A range for each seat. Moves that have dropped out of the log say nothing."""
    game, ranking = hand.rules.game, hand.rules.ranking
    dealt, is_level = holdings(game).shares, game.betting is Betting.LEVEL
    sound = np.ones((len(hand.players), len(dealt)))
    ranges = sound.copy()
    shares = np.tile(_against_anyone(game, ranking), (len(ranges), 1))
    wild: dict[int, float] = {}
    live = {seat for seat, player in enumerate(hand.players) if not player.folded}
    story = hand.story()
    live.update(played.seat for played in hand.log)
    live.update(duel.loser for _, duel in story if duel)
    survived: dict[int, Floats] = {}
    credits = _credits_before_the_log(hand) if is_level else {}
    bank = hand.bank - sum(played.amount for played in hand.log)
    stake = hand.rules.minimum if hand.moves == len(hand.log) else hand.stake

    for played, duel in story:
        seat, kind, amount = played.seat, played.kind, played.amount
        toward_stake = amount
        if is_level:
            toward_stake = credits[seat] = credits[seat] + amount
        if kind is Kind.FOLD:
            live.remove(seat)
        elif kind is Kind.BLIND:
            stake = 2 * amount
        elif amount:
            rivals = [other for other in live if other != seat]
            wager = Wager(amount, bank, len(rivals))
            # Where a raise need not double the stake, even a small one is a choice to raise.
            chose_to_raise = kind is Kind.RAISE and game.betting is not Betting.OPEN
            lifts = chose_to_raise or toward_stake >= _LIFTED * stake
            wild_chance = _WILD_LIFTS if lifts else _WILD_STAYS
            # Multiplying the shares against each rival is rough, but so is guessing at a mind.
            sound[seat] *= wager.sound_chances(shares[rivals].prod(0), lifts=lifts)
            sound_chance = float((sound[seat] * dealt).sum())
            sound[seat] /= sound_chance
            odds = wild.get(seat, _WILD / len(rivals)) * wild_chance / sound_chance
            wild[seat] = min(_WILDEST, odds)
            ranges[seat] = sound[seat] + wild[seat]
            if seat in survived:
                ranges[seat] *= survived[seat]
            shares[seat] = shares_against(ranges[seat], game, ranking)
            stake = stake if kind is Kind.ALL_IN else toward_stake
        if duel:
            live.remove(duel.loser)
            survived[duel.winner] = survived.get(duel.winner, 1) * shares[duel.loser]
            ranges[duel.winner] *= shares[duel.loser]
            shares[duel.winner] = shares_against(ranges[duel.winner], game, ranking)
        bank += amount
    return ranges


@cache
def _against_anyone(game: Game, ranking: Ranking) -> Floats:
    return shares_against(np.ones(len(holdings(game).shares)), game, ranking)


def _credits_before_the_log(hand: HandView) -> dict[int, int]:
    credits = {seat: credit(hand, seat) for seat in range(len(hand.players))}
    for played in hand.log:
        credits[played.seat] -= played.amount
    return credits


def _above(shares: Floats, bar: float) -> Floats:
    """A soft step from 0 to 1 at `bar`, on the scale of odds."""
    over = (shares * (1 - bar)) ** _KEENNESS
    step: Floats = over / (over + (np.abs(1 - shares) * bar) ** _KEENNESS)
    return step
